"""The permissions that the bot needs in a channel, by the names that Discord's settings give them."""

import discord

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    embed_links=True,
    read_message_history=True,
)


def has_voice(channel: object) -> bool:
    """Tell whether this is a voice or stage channel, whose chat also needs Connect."""
    return isinstance(channel, discord.VoiceChannel | discord.StageChannel)


def missing_to_see(granted: discord.Permissions, channel: object) -> list[str]:
    """Name the permissions that the bot lacks to see a channel. A voice chat also needs Connect."""
    return _not_held(
        {"View Channel": granted.view_channel, "Connect": granted.connect or not has_voice(channel)}
    )


def missing_to_post(granted: discord.Permissions, channel: object) -> list[str]:
    """Name the permissions that the bot lacks to post a message of its own in a channel."""
    if isinstance(channel, discord.Thread):
        sending = {"Send Messages in Threads": granted.send_messages_in_threads}
    else:
        sending = {"Send Messages": granted.send_messages}
    return missing_to_see(granted, channel) + _not_held(sending)


def missing(granted: discord.Permissions, channel: object) -> list[str]:
    """Name all the permissions that the bot lacks to run a table in a channel."""
    has_threads = not (isinstance(channel, discord.Thread) or has_voice(channel))
    others = {
        "Send Messages in Threads": granted.send_messages_in_threads or not has_threads,
        "Attach Files": granted.attach_files,
        "Embed Links": granted.embed_links,
        "Read Message History": granted.read_message_history,
    }
    return missing_to_post(granted, channel) + _not_held(others)


def missing_for_voices(granted: discord.Permissions, channel: object) -> list[str]:
    """Name the permissions that the bot lacks to post a message again as a character."""
    own = {"Manage Webhooks": granted.manage_webhooks, "Manage Messages": granted.manage_messages}
    return missing_to_post(granted, channel) + _not_held(own)


def _not_held(needed: dict[str, bool]) -> list[str]:
    return [name for name, held in needed.items() if not held]


def invite_link(application: int, *, voices: bool = False) -> str:
    """Give the address that adds the bot to a server, with the least permissions that it needs."""
    more = discord.Permissions(manage_webhooks=voices, manage_messages=voices)
    return discord.utils.oauth_url(application, permissions=PERMISSIONS | more)
