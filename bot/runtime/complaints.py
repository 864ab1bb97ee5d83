"""Saying why the bot cannot post in a channel, once, and what would let it."""

import logging

import discord

from bot.rules.model.names import command
from bot.rules.model.values import ChannelId
from bot.runtime.client import GameClient
from bot.runtime.failures import Failure, describe, kind_of
from bot.runtime.responder import Responder
from bot.runtime.sender import Sender
from bot.store import Post
from bot.ui.card import Card, Tone

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    embed_links=True,
    read_message_history=True,
)
LET_ME_IN = "this is a private thread, and I am not in it. Mention me there once to let me in."
_CLOSED_THREAD = (50083, 160005)


def invite_link(application: int) -> str:
    """Give the address that adds the bot to a server, with the least permissions that it needs."""
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


def missing(granted: discord.Permissions, *, thread: bool) -> list[str]:
    """Name the permissions that the bot needs in a channel and lacks."""
    needed = {
        "View Channel": granted.view_channel,
        "Send Messages": granted.send_messages or thread,
        "Send Messages in Threads": granted.send_messages_in_threads,
        "Attach Files": granted.attach_files,
    }
    return [name for name, held in needed.items() if not held]


class Complaints:
    """That a channel's refusal was reported is stored among its table's posts, under the channel's own id."""

    def __init__(self, client: GameClient, sender: Sender) -> None:
        self._client = client
        self._sender = sender
        self._messages = client.store.messages

    async def make(
        self, table_id: int, channel: ChannelId, error: Exception, reply: Responder | None, *, shown: bool
    ) -> bool:
        """Tell a GM of a lasting refusal once, and the caller too unless their card was `shown` after all.

        Give whether the refusal is news.
        """
        log.warning("A card could not be posted in %d: %s", channel, describe(error))
        lasting = kind_of(error) is not Failure.PASSING
        news = lasting and channel not in await self._messages.posts(table_id)
        card = Card(
            f"I could not post in <#{channel}>: {self._cause(channel, error, reply)} "
            f"The game is saved: see {command('status')} and {command('log')}.",
            Tone.WARNING,
        )
        if news:
            self._messages.place(table_id, channel, Post(channel, 0))
        if reply and (news or not shown):
            await reply.private(card, fresh=True)
        table = await self._client.store.get(table_id)
        gms = [gm for gm in table.gms if gm in table.reachable()] if news and table else []
        if gms and not (reply and reply.interaction.user.id in gms):
            await self._sender.dm(gms[0], card)
        return news

    async def drop(self, table_id: int, channel: ChannelId) -> None:
        """Take in that a channel takes messages, so that its next refusal is news again."""
        if channel in await self._messages.posts(table_id):
            self._messages.place(table_id, channel, None)

    def explained(self, channel: ChannelId) -> bool:
        """Tell whether a refusal in a channel follows from the permissions that the bot is known to have."""
        return bool(self._lacking(channel))

    def _lacking(self, channel: ChannelId) -> list[str]:
        where = self._client.get_channel(channel)
        if not isinstance(where, discord.abc.GuildChannel | discord.Thread):
            return []
        return missing(where.permissions_for(where.guild.me), thread=isinstance(where, discord.Thread))

    def _cause(self, channel: ChannelId, error: Exception, reply: Responder | None) -> str:
        kind = kind_of(error)
        if kind is Failure.GONE:
            return "it no longer exists."
        if kind is Failure.PASSING:
            return "Discord did not answer. I will keep trying."
        if isinstance(error, discord.HTTPException) and error.code in _CLOSED_THREAD:
            return "the thread is archived or locked. Reopen it."
        here = reply.interaction if reply and reply.interaction.channel_id == channel else None
        if here and self._client.get_guild(here.guild_id or 0) is None:
            return f"I am no member of this server. [Invite me](<{invite_link(here.application_id)}>)."
        where = here.channel if here else self._client.get_channel(channel)
        lacking = self._lacking(channel)
        if isinstance(where, discord.Thread) and where.is_private() and not lacking:
            return LET_ME_IN
        return f"give me {', '.join(lacking or ['View Channel', 'Send Messages'])} there."
