"""Tells a GM and the caller why the bot cannot post in a channel, and how to mend that."""

import logging

import discord
from cachetools import LRUCache

from bot.cards.common.card import Card, Tone
from bot.rules.model.names import command
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, UserId
from bot.runtime import permissions
from bot.runtime.client import GameClient
from bot.runtime.failures import Failure, describe, kind_of, why_blocked
from bot.runtime.permissions import invite_link
from bot.runtime.responder import Responder
from bot.runtime.sender import Sender
from bot.store import Post

log = logging.getLogger(__name__)

LET_ME_IN = "this is a private thread, and I am not in it. Mention me there once to let me in."
_CLOSED_THREAD = (50083, 160005)


class Complaints:
    """Reports each channel's refusal once. A post stored under the channel's id marks it as reported."""

    def __init__(self, client: GameClient, sender: Sender) -> None:
        self._client = client
        self._sender = sender
        self._messages = client.store.messages
        self._told_outside: LRUCache[tuple[ChannelId | None, UserId | None], None] = LRUCache(1000)

    async def report(
        self, table_id: int, channel: ChannelId, error: Exception, reply: Responder | None, *, shown: bool
    ) -> bool:
        """Report a card that could not be posted. Give True for a lasting refusal's first report.

        A GM hears only the first report. The caller hears every one, unless their card was `shown` after all.
        """
        log.warning("A card could not be posted in %d: %s", channel, describe(error))
        table = await self._client.store.get(table_id)
        if kind_of(error) is Failure.GONE:
            self._client.dispatch("unknown_channel", table_id)
            if table and (channel in table.deleted or table.over(channel) not in table.channels):
                return False  # The table knows already, so there is nothing to tell.
        lasting = kind_of(error) is not Failure.PASSING
        first_report = lasting and channel not in await self._messages.posts(table_id)
        card = Card(
            f"I could not post in <#{channel}>: {self._cause(channel, error, reply)} "
            f"The game is saved: see {command('status')} and {command('log')}.",
            Tone.WARNING,
        )
        if first_report:
            self._messages.place(table_id, channel, Post(channel, 0))
        if reply and (first_report or not shown):
            await reply.private(card, fresh=True)
        gms = [gm for gm in table.gms if gm in table.reachable()] if first_report and table else []
        if gms and not (reply and reply.interaction.user.id in gms):
            await self._sender.try_dm(gms[0], card)
        return first_report

    async def tell_if_outside(self, reply: Responder, table: Table | None) -> None:
        """Say how to let the bot into a channel where it can only answer: to one player, and to each GM."""
        interaction = reply.interaction
        if not reply.bot_is_outside or self._client.get_guild(interaction.guild_id or 0) is None:
            return
        gm = interaction.user.id if table and interaction.user.id in table.gms else None
        if (interaction.channel_id, gm) in self._told_outside:
            return
        self._told_outside[interaction.channel_id, gm] = None
        self._told_outside[interaction.channel_id, None] = None
        if lacking := permissions.missing_to_see(interaction.app_permissions, interaction.channel):
            problem = "I cannot see this channel"
            way_in = f"Give me {' and '.join(lacking)} in the channel's settings to let me in."
        else:
            problem = "I am not in this private thread"
            way_in = "Mention me here once to let me in."
        body = f"{problem}, so I cannot hear a phrase here or keep its cards up to date. {way_in}"
        await reply.private(Card(body, Tone.WARNING))

    async def clear(self, table_id: int, channel: ChannelId) -> None:
        """Record that a channel takes messages, so that its next refusal is reported."""
        if channel in await self._messages.posts(table_id):
            self._messages.place(table_id, channel, None)

    def lacks_permissions(self, channel: ChannelId) -> bool:
        return bool(self._lacking(channel))

    def _lacking(self, channel: ChannelId) -> list[str]:
        where = self._client.get_channel(channel)
        if not isinstance(where, discord.abc.GuildChannel | discord.Thread):
            return []
        return permissions.missing_to_post(where.permissions_for(where.guild.me), where)

    def _cause(self, channel: ChannelId, error: Exception, reply: Responder | None) -> str:
        kind = kind_of(error)
        if kind is Failure.GONE:
            return "it no longer exists."
        if kind is Failure.PASSING:
            return "Discord did not answer. I will keep trying."
        if kind is Failure.REJECTED:
            return why_blocked(error) or "Discord rejected the card. Tell whoever hosts the bot."
        if isinstance(error, discord.HTTPException) and error.code in _CLOSED_THREAD:
            return "the thread is archived or locked. Reopen it."
        here = reply.interaction if reply and reply.interaction.channel_id == channel else None
        if here and self._client.get_guild(here.guild_id or 0) is None:
            return f"I am no member of this server. [Invite me](<{invite_link(here.application_id)}>)."
        where = here.channel if here else self._client.known_channels.get(channel)
        lacking = permissions.missing_to_post(here.app_permissions, where) if here else self._lacking(channel)
        if isinstance(where, discord.Thread) and where.is_private() and not lacking:
            return LET_ME_IN
        needed = lacking or permissions.missing_to_post(discord.Permissions.none(), where)
        return f"give me {', '.join(needed)} there."
