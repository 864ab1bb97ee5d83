"""A workbook's visible worksheets, each as rows of cells."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, time, timedelta

from bot.formats.workbooks.cells import Cell, address, text_of
from bot.formats.workbooks.package import DAMAGED, SMALLER, pack, unpack
from bot.rules.model.names import quote
from bot.rules.model.values import RuleError, Value

MAX_WORKSHEETS = 30


class Worksheet(Value, frozen=True):
    """The rows that hold something, by their numbers. Each has a cell for every column in use."""

    rows: dict[int, tuple[Cell, ...]]

    @property
    def length(self) -> int:
        """Count the characters in its cells."""
        return sum(len(cell.text) + 1 for cells in self.rows.values() for cell in cells if cell.text)


_EMPTY = Worksheet({})
_BLANK = Cell("")


class Workbook(Value, frozen=True):
    """The worksheets that hold something by name, those that are `hidden`, and the `failed` formulas."""

    worksheets: dict[str, Worksheet]
    hidden: tuple[str, ...]
    failed: tuple[str, ...]


def read_workbook(data: bytes, longest: int) -> Workbook:
    """Read an .xlsx or .ods file, whose visible worksheets may hold `longest` characters in all."""
    import python_calamine as calamine  # A bot that is sent no workbook never pays for these.

    from bot.formats.workbooks.survey import survey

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
            room = longest - sum(worksheet.length for worksheet in worksheets.values())
            with _or_damaged():
                sheet = book.get_sheet_by_name(each.name)
                worksheet = _worksheet(sheet.iter_rows(), sheet.start[1], room) if sheet.start else _EMPTY
            if not worksheet:
                raise RuleError(
                    f"With {quote(each.name)}, that workbook's worksheets have over {longest:,} characters. "
                    "Hide those that are no part of the character."
                )
            worksheets[each.name] = worksheet
    filled = {name: worksheet for name, worksheet in worksheets.items() if worksheet.rows}
    return Workbook(filled, tuple(hidden), tuple(failed))


@contextmanager
def _or_damaged() -> Iterator[None]:
    try:
        yield
    except BaseException:  # calamine panics at a date that cannot be, and a panic is no Exception.
        raise RuleError(DAMAGED) from None


def _worksheet(rows: Iterable[Sequence[object]], margin: int, room: int) -> Worksheet | None:
    """Read rows that start after a `margin` of empty columns, unless there is no `room` for their text."""
    filled: dict[int, dict[int, Cell]] = {}
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values, margin + 1):
            if value == "" or not (text := text_of(value)):
                continue
            is_date = isinstance(value, date | time | timedelta)
            filled.setdefault(row, {})[column] = Cell(text, address(row, column), is_date)
            room -= len(text) + 1
            if room < 0:
                return None
    columns = sorted({column for cells in filled.values() for column in cells})
    return Worksheet({row: tuple(cells.get(at, _BLANK) for at in columns) for row, cells in filled.items()})
