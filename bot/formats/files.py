"""Uploaded bytes as text or JSON, however the program that saved them encoded them."""

import codecs
import json

from bot.rules.base import RuleError
from bot.rules.names import quote

MAX_DEPTH = 40

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook, a document or an archive",
    b"\xd0\xcf\x11\xe0": "a workbook or a document",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "an archive",
}


def decode(data: bytes, limit: int, advice: str) -> str:
    """Read UTF-8, UTF-16, UTF-32 or Windows-1252. `advice` says what to upload instead."""
    if len(data) > limit:
        raise RuleError(f"That file is over the limit of {limit // 1024:,} KB. {advice}")
    for start, what in _NOT_TEXT.items():
        if data.startswith(start):
            raise RuleError(f"That file is {what}, which I cannot read. {advice}")
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding).lstrip("\ufeff").rstrip("\0\x1a")
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise RuleError(f"That file is not text in an encoding that I know, such as UTF-8. {advice}")


def _encodings(data: bytes) -> list[str]:
    """List the encodings to try. UTF-16 with no mark shows in where its zero bytes fall."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return [encoding]
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) // 4:
        return ["utf-16-be" if even > odd else "utf-16-le"]
    return ["utf-8", "cp1252"]


def load_json(text: str) -> object:
    """Parse JSON, refusing what is broken, ambiguous or nested too deeply."""
    too_deep = RuleError(f"That JSON is nested too deeply (over {MAX_DEPTH} levels). Export it again.")
    try:
        document: object = json.loads(text, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise RuleError(f"That JSON is broken at {where}. Mend it there, or export it again.") from None
    except ValueError:
        raise RuleError("That JSON holds a number too long to read. Export it again.") from None
    level = [document]
    for _ in range(MAX_DEPTH):
        level = [inner for value in level for inner in _inside(value)]
    if level:
        raise too_deep
    return document


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields:
            raise RuleError(f"That JSON gives {quote(key)} twice in one place. Keep one of them.")
        fields[key] = value
    return fields


def _inside(value: object) -> list[object]:
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else []
