"""What one stored move costs as a log, a database or an encounter grows."""

import asyncio
import statistics
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from msgspec.structs import replace

from benchmarks import games
from bot.cards.combat import turn_card
from bot.cards.combat.views import turn_card as turn_view
from bot.rules.combat import turn_taking
from bot.rules.model.events import Outcome
from bot.rules.model.table import Table
from bot.rules.model.viewer import PUBLIC
from bot.store import Store, schema, vacuum

MOVES = 500
ENTRIES = 100_000
TABLES = 10_000


@asynccontextmanager
async def holding(path: Path, table: Table) -> AsyncIterator[Store]:
    """Open a new store with one table in it."""
    store = Store(f"sqlite:///{path}")
    await store.open()
    try:
        await store.apply(table.id, lambda _: Outcome(table), guild=table.guild)
        yield store
    finally:
        await store.close()


async def lengthen(store: Store, table_id: int, actor: int = games.PLAYER) -> None:
    """Give a table a long log, of one person's checks."""
    version = (await store.apply(table_id, lambda table: games.check(table, actor))).version
    latest = schema.entries.select().filter_by(table_id=table_id, version=version)
    entry = await store.database.read(lambda c: c.execute(latest).one()._asdict())
    rows = [entry | {"version": n} for n in range(1, ENTRIES)]
    await store.database.write(lambda c: c.execute(schema.entries.insert(), rows).close())


async def _medians(*moves: Callable[[int], Awaitable[object]]) -> list[float]:
    """Time the moves in turn, so that all meet the same noise, and give each one's median in milliseconds."""
    times: list[list[float]] = [[] for _ in moves]
    for request in range(MOVES):
        for move, taken in zip(moves, times, strict=True):
            start = time.perf_counter()
            await move(request)
            taken.append((time.perf_counter() - start) * 1000)
    return [statistics.median(taken) for taken in times]


async def history(folder: Path) -> list[float]:
    """Time a check at a fresh table, at one with a long log, and at one among many, left in many.db."""
    table = games.party(1)
    async with (
        holding(folder / "fresh.db", table) as fresh,
        holding(folder / "old.db", table) as old,
        holding(folder / "many.db", table) as many,
    ):
        await lengthen(old, 1)

        def begin(new: Table) -> Outcome:
            return games.check(replace(table, id=new.id))

        for start in range(1, TABLES, 250):
            await asyncio.gather(
                *(many.apply(n, begin, guild=table.guild) for n in range(start, start + 250))
            )
        return await _medians(
            *(lambda n, s=s: s.apply(1, games.check, request=n) for s in (fresh, old, many))
        )


async def erasing(folder: Path) -> tuple[float, float]:
    """Give many.db's size in MB, and the seconds for which a VACUUM of it holds up every move."""
    async with holding(folder / "many.db", games.party(1)) as store:
        await store.database.write(vacuum.mark)
        start = time.perf_counter()
        await store.database.maintain(vacuum.run)
        seconds = time.perf_counter() - start
        return (folder / "many.db").stat().st_size / 1e6, seconds


async def combatants(folder: Path) -> list[float]:
    """Time ending a turn and drawing the next turn card, with 10 combatants and with 100."""

    async def end_turn(store: Store, request: int) -> object:
        outcome = await store.apply(
            1, lambda table: games.played(table, turn_taking.end_turn), request=request
        )
        return turn_card.card(turn_view.view(outcome.table, outcome.table.encounters[1], PUBLIC, whole=False))

    async with (
        holding(folder / "skirmish.db", games.fight(1, 10)) as few,
        holding(folder / "battle.db", games.fight(1, 100)) as many,
    ):
        return await _medians(lambda n: end_turn(few, n), lambda n: end_turn(many, n))
