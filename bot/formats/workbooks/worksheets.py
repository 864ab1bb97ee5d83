"""A workbook's visible worksheets, each as the text that saving it with tabs would give."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, time, timedelta
from io import StringIO

from bot.formats.workbooks.cells import address, text_of
from bot.formats.workbooks.package import DAMAGED, SMALLER, pack, unpack
from bot.formats.workbooks.survey import survey
from bot.rules.model.names import quote
from bot.rules.model.values import RuleError, Value

MAX_WORKSHEETS = 30


class Worksheet(Value, frozen=True):
    """A worksheet's text, in which line 5 is row 5, and the cells that may not be what was typed."""

    text: str
    dates: dict[str, int]  # The row of each date or time, by its cell. Typing 7/12 makes one.
    unsigned: frozenset[int]  # The rows with a number above 0 after two other cells. Typing +2 makes one.


_EMPTY = Worksheet("", {}, frozenset())


class Workbook(Value, frozen=True):
    """The worksheets that hold something by name, those that are `hidden`, and the `failed` formulas."""

    worksheets: dict[str, Worksheet]
    hidden: tuple[str, ...]
    failed: tuple[str, ...]


def read_workbook(data: bytes, longest: int) -> Workbook:
    """Read an .xlsx or .ods file, whose visible worksheets may hold `longest` characters in all."""
    import python_calamine as calamine  # A bot that is sent no workbook never pays for it.

    parts = unpack(data)
    failed = survey(parts)
    worksheets: dict[str, Worksheet] = {}
    hidden = []
    with _or_damaged():
        book = calamine.CalamineWorkbook.from_filelike(pack(parts))
    if len(book.sheet_names) > MAX_WORKSHEETS:
        raise RuleError(f"That workbook has over {MAX_WORKSHEETS} worksheets. {SMALLER}")
    for each in book.sheets_metadata:
        if each.visible != calamine.SheetVisibleEnum.Visible:
            hidden.append(each.name)
        elif each.typ == calamine.SheetTypeEnum.WorkSheet:
            room = longest - sum(len(worksheet.text) for worksheet in worksheets.values())
            with _or_damaged():
                sheet = book.get_sheet_by_name(each.name)
                worksheet = _worksheet(sheet.iter_rows(), sheet.start[1], room) if sheet.start else _EMPTY
            if not worksheet:
                raise RuleError(
                    f"With {quote(each.name)}, that workbook's worksheets have over {longest:,} characters. "
                    "Hide those that are no part of the character."
                )
            worksheets[each.name] = worksheet
    filled = {name: worksheet for name, worksheet in worksheets.items() if worksheet.text}
    return Workbook(filled, tuple(hidden), tuple(failed))


@contextmanager
def _or_damaged() -> Iterator[None]:
    try:
        yield
    except BaseException:  # calamine panics at a date that cannot be, and a panic is no Exception.
        raise RuleError(DAMAGED) from None


def _worksheet(rows: Iterable[Sequence[object]], margin: int, room: int) -> Worksheet | None:
    """Read rows that start after a `margin` of empty columns, unless there is no `room` for their text."""
    texts: dict[int, dict[int, str]] = {}
    dates, unsigned, length = {}, set(), 0
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values, margin + 1):
            if value == "" or not (text := text_of(value)):
                continue
            texts.setdefault(row, {})[column] = text
            if isinstance(value, date | time | timedelta):
                dates[address(row, column)] = row
            elif isinstance(value, int | float) and value > 0 and len(texts[row]) > 2:
                unsigned.add(row)
            if (length := length + len(text) + 1) > room:
                return None
    return Worksheet(_tabbed(texts), dates, frozenset(unsigned))


def _tabbed(texts: dict[int, dict[int, str]]) -> str:
    """Write the columns that hold anything. A single one is lines as they were typed."""
    columns = sorted({column for cells in texts.values() for column in cells})
    rows = [texts.get(row, {}) for row in range(1, max(texts, default=0) + 1)]
    if len(columns) == 1:
        return "".join(f"{cells.get(columns[0], '')}\n" for cells in rows)
    out = StringIO()
    writer = csv.writer(out, delimiter="\t", lineterminator="\n")
    writer.writerows([cells.get(column, "") for column in columns] if cells else [] for cells in rows)
    return out.getvalue()
