"""Measuring a workbook before it is read.

calamine keeps every cell up to the furthest one used, and a copy of each repeated text, and it ends the
process if that memory is refused. So even a file of 2 KB is measured first, without it.
"""

from string import ascii_uppercase
from xml.parsers import expat

from bot.formats.workbooks.cells import address
from bot.formats.workbooks.package import DAMAGED, SMALLER
from bot.rules.model.values import RuleError

MAX_AREA = 100_000  # Cells from A1 to the furthest row and column used, over all worksheets.
MAX_WEIGHT = 10_000_000  # The cells used, times the characters in the longest.

_WORDY = f"That workbook holds too much text. {SMALLER}"
_EXCEL = {"row": "row", "c": "cell", "si": "shared text", "sst": "shared texts"}
_OPEN = {"table:table": "worksheet", "table:table-row": "row"} | dict.fromkeys(
    ("table:table-cell", "table:covered-table-cell"), "cell"
)
_HOLDS = {"table:formula", *(f"office:{kind}value" for kind in ("", "string-", "date-", "time-", "boolean-"))}


def survey(parts: dict[str, bytes]) -> list[str]:
    """Refuse a workbook that is too large, and give the cells whose formula has an error or no result."""
    tally = _Tally(excel="mimetype" not in parts)
    for part in (part for name, part in parts.items() if part and name != "mimetype"):
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = tally.start
        parser.EndElementHandler = tally.end
        parser.CharacterDataHandler = tally.text
        parser.StartDoctypeDeclHandler = _refuse_entities
        tally.next_worksheet()
        try:
            parser.Parse(part, True)
        except (expat.ExpatError, ValueError, LookupError):
            raise RuleError(DAMAGED) from None
    return tally.failed


def _refuse_entities(_name: str, _system: str | None, _public: str | None, declares_some: bool) -> None:
    if declares_some:
        raise RuleError(DAMAGED)


def _count(attributes: dict[str, str], name: str, default: int = 1) -> int:
    return max(1, int(attributes.get(name, default)))


def _place(cell: str) -> tuple[int, int]:
    """Give the row and column of an address."""
    digits = cell.upper().lstrip(ascii_uppercase)
    letters = cell.upper().removesuffix(digits)[:8]
    column = sum((ascii_uppercase.index(letter) + 1) * 26**at for at, letter in enumerate(reversed(letters)))
    if min(int(digits), column) < 1:
        raise RuleError(DAMAGED)
    return int(digits), column


class _Cell:
    """A cell with its `copies`, the last of which is `at` a row and column. A shared text has none."""

    def __init__(self, attributes: dict[str, str], at: tuple[int, int], copies: int) -> None:
        self.at = at
        self.copies = copies
        self.length = sum(map(len, attributes.values()))
        self.filled = not _HOLDS.isdisjoint(attributes) or attributes.get("office:value-type") == "string"
        self.kind = attributes.get("t") or attributes.get("calcext:value-type")
        self.unworked = False  # It has a formula, and so far no result.
        self.within: list[str] = []  # The tags that are open inside it.

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self.within.append(name)
        self.filled = True
        self.unworked |= name == "f" and self.kind != "str"  # A formula's text may rightly be empty.
        self.length += _count(attributes, "text:c")  # A run of spaces.

    def text(self, text: str) -> None:
        self.length += len(text)
        self.unworked &= self.within != ["v"]


class _Tally:
    """Follows the rows and cells of either format, as their XML goes by."""

    def __init__(self, *, excel: bool) -> None:
        self.excel = excel
        self.roles = _EXCEL if excel else _OPEN
        self.failed: list[str] = []
        self.area = 0  # Of the worksheets before this one.
        self.used = 0
        self.longest = 0
        self.height = 0
        self.width = 0
        self.cell: _Cell | None = None
        self.next_worksheet()

    def next_worksheet(self) -> None:
        self.area += self.height * self.width
        self.height = 0
        self.width = 0
        self.column = 0
        self.row = 1
        self.rows = 1  # How often this row is repeated.

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(":")[2] if self.excel else tag
        role = self.roles.get(name)
        if self.cell and role:
            raise RuleError(DAMAGED)
        if self.cell:
            self.cell.start(name, attributes)
        elif role == "cell":
            repeats = _count(attributes, "table:number-columns-repeated")
            at = self.row + self.rows - 1, self.column + repeats
            if self.excel and "r" in attributes:
                at = _place(attributes["r"])
            self.cell = _Cell(attributes, at, repeats * self.rows)
            self.column = at[1]
        elif role == "row" and self.excel:
            self.row = _count(attributes, "r", self.row)
        elif role == "row":
            self.rows = _count(attributes, "table:number-rows-repeated")
        elif role == "shared text":
            self.cell = _Cell({}, (0, 0), 0)
        elif role == "shared texts" and _count(attributes, "uniqueCount") > MAX_AREA:
            raise RuleError(_WORDY)

    def text(self, text: str) -> None:
        if self.cell:
            self.cell.text(text)

    def end(self, tag: str) -> None:
        role = self.roles.get(tag.rpartition(":")[2] if self.excel else tag)
        if self.cell and self.cell.within:
            self.cell.within.pop()
        elif self.cell:
            cell = self.cell
            self.cell = None
            if cell.filled:
                self.count(cell)
        elif role == "row":
            self.row += self.rows
            self.column = 0
            self.rows = 1
        elif role == "worksheet":
            self.next_worksheet()

    def count(self, cell: _Cell) -> None:
        self.used += cell.copies
        self.longest = max(self.longest, cell.length)
        self.height = max(self.height, cell.at[0])
        self.width = max(self.width, cell.at[1])
        if self.area + self.height * self.width > MAX_AREA:
            raise RuleError(
                f"That workbook is used as far as cell {address(self.height, self.width)[:12]}, "
                f"which is over the limit of {MAX_AREA:,} cells. {SMALLER}"
            )
        if self.used * self.longest > MAX_WEIGHT:
            raise RuleError(_WORDY)
        if cell.unworked or cell.kind in ("e", "error"):
            self.failed.append(address(*cell.at))
