"""A workbook's visible worksheets, each as the text that saving it with tabs would give."""

import csv
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, time, timedelta
from io import StringIO

from bot.formats.workbooks.package import DAMAGED, SMALLER, pack, unpack
from bot.formats.workbooks.survey import address, survey
from bot.rules.model.names import quote
from bot.rules.model.values import RuleError, Value

MAX_WORKSHEETS = 30


class Worksheet(Value, frozen=True):
    """A worksheet's text, in which line 5 is row 5, and the cells that may not be what was typed."""

    text: str
    dates: dict[str, int]  # The row of each date or time, by its cell. Typing 7/12 makes one.
    unsigned: frozenset[int]  # The rows with a number above 0. Typing +2 makes one.


class Workbook(Value, frozen=True):
    """The worksheets that hold something by name, those that are `hidden`, and the `failed` formulas."""

    worksheets: dict[str, Worksheet]
    hidden: tuple[str, ...]
    failed: tuple[str, ...]


def read_workbook(data: bytes, longest: int) -> Workbook:
    """Read an .xlsx or .ods file, refusing a worksheet of more than `longest` characters."""
    import python_calamine as calamine  # A bot that is sent no workbook never pays for it.

    parts = unpack(data)
    failed = survey(parts)
    worksheets, hidden = {}, []
    with _or_damaged():
        book = calamine.CalamineWorkbook.from_filelike(pack(parts))
    if len(book.sheet_names) > MAX_WORKSHEETS:
        raise RuleError(f"That workbook has over {MAX_WORKSHEETS} worksheets. {SMALLER}")
    for each in book.sheets_metadata:
        if each.visible != calamine.SheetVisibleEnum.Visible:
            hidden.append(each.name)
        elif each.typ == calamine.SheetTypeEnum.WorkSheet:
            with _or_damaged():
                rows = book.get_sheet_by_name(each.name).to_python(skip_empty_area=False)
            worksheets[each.name] = _worksheet(each.name, rows, longest)
    filled = {name: worksheet for name, worksheet in worksheets.items() if worksheet.text}
    return Workbook(filled, tuple(hidden), tuple(failed))


@contextmanager
def _or_damaged() -> Iterator[None]:
    try:
        yield
    except BaseException:  # calamine panics at a date that cannot be, and a panic is no Exception.
        raise RuleError(DAMAGED) from None


def _worksheet(name: str, rows: Sequence[Sequence[object]], longest: int) -> Worksheet:
    texts: dict[int, dict[int, str]] = {}
    dates, unsigned, length = {}, set(), 0
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values, 1):
            if value == "" or not (text := _text(value)):
                continue
            texts.setdefault(row, {})[column] = text
            if isinstance(value, date | time | timedelta):
                dates[address(row, column)] = row
            elif isinstance(value, int | float) and value > 0:
                unsigned.add(row)
            if (length := length + len(text) + 1) > longest:
                raise RuleError(
                    f"The worksheet {quote(name)} has over {longest:,} characters. "
                    "Keep only the character there, or hide that worksheet."
                )
    return Worksheet(_tabbed(texts), dates, frozenset(unsigned))


def _text(value: object) -> str:
    """Give a value on one line. A number has the 15 digits that a spreadsheet shows, so 5.0 is 5."""
    return f"{value:.15g}" if isinstance(value, float) else " ".join(str(value).split())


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
