"""Checks that keep a user from doing more through a post by the bot than they could do themselves."""

import asyncio
import re

import discord
from cachetools import TTLCache

from bot.cogs.common.said import Said
from bot.rules.engine.lookup import MENTION
from bot.rules.model.names import fold
from bot.rules.model.values import RuleError, UserId
from bot.runtime import membership, permissions
from bot.runtime.client import GameClient
from bot.runtime.sender import TIMEOUT_SECONDS

_EMOJI = re.compile(r"<a?(?P<name>:\w+:)(?P<id>\d+)>")
_ROLE = re.compile(r"<@&(\d{1,19})>")
_BARE_LINK = re.compile(r"<https?://[^\s<>]+>|(https?://[^\s<>)]+)", re.IGNORECASE)
_MOST_MENTIONS = 100
_EMOJI_SECONDS = 600
_NAME_SECONDS = 24 * 3600
_USE_CHAT = (
    "Send an ordinary message. With the house rule voices, start it with your character's name and a colon."
)


def require_may_write(interaction: discord.Interaction) -> None:
    """Refuse a caller who could not post here themselves."""
    granted = interaction.permissions
    channel = interaction.channel
    if lacking := permissions.missing_to_post(granted, channel):
        raise RuleError(f"You lack {lacking[0]} here, so you cannot speak here. Ask a moderator.")
    member = interaction.user
    if isinstance(member, discord.Member) and member.is_timed_out() and not granted.administrator:
        raise RuleError("You are timed out, so you cannot speak here until that ends.")
    if isinstance(channel, discord.Thread) and channel.locked and not granted.manage_threads:
        raise RuleError("This thread is locked, so you cannot speak here. Ask a moderator.")


def require_no_slow_mode(interaction: discord.Interaction) -> None:
    """Refuse anyone under slow mode. Discord would not count the bot's post against their next one."""
    if getattr(interaction.channel, "slowmode_delay", 0) and not interaction.permissions.bypass_slowmode:
        raise RuleError(f"Slow mode is on here, and I cannot post for you within it. {_USE_CHAT}")


def require_no_automod(interaction: discord.Interaction) -> None:
    """Refuse all but moderators where the server has AutoMod rules, which do not check a bot's posts."""
    granted = interaction.permissions
    has_rules = interaction.guild is not None and "AUTO_MODERATION" in interaction.guild.features
    if has_rules and not (granted.manage_messages or granted.manage_guild):
        raise RuleError(f"This server has AutoMod, which cannot check what I post for you. {_USE_CHAT}")


async def mentions(client: GameClient, said: Said, granted: discord.Permissions) -> discord.AllowedMentions:
    """Allow the pings that the author could make, but none that would add someone to a private thread."""
    users = list(dict.fromkeys(map(int, MENTION.findall(said.content))))[:_MOST_MENTIONS]
    named = (said.guild and said.guild.get_role(int(key)) for key in set(_ROLE.findall(said.content)))
    roles = [role for role in named if role and (role.mentionable or granted.mention_everyone)]
    private = isinstance(said.channel, discord.Thread) and said.channel.is_private()
    if private:
        users = await membership.mentionable(client, said.channel.id, users)
    return discord.AllowedMentions(
        everyone=granted.mention_everyone and not private,
        users=[discord.Object(user) for user in users],
        roles=[] if private else roles,
        replied_user=False,
    )


def without_previews(words: str) -> str:
    """Put each link in angle brackets, where Discord does not embed it."""
    return _BARE_LINK.sub(lambda found: f"<{found[1]}>" if found[1] else found[0], words)


class Names:
    """Knows who has lately written under each name, as the bot has no list of a server's members."""

    def __init__(self) -> None:
        self._users: TTLCache[tuple[int, str], UserId] = TTLCache(20_000, _NAME_SECONDS)

    def note(self, guild: discord.Guild, user: discord.User | discord.Member) -> None:
        self._users[guild.id, fold(user.display_name)] = user.id

    def is_anothers(self, guild: discord.Guild, name: str, author: UserId) -> bool:
        """Tell whether a post under this name could pass for the bot's, or for another member's."""
        folded = fold(name)
        is_the_bots = folded in (fold(guild.me.name), fold(guild.me.display_name))
        return is_the_bots or self._users.get((guild.id, folded), author) != author


class Emoji:
    """Knows which custom emoji everyone in a server may use. It asks only about a post that has one."""

    def __init__(self) -> None:
        self._usable: TTLCache[int, set[int]] = TTLCache(1000, _EMOJI_SECONDS)

    async def only_usable(self, guild: discord.Guild, words: str) -> str:
        """Write any other emoji as its name, as Discord does."""
        if not _EMOJI.search(words):
            return words
        usable = self._usable.get(guild.id)
        if usable is None:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                own = await guild.fetch_emojis()
            usable = self._usable[guild.id] = {each.id for each in own if each.available and not each.roles}
        return _EMOJI.sub(lambda found: found[0] if int(found["id"]) in usable else found["name"], words)
