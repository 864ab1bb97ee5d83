"""Finding the entries in a sheet's rows, be they typed lines or a table in either orientation."""

import re

from bot.formats.sheets.quoting import enquote, is_quoted, mask, split, unquote
from bot.formats.sheets.rows import Row, plain, read_rows
from bot.formats.sheets.vocabulary import (
    BEFORE_GEAR,
    BEFORE_STAT,
    DETAIL,
    GEAR,
    GEAR_WORDS,
    HEADER_WORDS,
    NAME_WORDS,
    PROSE_WORDS,
    SECTION_WORDS,
    VALUE_WORDS,
    known,
    leading,
)
from bot.rules.base import RuleError, Value
from bot.rules.names import fold

_SEPARATOR = r"[;|\t•·]|(?<!\d),|,(?!\d)"
_NUMBER = re.compile(r"[-+−]? ?\d")
_BLANKS = ("", "-", "–", "—")
_ASIDE_COLUMNS = PROSE_WORDS | {"#", "id", "no", "category", "section", "group"}


class Entry(Value, frozen=True):
    """The text of one entry or of several numbers, and the words that place it in a refusal."""

    text: str
    place: str


class Layout:
    """The `entries` of a text, with the `titles` that it skipped and what else it `left_out`."""

    def __init__(self, text: str) -> None:
        self.entries: list[Entry] = []
        self.titles: list[str] = []
        self.left_out: list[str] = []
        self._rows = read_rows(text)
        self._numbered = "\n" in text or "\r" in text
        self._tabular = any(_is_pair(row) for row in self._rows)
        self._header: tuple[str, ...] = ()
        self._gear: str | None = None
        at = 0
        while at < len(self._rows):
            at += self._read(*self._rows[at : at + 3])

    def _read(self, row: Row, below: Row | None = None, further: Row | None = None) -> int:
        """Read a row, or a header with its row of values, and say how many rows that took."""
        if below and _is_wide(row, below):
            if further and len(row.filled) > 1 and _is_wide(row, further):
                raise RuleError(f"Line {further.line} is a second row of values. Keep one character a file.")
            self._read_across(row, below)
            return 2
        if not row.heading and _is_header(row, below):
            self._header = row.cells
            self._gear = GEAR_WORDS.get(fold(row.filled[0]), self._gear)
        elif row.heading or self._is_title(row, below):
            title = " ".join(row.filled) if len(row.filled) == 1 else row.text
            self.titles.append(title.strip(":=-[]# "))
            self._header, self._gear = (), GEAR_WORDS.get(fold(title))
        elif self._is_table_row(row):
            self._read_cells(row, self._wanted_cells(row))
        else:
            self._read_typed(row, row.text)
        return 1

    def _is_title(self, row: Row, below: Row | None) -> bool:
        first = row.filled[0] if row.filled else ""
        if len(row.filled) <= 1 and (not first or fold(first) in SECTION_WORDS):
            return True
        name, rest = leading(first)
        if DETAIL.match(first) or GEAR.match(first) or fold(re.split("[:=]", first)[0]) in PROSE_WORDS:
            return False
        above_table = not self.entries and (self._tabular or (below and _is_header(below, None)))
        if above_table and len(row.filled) == 1:
            return not (name and not rest[:2].isalpha()) and not _ends_with_stat(first)
        if name or re.search(r"\d", row.text) or (self._gear and ":" in row.text.rstrip(":")):
            return False
        return (
            len(row.filled) == 1 if self.entries and row.styled else not self.entries and len(row.filled) < 3
        )

    def _is_table_row(self, row: Row) -> bool:
        if len(row.cells) < 2:
            return False
        first = row.filled[0]
        if GEAR.match(first) and fold(first) not in GEAR_WORDS:
            return self._tabular and len(row.filled) > 1 and ":" not in first.rstrip(":")
        if len(row.filled) == 1:
            return self._tabular and not re.search(r"[\d:=]", first) and not DETAIL.match(first + "x")
        labels = NAME_WORDS | SECTION_WORDS | PROSE_WORDS | {"kind"}
        return (
            bool(self._header and ":" not in first)
            or _is_pair(row)
            or bool(known(first))
            or fold(first) in labels
        )

    def _read_across(self, header: Row, values: Row) -> None:
        """Read a row of names above a row of values."""
        if any(values.cells[len(header.cells) :]):
            raise RuleError(
                f"Line {values.line} has more values than line {header.line} has names. Match them."
            )
        for at, name in enumerate(header.cells):
            value = values.cells[at] if at < len(values.cells) else ""
            if fold(value) in VALUE_WORDS and at == 0:
                continue
            if fold(name) in _ASIDE_COLUMNS or (not name and at == 0):
                self.left_out += [name or value] if value else []
            elif name or value:
                self._read_cells(values, [name, value])

    def _wanted_cells(self, row: Row) -> list[str]:
        """Give a row's cells without those that its header marks as notes, row numbers or totals."""
        roles = [fold(name) for name in self._header]
        cells = list(row.cells)
        if "current" in roles and (top := next((r for r in ("max", "maximum") if r in roles), None)):
            now, most = roles.index("current"), roles.index(top)
            if max(now, most) < len(cells) and cells[now] and cells[most]:
                cells[now], cells[most] = f"{cells[now]}/{cells[most]}", ""
        for at, role in enumerate(roles[: len(cells)]):
            total = role == "total" and not VALUE_WORDS.isdisjoint(roles)
            margin = at == 0 and (role == "type" or (not role and cells[0].isdigit()))
            if (
                cells[at]
                and (role in _ASIDE_COLUMNS or total or margin)
                and fold(cells[at]) not in GEAR_WORDS
            ):
                self.left_out.append(self._header[at] or "row numbers")
                cells[at] = ""
        return cells

    def _read_cells(self, row: Row, cells: list[str]) -> None:
        """Read a name and the cells after it."""
        name, *values = [cell for cell in cells if cell not in _BLANKS] or [""]
        key = fold(name)
        if not values and _NUMBER.match(name):
            self._add(row, name)
        elif not values or key in PROSE_WORDS:
            self.left_out += [name] if name else []
        elif key in NAME_WORDS or key == "kind":
            self._add(row, f"{'Kind' if key == 'kind' else 'Name'}: {enquote(values[0])}")
            self._read_cells(row, values[1:])
        elif key in GEAR_WORDS and len(values) > 1:
            self._add(row, f"{GEAR_WORDS[key]} {enquote(values[0])}: {plain(' '.join(values[1:]))}")
        elif key in GEAR_WORDS:
            self._read_typed(row, f"{name}: {plain(values[0])}")
        elif key in SECTION_WORDS:
            self._read_cells(row, values) if len(values) > 1 else self._read_typed(row, plain(values[0]))
        elif GEAR.match(name) or (self._gear and not known(name)):
            kind = "" if GEAR.match(name) else f"{self._gear} "
            self._add(row, plain(f"{kind}{name.rstrip(':')}: {' '.join(values)}"))
        else:
            self._add(row, plain(" ".join([name, *values])))

    def _read_typed(self, row: Row, text: str) -> None:
        """Read entries with commas or semicolons between them."""
        for chunk in _chunks(text):
            label, colon, rest = chunk.partition(":")
            if colon and fold(label) in SECTION_WORDS and not re.search(r'["“]', label):
                self._gear, chunk = GEAR_WORDS.get(fold(label)), rest.strip()
                if self._gear:
                    chunk = f"{self._gear} {chunk}"
            elif colon and fold(label) in PROSE_WORDS and not re.search(r'["“]', label):
                self.left_out.append(text[text.find(chunk) :] if chunk == text[: len(chunk)] else chunk)
                continue
            if is_quoted(chunk):
                self._read_typed(row, plain(unquote(chunk)))
            elif self._gear and _is_bare_gear(chunk):
                self._add(row, f"{self._gear} {chunk}")
            elif chunk:
                self._add(row, chunk)

    def _add(self, row: Row, text: str) -> None:
        self.entries.append(Entry(text, f"Line {row.line}: " if self._numbered else ""))


def _chunks(text: str) -> list[str]:
    """Split typed text into entries, keeping a weapon or talent together with its numbers."""
    chunks: list[str] = []
    for piece in filter(None, map(str.strip, split(_SEPARATOR, text))):
        follows = _NUMBER.match(piece) or re.match(r"stress\b|[xX] ?/|d6", piece, re.IGNORECASE)
        if chunks and follows and (GEAR.match(chunks[-1]) or not re.search(r"\d", chunks[-1])):
            chunks[-1] += f" {piece}"
        elif DETAIL.match(piece):
            name, *others = split(BEFORE_STAT, piece)
            chunks += (
                [name, *_chunks(" ".join(others))]
                if len(others) != 1 or not DETAIL.match(others[0])
                else [name, *others]
            )
        else:
            chunks += split(BEFORE_GEAR, piece)
    return [chunk.strip() for chunk in chunks]


def _is_bare_gear(chunk: str) -> bool:
    """Tell whether an entry under a Weapons or Talents heading is one, though it does not say so."""
    if GEAR.match(chunk) or DETAIL.match(chunk):
        return False
    return bool(re.search(r"(?<![^\W\d])d\d|stress|:\s*(?:ranged|melee|unarmed)", mask(chunk), re.IGNORECASE))


def _ends_with_stat(text: str) -> bool:
    """Tell whether a text ends as a sheet's own skill does, with a number and a stat or skill."""
    return known(re.split(r"\d", text)[-1]) is not None


def _is_pair(row: Row) -> bool:
    """Tell whether a row starts with a name and, in the next cell, a number."""
    cells = row.filled
    return len(cells) > 1 and not re.search(r"\d", cells[0]) and bool(_NUMBER.match(cells[1]))


def _is_header(row: Row, below: Row | None) -> bool:
    """Tell whether a row names the columns of a table that has an entry on each row."""
    cells = row.filled
    if len(cells) < 2 or re.search(r"\d", row.text) or any(known(cell) for cell in cells):
        return False
    if all(fold(cell) in HEADER_WORDS | _ASIDE_COLUMNS for cell in cells):
        return True
    entry = (
        fold(cells[0]) in NAME_WORDS | PROSE_WORDS | {"kind"}
        or DETAIL.match(cells[0])
        or GEAR.match(cells[0])
    )
    return not entry and below is not None and (_is_pair(below) or fold(below.filled[0]) in NAME_WORDS)


def _is_wide(header: Row, values: Row) -> bool:
    """Tell whether a row of names stands above a row of their values."""
    if header.heading or values.heading or any(_NUMBER.match(cell) for cell in header.filled):
        return False
    if any(re.search(r"\d", cell) and not GEAR.match(cell) for cell in header.filled):
        return False
    under = [value for name, value in zip(header.cells, values.cells, strict=False) if known(name)]
    if not under:
        return len(header.filled) == len(values.filled) and all(map(_NUMBER.match, values.filled))
    return any(map(_NUMBER.match, under)) and not any(map(known, under))
