"""How many bytes a move sends to the disk, journal and checkpoints included."""

import re
from collections.abc import Callable
from pathlib import Path

from benchmarks import games
from benchmarks.growth import holding
from bot.rules.combat import turn_taking
from bot.rules.health import harm
from bot.rules.model.events import Outcome
from bot.rules.model.table import Table

SIZES = (20, 36, 200)
MOVES = 300


def _end_turn(table: Table) -> Outcome:
    return games.played(table, turn_taking.end_turn)


def _wound(table: Table) -> Outcome:
    move = harm.heal if table.characters[table.active[games.PLAYER]].wounds.get("Body") else harm.damage
    return games.played(table, lambda play: move(play, "Vex", "Body", 1))


STEPS: dict[str, Callable[[Table], Outcome]] = {
    "a check": games.check,
    "damage": _wound,
    "End turn": _end_turn,
}


def _written() -> int:
    return int(re.findall(r"wchar: (\d+)", Path("/proc/self/io").read_text())[0])


async def kilobytes(folder: Path) -> dict[str, list[float]]:
    """Give each kind of move's mean at each number of characters, in an open encounter."""
    found: dict[str, list[float]] = {name: [] for name in STEPS}
    for size in SIZES:
        async with holding(folder / f"{size}.db", games.campaign(1, size - 6)) as store:
            for name, step in STEPS.items():
                start = _written()
                for _ in range(MOVES):
                    await store.apply(1, step)
                found[name].append((_written() - start) / MOVES / 1000)
    return found
