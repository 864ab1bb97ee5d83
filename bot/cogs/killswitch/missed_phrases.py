"""Asking about a Kill Switch phrase that was said while the bot could not hear. Nothing here fires one."""

import asyncio
import logging
import math
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import TypeAlias

import discord

from bot.cards.killswitch import phrases as cards
from bot.cogs.common.said import Said
from bot.cogs.killswitch.phrases import scene_place
from bot.rules.killswitch import phrases
from bot.rules.model.events import Outcome
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, UserId
from bot.runtime.failures import SEND_ERRORS, Failure, describe, kind_of
from bot.runtime.permissions import missing_to_see
from bot.runtime.service import Service, follows_parent
from bot.runtime.uptime import DEAD_CONNECTION_SECONDS, Gap
from bot.store import StoreError
from bot.store import uptime as sql
from bot.store.errors import CANNOT_READ, Fault

log = logging.getLogger(__name__)

MESSAGES = 100
"""How many of a channel's missed messages are read: the latest, in one request."""
LATELY_SECONDS = 86_400
LATELY_PLAYED_TABLES = 200
"""Nothing tells which DMs or archived threads have new messages, so only so many tables' are read."""
REQUESTS_AT_ONCE = 20
REQUESTS_A_SECOND = 5
ATTEMPTS = 3
RETRY_SECONDS = 120

Job: TypeAlias = Callable[[], Awaitable[None]]


class MissedPhrases:
    """Searches the chat that was sent during a `Gap`, an outage of one shard. No message is kept."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._bot = service.bot
        self._next_turn = -math.inf

    async def lately_played(self, gap: Gap) -> list[tuple[ChannelId, int]]:
        """List the tables, each with its server, that made a move in the day before a gap."""
        request = _snowflake(gap.since - LATELY_SECONDS)
        return await self._service.store.database.read(sql.moved_since, request, LATELY_PLAYED_TABLES)

    async def ask_about(
        self, gap: Gap, guilds: Sequence[discord.Guild], lately_played: Sequence[tuple[ChannelId, int]]
    ) -> None:
        """Ask each player who said their phrase in a gap. What fails for a passing reason is tried again."""
        jobs: list[Job] = [
            partial(self._in_channel, gap, each) for each in await self._active_channels(gap, guilds)
        ]
        for table_id, guild in lately_played:
            if self._service.uptime.shard_of(guild) == gap.shard:
                jobs.append(partial(self._in_archived_threads, gap, table_id))
        if gap.shard == 0:  # It is sent all DMs, whichever shard has the table.
            jobs += [partial(self._in_dms, gap, table_id) for table_id, _ in lately_played]
        for attempt in range(ATTEMPTS):
            if attempt and jobs:
                await asyncio.sleep(RETRY_SECONDS)
            jobs = [job for job in jobs if not await _attempt(job)]
        if jobs:
            log.warning("%d place(s) could not be checked for phrases that were missed", len(jobs))

    async def _active_channels(
        self, gap: Gap, guilds: Sequence[discord.Guild]
    ) -> list[discord.abc.GuildChannel | discord.Thread]:
        """List the tables' channels and threads that have had a message since a gap began."""
        since = _snowflake(gap.since - DEAD_CONNECTION_SECONDS)
        active: list[discord.abc.GuildChannel | discord.Thread] = []
        for guild in guilds:
            for channel in (*guild.channels, *guild.threads):
                if isinstance(channel, discord.abc.Messageable) and (channel.last_message_id or 0) > since:
                    active.append(channel)
            await asyncio.sleep(0)
        if not active:
            return []
        in_play = await self._service.store.database.read(sql.channels_in_play)
        return [c for c in active if c.id in in_play or (follows_parent(c) and c.parent_id in in_play)]

    async def _in_channel(self, gap: Gap, channel: discord.abc.GuildChannel | discord.Thread) -> None:
        if not _may_read(channel):
            return
        place = await self._service.place(channel, channel.id, channel.guild.id)
        table = await self._service.store.get(place.table)
        if table and place.phrases and _armed_players(table):
            await self._read(gap, table.id, channel.id)

    async def _in_archived_threads(self, gap: Gap, table_id: ChannelId) -> None:
        """Read the linked posts, and the threads with a fight or a check, that Discord no longer lists."""
        table = await self._service.store.get(table_id)
        if table is None or not _armed_players(table):
            return
        guild = self._bot.get_guild(table.guild)
        if guild is None or guild.unavailable:
            return
        for channel in {*table.channels, *table.encounters, *(c.channel for c in table.checks.values())}:
            if guild.get_channel_or_thread(channel) is None and table.hears(channel):
                await _unless_refused(self._read(gap, table.id, channel))

    async def _read(self, gap: Gap, table_id: ChannelId, channel: ChannelId) -> None:
        async for message in self._history(gap, channel):
            # A host who has turned chat off is sent no other message's words, but a request may give them.
            if self._bot.reads_chat or self._bot.user in message.mentions:
                await self._ask_if_said(table_id, message, channel)

    async def _in_dms(self, gap: Gap, table_id: ChannelId) -> None:
        table = await self._service.store.get(table_id)
        if table is None:
            return
        for player in table.reachable().intersection(_armed_players(table)):
            if scene_place(table, player).phrases:
                await _unless_refused(self._in_dm(gap, table_id, player))

    async def _in_dm(self, gap: Gap, table_id: ChannelId, player: UserId) -> None:
        await self._throttle()
        channel = await self._bot.create_dm(discord.Object(player))
        async for message in self._history(gap, channel.id):
            await self._ask_if_said(table_id, message, None)

    async def _history(self, gap: Gap, channel: ChannelId) -> AsyncIterator[discord.Message]:
        """Yield what people wrote while the bot was away, the newest first.

        The gap is widened at both ends, as a dead connection is noticed late and the host's clock may be off.
        """
        await self._throttle()
        async for message in self._bot.get_partial_messageable(channel).history(
            limit=MESSAGES,
            after=discord.Object(_snowflake(gap.since - DEAD_CONNECTION_SECONDS)),
            before=discord.Object(_snowflake(gap.until + DEAD_CONNECTION_SECONDS)),
            oldest_first=False,
        ):
            if not (message.author.bot or message.is_system()):
                yield message

    async def _ask_if_said(
        self, table_id: ChannelId, message: discord.Message, channel: ChannelId | None
    ) -> None:
        """Ask a message's author whether they meant the phrase in it. `channel` is None for a DM.

        The message is marked as answered only after asking. A crash in between asks again, with the same
        nonce, so that Discord can drop the repeat.
        """
        player = message.author.id
        table = await self._service.store.get(table_id)
        phrase = phrases.armed(table, player) if table and table.session else None
        if table is None or phrase is None:
            return
        if message.id <= phrase.answered or message.created_at.timestamp() <= phrase.given:
            return
        says = phrases.said_in if channel else phrases.same
        if not says(message.content, phrase.text) or phrases.in_unsent_command(message.content):
            return
        bearer = phrases.bearer(table, player, phrase)
        assert bearer is not None
        scene = channel or scene_place(table, player).channel
        card = cards.missed(bearer.name, message.created_at.timestamp(), table.id, scene, phrase.id)
        await self._throttle()
        try:
            await self._service.sender.send_dm(player, card, nonce=f"{message.id}-{table.id % 10**4}")
        except SEND_ERRORS as error:
            if kind_of(error) is Failure.PASSING:
                raise
            if channel:
                await self._service.sender.try_to_send(channel, cards.ASK_PRIVATELY)
        await note_answered(self._service, table.id, message)

    async def _throttle(self) -> None:
        """Let a few requests go at once, and the rest slowly, so that play keeps most of Discord's limit."""
        now = time.monotonic()
        burst_seconds = REQUESTS_AT_ONCE / REQUESTS_A_SECOND
        turn = max(self._next_turn, now - burst_seconds)
        self._next_turn = turn + 1 / REQUESTS_A_SECOND
        await asyncio.sleep(max(0, turn - now))


async def note_answered(service: Service, table_id: ChannelId, message: discord.Message | Said) -> None:
    """Record that a message with its author's phrase has had its answer, and is not to be asked about."""
    await service.store.apply(
        table_id, lambda table: Outcome(phrases.with_answered(table, message.author.id, message.id))
    )


async def _attempt(job: Job) -> bool:
    """Run a job, and tell whether it is over: done, or failed in a way that a retry would not mend."""
    try:
        await _unless_refused(job())
    except SEND_ERRORS as error:
        log.info("Missed messages could not be read: %s", describe(error))
        return False
    except StoreError as error:
        return error.fault in CANNOT_READ or error.fault is Fault.MISSING
    return True


async def _unless_refused(reading: Awaitable[None]) -> None:
    """Read a place, unless it is gone or closed to the bot."""
    try:
        await reading
    except SEND_ERRORS as error:
        if kind_of(error) is Failure.PASSING:
            raise


def _armed_players(table: Table) -> list[UserId]:
    """List the players whose phrase would fire at once."""
    return [player for player in table.phrases if phrases.armed(table, player)] if table.session else []


def _may_read(channel: discord.abc.GuildChannel | discord.Thread) -> bool:
    """Tell whether a request is worth making. Discord counts each refused one towards a ban."""
    if isinstance(channel, discord.Thread) and channel.parent is None:
        return False
    granted = channel.permissions_for(channel.guild.me)
    return granted.read_message_history and not missing_to_see(granted, channel)


def _snowflake(at: float) -> int:
    return discord.utils.time_snowflake(datetime.fromtimestamp(at, UTC))
