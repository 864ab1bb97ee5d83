"""Quotation marks, which let a name hold commas, colons, digits or markup."""

import re

# Straight marks double to stand for themselves, as in CSV. Phones type the curly ones.
QUOTED = r'(?<![^\W_])(?:"(?:[^"\r\n]|"")*+"|“[^“”\r\n]*+”)(?![^\W\d_])'
_QUOTED = re.compile(QUOTED)


def enquote(name: str) -> str:
    """Put a name in quotation marks."""
    return '"' + name.replace('"', '""') + '"'


def is_quoted(text: str) -> bool:
    """Tell whether the whole text is one quotation."""
    return _QUOTED.fullmatch(text) is not None


def unquote(text: str) -> str:
    """Take off the marks of a text that is one quotation."""
    if not is_quoted(text):
        return text
    return text[1:-1].replace('""', '"') if text[0] == '"' else text[1:-1]


def mask(text: str) -> str:
    """Blank out each quotation, keeping its length, so that no pattern matches inside one."""
    return _QUOTED.sub(lambda found: '"' * len(found[0]), text)


def split(pattern: str, text: str) -> list[str]:
    """Split where a pattern matches outside quotations."""
    pieces, start = [], 0
    for found in re.finditer(pattern, mask(text), re.IGNORECASE):
        pieces.append(text[start : found.start()])
        start = found.end()
    return [*pieces, text[start:]]


def translate(text: str, table: dict[int, str]) -> str:
    """Replace characters outside quotations."""
    pieces = re.split(f"({QUOTED})", text)
    return "".join(piece if at % 2 else piece.translate(table) for at, piece in enumerate(pieces))
