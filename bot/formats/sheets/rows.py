"""A sheet's text as numbered rows of cells, without its markup."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress

from bot.formats.sheets.headings import HEADINGS, NOTE
from bot.formats.sheets.idioms import rejoined
from bot.formats.sheets.limits import MAX_CELLS, MAX_LINE, MAX_ROWS, MAX_SHEET_TEXT
from bot.formats.sheets.tokens import mask, normal, plain, split, tokenize, unquote
from bot.formats.workbooks.cells import CELL_BREAK
from bot.rules.model.values import RuleError, Value

_SEPARATORS = "\t|;,"
_BREAK = r"\r\n|[\r\n\v\f\x85\u2028\u2029]"
_BULLET = re.compile(r"^ *(?:(?:>|[-*+](?= +\D)|-(?=[^\W\d])|\d{1,2}[.)](?= +\D)|[•◦▪‣●·]) *)*")
_FRONT_MATTER = re.compile(r"\n*--- *\n(?=[\w -]+:)(?:.*\n)*?--- *$", re.MULTILINE)
_MAY_MULTIPLY = r"\b(?:roll|ability|damages?|heals?|counter)\b"
_TIMES = (
    r"(?<=[\w)])(?:\*| \* )(?=[\w(])|(?<=[\d)])(?: \*(?=[\w(])|\* (?=[\d(]))"
    r"|(?<=\d)\*(?=\*\d)|(?<=\d\*)\*(?=\d)"  # Each star of a power, so that it is refused.
)
_TEXT_MARK = re.compile(r"^'(?=[-+\d])")  # A spreadsheet's.
_LABEL = re.compile(r'[\t,;"]*([A-Za-z]+):?"?[\t,;]')
_NOTHING = re.compile(r"[-\s=_*|:,;+\"`~]*|sep=.|```\w*")


class Row(Value, frozen=True):
    """A line that holds something. A `heading` is marked with #; a `styled` one looks like a heading."""

    line: int
    text: str
    cells: tuple[str, ...]
    heading: bool
    styled: bool
    front: bool = False  # It is in a Markdown file's front matter.

    @property
    def filled(self) -> list[str]:
        """List the cells that are not empty."""
        return [cell for cell in self.cells if cell]


def read_rows(text: str) -> list[Row]:
    """Split a text into rows, leaving out blank lines and rules."""
    lines = [(number, normal(line)) for number, line in _lines(text.lstrip("\ufeff"))]
    for at, (number, below) in enumerate(lines[1 : 2 * MAX_ROWS]):
        above, below = rejoined(lines[at][1], below)
        lines[at : at + 2] = (lines[at][0], above), (number, below)
    front = _FRONT_MATTER.match("\n".join(line for _, line in lines))
    last_in_front = lines[front[0].count("\n")][0] if front else 0
    separators = _separators([mask(line) for _, line in lines])
    rows = []
    for (number, line), (_, below) in zip(lines, [*lines[1:], (0, "")], strict=True):
        if _NOTHING.fullmatch(line.strip()):
            continue
        bare = plain(_multiplied(_BULLET.sub("", line))).strip(" ")
        heading = re.match(r"#+ *(?=[^#,;|\t ])", bare)
        bare = bare[heading.end() :] if heading else bare
        styled = line.strip().startswith(("**", "__", "[", "==", "--")) or below.startswith(("---", "==="))
        styled = styled or bare.endswith(":")
        row = Row(number, bare, _cells(bare, separators), bool(heading), styled, number < last_in_front)
        rows += [row] if row.filled else []
        if len(bare) > MAX_LINE or len(row.filled) > MAX_CELLS:
            raise _too_long(number)
        if len(rows) > MAX_ROWS:
            raise RuleError(f"That has over {MAX_ROWS} lines. Keep one character's numbers and gear.")
    return rows


def _too_long(number: int) -> RuleError:
    return RuleError(f"Line {number} is too long. Split it, or remove what is not part of the sheet.")


def _multiplied(line: str) -> str:
    """Keep the stars that multiply. Dropped as emphasis, they would make 2d62 of 2d6*2."""
    for word in tokenize(line, _MAY_MULTIPLY)[0]:
        return line[: word.start()] + "×".join(split(line[word.start() :], _TIMES))
    return line


def _separators(lines: list[str]) -> list[str]:
    """Rank the separators: one that every split line has comes first, then the less common ones."""
    split_lines = [line for line in lines if any(sign in line for sign in _SEPARATORS)]
    return sorted(_SEPARATORS, key=lambda sign: not all(sign in line for line in split_lines))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line with its number. A spreadsheet's quoted cell may run over several."""
    lines, at = split(text, _BREAK), 0
    while at < len(lines):
        if len(lines[at]) > MAX_SHEET_TEXT:  # Only a file of many sheets has room for one.
            raise _too_long(at + 1)
        length = 1
        if '"' in mask(lines[at], " "):
            length = max(_record(lines[at : at + MAX_ROWS], separator)[1] for separator in ",;\t")
        yield at + 1, _unbroken(re.sub(_BREAK, " ", CELL_BREAK.join(lines[at : at + length])))
        at += length


def _unbroken(line: str) -> str:
    """Join the lines of a row's cells. After a label such as Equipment, each is an entry."""
    label = _LABEL.match(line)
    listing = label and HEADINGS.get(label[1].lower(), NOTE) != NOTE
    return re.sub(f"(?<![:,;]){CELL_BREAK}", ", " if listing else " ", line).replace(CELL_BREAK, " ")


def _record(lines: list[str], separator: str) -> tuple[list[str], int]:
    """Give the cells of the first CSV record, or none if it is not one, and how many lines it takes."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    with suppress(csv.Error):
        return next(reader), reader.line_num
    return [], 1


def _cells(line: str, separators: list[str]) -> tuple[str, ...]:
    """Split a line at the first of the separators that it holds."""
    separator = next((sign for sign in separators if sign in mask(line)), ",")
    cells = _record([line], separator)[0]
    if not cells or re.search('["“]', "".join(cells)):  # Typed text quotes part of a cell, which CSV cannot.
        cells = [unquote(cell.strip()) for cell in split(line, re.escape(separator))]
    return tuple(_TEXT_MARK.sub("", cell.strip()) for cell in cells)
