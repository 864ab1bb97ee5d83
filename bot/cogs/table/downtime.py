"""Recording the bot's outages, so that timers allow for them and no Kill Switch phrase is missed."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress

import discord
from discord.ext.commands import Cog

from bot.cogs.killswitch.missed_phrases import MissedPhrases
from bot.runtime.cog import GameCog
from bot.runtime.service import Service
from bot.runtime.uptime import Gap
from bot.store import StoreError

STORE_RETRY_SECONDS = 120


class Downtime(GameCog):
    """Records each shard's outages, and has the chat that it missed searched for phrases."""

    def __init__(self, service: Service) -> None:
        super().__init__(service)
        self._missed = MissedPhrases(service)
        self._tasks: set[asyncio.Task[None]] = set()
        self._ready: dict[int, asyncio.Future[bool]] = {}
        self._late_servers: dict[int, Gap] = {}

    async def cog_unload(self) -> None:
        """Stop reading. The next start reads what is left."""
        for task in self._tasks:
            task.cancel()

    @Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        """Begin to catch up, since a new gateway session is sent none of the events that it missed."""
        if (earlier := self._ready.get(shard)) and not earlier.done():
            earlier.set_result(False)
        self._ready[shard] = asyncio.get_running_loop().create_future()
        self._start(self._catch_up(self.service.uptime.connected(shard), self._ready[shard]))

    @Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        """Let the catching up go on, now that the shard's channels are known."""
        if (ready := self._ready.get(shard)) and not ready.done():
            ready.set_result(True)

    @Cog.listener()
    async def on_shard_resumed(self, shard: int) -> None:
        """Record the outage. Discord has sent again what was said during it."""
        await self.service.uptime.resumed(shard)

    @Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        await self.service.uptime.disconnected(shard)

    @Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Catch up in a server that Discord had not yet sent when its shard was ready."""
        if gap := self._late_servers.pop(guild.id, None):
            gap = Gap(gap.shard, gap.since, discord.utils.utcnow().timestamp())
            self._start(self._catch_up_in(guild, gap))

    def _start(self, work: Coroutine[None, None, None]) -> None:
        """Work in the background, where a stop does not wait for it."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _catch_up(self, gap: Gap, ready: asyncio.Future[bool]) -> None:
        """Read what a shard missed, unless a newer session takes over before this one is `ready`."""
        while True:
            try:
                await self.service.uptime.find_start(gap)
                # This reads the ids of old requests, which are dropped once the bot is ready.
                in_play = await self._missed.lately_played(gap)
                if await ready:
                    await self._missed.ask_about(gap, self._available_servers(gap), in_play)
                    await self.service.uptime.caught_up(gap)
            except StoreError:  # The store has logged it.
                await asyncio.sleep(STORE_RETRY_SECONDS)
            else:
                return

    async def _catch_up_in(self, guild: discord.Guild, gap: Gap) -> None:
        with suppress(StoreError):
            await self._missed.ask_about(gap, [guild], ())

    def _available_servers(self, gap: Gap) -> list[discord.Guild]:
        """List a shard's servers, and put off those that are unavailable."""
        guilds = [guild for guild in self.service.bot.guilds if guild.shard_id == gap.shard]
        for guild in guilds:
            if guild.unavailable:
                self._late_servers.setdefault(guild.id, gap)
        return [guild for guild in guilds if not guild.unavailable]
