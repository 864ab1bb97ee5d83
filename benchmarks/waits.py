"""How long a check waits while another table has the database: `python -m benchmarks.waits`.

Every table's commits go through one writer, so these are times on the clock, the disk's included.
"""

import asyncio
import statistics
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable
from functools import partial
from pathlib import Path

from benchmarks import games, growth, limits
from bot.host.run import tune_python
from bot.rules.campaign import erasure, tables
from bot.rules.engine.play import Play
from bot.rules.model.events import Outcome
from bot.rules.model.table import Table
from bot.runtime.moves import Move, undo
from bot.store import Store

BYSTANDER = 1
BUSY = 2
ROUNDS = 3


async def longest_wait(store: Store, work: Awaitable[object]) -> float:
    """Make one check after another until some work is done, and give the slowest in milliseconds."""
    task = asyncio.ensure_future(work)
    waits = []
    while not task.done():
        start = time.perf_counter()
        await store.apply(BYSTANDER, games.check)
        waits.append(time.perf_counter() - start)
    await task
    return max(waits) * 1000


async def _cases(store: Store, full: Table) -> AsyncIterator[tuple[str, Awaitable[object]]]:
    def move(made: Move) -> Awaitable[object]:
        return store.apply(BUSY, partial(games.played, move=made))

    def forget(user: int) -> Awaitable[object]:
        return store.forget(user, lambda table: erasure.forget(games.begun(table, user)))

    def accept(play: Play) -> None:
        tables.accept_import(play, play.table.serial)

    await store.apply(BUSY, lambda _: Outcome(games.party(BUSY)), guild=games.GUILD)
    yield "a second of nothing", asyncio.sleep(1)
    yield "an import of the fullest table", move(lambda play: tables.offer_import(play, full))
    yield "the yes to it", move(accept)
    yield (
        "/undo of it",
        store.undo(BUSY, lambda table, past: undo(games.begun(table), past)),
    )
    await move(lambda play: tables.offer_import(play, full))
    await move(accept)
    yield "/forget at the fullest table", forget(games.PLAYER + 9)
    yield "/table delete of it", store.delete(BUSY)

    await store.apply(BUSY, lambda _: Outcome(games.party(BUSY)), guild=games.GUILD)
    stranger = games.PLAYER + 7
    regular = games.PLAYER + 8
    await growth.lengthen(store, BUSY, regular)
    await store.apply(BUSY, partial(games.check, actor=stranger))
    yield f"a stranger's /forget, {growth.ENTRIES:,} entries", forget(stranger)
    yield "/forget by whoever made them all", forget(regular)
    await growth.lengthen(store, BUSY, regular)
    yield "/table delete with as many", store.delete(BUSY)


async def main() -> None:
    """Print the figures."""
    full = limits.wordy(limits.campaign(BUSY, games.GUILD, games.GM, [games.PLAYER + 9]))
    tune_python()
    found: dict[str, list[float]] = {}
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory(prefix="lastword-bench-", dir="/var/tmp") as folder:
            async with growth.holding(Path(folder, "game.db"), games.party(BYSTANDER)) as store:
                async for name, work in _cases(store, full):
                    found.setdefault(name, []).append(await longest_wait(store, work))
    print(f"The slowest check at another table during each, as the median and worst of {ROUNDS}")
    for name, waits in found.items():
        print(f"  {name:44}{statistics.median(waits):6.0f} ms{max(waits):6.0f} ms")


if __name__ == "__main__":
    asyncio.run(main())
