"""Finding the entries in a sheet's rows, be they typed lines or a table in either orientation."""

import re
import textwrap

from bot.formats.sheets import columns, headings, kinds, shapes
from bot.formats.sheets.chunks import chunks
from bot.formats.sheets.headings import HEADINGS, NOTE
from bot.formats.sheets.kinds import GEAR, GEAR_WORDS, Entry
from bot.formats.sheets.limits import MAX_ENTRIES
from bot.formats.sheets.rows import Row, read_rows
from bot.formats.sheets.shapes import ASIDE_COLUMNS, PROSE_WORDS, SECTION_WORDS, VALUE_WORDS, has_digit
from bot.formats.sheets.tokens import enquote, is_quoted, mask, plain, unquote
from bot.formats.sheets.vocabulary import known, leading
from bot.rules.model.limits import MAX_NOTES, MAX_PROSE
from bot.rules.model.names import fold
from bot.rules.model.values import RuleError

_MOST_PROSE = 3_000  # Of the notes that are made of running text. The rest is left out.
_COUNTS = shapes.COUNT_COLUMNS | {"effect"}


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
        self._under: str | None = None  # The word that any other heading gives its entries.
        self._notes: list[str] = []
        at = 0
        while at < len(rows):
            at += self._read(*rows[at : at + 3])

    def _read(self, row: Row, below: Row | None = None, further: Row | None = None) -> int:
        """Read a row, or a header with its row of values, and say how many rows that took."""
        if self._read_words(row):
            return 1
        if below and shapes.is_wide(row, below) and not _runs_down(row, below, further):
            if further and len(row.filled) > 1 and shapes.is_wide(row, further):
                raise RuleError(f"Line {further.line} is a second row of values. Keep one character a file.")
            self._read_across(row, below)
            return 2
        listed = self._under and not shapes.is_heading(row) and not row.styled
        started = bool(self.entries or self._header)
        if shapes.is_header(row, below, listing=bool(self._gear or self._under)):
            self._read_header(row)
        elif not listed and shapes.is_title(row, below, started=started, tabular=self._tabular):
            title = row.filled[0] if len(row.filled) == 1 else row.text
            self.titles.append(title.strip(":=-[]# "))
            self._header, self._gear = (), GEAR_WORDS.get(fold(title))
            self._under = HEADINGS.get(fold(title))
        elif shapes.is_table_row(row, tabular=self._tabular, headed=bool(self._header)):
            cells, left_out = columns.wanted(self._header, row.cells, details=bool(self._gear or self._under))
            self.left_out += left_out
            self._read_cells(row, cells)
        else:
            self._read_typed(row, row.text)
        return 1

    def _read_header(self, row: Row) -> None:
        """Follow a table's header. Only one of counts or effects lists the entries of a heading."""
        first, second = map(fold, row.filled[:2])
        self.left_out += [row.text] if shapes.may_be_an_entry(row) else []
        self._header, self._gear = row.cells, GEAR_WORDS.get(first, self._gear)
        under = self._under if first == "name" and self._under != NOTE else HEADINGS.get(first)
        self._under = under if second in _COUNTS else None

    def _read_words(self, row: Row) -> bool:
        """Deal with a row that is no part of the game: in front matter, among notes or after a label."""
        text = row.filled[0] if len(row.filled) == 1 else row.text.strip(",;|\t ")
        label = shapes.label_of(text)[0]
        if row.front:
            words = not shapes.is_meant(row)
        elif self._under == NOTE:
            heading = shapes.is_heading(row) or (row.styled and len(text.split()) < 4)
            words = not heading and not shapes.is_meant(row)
        else:
            labelled = label not in (*shapes.HEADER_WORDS, *HEADINGS) and headings.is_aside(text)
            words = labelled and bool(self.entries) and not (self._under or self._gear)
        if words and (row.front or label in PROSE_WORDS):
            self.left_out.append(text)
        elif words:
            self._note(row, text)
        return words

    def _note(self, row: Row, text: str) -> None:
        for part in textwrap.wrap(text, MAX_PROSE):
            if len(self._notes) < MAX_NOTES and len("".join(self._notes)) < _MOST_PROSE:
                self._notes.append(part)
                self._add(row, f"{NOTE} {enquote(part)}")
            else:
                self.left_out.append(part)

    def _read_across(self, header: Row, values: Row) -> None:
        """Read a row of names above a row of values."""
        if any(values.cells[len(header.cells) :]):
            raise RuleError(f"Line {values.line} has more values than line {header.line} has names for.")
        for at, name in enumerate(header.cells):
            value = values.cells[at] if at < len(values.cells) else ""
            if at == 0 and (not name or fold(value) in VALUE_WORDS):
                continue  # A column of row labels.
            if fold(name) in ASIDE_COLUMNS or columns.is_unknown_text(name, value):
                self.left_out += [name or value] if value else []
            else:
                self._read_cells(values, [name, value])

    def _read_cells(self, row: Row, cells: list[str]) -> None:
        """Read a name and the cells after it."""
        name, *values = [cell for cell in cells if cell not in shapes.BLANKS] or [""]
        key = fold(name)
        if key == "wealth" and len(values) == 1 and values[0].isdecimal():
            self._add(row, f"{name} {values[0]}")
        elif not values and name and (has_digit(name) or self._under not in (None, NOTE)):
            self._read_under(row, name, name)
        elif not values or key in PROSE_WORDS:
            lost = [name, *(value for value in values if known(value))]
            self.left_out += lost if name else []
        elif key in shapes.NAME_WORDS or key == "kind":
            self._add(row, f"{'Kind' if key == 'kind' else 'Name'}: {enquote(values[0])}")
            self._read_cells(row, values[1:])
        elif key in GEAR_WORDS and len(values) > 1:
            self._add(row, f"{GEAR_WORDS[key]} {enquote(values[0])}: {plain(' '.join(values[1:]))}")
        elif key in HEADINGS and key not in SECTION_WORDS and not shapes.NUMERIC.match(values[0]):
            self._read_kind(row, key, values)
        elif key in SECTION_WORDS and len(values) > 1:
            self._read_cells(row, values)
        elif key in SECTION_WORDS:
            self._read_typed(row, f"{key}: {plain(values[0])}")
        elif GEAR.match(name) or (self._gear and not known(name)):
            kind = "" if GEAR.match(name) else f"{self._gear} "
            self._add(row, plain(f"{kind}{name.rstrip(':')}: {' '.join(values)}"))
        elif shapes.is_typed_entry(name) and kinds.kind_of(plain(" ".join([name, *values]))):
            self._add(row, plain(f"{name.rstrip(':')}: {' '.join(values)}"))
        else:
            details = plain(" ".join(values))
            self._read_under(row, plain(f"{name} {details}"), f"{enquote(name)}: {details}")

    def _read_kind(self, row: Row, key: str, values: list[str]) -> None:
        """Read a row whose first cell is a word such as `item`."""
        details = plain(" ".join(values[1:]))
        if HEADINGS[key] == NOTE:
            self._note(row, " ".join(values))
        elif details and headings.belongs(f"{values[0]}: {details}"):
            self._add(row, f"{HEADINGS[key]} {enquote(values[0])}: {details}")
        else:
            self._read_typed(row, f"{key}: {plain(values[0])} {details}")

    def _read_under(self, row: Row, text: str, as_entry: str) -> None:
        """Add a table's row, as an entry of its heading if it is no number of the game."""
        belongs = self._under not in (None, NOTE) and headings.belongs(text)
        self._add(row, f"{self._under} {as_entry}" if belongs else text)

    def _read_typed(self, row: Row, text: str) -> None:
        """Read entries with commas or semicolons between them."""
        prose = False
        for chunk in chunks(text, None if self._under == NOTE else self._under):
            found = re.match(r"([a-z ]+):", chunk, re.IGNORECASE)
            label = fold(found[1]) if found else None
            if kinds.QUOTED_NOTE.match(chunk) or re.fullmatch(r"(?i)wealth: ?\d{1,9}", chunk):
                label = None
            if label in PROSE_WORDS or (prose and not re.search(r"[\d:]", chunk) and not leading(chunk)[0]):
                self.left_out.append(chunk)
                prose = True
                continue
            if found and label in SECTION_WORDS:
                self._gear, self._under = GEAR_WORDS.get(fold(found[1])), None
                chunk = f"{self._gear or ''} {chunk[found.end() :]}".strip()
            if is_quoted(chunk):
                self._read_typed(row, plain(unquote(chunk)))
            elif self._gear and not kinds.kind_of(chunk) and kinds.GEAR_MARKS.search(mask(chunk)):
                self._add(row, f"{self._gear} {chunk}")
            elif chunk:
                self._add(row, chunk)

    def _add(self, row: Row, text: str) -> None:
        if len(self.entries) == MAX_ENTRIES:
            raise RuleError(f"That has over {MAX_ENTRIES} entries. Keep one character's numbers and gear.")
        self.entries.append(Entry(text, f"Line {row.line}: " if self._numbered else ""))


def _runs_down(row: Row, below: Row, further: Row | None) -> bool:
    """Tell whether `Name, Will` is a character's name, as the rows below it each begin with a stat."""
    named = len(row.filled) == 2 and fold(row.filled[0]) in shapes.NAME_WORDS
    return named and all(each and known(each.filled[0]) and shapes.is_pair(each) for each in (below, further))
