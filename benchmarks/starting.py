"""What a start costs, beside the bare bot: the time to reach the gateway, and the memory at a small table."""

import statistics
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks import load
from tests.loopback import Discord, Process

CHECKS = 20


class Start(NamedTuple):
    """What one start cost."""

    seconds: float
    memory_mb: float


async def _start(folder: Path, *, is_bare: bool) -> Start:
    async with Discord(record=False) as discord:
        table = discord.seats(6)
        module = ["benchmarks.bare"] if is_bare else []
        launched = time.perf_counter()
        async with Process(discord, folder, *module, database_url=f"sqlite:///{folder}/start.db") as bot:
            await bot.connected()
            seconds = time.perf_counter() - launched
            if not is_bare:
                await load.seat(discord, table)
            await load.one_round(discord, bot, [table], each=CHECKS)
            return Start(seconds, load.memory_mb(bot.pid, "VmRSS"))


async def side_by_side(folder: Path, rounds: int) -> tuple[Start, Start]:
    """Give the medians of the bare bot and of Last Word."""
    await _start(folder, is_bare=False)  # The first start makes the database.
    bare = []
    ours = []
    for _ in range(rounds):
        bare.append(await _start(folder, is_bare=True))
        ours.append(await _start(folder, is_bare=False))
    return _median(bare), _median(ours)


def _median(starts: list[Start]) -> Start:
    return Start(*map(statistics.median, zip(*starts, strict=True)))
