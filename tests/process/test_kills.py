"""SIGKILL under load."""

import asyncio
import itertools
import random
import re
import signal
from collections import Counter

import pytest

from bot.store import files
from tests.process.table import logged, sit_down, stored

TABLES = 6


@pytest.mark.slow
async def test_no_acknowledged_move_is_lost_or_applied_twice(discord, launch, sqlite_url, tmp_path, request):
    """Each check has its own difficulty, and what was in flight at a kill is delivered again afterwards."""
    tables = [discord.seats(2) for _ in range(TABLES)]
    chance = random.Random(7)
    numbers = itertools.count(1)
    asked = {}

    async def play(seat):
        for number in itertools.islice(numbers, 40):
            asked[number] = exchange = await discord.start(seat, "check", what="athletics", difficulty=number)
            await exchange.answer()

    bot = await launch()
    await asyncio.gather(*(sit_down(discord, *table) for table in tables))
    for _ in range(30 if request.config.getoption("--long") else 2):
        target = len(discord.sent) + chance.randrange(10, 80)
        load = [asyncio.create_task(play(seat)) for _, seat in tables * 3]
        await discord.until(lambda target=target: len(discord.sent) >= target)
        await asyncio.sleep(chance.random() / 100)
        assert await bot.stop(signal.SIGKILL) == -signal.SIGKILL
        for task in load:
            task.cancel()
        await asyncio.wait(load)
        bot = await launch()
        acknowledged = {
            n for n, exchange in asked.items() if exchange.sent and exchange.sent[0].kind == "reply"
        }
        assert acknowledged <= set(await rolled(sqlite_url, tables))
        for exchange in list(asked.values())[-60:]:
            await discord.deliver(exchange.payload)
        await asyncio.gather(*(discord.slash(seat, "check", what="STR") for _, seat in tables))

    assert await bot.stop() == 0
    counts = await rolled(sqlite_url, tables)
    assert set(counts.values()) == {1}
    assert set(list(asked)[-60:]) <= set(counts)
    for _, seat in tables:
        dice = (await stored(sqlite_url, seat)).session.tallies[seat.user].dice
        assert dice == sum("🎲" in line for line in await logged(sqlite_url, seat))
    files.verify(tmp_path / "games.db")


async def rolled(url, tables):
    lines = [line for _, seat in tables for line in await logged(url, seat)]
    return Counter(int(number) for line in lines for number in re.findall(r"difficulty (\d+)", line))
