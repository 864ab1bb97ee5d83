import random
from contextlib import AsyncExitStack

import pytest

from tests.loopback import Discord, Process
from tests.process.matching import settled
from tests.process.party import Party
from tests.process.table import opened


@pytest.fixture
async def discord():
    async with Discord() as server:
        yield server


@pytest.fixture
async def launch(discord, tmp_path, sqlite_url):
    """Start `lastword run` and wait for it to connect. No test may leave a traceback in its log."""
    started = []
    async with AsyncExitStack() as stack:

        async def start(**settings):
            process = Process(discord, tmp_path, **{"database_url": sqlite_url} | settings)
            started.append(await stack.enter_async_context(process))
            return await process.connected()

        yield start
    for process in started:
        assert "Traceback" not in process.output


@pytest.fixture
async def store(sqlite_url):
    async with opened(sqlite_url) as store:
        yield store


@pytest.fixture
def fighting(discord, launch, store):
    """Start the bot and a party's fight, then turn on latency, limits and expiry. Give both."""

    async def start(*, restarted=False):
        party = Party(discord, random.Random(0))
        bot = await launch()
        await party.begin()
        await settled(store, [party])
        if restarted:
            await bot.stop()
            bot = await launch()
        discord.conditions.realistic()
        return party, bot

    return start
