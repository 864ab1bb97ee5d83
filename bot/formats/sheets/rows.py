"""A sheet's text as numbered rows of cells, without its markup."""

import re
from collections.abc import Iterator

from bot.formats.sheets.limits import MAX_CELLS, MAX_LINE, MAX_ROWS
from bot.formats.sheets.quoting import QUOTED, mask, split, translate, unquote
from bot.rules.base import RuleError, Value

_PLAIN = str.maketrans(
    {chr(wide): chr(wide - 0xFEE0) for wide in range(ord("！"), ord("～") + 1)}
    | dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\u00ad", "")
    | dict.fromkeys("、،", ",")
)
_SEPARATORS = "\t|;,"
_BREAK = r"\r\n|[\r\n\v\f\x85\u2028\u2029]"
_LONG_CELL = r'(?<![^,;\t\r\n])"(?:[^"]|"")*+"(?![^,;\t\r\n])'
_ROW_END = re.compile(rf"{QUOTED}|{_LONG_CELL}|(?P<end>{_BREAK}|\Z)")
_BULLET = re.compile(r"^ *(?:(?:>|[-*+](?= +\D)|-(?=[^\W\d])|\d{1,2}[.)](?= +\D)|[•◦▪‣●·]) *)*")
_EMPHASIS = r"[*`]+|~~|(?<![^\W_])_+|_++(?![^\W_])"
_NOTHING = re.compile(r"[-\s=_*|:,;+\"`~]*|sep=.|```\w*")


class Row(Value, frozen=True):
    """A line that holds something. A `heading` is marked with #; a `styled` one looks like a heading."""

    line: int
    text: str
    cells: tuple[str, ...]
    heading: bool
    styled: bool

    @property
    def filled(self) -> list[str]:
        """List the cells that are not empty."""
        return [cell for cell in self.cells if cell]


def plain(text: str) -> str:
    """Replace look-alike characters, and drop emphasis and extra spaces, outside quotation marks."""
    return " ".join(split(" +", "".join(split(_EMPHASIS, translate(text, _PLAIN)))))


def read_rows(text: str) -> list[Row]:
    """Split a text into rows, leaving out blank lines and rules."""
    lines = [(number, translate(line, _PLAIN)) for number, line in _lines(text.lstrip("\ufeff"))]
    separators = _separators([mask(line) for _, line in lines])
    rows = []
    for (number, line), (_, below) in zip(lines, [*lines[1:], (0, "")], strict=True):
        if _NOTHING.fullmatch(line.strip()):
            continue
        bare = plain(_BULLET.sub("", line)).strip(" ")
        heading = re.match(r"#+ *(?=[^#,;|\t ])", bare)
        bare = bare[heading.end() :] if heading else bare
        styled = line.strip().startswith(("**", "__", "[", "==", "--")) or below.startswith(("---", "==="))
        row = Row(number, bare, _cells(bare, separators), bool(heading), styled or bare.endswith(":"))
        rows += [row] if row.filled else []
        if len(bare) > MAX_LINE or len(row.filled) > MAX_CELLS:
            raise RuleError(f"Line {number} is too long. Split it, or remove what is not part of the sheet.")
        if len(rows) > MAX_ROWS:
            raise RuleError(f"That has over {MAX_ROWS} lines. Keep one character's numbers and gear.")
    return rows


def _separators(lines: list[str]) -> list[str]:
    """Rank the separators: one that every split line has comes first, then the less common ones."""
    split_lines = [line for line in lines if any(sign in line for sign in _SEPARATORS)]
    return sorted(_SEPARATORS, key=lambda sign: not all(sign in line for line in split_lines))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line with its number. A spreadsheet's quoted cell may run over several."""
    number, start = 1, 0
    for found in _ROW_END.finditer(text):
        if found["end"] is not None:
            pieces = re.split(_BREAK, text[start : found.start()])
            yield number, " ".join(pieces)
            number, start = number + len(pieces), found.end()


def _cells(line: str, separators: list[str]) -> tuple[str, ...]:
    """Split a line at the first of the separators that it holds."""
    masked = mask(line)
    separator = next((sign for sign in separators if sign in masked), ",")
    cells = (unquote(cell.strip()).strip() for cell in split(re.escape(separator), line))
    return tuple(re.sub(r"^'(?=[-+\d])", "", cell) for cell in cells)  # A spreadsheet's mark for text.
