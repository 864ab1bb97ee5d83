"""The channel comes to match the store after SIGKILLs and 503s, with latency and Discord's limits."""

import asyncio
import random
import signal
from collections import Counter

import pytest

from tests.process.matching import REPEAT, settled
from tests.process.party import Party, playing
from tests.process.table import logged, opened

pytestmark = pytest.mark.slow

TABLES = 6
KINDS = (
    "phrases are dealt",
    " asks ",
    "🎲",
    "turn ends",
    "says the Kill Switch",
    "is dead",
    "encounter ends",
)


async def test_after_each_kill_every_channel_comes_to_match_the_store(discord, launch, sqlite_url, request):
    """One request in ten gets a 503, in play and while the bot catches up. Run with -s for the counts."""
    long = request.config.getoption("--long")
    chance = random.Random(13)
    parties = [Party(discord, random.Random(seed)) for seed in range(TABLES)]
    bot = await launch()
    await asyncio.gather(*(party.begin() for party in parties))
    async with opened(sqlite_url) as store:
        await settled(store, parties)
        discord.conditions.realistic()
        for kill in range(100 if long else 3):
            discord.conditions.outage = 0.1
            async with playing(store, parties):
                await asyncio.sleep(chance.uniform(0.5, 2.5))
                assert await bot.stop(signal.SIGKILL) == -signal.SIGKILL
            if not long or kill % 2:
                discord.conditions.outage = 0  # Backing off takes time that the short form does not have.
            bot = await launch()
            await settled(store, parties)
    assert discord.rejected == []

    log = [line for party in parties for line in await logged(sqlite_url, party.gm)]
    made = Counter({kind: sum(kind in line for line in log) for kind in KINDS})
    late = sum(REPEAT in sent.text for sent in discord.sent)
    print(f"{len(log)} moves, {made}; {late} sent late, {discord.conditions.injected} 503s, ", end="")
    print(f"{discord.conditions.throttled} 429s")
    assert not long or all((*made.values(), late, discord.conditions.injected))
    assert made["🎲"] + made["turn ends"]
