"""Records when each shard was up, so that timers can skip outages and missed chat can be read.

The record is saved from time to time, so it is still known after the process is killed.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

import discord

from bot.rules.model.wait import Outage
from bot.runtime.client import GameClient
from bot.store import StoreError
from bot.store import uptime as sql
from bot.store.uptime import Record

NOTE_MINUTES = 5
"""How often `note_running` must be called."""
UNSAVED_SHARE = 1 / 12
UNSAVED_SECONDS = 3600
"""Uptime that was not saved counts as downtime after a kill. To spare an idle database, the record may go
unsaved for this share of the time since the last move, up to this many seconds."""
STALL_SECONDS = 2 * NOTE_MINUTES * 60
"""A longer time between notes is an outage too: the machine slept, or the database took no writes."""
DEAD_CONNECTION_SECONDS = 120
"""How long a connection can be dead before discord.py notices."""
SHORT_SECONDS = 60
"""Outages that are this close together count as one."""
OUTAGES_KEPT = 50
OUTAGE_KEPT_SECONDS = 90 * 86_400


@dataclass(eq=False)
class Gap:
    """A time in which a shard may have missed chat."""

    shard: int
    since: float
    until: float


@dataclass
class _Shard:
    record: Record | None = None  # None until it has been read.
    up_since: float | None = None  # None while it is disconnected.
    stalled_at: float = 0
    saved_at: float = 0
    unread: Gap | None = None  # Until its chat has been read, `Record.heard` does not advance.
    writing: asyncio.Lock = field(default_factory=asyncio.Lock)


class Uptime:
    """Follows the shards' connections. A shard is down from its last note until it is connected again."""

    def __init__(self, client: GameClient) -> None:
        self._client = client
        self._database = client.store.database
        self._count = client.shard_count or 1
        self._shards = {number: _Shard() for number in client.shard_ids or range(self._count)}
        self._started = discord.utils.utcnow()
        self._writes = self._database.writes
        self._played_at = self._started.timestamp()

    def shard_of(self, guild: int) -> int:
        return (guild >> 22) % self._count

    def outages(self, guild: int) -> tuple[Outage, ...] | None:
        """Give the past outages of a server's shard, or None unless it is up, and in this process."""
        shard = self._shards.get(self.shard_of(guild))
        if shard is None or shard.record is None or shard.up_since is None:
            return None
        return shard.record.outages if shard.record.running >= shard.up_since else None

    def connected(self, number: int) -> Gap:
        """Record that a shard has a new session. The gap's start is unknown until `find_start`."""
        shard = self._shards[number]
        shard.up_since = _now()
        shard.unread = Gap(number, shard.up_since, shard.up_since)
        return shard.unread

    async def find_start(self, gap: Gap) -> None:
        """Find when a gap began, and record the outage."""
        await self._note(gap.shard)
        async with self._shards[gap.shard].writing:
            gap.since = (await self._record(gap.shard, gap.until)).heard

    async def caught_up(self, gap: Gap) -> None:
        """Record that the chat which was missed in a gap has been read."""
        shard = self._shards[gap.shard]
        if shard.unread is gap:
            shard.unread = None
            with suppress(StoreError):  # The store has logged it, and the next note makes up for it.
                await self._note(gap.shard)

    async def resumed(self, number: int) -> None:
        """Record that a shard has resumed its session, so Discord has replayed all that it missed."""
        self._shards[number].up_since = _now()
        with suppress(StoreError):
            await self._note(number)

    async def disconnected(self, number: int) -> None:
        """Record that a shard has lost its connection, or that the bot is stopping."""
        shard = self._shards[number]
        up_since = shard.up_since
        shard.up_since = None
        if up_since is not None:
            with suppress(StoreError):
                await self._advance(number, up_since, _now())

    async def note_running(self) -> None:
        """Record that each connected shard is running now."""
        if self._writes != self._database.writes:
            self._writes = self._database.writes
            self._played_at = _now()
        unsaved = min((_now() - self._played_at) * UNSAVED_SHARE, UNSAVED_SECONDS)
        for number in self._shards:
            await self._note(number, unsaved)

    async def _note(self, number: int, unsaved: float = 0) -> None:
        if (up_since := self._shards[number].up_since) is not None:
            await self._advance(number, up_since, _now(), unsaved)

    async def _advance(self, number: int, up_since: float, now: float, unsaved: float = 0) -> None:
        """Bring a shard's record up to now. Save it if it has a new outage or is `unsaved` seconds old."""
        shard = self._shards[number]
        async with shard.writing:
            before = await self._record(number, up_since)
            running, heard, outages = before
            if now - max(running, up_since) > STALL_SECONDS:
                shard.stalled_at = now
                outages = with_outage(outages, running, now)
            else:
                outages = with_outage(outages, running, up_since)
            if shard.unread is None and now > shard.stalled_at + DEAD_CONNECTION_SECONDS:
                heard = now
            record = Record(now, heard, outages)
            if outages != before.outages or abs(now - shard.saved_at) >= unsaved:
                await self._database.write_in_background(sql.write, number, record)
                shard.saved_at = now
            shard.record = record

    async def _record(self, number: int, up_since: float) -> Record:
        shard = self._shards[number]
        if shard.record is None:
            shard.record = await self._read(number, up_since)
        return shard.record

    async def _read(self, number: int, up_since: float) -> Record:
        """Read a shard's record. If it has none, it was last known to be running at its last move."""
        if record := await self._database.read(sql.read, number):
            return record
        started = discord.utils.time_snowflake(self._started)
        request = await self._database.read(sql.last_request, number, self._count, started)
        if request is None:
            return Record(up_since, up_since)
        if request == 0:  # It may have been down for any length of time, so every wait begins anew.
            return Record(0, up_since)
        last_move = discord.utils.snowflake_time(request).timestamp()
        return Record(last_move, last_move)


def with_outage(outages: tuple[Outage, ...], start: float, until: float) -> tuple[Outage, ...]:
    """Add the latest outage. Those of long ago are dropped, and so are the shortest if there are too many."""
    if until <= start:
        return outages
    earlier = [outage for outage in outages if outage[1] > until - OUTAGE_KEPT_SECONDS]
    while earlier and start - earlier[-1][1] < SHORT_SECONDS:
        start = min(start, earlier.pop()[0])
    longest = sorted(earlier, key=lambda outage: outage[0] - outage[1])[: OUTAGES_KEPT - 1]
    return (*sorted(longest), (start, until))


def _now() -> float:
    return discord.utils.utcnow().timestamp()
