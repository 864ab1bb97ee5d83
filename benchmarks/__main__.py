"""Print the figures of docs/performance.md: `python -m benchmarks`. It needs Linux, for /proc."""

import argparse
import asyncio
import os
import platform
import statistics
import tempfile
from pathlib import Path

from benchmarks import growth, load, recovery, starting, writing

IDLE_COUNTS = (100, 2_500, 5_000, 10_000)


def _row(name: str, base: float, ours: float, *, least: float = 0, most: float = 0) -> None:
    ratio = ours / base
    target = f"at least {least}" if least else f"at most {most}" if most else ""
    verdict = ("met" if least <= ratio <= (most or ratio) else "MISSED") if target else ""
    print(f"  {name:<30}{base:>9.2f}{ours:>9.2f}{ratio:>7.2f}x  {target:<14}{verdict}".rstrip(), flush=True)


async def _load(folder: Path, rounds: int) -> None:
    print(f"\n/check at {load.TABLES} busy tables, median of {rounds} rounds: a bare bot, then Last Word")
    sides = await load.side_by_side(folder, rounds)
    bare, ours = (load.Figures(*map(statistics.median, zip(*side, strict=True))) for side in sides)
    _row("checks a second", bare.per_second, ours.per_second, least=0.6)
    _row("p50, ms", bare.p50, ours.p50)
    _row("p99, ms", bare.p99, ours.p99, most=2)
    _row("CPU a check, ms", bare.cpu, ours.cpu)
    _row("peak memory, MB", *(side[-1].peak_mb for side in sides), most=2)
    ratios = (f"{b.per_second / a.per_second:.2f}x" for a, b in zip(*sides, strict=True))
    print("  checks a second, by round:", ", ".join(ratios))
    print(f"\n/check alone, then while a user at another table sends {load.FLOOD_PER_SECOND} a second")
    _row("p50, ms", *await load.beside_a_flood(folder))


async def _starting(folder: Path, rounds: int) -> None:
    print(f"\nA start and one small table, median of {rounds}: a bare bot, then Last Word")
    bare, ours = await starting.side_by_side(folder, rounds)
    _row("launch to the gateway, s", bare.seconds, ours.seconds, most=2.5)
    _row("memory, MB", bare.memory_mb, ours.memory_mb, most=1.9)


async def _growth(folder: Path) -> None:
    print(f"\nOne stored move, median of {growth.MOVES}, in ms: the small case, then the large")
    fresh, old, many = await growth.history(folder)
    _row(f"{growth.ENTRIES:,} log entries", fresh, old, most=1.2)
    _row(f"{growth.TABLES:,} tables", fresh, many, most=1.2)
    _row("10 and 100 combatants", *await growth.combatants(folder), most=10)
    size, seconds = await growth.erasing(folder)
    print(f"\nVacuuming a file of {size:.0f} MB after an erasure: {seconds:.1f} s")
    print("\nMemory as the bot reads tables that then lie idle")
    sizes = await load.idle_memory(folder, f"sqlite:///{folder}/many.db", IDLE_COUNTS)
    for count, memory in zip(IDLE_COUNTS, sizes, strict=True):
        print(f"  {count:>6,} tables {memory:>6.1f} MB")


async def _writing(folder: Path) -> None:
    few, usual, many = writing.SIZES
    print(f"\nKB written for one move, mean of {writing.MOVES}: {few} characters, then {many}")
    for name, (small, realistic, large) in (await writing.kilobytes(folder)).items():
        _row(f"{name} ({realistic:.0f} at {usual})", small, large, most=2)


async def _recovery(folder: Path, rounds: int) -> None:
    print(f"\nSeconds until all of {recovery.TABLES} channels match the store: median and worst of {rounds}")
    names = ("after a restart", "after 2 s of 503s")
    for name, times in zip(names, await recovery.seconds_to_match(folder, rounds), strict=True):
        verdict = f"at most {recovery.AIM}: {'met' if max(times) <= recovery.AIM else 'MISSED'}"
        print(f"  {name:<30}{statistics.median(times):>9.1f}{max(times):>9.1f}  {verdict}")


def main() -> None:
    """Run the benchmarks."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", choices=("load", "starting", "growth", "writing", "recovery"))
    parser.add_argument("--rounds", type=int, choices=range(1, 21), default=5, metavar="1..20")
    options = parser.parse_args()
    print(
        f"Python {platform.python_version()}, {os.cpu_count()} cores, load average {os.getloadavg()[0]:.2f}"
    )
    # Not in /tmp, which may be kept in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(prefix="lastword-bench-", dir="/var/tmp") as folder:
        if options.only in (None, "load"):
            asyncio.run(_load(Path(folder), options.rounds))
        if options.only in (None, "starting"):
            asyncio.run(_starting(Path(folder), options.rounds))
        if options.only in (None, "growth"):
            asyncio.run(_growth(Path(folder)))
        if options.only in (None, "writing"):
            asyncio.run(_writing(Path(folder)))
        if options.only in (None, "recovery"):
            asyncio.run(_recovery(Path(folder), options.rounds))


if __name__ == "__main__":
    main()
