"""Finding the entries in a sheet's rows, be they typed lines or a table in either orientation."""

import re

from bot.formats.sheets import kinds, shapes
from bot.formats.sheets.chunks import chunks
from bot.formats.sheets.kinds import GEAR, GEAR_WORDS, Entry
from bot.formats.sheets.rows import Row, read_rows
from bot.formats.sheets.shapes import ASIDE_COLUMNS, PROSE_WORDS, SECTION_WORDS, VALUE_WORDS, has_digit
from bot.formats.sheets.tokens import enquote, is_quoted, mask, plain, unquote
from bot.formats.sheets.vocabulary import known, leading
from bot.rules.model.names import fold
from bot.rules.model.values import RuleError

_BLANKS = ("", "-", "–", "—")


class Layout:
    """The `entries` of a text, with the `titles` that it skipped and what else it `left_out`."""

    def __init__(self, text: str) -> None:
        self.entries: list[Entry] = []
        self.titles: list[str] = []
        self.left_out: list[str] = []
        rows = read_rows(text)
        self._numbered = "\n" in text or "\r" in text
        self._tabular = any(map(shapes.is_pair, rows)) or any(map(shapes.is_wide, rows, rows[1:]))
        self._header: tuple[str, ...] = ()
        self._gear: str | None = None  # Set under a Weapons or Talents heading.
        at = 0
        while at < len(rows):
            at += self._read(*rows[at : at + 3])

    def _read(self, row: Row, below: Row | None = None, further: Row | None = None) -> int:
        """Read a row, or a header with its row of values, and say how many rows that took."""
        if below and shapes.is_wide(row, below):
            if further and len(row.filled) > 1 and shapes.is_wide(row, further):
                raise RuleError(f"Line {further.line} is a second row of values. Keep one character a file.")
            self._read_across(row, below)
            return 2
        if shapes.is_header(row, below):
            self._header = row.cells
            self._gear = GEAR_WORDS.get(fold(row.filled[0]), self._gear)
        elif shapes.is_title(row, below, started=bool(self.entries or self._header), tabular=self._tabular):
            title = row.filled[0] if len(row.filled) == 1 else row.text
            self.titles.append(title.strip(":=-[]# "))
            self._header, self._gear = (), GEAR_WORDS.get(fold(title))
        elif shapes.is_table_row(row, tabular=self._tabular, headed=bool(self._header)):
            self._read_cells(row, self._wanted_cells(row))
        else:
            self._read_typed(row, row.text)
        return 1

    def _read_across(self, header: Row, values: Row) -> None:
        """Read a row of names above a row of values."""
        if any(values.cells[len(header.cells) :]):
            raise RuleError(f"Line {values.line} has more values than line {header.line} has names for.")
        for at, name in enumerate(header.cells):
            value = values.cells[at] if at < len(values.cells) else ""
            if at == 0 and (not name or fold(value) in VALUE_WORDS):
                continue  # A column of row labels.
            if fold(name) in ASIDE_COLUMNS or _is_unknown_text(name, value):
                self.left_out += [name or value] if value else []
            else:
                self._read_cells(values, [name, value])

    def _wanted_cells(self, row: Row) -> list[str]:
        """Give a row's cells, name first, without those that its header marks as notes or totals."""
        roles = [fold(name) for name in self._header]
        cells = [*row.cells, *[""] * (len(roles) - len(row.cells))]
        if "current" in roles and (top := next((r for r in ("max", "maximum") if r in roles), None)):
            now, most = roles.index("current"), roles.index(top)
            if cells[now] and cells[most]:
                cells[now], cells[most] = f"{cells[now]}/{cells[most]}", ""
        for at, role in enumerate(roles):
            total = role == "total" and not VALUE_WORDS.isdisjoint(roles)
            margin = at == 0 and (role == "type" or (not role and cells[0].isdigit()))
            extra = at > 1 and role and not self._gear and _is_unknown_text(role, cells[at])
            aside = role in ASIDE_COLUMNS or total or margin or extra
            if cells[at] and aside and fold(cells[at]) not in GEAR_WORDS:
                self.left_out.append(self._header[at] or "row numbers")
                cells[at] = ""
        if roles and roles[0] in VALUE_WORDS:
            cells[0], cells[1] = cells[1], cells[0]
        return cells

    def _read_cells(self, row: Row, cells: list[str]) -> None:
        """Read a name and the cells after it."""
        name, *values = [cell for cell in cells if cell not in _BLANKS] or [""]
        key = fold(name)
        if not values and has_digit(name):
            self._add(row, name)
        elif not values or key in PROSE_WORDS:
            self.left_out += [name] if name else []
        elif key in shapes.NAME_WORDS or key == "kind":
            self._add(row, f"{'Kind' if key == 'kind' else 'Name'}: {enquote(values[0])}")
            self._read_cells(row, values[1:])
        elif key in GEAR_WORDS and len(values) > 1:
            self._add(row, f"{GEAR_WORDS[key]} {enquote(values[0])}: {plain(' '.join(values[1:]))}")
        elif key in SECTION_WORDS and len(values) > 1:
            self._read_cells(row, values)
        elif key in SECTION_WORDS:
            self._read_typed(row, f"{key}: {plain(values[0])}")
        elif GEAR.match(name) or (self._gear and not known(name)):
            kind = "" if GEAR.match(name) else f"{self._gear} "
            self._add(row, plain(f"{kind}{name.rstrip(':')}: {' '.join(values)}"))
        else:
            self._add(row, plain(" ".join([name, *values])))

    def _read_typed(self, row: Row, text: str) -> None:
        """Read entries with commas or semicolons between them."""
        prose = False
        for chunk in chunks(text):
            found = re.match(r"([a-z ]+):", chunk, re.IGNORECASE)
            label = fold(found[1]) if found else None
            if kinds.QUOTED_NOTE.match(chunk):
                label = None
            if label in PROSE_WORDS or (prose and not re.search(r"[\d:]", chunk) and not leading(chunk)[0]):
                self.left_out.append(chunk)
                prose = True
                continue
            if found and label in SECTION_WORDS:
                self._gear = GEAR_WORDS.get(fold(found[1]))
                chunk = f"{self._gear or ''} {chunk[found.end() :]}".strip()
            if is_quoted(chunk):
                self._read_typed(row, plain(unquote(chunk)))
            elif self._gear and not kinds.kind_of(chunk) and kinds.GEAR_MARKS.search(mask(chunk)):
                self._add(row, f"{self._gear} {chunk}")
            elif chunk:
                self._add(row, chunk)

    def _add(self, row: Row, text: str) -> None:
        self.entries.append(Entry(text, f"Line {row.line}: " if self._numbered else ""))


def _is_unknown_text(column: str, value: str) -> bool:
    """Tell whether a column that means nothing on a sheet holds mere words."""
    meant = (
        known(column) or GEAR.match(column) or fold(column) in shapes.HEADER_WORDS or fold(column) == "kind"
    )
    return not meant and not has_digit(value) and not known(value)
