"""Learning that a channel or thread is gone, from Discord's events or by asking, and closing what was there.

A channel that is missing from the cache may be archived, closed to the bot or in an outage. So it counts as
gone only when Discord answers a request for it with "Unknown Channel".
"""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from typing import Self

import discord
from cachetools import LRUCache
from discord.ext.commands import Cog

from bot.cards.table import tables as cards
from bot.rules.campaign import links, stranded
from bot.rules.engine.play import Play
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId
from bot.runtime import sight
from bot.runtime.cog import GameCog
from bot.runtime.failures import SEND_ERRORS, Failure, describe, kind_of
from bot.runtime.service import Place, Service
from bot.store import StoreError, posts

log = logging.getLogger(__name__)

BETWEEN_REQUESTS = 0.2
"""Even if every answer is a 403, this stays far below the 10,000 in ten minutes at which Discord bans."""
BETWEEN_REFUSALS = 60
"""Refused commands have a table's channels looked up at most this often, in seconds."""
PATIENCE = 2.5
"""How long a command waits for the answers. Any that come later still count."""


class Deletions(GameCog):
    """Follows deletions as they happen, and looks for those that the bot missed."""

    def __init__(self, service: Service) -> None:
        super().__init__(service)
        self._gone: LRUCache[ChannelId, bool] = LRUCache(10_000)  # Each with whether everyone could read it.
        self._refused_at: LRUCache[int, float] = LRUCache(1000)
        self._pace = asyncio.Lock()
        self._last_request = -BETWEEN_REQUESTS
        self._starting_shards: set[int] = set()
        self._guilds_to_sweep: set[int] = set()
        self._sweeping: asyncio.Task[None] | None = None
        self._checks: dict[int, asyncio.Task[None]] = {}

    @classmethod
    def of(cls, service: Service) -> Self:
        """Find the running bot's instance of this cog."""
        cog = service.bot.get_cog(cls.__name__)
        assert isinstance(cog, cls)
        return cog

    async def cog_unload(self) -> None:
        """Stop asking. The next start asks again."""
        for task in filter(None, (self._sweeping, *self._checks.values())):
            task.cancel()

    def is_gone(self, channel: ChannelId) -> bool:
        """Tell whether a channel has been found deleted since the bot started."""
        return channel in self._gone

    async def check(self, tables: Iterable[Table]) -> None:
        """Ask Discord about these tables' uncached channels, and close those that were deleted."""
        if checks := [self._start_check(table) for table in tables]:
            await asyncio.wait(checks, timeout=PATIENCE)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        """Close what was in a deleted channel. Its archived threads go with it, with no event."""
        self._gone[channel.id] = sight.open_to_all(channel)
        await self._close_at_table_of(channel.id, channel.id, channel.guild.id)
        if isinstance(channel, discord.TextChannel | discord.ForumChannel):
            self._start_sweep(channel.guild.id)

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        """Close what was in a deleted thread, at its own table or its channel's."""
        parent = self.service.bot.get_channel(event.parent_id)
        if event.thread_type is discord.ChannelType.private_thread:
            public = False
        elif isinstance(parent, discord.abc.GuildChannel):
            public = sight.open_to_all(parent)
        else:  # It went with its channel.
            public = self._gone.get(event.parent_id, False)
        self._gone[event.thread_id] = public
        for owner in (event.thread_id, event.parent_id):
            await self._close_at_table_of(owner, event.thread_id, event.guild_id)

    @Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        """Note that a new session's servers are still arriving."""
        self._starting_shards.add(shard)

    @Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        """Look for what was deleted before a start, or in a gap with no resume."""
        self._starting_shards.discard(shard)
        for guild in self.service.bot.guilds:
            if guild.shard_id == shard and not guild.unavailable:
                self._start_sweep(guild.id)

    @Cog.listener("on_guild_available")
    @Cog.listener("on_guild_join")
    async def on_guild_arrival(self, guild: discord.Guild) -> None:
        """Look for what was deleted during a server's outage, or while it did not have the bot."""
        if guild.shard_id not in self._starting_shards:
            self._start_sweep(guild.id)

    @Cog.listener()
    async def on_unknown_channel(self, table_id: int) -> None:
        """Look at a table whose card had nowhere to go."""
        with suppress(StoreError):
            if table := await self.service.store.get(table_id):
                self._start_check(table)

    @Cog.listener()
    async def on_refusal_during_encounter(self, table: Table) -> None:
        """Check for deleted channels, since an encounter left open in one may have caused the refusal."""
        now = asyncio.get_running_loop().time()
        last = self._refused_at.get(table.id)
        if self._uncached(table.encounters) and (last is None or now - last >= BETWEEN_REFUSALS):
            self._refused_at[table.id] = now
            self._start_check(table)

    def _start_sweep(self, guild: int) -> None:
        self._guilds_to_sweep.add(guild)
        if self._sweeping is None or self._sweeping.done():
            self._sweeping = asyncio.create_task(self._sweep())

    async def _sweep(self) -> None:
        """Go through the waiting servers. A game is read only if one of its channels is gone."""
        while self._guilds_to_sweep:
            guild = self._guilds_to_sweep.pop()
            with suppress(StoreError):
                used = await self.service.store.database.read(posts.channels_in_guild, guild)
                for table_id, channels in used.items():
                    await self._close_missing(table_id, guild, channels)

    def _start_check(self, table: Table) -> asyncio.Task[None]:
        if table.id not in self._checks:
            channels = {*table.channels, *table.encounters, *(each.channel for each in table.checks.values())}
            task = asyncio.create_task(self._close_missing(table.id, table.guild, channels))
            task.add_done_callback(lambda _: self._checks.pop(table.id))
            self._checks[table.id] = task
        return self._checks[table.id]

    def _uncached(self, channels: Iterable[ChannelId]) -> list[ChannelId]:
        return [channel for channel in sorted(channels) if self.service.bot.get_channel(channel) is None]

    async def _close_missing(self, table_id: int, guild: int, channels: Iterable[ChannelId]) -> None:
        for channel in self._uncached(channels):
            if self.is_gone(channel) or await self._is_unknown_to_discord(channel):
                self._gone[channel] = self._gone.get(channel, False)
                # This must not be cancelled. Shutdown waits for tasks that are named like this one.
                closing = self._close(Place(table_id, channel, guild))
                await asyncio.shield(asyncio.create_task(closing, name="lastword: deletion"))

    async def _is_unknown_to_discord(self, channel: ChannelId) -> bool:
        clock = asyncio.get_running_loop().time
        async with self._pace:
            await asyncio.sleep(max(0, self._last_request + BETWEEN_REQUESTS - clock()))
            self._last_request = clock()
        try:
            await self.service.bot.fetch_channel(channel)
        except (*SEND_ERRORS, discord.InvalidData) as error:
            if kind_of(error) is Failure.GONE:
                return True
            log.info("Channel %d could not be looked up: %s", channel, describe(error))
        return False

    async def _close_at_table_of(self, owner: ChannelId, channel: ChannelId, guild: int) -> None:
        """Close what was in a deleted channel, at the table that `owner` has or is linked to."""
        with suppress(StoreError):
            link = await self.service.store.link(owner)
            await self._close(Place(link.table if link else owner, channel, guild))

    async def _close(self, place: Place) -> None:
        """Tell a table that one of its places is gone, and its GMs if that was its last channel."""
        store = self.service.store
        left_stranded: Table | None = None

        def note_deleted(play: Play) -> None:
            nonlocal left_stranded
            had_a_channel = bool(play.table.channels)
            links.note_deleted(play, public=self._gone.get(place.channel, False))
            left_stranded = play.table if had_a_channel and not play.table.channels else None

        with suppress(StoreError):  # The store has logged it, and the next start tries again.
            if await store.remains(place.table):
                await store.cut(place.table, place.channel)
            elif await store.get(place.table):
                await self.service.move(place, self.service.bot.application_id or 0, note_deleted)
                if left_stranded:
                    await tell_gms(self.service, left_stranded)


async def tell_gms(service: Service, table: Table) -> None:
    """Tell the GMs of a game that has just lost its last channel how to get it back."""
    guild = service.bot.get_guild(table.guild)
    card = cards.stranded(stranded.describe(table), guild.name if guild else None)
    for gm in table.reachable().intersection(table.gms):
        await service.sender.try_dm(gm, card)
