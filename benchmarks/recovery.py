"""How long channels take to match the store again, with 100 to 300 ms of latency and Discord's limits."""

import asyncio
import random
import signal
import time
from contextlib import AsyncExitStack
from pathlib import Path

from tests.loopback import Discord, Process
from tests.process.matching import matched, settled
from tests.process.party import Party, playing
from tests.process.table import opened

TABLES = 6
AIM = 10


async def seconds_to_match(folder: Path, rounds: int) -> tuple[list[float], list[float]]:
    """Time the slowest of several tables: from starting a killed bot, and from the end of a run of 503s."""
    url = f"sqlite:///{folder}/recovery.db"
    chance = random.Random(1)
    restarts = []
    outages = []
    async with Discord() as discord, opened(url) as store, AsyncExitStack() as bots:
        parties = [Party(discord, random.Random(seed)) for seed in range(TABLES)]

        async def start() -> Process:
            bot = await bots.enter_async_context(Process(discord, folder, database_url=url))
            return await bot.connected()

        async def since(began: float) -> float:
            await matched(store, parties)
            took = time.perf_counter() - began
            await settled(store, parties)
            return took

        bot = await start()
        await asyncio.gather(*(party.begin() for party in parties))
        await settled(store, parties)
        discord.conditions.realistic()
        for _ in range(rounds):
            async with playing(store, parties):
                await asyncio.sleep(chance.uniform(1, 3))
                await bot.stop(signal.SIGKILL)
            began = time.perf_counter()
            bot = await start()
            restarts.append(await since(began))

            discord.conditions.outage = 1
            async with playing(store, parties):
                await asyncio.sleep(2)
            discord.conditions.outage = 0
            outages.append(await since(time.perf_counter()))
    return restarts, outages
