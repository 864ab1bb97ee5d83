"""A sheet's text as numbered rows of cells, without its markup."""

import re
from collections.abc import Iterator

from bot.formats.sheets.quoting import QUOTED, mask, split, translate, unquote
from bot.rules.base import Value

_PLAIN = str.maketrans(
    {chr(wide): chr(wide - 0xFEE0) for wide in range(ord("！"), ord("～") + 1)}
    | dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\u00ad", "")
    | dict.fromkeys("、،", ",")
)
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
    """Replace look-alike characters and drop emphasis, outside quotation marks."""
    return "".join(split(_EMPHASIS, translate(text, _PLAIN)))


def read_rows(text: str) -> list[Row]:
    """Split a text into rows, leaving out blank lines and rules."""
    lines = list(_lines(text.lstrip("\ufeff")))
    rows = []
    for (number, line), (_, below) in zip(lines, [*lines[1:], (0, "")], strict=True):
        line = translate(line, _PLAIN)
        bare = plain(_BULLET.sub("", line)).strip(" ")
        if _NOTHING.fullmatch(line.strip()) or _NOTHING.fullmatch(mask(bare).replace('"', "q")):
            continue
        heading = re.match(r"#+ *(?=[^#,;\t ])(?! *\|)", bare)
        bare = bare[heading.end() :] if heading else bare
        styled = line.strip().startswith(("**", "__", "[", "==", "--")) or below.startswith(("---", "==="))
        rows.append(Row(number, bare, _cells(bare), bool(heading), styled or bare.endswith(":")))
    return rows


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line with its number. A spreadsheet's quoted cell may run over several."""
    number, start = 1, 0
    for found in _ROW_END.finditer(text):
        if found["end"] is not None:
            pieces = re.split(_BREAK, text[start : found.start()])
            yield number, " ".join(pieces)
            number, start = number + len(pieces), found.end()


def _cells(line: str) -> tuple[str, ...]:
    """Split a line at the least common of the usual separators that it holds."""
    masked = mask(line)
    separator = next((sign for sign in "\t|;" if sign in masked), ",")
    cells = (unquote(cell.strip()).strip() for cell in split(re.escape(separator), line))
    return tuple(re.sub(r"^'(?=[-+\d])", "", cell) for cell in cells)  # A spreadsheet's mark for text.
