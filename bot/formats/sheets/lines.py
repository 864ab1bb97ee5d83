"""A sheet as lines that know their place. Texts and worksheets both become these, and are read alike."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from bot.formats.sheets import markup
from bot.formats.sheets.faults import Fault, Place, SheetError
from bot.formats.sheets.limits import MAX_CELLS, MAX_LINE
from bot.formats.sheets.sections import COLUMNS, HEADINGS, NAME_LABELS, key
from bot.formats.sheets.tokens import mask, normal, split, substitute, unquote
from bot.formats.sheets.vocabulary import known_or_borrowed
from bot.formats.workbooks import Cell, Worksheet
from bot.rules.model.values import Value, replace

_BREAK = r"\r\n|[\r\n\v\f\x85\u2028\u2029]"
# Runs of spaces, dashes, dots and the like that only align a table.
_PADDING = r" {3,}|-{4,}|\.{5,}|={4,}|_{4,}"
# The `key: value` lines between two `---` at the top of a Markdown file.
_FRONT_MATTER = re.compile(r"\n*--- *\n(?=[\w -]+:)(?:.*\n){1,100}?--- *$", re.MULTILINE)
_UNPRINTED = re.compile(r"^\ufeff+|\0|\x1b\[[\d;]*m")  # The last is a colour in a code block.
_TEXT_MARK = re.compile(r"^'(?=[-+\d])")  # A spreadsheet puts it before a number that is to stay text.
# A rule, an empty row, Excel's `sep=;` or the fence of a code block.
_NOTHING = re.compile(r"[-\s=_*|:,;+\"`~.#]*|sep=.|```\w*")
_NUMBER = re.compile(r"'?[-+]? ?\d[\d.,/ ]*%?")
_MOST_LINES_IN_A_CELL = 100
_TOO_LONG = "That line is too long. Split it, or remove what is no part of the sheet."


class Line(Value, frozen=True):
    """A line that holds something, without its markup. A row of a table also has `cells`."""

    place: Place
    text: str
    cells: tuple[Cell, ...] = ()
    level: int = 0  # The number of marks that make it a Markdown heading.
    emphasised: bool = False
    bullet: str = ""
    after_gap: bool = False  # An empty line or a rule stands above it.
    front: bool = False  # It is in a Markdown file's front matter.
    aligned: tuple[str, ...] = ()  # Its words, as runs of spaces divide them.
    struck: tuple[str, ...] = ()

    @property
    def filled(self) -> list[str]:
        """List the texts of the cells that are not empty, or else the line's own."""
        return [cell.text for cell in self.cells if cell.text] or [self.text]


def row(place: Place, cells: Sequence[Cell | str]) -> Line:
    """Make a row of a table."""
    made = tuple(Cell(cell) if isinstance(cell, str) else cell for cell in cells)
    return Line(place, ", ".join(" ".join(cell.text.split()) for cell in made if cell.text), made)


def without_padding(text: str) -> str:
    """Shorten the runs of spaces, dashes and dots that align a table, so that they count toward no limit."""
    return substitute(text, _PADDING, lambda run: run[0][:2] if run[0][0] == " " else run[0][:4])


def without_long_lines(text: str) -> tuple[str, list[Fault]]:
    """Empty the lines that are too long to read, and give a fault for each."""
    lines = re.split(_BREAK, text)
    faults = [Fault(_TOO_LONG, Place(at), line) for at, line in enumerate(lines, 1) if len(line) > MAX_LINE]
    if not faults:
        return text, []
    return "\n".join(line if len(line) <= MAX_LINE else "" for line in lines), faults


def of_text(text: str) -> list[Line]:
    """Split a text into lines, and those of its tables into cells."""
    records = list(_records(_UNPRINTED.sub("", text)))
    texts = [record for _, record in records]
    separators = _separators(texts)
    if _has_tabs_inside_cells(texts, separators):
        records = [(number, record.replace("\t", " ")) for number, record in records]
    front = _FRONT_MATTER.match(re.sub(_BREAK, "\n", text[:4000]))
    last_in_front = front[0].count("\n") if front else 0
    numbered = re.search(_BREAK, text) is not None
    lines: list[Line | None] = []
    for number, record in records:
        line = _line(Place(number if numbered else 0), record, separators)
        lines.append(replace(line, front=True) if line and number <= last_in_front else line)
        above = lines[-2] if len(lines) > 1 else None
        if above and not above.front and record.startswith(("===", "---")):  # It is underlined.
            lines[-2] = replace(above, emphasised=True)
    return _with_gaps(lines)


def of_worksheet(worksheet: Worksheet, name: str) -> list[Line]:
    """Give a worksheet's rows. `name` is empty if the workbook has no other. One column is typed lines."""
    lines: list[Line | None] = []
    last = 0
    for number, cells in worksheet.rows.items():
        place = Place(number, name)
        if number > last + 1:
            lines.append(None)
        last = number
        if len(cells) == 1:
            lines += [_typed(place, text) for text in cells[0].text.splitlines()]
        else:
            lines.append(_row(place, cells))
    return _with_gaps(lines)


def _with_gaps(lines: Sequence[Line | None]) -> list[Line]:
    """Leave out the empty lines, and mark those that follow one."""
    above = [True, *(line is not None for line in lines)]
    return [
        line if filled else replace(line, after_gap=True)
        for line, filled in zip(lines, above, strict=False)
        if line
    ]


def _records(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line with its number. A spreadsheet's quoted cell may run over several."""
    lines = re.split(_BREAK, text)
    at = 0
    while at < len(lines):
        if len(lines[at]) > MAX_LINE:
            raise SheetError(Fault(_TOO_LONG, Place(at + 1)))
        length = 1
        if re.search(r'(?:^|[,;\t])"', mask(lines[at], " ")):
            following = [f"{line}\n" for line in lines[at : at + _MOST_LINES_IN_A_CELL]]
            read = [_csv(following, separator) for separator in ",;\t"]
            length = max(length if len(cells) > 1 else 1 for cells, length in read)
        if length > 1:
            yield at + 1, "\n".join(lines[at : at + length])
        else:
            parts = markup.without_tags(lines[at])
            yield from ((at + 1, part) for part in parts if part.strip() or len(parts) == 1)
        at += length


def _csv(lines: Sequence[str], separator: str) -> tuple[list[str], int]:
    """Give the cells of the first CSV record, or none if it is not one, and how many lines it takes."""
    import csv  # Most sheets are no tables.

    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    with suppress(csv.Error):
        return next(reader), reader.line_num
    return [], 1


def _cells(record: str, separator: str) -> list[str]:
    cells = _csv([record], separator)[0]
    # Typed text quotes a part of a cell, which CSV cannot.
    if not cells or ("\n" not in record and re.search('["“]', "".join(cells))):
        cells = [unquote(cell.strip()) for cell in split(record, re.escape(separator))]
    return [_TEXT_MARK.sub("", cell.strip()) for cell in cells]


def _separators(records: Sequence[str]) -> list[str]:
    """Give the signs that divide this text's cells. Any but a tab is also typed between entries."""
    found = [sign for sign in "|;," if any(_is_table_row(each, sign) for each in records if sign in each)]
    return ["\t", *found]


def _has_tabs_inside_cells(records: Sequence[str], separators: Sequence[str]) -> bool:
    """Tell whether another sign divides a table, and also each of the lines that have a tab."""
    tabbed = [record for record in records if "\t" in record]
    for sign in separators[1:] if tabbed else ():
        divider = r"\|" if sign == "|" else f"{sign}(?! )"  # A list has a space after each comma.
        if all(re.search(divider, record) for record in tabbed) and any(
            _is_table_row(record, sign) for record in records if sign in record and "\t" not in record
        ):
            return True
    return False


def _is_table_row(record: str, separator: str) -> bool:
    """Tell whether a line is plainly cells: a name beside a bare number, or a row of names or titles."""
    cells = [cell.strip("*_`: ") for cell in _cells(normal(record), separator)]
    filled = [cell for cell in cells if cell]
    if len(filled) < 2:
        return False
    if separator == "|" and record.strip().startswith("|") and record.strip().endswith("|"):
        return True
    first, second = filled[:2]
    is_spaced = separator != "|" and f"{separator} " in record and '"' not in record
    if _NUMBER.fullmatch(second) and known_or_borrowed(first) and first[0].isalpha():
        return not is_spaced or all(map(_NUMBER.fullmatch, filled[1:]))
    if is_spaced or separator == "|":
        return len(filled) > 2 and all(known_or_borrowed(cell) or key(cell) in COLUMNS for cell in filled)
    if key(first) in NAME_LABELS or (_NUMBER.fullmatch(second) and not re.search(r"[\d:]", first)):
        return True
    return all(
        known_or_borrowed(cell) or key(cell) in COLUMNS or key(cell) in HEADINGS for cell in (first, second)
    )


def _line(place: Place, record: str, separators: Sequence[str]) -> Line | None:
    if _NOTHING.fullmatch(record.strip()):
        return None
    shown = record if "\n" in record else mask(record)
    if "\t" not in shown.strip() and not shown.startswith("\t\t"):  # A tab that indents divides nothing.
        shown = shown.strip()
    separator = next((sign for sign in separators if sign in shown), None)
    if separator is None:
        only = _csv([record], ",")[0] if "\n" in record else [record]
        return _typed(place, " ".join(only))
    cells = _cells(record, separator)
    if separator == "|" and not cells[0]:
        del cells[0]
    return _row(place, [Cell(cell) for cell in cells], typed=None if separator == "\t" else record)


def _typed(place: Place, record: str) -> Line | None:
    bare = markup.strip(record)
    if _NOTHING.fullmatch(bare.text):
        return Line(place, "", struck=bare.struck) if bare.struck else None
    aligned = tuple(split(bare.text, r" {2,}"))
    return Line(
        place,
        " ".join(aligned),
        level=bare.level,
        emphasised=bare.emphasised,
        bullet=bare.bullet,
        aligned=aligned,
        struck=bare.struck,
    )


def _row(place: Place, cells: Sequence[Cell], typed: str | None = None) -> Line | None:
    """Make a row of cells without their markup. `typed` is the line, if it may be typed entries instead."""
    if sum(bool(cell.text) for cell in cells) > MAX_CELLS:
        raise SheetError(Fault(_TOO_LONG, place))
    if typed and "\n" not in typed and _is_typed(typed, cells):
        return _typed(place, typed)
    bare = [[markup.strip(part) for part in cell.text.splitlines()] for cell in cells]
    texts = ["\n".join(" ".join(part.text.split()) for part in parts if part.text) for parts in bare]
    struck = tuple(words for parts in bare for part in parts for words in part.struck)
    made = row(place, [replace(cell, text=text) for cell, text in zip(cells, texts, strict=True)])
    return replace(made, struck=struck) if made.text or struck else None


def _is_typed(record: str, cells: Sequence[Cell]) -> bool:
    """Tell a typed line among a table's rows, such as `Equipment: Rope, 3 Torches` or `STR 5, AGI 4`."""
    if record.lstrip().startswith(("|", '"')) or not cells[-1].text:
        return False
    first = markup.strip(cells[0].text)
    is_labelled = re.search(r"[:=] *\S", mask(first.text))
    is_a_typed_list = re.search(r"[,;|] ", mask(record)) and re.search(r"\d", first.text)
    return bool(is_labelled or first.bullet or is_a_typed_list)
