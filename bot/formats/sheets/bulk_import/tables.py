"""A table with a row, or a column, for each character."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from bot.formats.sheets.bulk_import.members import Found, Member, role
from bot.formats.sheets.faults import Fault, Place, SheetError
from bot.formats.sheets.lines import Line
from bot.formats.sheets.reading import Reading, read_found
from bot.formats.sheets.sections import NAME_LABELS
from bot.formats.sheets.tables import BLANKS, NUMERIC, is_header_word, labelled, with_weapons_whole
from bot.formats.sheets.vocabulary import known
from bot.formats.workbooks import Cell
from bot.rules.model.names import fold, quote
from bot.rules.model.values import replace

_TOP = 12  # The lines among which a table's header is looked for.
_NAMES = NAME_LABELS | {"npc", "npcs"}
_SUMS = ("total", "totals", "sum", "average")
_ROLES = ("type", "role")
_NO = (*BLANKS, "no", "n", "false", "0")
_EMPTY = Cell("")

_Pair = tuple[Place, Cell, Cell]  # A label and its value, and where that stands.


def find(lines: Sequence[Line], found: Found, pregen: bool) -> bool:
    """Add the characters of a table, if the lines are such a one."""
    rows = _flush(lines)
    for at, row in enumerate(rows[:_TOP]):
        below = rows[at + 1 : at + _TOP]
        by_rows = _heads_rows(row, below)
        if by_rows or _heads_columns(row, below):
            for title in rows[:at]:
                pregen = _titled(title, found, pregen)
            (_by_rows if by_rows else _by_columns)(rows[at:], found, pregen)
            return True
        if len(row.filled) > 1 and any(map(str.isdigit, row.text)):
            break
    return False


def _flush(lines: Sequence[Line]) -> list[Line]:
    """Take off the empty columns at the left of a table."""
    rows = [line for line in lines if len(line.filled) > 1]
    margin = min((next(at for at, cell in enumerate(row.cells) if cell.text) for row in rows), default=0)
    return [replace(line, cells=line.cells[margin:]) if len(line.filled) > 1 else line for line in lines]


def _is_header(row: Line) -> bool:
    return len(row.filled) > 1 and any(map(known, row.filled)) and not any(map(NUMERIC.match, row.filled))


def _heads_rows(header: Line, below: Sequence[Line]) -> bool:
    """Tell whether a row names a column of names and some of numbers, above rows of characters."""
    if not _is_header(header) or (at := _name_column(header.cells)) is None:
        return False
    rows = [row for row in below if len(row.filled) > 1 and row.text != header.text][:2]
    names = [_cell(row, at).text for row in rows]
    enough = len(rows) == 2 or (len(rows) == len(below) == 1 and header.cells[at].text != "")
    labels = [known(name) or is_header_word(name) for name in names]
    # Under several stats, one such word among the names is a character called Spirit or Max.
    several_stats = sum(known(title) is not None for title in header.filled) > 1
    return enough and not (all(labels) if several_stats else any(labels))


def _heads_columns(header: Line, below: Sequence[Line]) -> bool:
    """Tell whether a row has two or more names, each above the numbers of the game."""
    first = _cell(header, 0).text
    if len(header.filled) < 2 or (first and fold(first) not in _NAMES and not is_header_word(first)):
        return False
    numbers = [row for row in below if known(_cell(row, 0).text)]
    names = [
        cell
        for at, cell in enumerate(header.cells)
        if at and cell.text and not known(cell.text) and not is_header_word(cell.text)
        if any(NUMERIC.match(_cell(row, at).text) for row in numbers)
    ]
    return len(names) > 1 and not any(NUMERIC.match(cell.text) for cell in header.cells)


def _by_rows(rows: Sequence[Line], found: Found, pregen: bool) -> None:
    header = rows[0]
    for row in rows[1:]:
        repeats_header = _is_header(row) and fold(row.cells[0].text) in map(fold, header.filled)
        if repeats_header and _name_column(row.cells) is not None:
            header = row
        elif len(row.filled) == 1 or fold(row.filled[0]) in _SUMS:
            pregen = _titled(row, found, pregen)
        elif any(cell.text for cell in row.cells[len(header.cells) :]):
            raise SheetError(Fault("It has more values than the header has names for.", row.place))
        else:
            name_at = _name_column(header.cells) or 0
            cells = enumerate(zip(header.cells, row.cells, strict=False))
            pairs = [(row.place, label, value) for at, (label, value) in cells if at != name_at]
            found.add(_member(_cell(row, name_at).text, pairs, pregen, f"Row {row.place.line}"))


def _by_columns(rows: Sequence[Line], found: Found, pregen: bool) -> None:
    header, *below = rows
    found.left_out += [quote(row.filled[0]) for row in below if fold(row.filled[0]) in _SUMS or not row.cells]
    below = [row for row in below if row.cells and fold(row.filled[0]) not in _SUMS]
    columns = list(zip_longest(header.cells, *(row.cells for row in below), fillvalue=_EMPTY))
    for number, (name, *values) in enumerate(columns[1:], 2):
        if is_header_word(name.text) or not any(cell.text for cell in values):
            found.left_out += [f"the column {quote(name.text)}"] if name.text else []
        else:
            pairs = [(row.place, row.cells[0], value) for row, value in zip(below, values, strict=True)]
            found.add(_member(name.text, pairs, pregen, f"Column {number}"))


def _member(name: str, pairs: Sequence[_Pair], pregen: bool, place: str) -> Member:
    kept = []
    values = with_weapons_whole([label for _, label, _ in pairs], [value for _, _, value in pairs])
    for (where, label, _), value in zip(pairs, values, strict=True):
        if role(label.text):
            pregen = fold(value.text) not in _NO
        elif fold(label.text) in _ROLES and (said := role(value.text)) is not None:
            pregen = said
        elif value.text not in BLANKS:
            kept.append((where, label, value))
    return Member(partial(_read, kept), " ".join(name.split()), pregen, place)


def _read(pairs: Sequence[_Pair]) -> Reading:
    return read_found([each for place, label, value in pairs for each in labelled(place, label, value)])


def _titled(row: Line, found: Found, pregen: bool) -> bool:
    """Follow a heading such as Pregens, and leave out any other."""
    if (said := role(row.text)) is None:
        found.left_out.append(quote(row.filled[0]))
    return pregen if said is None else said


def _name_column(header: Sequence[Cell]) -> int | None:
    named = (at for at, cell in enumerate(header) if fold(cell.text) in _NAMES)
    return next(named, None if header[0].text else 0)


def _cell(row: Line, at: int) -> Cell:
    return row.cells[at] if at < len(row.cells) else _EMPTY
