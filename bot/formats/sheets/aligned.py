"""Making rows of the tables that have only spaces between their cells, as text copied from a PDF has."""

import re
from collections.abc import Sequence

from bot.formats.sheets import kinds, sections
from bot.formats.sheets.labels import is_named_number
from bot.formats.sheets.lines import Line, row
from bot.formats.sheets.sections import COLUMNS, key
from bot.formats.sheets.tables import NUMERIC
from bot.formats.sheets.vocabulary import UNITS

# A word, or two that share a cell, as in `Melee Weapons` and `15 m`.
_CELL_OF_WORDS = re.compile(rf"(?:melee|ranged) weapons|unarmed combat|\d+ {UNITS}|\S+", re.IGNORECASE)


def rows(lines: Sequence[Line]) -> list[Line]:
    """Turn each such table's lines into rows, and leave the other lines. A table needs its header."""
    result: list[Line] = []
    width = 0
    for line in lines:
        if line.cells or line.after_gap or line.bullet or line.level:
            width = 0
        if line.cells or line.bullet or line.level:
            result.append(line)
        elif titles := _aligned_header(line):
            width = len(titles)
            result.append(row(line.place, titles))
        elif width and (cells := _aligned_cells(line, width)):
            result.append(row(line.place, cells))
        else:
            width = 0
            result.append(line)
    return result


def _aligned_header(line: Line) -> Sequence[str]:
    if len(line.text) > 100 or re.search(r'[:,"\d]', line.text):
        return ()
    if sections.heading(line.text) or kinds.is_notation(line.text):
        return ()
    titles = line.aligned if len(line.aligned) > 1 else _titles(line.text)
    if not 2 <= len(titles) <= 8:
        return ()
    return titles if _is_first_title(titles[0]) and all(key(title) in COLUMNS for title in titles[1:]) else ()


def _is_first_title(text: str) -> bool:
    return key(text) in COLUMNS or sections.heading(text, is_marked=True) is not None


def _titles(text: str) -> list[str]:
    """Divide a header that has single spaces, such as `Issued Equipment Qty` or `Weapon Gear Dice Range`."""
    titles: list[str] = []
    for word in text.split():
        is_one_title = titles and key(f"{titles[-1]} {word}") in COLUMNS
        is_still_the_first = len(titles) == 1 and not _is_first_title(titles[0])
        if is_one_title or is_still_the_first:
            titles[-1] += f" {word}"
        else:
            titles.append(word)
    return titles


def _aligned_cells(line: Line, width: int) -> Sequence[str]:
    """Divide a row: at its runs of spaces, or else by taking a word for each column from its end."""
    if is_named_number(line.text):
        return ()
    if len(line.aligned) == width:
        return line.aligned
    words = _CELL_OF_WORDS.findall(line.text)
    if len(words) < width or not re.search(r"\d", line.text) or len(line.aligned) > 1:
        return ()
    name = " ".join(words[: 1 - width])
    has_lost_a_word = (
        words[1 - width].isalpha() and words[1 - width].islower() and NUMERIC.match(words[min(2 - width, -1)])
    )
    if (
        has_lost_a_word
        or re.search(r"\dd\d|[-+]\d|:", name)
        or re.fullmatch(r"(?i)page \d+ of \d+", line.text)
    ):
        return ()
    return [name, *words[1 - width :]]
