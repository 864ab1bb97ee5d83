"""Time the reading of a sheet, and how that grows with its length: `python -m benchmarks.sheets`."""

import statistics
import time
from collections.abc import Callable
from contextlib import suppress

from bot.formats.sheets import read
from bot.rules.model.values import RuleError

RUNS = 7
STATS = "**Vex Marlowe**\nSTR 3 | AGI 4 | END 3 | INT 2 | PER 4 | WIS 2 | SPI 2 | CHA 3 | WLL 2\n"


def usual(times: int) -> str:
    """Give a sheet of about 20 entries, or of that many times as many."""
    tags = [f"{first}{second}" for first in "bcdfg" for second in "aeiou"][:times]
    parts = (
        f"**Skills:** Lore {tag} 3 INT, Craft {tag} 2 AGI, Song {tag} 1 CHA, Trade {tag} 4 WIS\n"
        f"## Weapons\n- Rifle {tag} (3d6+1 damage, 30 rounds)\n- Knife {tag} 1d6\n"
        f"## Talents\n- Tough {tag}: +1 PD\n- Night Eyes {tag} - sees well in the dark, even under water\n"
        f"Gear: Rope {tag} (50 ft), 3 Torches {tag}, Medkit {tag} x2\n"
        f"Notes: owes the guild of {tag} a favour, and does not mean to pay.\n"
        for tag in tags
    )
    return STATS + "".join(parts)


def repeated(piece: str, opening: str = "") -> Callable[[int], str]:
    """Make texts of one long line, which is where a pattern could go back over the same characters."""
    return lambda times: f"{STATS}{opening}{piece * (390 * times // len(piece))}"


def in_lines(line: str) -> Callable[[int], str]:
    return lambda times: STATS + f"{line}\n" * 39 * times


TEXTS = {
    "a usual sheet": usual,
    "words": repeated("Art "),
    "names and numbers": repeated("STR 3 "),
    "digits": repeated("1", "Gear: "),
    "open brackets": repeated("a (", "Weapons: "),
    "quotation marks": repeated('"a', "item "),
    "emphasis": repeated("*_"),
    "dots": repeated(". a"),
    "signs": repeated("+1 ", "Talents: Keen: "),
    "slashes": repeated("1/", "weapon Bow: "),
    "tags": repeated("[b "),
    "commas": repeated("a, ", "Abilities: Zap: "),
    "cells": repeated("a\t"),
    "wrapped lines": in_lines("And so the tale goes on and on, in the words of"),
    "open quoted cells": in_lines('STR,"3'),
}


def milliseconds(text: str) -> float:
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        with suppress(RuleError):
            read(text)
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1000


def main() -> None:
    """Print the time for each text, for one ten times as long, and their ratio."""
    assert not read(usual(8)).unread
    print("Reading a sheet, and one ten times as long (goal: about ten times the time)")
    for name, text in TEXTS.items():
        short = milliseconds(text(1))
        long = milliseconds(text(10))
        print(f"  {name:20}{short:7.1f} ms{long:8.1f} ms{long / short:6.1f}×")


if __name__ == "__main__":
    main()
