"""A table with a row, or a column, for each character."""

import csv
import io
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import zip_longest

from bot.formats.sheets.bulk_import.members import Found, Member, role, unmarked
from bot.formats.sheets.rows import Row, read_rows
from bot.formats.sheets.shapes import BLANKS, HEADER_WORDS, NAME_WORDS, NUMERIC, has_digit
from bot.formats.sheets.text import read_text, renumbered
from bot.formats.sheets.vocabulary import known
from bot.rules.model.names import fold, quote
from bot.rules.model.sheet import Profile
from bot.rules.model.values import RuleError, replace

_TOP = 12  # The lines among which a table's header is looked for.
_NAMES = NAME_WORDS | {"npc", "npcs"}
_SUMS = ("total", "totals", "sum", "average")
_ROLES = ("type", "role")
_NO = (*BLANKS, "no", "n", "false", "0")


def find(text: str, found: Found, pregen: bool, explain: Callable[[str], str]) -> bool:
    """Add the characters of a table, if the text is such a one."""
    top: list[Row] = []
    with suppress(RuleError):
        top = _flush("\n".join(text.splitlines()[:_TOP]))
    for at, row in enumerate(top):
        by_rows = _heads_rows(row, top[at + 1 :])
        if by_rows or _heads_columns(row, top[at + 1 :]):
            for title in top[:at]:
                pregen = _titled(title, found, pregen)
            (_by_rows if by_rows else _by_columns)(_flush(text)[at:], found, pregen, explain)
            return True
        if len(row.filled) > 1 and has_digit(row.text):
            break
    return False


def _flush(text: str) -> list[Row]:
    """Read rows without the empty columns at their left, of which a Markdown table's first bar makes one."""
    rows = read_rows(text)
    margin = min((row.cells.index(row.filled[0]) for row in rows if len(row.filled) > 1), default=0)
    return [replace(row, cells=row.cells[margin:]) if len(row.filled) > 1 else row for row in rows]


def _is_header(row: Row) -> bool:
    return any(map(known, row.cells)) and not any(map(NUMERIC.match, row.cells)) and len(row.filled) > 1


def _heads_rows(header: Row, below: list[Row]) -> bool:
    """Tell whether a row names a column of names and some of numbers, above rows of characters."""
    if not _is_header(header) or (at := _name_column(header.cells)) is None:
        return False
    rows = [row for row in below if len(row.filled) > 1 and row.cells != header.cells][:2]
    names = [_cell(row.cells, at) for row in rows]
    enough = len(rows) == 2 or (len(rows) == len(below) == 1 and header.cells[at] != "")
    labels = [known(name) or fold(name) in HEADER_WORDS for name in names]
    # Under several stats, one such word among the names is a character called Spirit or Max.
    return enough and not (all if sum(map(bool, map(known, header.cells))) > 1 else any)(labels)


def _heads_columns(header: Row, below: list[Row]) -> bool:
    """Tell whether a row has two or more names, each above the numbers of the game."""
    first = fold(header.cells[0])
    if first and first not in _NAMES and first not in HEADER_WORDS:
        return False
    numbers = [row for row in below if known(row.cells[0])]
    names = [
        name
        for at, name in enumerate(header.cells)
        if at and name and not known(name) and fold(name) not in HEADER_WORDS
        if any(NUMERIC.match(_cell(row.cells, at)) for row in numbers)
    ]
    return len(names) > 1


def _by_rows(rows: list[Row], found: Found, pregen: bool, explain: Callable[[str], str]) -> None:
    header = rows[0].cells
    for row in rows[1:]:
        if (
            _is_header(row)
            and _name_column(row.cells) is not None
            and fold(row.cells[0]) in map(fold, header)
        ):
            header = row.cells
        elif len(row.filled) == 1 or fold(row.filled[0]) in _SUMS:
            pregen = _titled(row, found, pregen)
        elif any(row.cells[len(header) :]):
            raise RuleError(explain(f"Line {row.line} has more values than the header has names for."))
        else:
            pairs = list(zip(header, row.cells, strict=False))
            name = _cell(row.cells, at := _name_column(header) or 0)
            told = partial(_at_line, explain, row.line)
            found.add(_member(name, pairs[:at] + pairs[at + 1 :], pregen, f"Row {row.line}", told))


def _by_columns(rows: list[Row], found: Found, pregen: bool, explain: Callable[[str], str]) -> None:
    found.left_out += [quote(row.filled[0]) for row in rows if fold(row.filled[0]) in _SUMS]
    rows = [row for row in rows if fold(row.filled[0]) not in _SUMS]
    labels, *columns = zip_longest(*(row.cells for row in rows), fillvalue="")
    for number, column in enumerate(columns, 2):
        if fold(column[0]) in HEADER_WORDS or not any(column[1:]):
            found.left_out += [f"the column {quote(column[0])}"] if column[0] else []
        else:
            pairs = list(zip(labels[1:], column[1:], strict=True))
            found.add(_member(column[0], pairs, pregen, f"Column {number}", _at_no_line))


def _member(
    name: str, pairs: list[tuple[str, str]], pregen: bool, place: str, told: Callable[[str], str]
) -> Member:
    kept = [("Name", unmarked(name)[0])] if name else []
    for label, value in pairs:
        if role(label):
            pregen = fold(value) not in _NO
        elif fold(label) in _ROLES and (said := role(value)) is not None:
            pregen = said
        elif value:
            kept.append((label, value))
    return Member(partial(_read, kept, told), name, pregen, place)


def _read(pairs: list[tuple[str, str]], told: Callable[[str], str]) -> Profile:
    """Read one character as the table of two rows that it would be alone."""
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(zip(("", ""), *pairs, strict=True))
    try:
        return read_text(text.getvalue())
    except RuleError as error:
        raise RuleError(told(str(error))) from None


def _at_line(explain: Callable[[str], str], line: int, refusal: str) -> str:
    return explain(renumbered(refusal, lambda _: line))


def _at_no_line(refusal: str) -> str:
    return "\n".join(line.removeprefix("Line 1: ").removeprefix("Line 2: ") for line in refusal.splitlines())


def _titled(row: Row, found: Found, pregen: bool) -> bool:
    """Follow a heading such as Pregens, and leave out any other."""
    if (said := role(row.text)) is None:
        found.left_out.append(quote(row.filled[0]))
    return pregen if said is None else said


def _name_column(header: Sequence[str]) -> int | None:
    return next((at for at, cell in enumerate(header) if fold(cell) in _NAMES), None if header[0] else 0)


def _cell(cells: Sequence[str], at: int) -> str:
    return cells[at] if at < len(cells) else ""
