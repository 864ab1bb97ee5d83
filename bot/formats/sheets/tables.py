"""Finding the entries in a table's rows. Several tables may stand side by side, each under its own header."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from bot.formats.sheets import kinds, sections, splitting
from bot.formats.sheets.entry import Entry, Reason, Skipped
from bot.formats.sheets.faults import Fault, Place, SheetError
from bot.formats.sheets.labels import wants_a_value
from bot.formats.sheets.lines import Line
from bot.formats.sheets.numbers import reads_as_numbers
from bot.formats.sheets.plain_words import is_counted
from bot.formats.sheets.sections import COLUMNS, NAME_LABELS, NOTE_LABELS, Column, Section, key
from bot.formats.sheets.vocabulary import is_money, known, known_or_borrowed
from bot.formats.workbooks import Cell
from bot.rules.model.names import command, listed
from bot.rules.model.stats import DERIVED, SKILLS, STATS

BLANKS = ("", "-", "–", "—")
NUMERIC = re.compile(r"[-+−]? ?\d")
_VALUES = (Column.VALUE, Column.BASE, Column.BONUS, Column.TOTAL, Column.CURRENT, Column.MAXIMUM)
_OF_A_WEAPON = (Column.DAMAGE, Column.HIT, Column.AMMO, Column.RANGE, Column.CRITICAL)
_PARTS_OF_A_NUMBER = (*_VALUES, Column.STAT, Column.SKILL, None)


@dataclass(slots=True)
class _Block:
    """The columns from `start` on that one header speaks for, up to the next block."""

    start: int
    section: Section
    name_at: int | None = None  # The column of names. With none, the header is only a heading.
    columns: dict[int, Column] = field(default_factory=dict)
    titles: dict[int, str] = field(default_factory=dict)


def is_header_word(text: str) -> bool:
    return key(text) in COLUMNS or sections.heading(text) is not None


def runs_across(header: Line, below: Sequence[Line]) -> bool:
    """Tell whether a row of names stands above a row of their values."""
    if not below or len(header.filled) < 2 or not below[0].cells or any(map(NUMERIC.match, header.filled)):
        return False
    keys = [key(title) for title in header.filled]
    values = below[0]
    if len(keys) == 2 and keys[0] in NAME_LABELS and all(known(each.filled[0]) for each in below[:2]):
        return False  # `Name, Will` is a character's name, as the rows below it each begin with a stat.
    pairs = zip(header.cells, values.cells, strict=False)
    under = [value.text for name, value in pairs if known_or_borrowed(name.text)]
    if under:
        return any(map(NUMERIC.match, under)) and not any(map(known, under))
    are_labels = keys[0] in NAME_LABELS and keys[1] in NOTE_LABELS - COLUMNS.keys()
    return are_labels and len(values.filled) == len(keys)


class Tables:
    """Reads rows in order, remembering the headers that stand above them."""

    def __init__(self) -> None:
        self._blocks: list[_Block] = []

    def close(self) -> None:
        """Forget the headers, as a heading has ended their tables."""
        self._blocks = []

    def across(
        self, header: Line, below: Sequence[Line], section: Section
    ) -> tuple[list[Entry | Skipped], int]:
        """Read a row of names above their values. Also give how many of the rows `below` that took."""
        first = next(
            at for at, cell in enumerate(header.cells) if cell.text and not sections.heading(cell.text)
        )
        labels = [_row_label(each, first) for each in takewhile(lambda each: _row_label(each, first), below)]
        is_labelled = any(COLUMNS.get(key(label)) in _VALUES for label in labels)
        rows = below[: len(labels) if is_labelled else 1]
        has_a_second_row = not is_labelled and _has_a_second_row(header, below)
        if has_a_second_row and _is_another_character(header, below[1]):
            raise SheetError(_several_characters(header, below[1]))
        if any(cell.text for each in rows for cell in each.cells[len(header.cells) :]):
            cause = "It has more values than the row above it has names for. Remove those, or name them."
            whole = " / ".join(each.text for each in (header, *rows))
            return [Entry(rows[0].place, section, whole, fault=cause)], len(rows)
        columns = [COLUMNS.get(key(label), Column.BONUS) for label in labels] if is_labelled else [None]
        rows_of_cells = [with_weapons_whole(header.cells, each.cells) for each in rows]
        found: list[Entry | Skipped] = []
        for at, name in enumerate(header.cells):
            values = [
                (column, cells[at])
                for column, cells in zip(columns, rows_of_cells, strict=True)
                if at < len(cells) and cells[at].text not in BLANKS
            ]
            if not values or (is_labelled and at < first):
                continue
            if COLUMNS.get(key(name.text)) is Column.UNUSED:
                found.append(Skipped(Reason.COLUMN, name.text))
            elif COLUMNS.get(key(name.text)) is Column.TEXT:
                found += [Entry(rows[0].place, Section.NOTES, cell.text) for _, cell in values]
            elif name.text:
                found += _entry(rows[0].place, section, name, values)
            else:
                found += _entry(rows[0].place, Section.NAME if at == 0 else section, values[0][1], [])
        self.close()
        if has_a_second_row:
            cause = "That is a second row of values. Remove it, or label the rows, like Current and Max."
            return [*found, Entry(below[1].place, section, below[1].text, fault=cause)], 2
        return found, len(rows)

    def down(self, line: Line, section: Section, below: Sequence[Line]) -> Iterator[Entry | Skipped]:
        """Read one row: headers, entries, or some of each side by side. `section` is that of the heading."""
        cells = line.cells
        headers = self._headers(cells, section, below)
        if headers and all(_in_a_header(headers, at) for at, cell in enumerate(cells) if cell.text):
            self.close()
        for block in headers:
            self._blocks = [each for each in self._blocks if each.start not in block.titles]
            self._blocks = sorted([*self._blocks, block], key=lambda each: each.start)
        at = 0
        while at < len(cells):
            if cells[at].text in BLANKS or _in_a_header(headers, at):
                at += 1
                continue
            if at == 0 and cells[0].text.isdecimal() and self._blocks and self._blocks[0].start == 1:
                yield Skipped(Reason.COLUMN, "row numbers")
                at += 1
                continue
            block = self._block_at(at, section)
            end = next((each.start for each in self._blocks if each.start > at), len(cells))
            is_label = _is_label(cells[at].text, block.section) and block.columns.get(at) is not Column.TYPE
            if block.name_at is None or is_label:
                limit = len(cells) if is_label and at == 0 else min(end, len(cells))
                end = _end_of_entry(cells, at, limit, block.section)
                values = [(None, cell) for cell in cells[at + 1 : end] if cell.text not in BLANKS]
                yield from _entry(line.place, block.section, cells[at], values)
            else:
                yield from self._under_header(line, block, range(at, min(end, len(cells))))
            at = end

    def _block_at(self, at: int, section: Section) -> _Block:
        return next((each for each in reversed(self._blocks) if each.start <= at), _Block(0, section))

    def _headers(self, cells: Sequence[Cell], section: Section, below: Sequence[Line]) -> list[_Block]:
        """Find each header in a row. One begins at the row's start, after an empty cell or after another."""
        found: list[_Block] = []
        starts = {block.start for block in self._blocks}
        at = 0
        while at < len(cells):
            may_start = at == 0 or at in starts or not cells[at - 1].text or _in_a_header(found, at - 1)
            above = self._block_at(at, section)
            # A heading may have a header below it.
            inherited = above.section if above.name_at is None else section
            has_numbers_below = bool(below) and any(
                re.search(r"\d", cell.text) for cell in below[0].cells[at:]
            )
            block = (
                _header_at(cells, at, inherited, has_numbers_below) if cells[at].text and may_start else None
            )
            if block:
                found.append(block)
            at = max(block.titles) + 1 if block else at + 1
        return found

    def _under_header(self, line: Line, block: _Block, span: range) -> Iterator[Entry | Skipped]:
        filled = {at: line.cells[at] for at in span if line.cells[at].text not in BLANKS}
        name_at = block.name_at if block.name_at in filled else min(filled)
        name = filled.pop(name_at)
        types = (cell.text for at, cell in filled.items() if block.columns.get(at) is Column.TYPE)
        stated = sections.heading(next(types, ""))
        section = stated if stated and stated is not Section.ACTIONS else block.section
        is_number = not section.lists_things
        values: list[tuple[Column | None, Cell]] = []
        for at, cell in filled.items():
            column = block.columns.get(at)
            if column is Column.TYPE and section is stated:
                continue
            if column is Column.TYPE and is_number:
                yield Skipped(Reason.HEADING, cell.text)
            elif column is Column.UNUSED or (
                is_number and at in block.titles and column not in _PARTS_OF_A_NUMBER
            ):
                yield Skipped(Reason.COLUMN, block.titles[at])
            else:
                values.append(
                    (None if section is stated and column is Column.VALUE and not is_number else column, cell)
                )
        yield from _entry(line.place, section, name, values)


def _entry(
    place: Place, section: Section, name: Cell, values: Sequence[tuple[Column | None, Cell]]
) -> Iterator[Entry | Skipped]:
    """Make the entries of a cell and the `values` that go with it."""
    title = " ".join(name.text.split()).rstrip(":")
    texts = [" ".join(cell.text.split()) for _, cell in values]
    whole = f"{title}: {', '.join(texts)}" if texts else title
    label = _label_of(title, section) if values else None
    if key(title) == "total":
        yield Skipped(Reason.SUM, whole)
    elif not values and section is Section.NAME:
        yield Entry(place, Section.NAME, title, title)
    elif not values and wants_a_value(title):
        yield Skipped(Reason.NO_VALUE, title)
    elif not values:
        yield from _typed(place, section, name.text)
    elif key(title) in NAME_LABELS:
        yield Entry(place, Section.NAME, whole, texts[0])
        if values[1:]:
            yield from _entry(place, section, values[1][1], values[2:])
    elif key(title) == "kind":
        yield Entry(place, Section.NONE, whole)
    elif label is Section.NOTES or (key(title) in NOTE_LABELS and not section.lists_things):
        yield Entry(place, Section.NOTES, ", ".join(texts) if key(title[:4]) == "note" else whole)
    elif label and (is_counted(texts[0]) or not NUMERIC.match(texts[0])) and _is_a_list(values):
        for _, cell in values:
            yield from _typed(place, label, cell.text)
    elif label and not NUMERIC.match(texts[0]):
        yield from _entry(place, label, values[0][1], values[1:])
    else:
        cells = tuple((column, text) for (column, _), text in zip(values, texts, strict=True))
        yield Entry(place, section, whole, title, cells, _date_fault([cell for _, cell in values]))


def _date_fault(cells: Sequence[Cell]) -> str:
    dates = [cell.address for cell in cells if cell.is_date]
    if not dates:
        return ""
    return (
        f"The spreadsheet holds a date in {listed(dates, most=4)}. "
        "If you typed 7/12 or 1/2/3, format the cell as text and type it again."
    )


def labelled(place: Place, label: Cell, value: Cell) -> Iterator[Entry | Skipped]:
    """Read one cell under or beside its label, as in a table with a row or a column for each character."""
    if COLUMNS.get(key(label.text)) is Column.UNUSED:
        return iter([Skipped(Reason.COLUMN, label.text)])
    return (
        _entry(place, Section.NONE, label, [(None, value)])
        if label.text
        else _typed(place, Section.NONE, value.text)
    )


def with_weapons_whole(labels: Sequence[Cell], values: Sequence[Cell]) -> list[Cell]:
    """Move the values under labels such as Damage and Ammo into the Weapon cell that stands before them."""
    cells = list(values)
    weapon_at = None
    for at, (label, value) in enumerate(zip(labels, values, strict=False)):
        if weapon_at is None or COLUMNS.get(key(label.text)) not in _OF_A_WEAPON:
            is_weapon = _label_of(label.text, Section.NONE) is Section.WEAPONS and value.text not in BLANKS
            weapon_at = at if is_weapon else None
        elif value.text not in BLANKS:
            cells[weapon_at] = Cell(f"{cells[weapon_at].text}, {COLUMNS[key(label.text)]} {value.text}")
            cells[at] = Cell("")
    return cells


def _row_label(line: Line, before: int) -> str:
    """Give the word, such as Base or Total, that stands left of a row's values."""
    labels = [cell.text for cell in line.cells[:before] if cell.text]
    is_values = all(NUMERIC.match(cell.text) for cell in line.cells[before:] if cell.text not in BLANKS)
    return labels[0] if len(labels) == 1 and is_values and not known(labels[0]) else ""


def _typed(place: Place, section: Section, text: str) -> Iterator[Entry]:
    """Read a cell as typed lines. A line that ends in a colon or a comma goes on in the next."""
    for line in re.sub(r"(?<=[:,;])\n", " ", text).splitlines():
        for part in splitting.parts(line, section):
            yield Entry(place, part.section, part.text, is_prose=part.is_prose)


def _is_a_list(values: Sequence[tuple[Column | None, Cell]]) -> bool:
    """Tell `Gear, Rope, Lantern` from `Gift, Unshakeable, +1 die against fear`."""
    if len(values) == 1:
        return True
    others = [cell.text for _, cell in values[1:]]
    if all(map(reads_as_numbers, others)):
        return True
    names = [re.sub(r"(?<=\w) \([^()]*\)$", "", text) for text in others]
    return all(name[0].isupper() and len(name.split()) <= 2 and not known(name) for name in names)


def _in_a_header(headers: Sequence[_Block], at: int) -> bool:
    return any(at in block.titles for block in headers)


def _header_at(cells: Sequence[Cell], start: int, section: Section, has_numbers_below: bool) -> _Block | None:
    """Read the header that begins at a cell, if one does."""
    titles: dict[int, str] = {}
    for at in range(start, len(cells)):
        text = cells[at].text
        repeats = titles and key(text) == key(titles[start])
        has_values = any(COLUMNS.get(key(title)) in (*_VALUES, Column.COUNT) for title in titles.values())
        opens_another = (
            has_values
            and sections.heading(text)
            and _is_value_title(cells, at + 1)
            and COLUMNS.get(key(text)) is not Column.BONUS
        )
        if not text or repeats or (opens_another and key(text) not in ("stat", "attribute", "notes")):
            break
        titles[at] = text
    if any(re.search(r"(?<!d)\d", title) or known(title) for title in titles.values()):
        return None
    heading = sections.heading(titles[start], is_marked=len(titles) > 1)
    if len(titles) == 1:
        is_heading = heading or key(titles[start]) == "health"
        return _Block(start, heading or Section.NUMBERS, titles=titles) if is_heading else None
    columns = {at: COLUMNS[key(title)] for at, title in titles.items() if key(title) in COLUMNS}
    understood = sum(is_header_word(title) for at, title in titles.items() if at != start)
    is_enough = 2 * understood >= len(titles) - 1 or (understood and has_numbers_below)
    if not (heading or is_header_word(titles[start])) or not is_enough:
        return None
    if key(titles[start]) in NAME_LABELS and [key(title) for title in titles.values()][1:] == ["max"]:
        return None  # That is a character called Max.
    name_at = _name_column(titles, columns, start, heading)
    named = sections.heading(titles.get(name_at, ""), is_marked=True)
    columns = {
        at: columns.get(at, Column.UNUSED if not (named or section).lists_things else Column.TEXT)
        for at in titles
        if at != name_at
    }
    is_gear = Column.DAMAGE in columns.values()
    return _Block(
        min(start, name_at), named or (Section.WEAPONS if is_gear else section), name_at, columns, titles
    )


def _is_value_title(cells: Sequence[Cell], at: int) -> bool:
    return at < len(cells) and COLUMNS.get(key(cells[at].text)) in (*_VALUES, Column.COUNT)


def _name_column(
    titles: dict[int, str], columns: dict[int, Column], start: int, heading: Section | None
) -> int:
    """Find the column of names. If no title says which, it is the untitled one before the header."""
    if heading and heading.lists_things:
        return start
    for wanted in (Column.NAME, Column.SKILL):
        if found := [at for at, column in columns.items() if column is wanted]:
            return found[0]
    headed = [at for at, title in titles.items() if sections.heading(title) not in (None, Section.NOTES)]
    named = [at for at in headed if columns.get(at) not in _VALUES]
    return named[0] if named else max(0, start - 1)


def _is_label(text: str, section: Section) -> bool:
    """Tell whether a cell says what the cells after it are, whatever header stands above it."""
    if key(text) in NAME_LABELS:
        return True
    return _label_of(text, section) is not None and not is_money(text)


def _label_of(text: str, section: Section) -> Section | None:
    """Give the section that a cell such as `Gear`, `Weapon 2` or `Main hand` gives the cells after it."""
    if known_or_borrowed(text):
        return None
    return sections.heading(re.sub(r" #?\d{1,2}$", "", text), within=section)


def _end_of_entry(cells: Sequence[Cell], start: int, limit: int, section: Section) -> int:
    """Find where the next entry begins, in a row that has no header to say so."""
    first = cells[start].text
    if reads_as_numbers(first) or (kinds.is_notation(first) and ":" in first.rstrip(":")):
        is_an_item = section is Section.ITEMS and "(" in first  # As `Boots (+1 Stealth)`, before its count.
        has_a_count = is_an_item and start + 1 < limit and cells[start + 1].text.isdecimal()
        return start + 2 if has_a_count else start + 1
    is_pair = key(first) in NAME_LABELS or key(first) in NOTE_LABELS
    has_value = False
    for at in range(start + 1, limit):
        text = cells[at].text
        if text in ("", "of", "/"):
            continue
        following = next((cell.text for cell in cells[at + 1 : limit] if cell.text), "")
        is_label = key(text) in NAME_LABELS or key(text) in NOTE_LABELS
        is_named_number = not NUMERIC.match(text) and NUMERIC.match(following)
        is_link = (
            known(first) not in (*STATS, *DERIVED)
            and known(text) in (*STATS, *SKILLS)
            and not is_named_number
        )
        after_gap = not cells[at - 1].text and not NUMERIC.match(text)
        if (
            has_value
            and not is_link
            and (is_pair or is_label or after_gap or (is_named_number and known_or_borrowed(first)))
        ):
            return at
        has_value = has_value or is_pair or bool(NUMERIC.match(text))
    return limit


def _has_a_second_row(header: Line, below: Sequence[Line]) -> bool:
    """Tell whether the names in a header have two rows of values, as they would for two characters."""
    if not runs_across(header, below[1:]) or below[1].after_gap:
        return False
    first, second = (sum(bool(NUMERIC.match(text)) for text in each.filled) for each in below[:2])
    return 2 * second > first


def _is_another_character(header: Line, second: Line) -> bool:
    """Tell a second character from a row of bonuses, or a second row under only tracks or skills."""
    has_names_or_stats = any(key(text) in NAME_LABELS or known(text) in STATS for text in header.filled)
    are_bonuses = all(text[0] in "+-" or text == "0" for text in second.filled)
    return has_names_or_stats and not are_bonuses


def _several_characters(header: Line, second: Line) -> Fault:
    if any(key(cell.text) in NAME_LABELS for cell in header.cells) or not header.cells[0].text:
        return Fault("That is a second row of values. Keep one character a file.", second.place)
    cause = (
        "That is a second row of values, and I cannot tell whose it is. If each row is a character, "
        f"add a Name column, and bring them all with {command('npc import')}."
    )
    return Fault(cause, second.place)
