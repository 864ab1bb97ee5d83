"""Whole processes against the loopback Discord: Last Word beside a bare bot, and its memory when idle."""

import asyncio
import os
import re
import statistics
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.games import GUILD, NAMES, PLAYER, SHEET
from tests.loopback import Discord, Process, Seat
from tests.loopback.records import Sent

TABLES = 200
FLOOD_PER_SECOND = 100


class Figures(NamedTuple):
    """One round of load. The times are in milliseconds."""

    per_second: float
    p50: float
    p99: float
    cpu: float
    peak_mb: float


def memory_mb(pid: int, field: str) -> float:
    """Read a process's resident memory (VmRSS) or its peak (VmHWM), on Linux."""
    return int(re.findall(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


def _cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def seat(discord: Discord, table: list[Seat]) -> None:
    """Set a table up through its commands."""
    gm, *players = table
    await _card(discord, gm, "table setup")
    await _card(discord, gm, "session start")
    for player, name in zip(players, NAMES, strict=True):
        await discord.slash(player, "character new", name=name, sheet=SHEET)


async def _check(discord: Discord, player: Seat) -> Sent:
    return await _card(discord, player, "check", what="athletics", difficulty=60)


async def _card(discord: Discord, player: Seat, command: str, **options: object) -> Sent:
    """Wait for a command's card, which after a defer comes as a message of its own."""
    discord.latest.pop(player.channel, None)
    answer = await discord.slash(player, command, **options)
    return (
        await discord.until(lambda: discord.latest.get(player.channel)) if answer.kind == "defer" else answer
    )


async def one_round(discord: Discord, bot: Process, tables: list[list[Seat]], each: int) -> Figures:
    """Keep one check in flight at every table, until each has made this many."""
    waits: list[float] = []

    async def play(players: list[Seat]) -> None:
        for turn in range(each):
            sent = time.perf_counter()
            card = await _check(discord, players[turn % len(players)])
            waits.append((time.perf_counter() - sent) * 1000)
            if card.private or "difficulty 60" not in card.text:
                raise RuntimeError(f"A check got a {card.kind} that is not its card: {card.text}")

    cpu = _cpu_seconds(bot.pid)
    start = time.perf_counter()
    await asyncio.gather(*(play(table[1:]) for table in tables))
    rate = len(waits) / (time.perf_counter() - start)
    cpu = (_cpu_seconds(bot.pid) - cpu) * 1000 / len(waits)
    centiles = statistics.quantiles(waits, n=100)
    return Figures(rate, centiles[49], centiles[98], cpu, memory_mb(bot.pid, "VmHWM"))


async def side_by_side(folder: Path, rounds: int) -> tuple[list[Figures], list[Figures]]:
    """Load the bare bot and Last Word in turn. The warm-up fills every undo stack."""
    async with Discord(record=False) as theirs, Discord(record=False) as ours:
        their_tables, our_tables = ([side.seats(6) for _ in range(TABLES)] for side in (theirs, ours))
        async with (
            Process(theirs, folder, "benchmarks.bare") as bare,
            Process(ours, folder, database_url=f"sqlite:///{folder}/load.db") as bot,
        ):
            await asyncio.gather(bare.connected(), bot.connected())
            await asyncio.gather(*(seat(ours, table) for table in our_tables))
            sides = (theirs, bare, their_tables), (ours, bot, our_tables)
            results = [[await one_round(*side, each=50) for side in sides] for _ in range(rounds + 1)][1:]
    return [pair[0] for pair in results], [pair[1] for pair in results]


async def beside_a_flood(folder: Path) -> tuple[float, float]:
    """Give one table's median wait in milliseconds, alone and while a user elsewhere floods the bot."""

    async def median_wait() -> float:
        waits = []
        for player in bystanders:
            start = time.perf_counter()
            await _check(discord, player)
            waits.append((time.perf_counter() - start) * 1000)
            await asyncio.sleep(0.013)
        return statistics.median(waits)

    async def flood() -> None:
        for _ in range(FLOOD_PER_SECOND * 60):
            await discord.start(flooder, "check", what="athletics", difficulty=60)
            await asyncio.sleep(1 / FLOOD_PER_SECOND)

    async with Discord(record=False) as discord:
        (flooder,) = discord.seats(1)
        bystanders = discord.seats(5) * 50
        async with Process(discord, folder, database_url=f"sqlite:///{folder}/flood.db") as bot:
            await bot.connected()
            alone = await median_wait()
            flooding = asyncio.create_task(flood())
            try:
                return alone, await median_wait()
            finally:
                flooding.cancel()


async def idle_memory(folder: Path, url: str, counts: tuple[int, ...]) -> list[float]:
    """Have the bot read more and more tables, once each, and note its memory at each count."""
    sizes = []
    async with Discord(record=False) as discord, Process(discord, folder, database_url=url) as bot:
        await bot.connected()
        for start in range(0, max(counts), 100):
            visitors = (Seat(PLAYER + n, n + 1, GUILD) for n in range(start, start + 100))
            await asyncio.gather(*(discord.slash(visitor, "status") for visitor in visitors))
            if start + 100 in counts:
                sizes.append(memory_mb(bot.pid, "VmRSS"))
    return sizes
