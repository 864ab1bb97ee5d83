"""Uploaded bytes as text or JSON, however the program that saved them encoded them."""

import codecs
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from bot.rules.model.names import clean, quote, shorten
from bot.rules.model.values import RuleError

_LATER_BYTES = bytes(range(0x80, 0xC0))  # Those that begin no character in UTF-8.
_SAMPLE = 512 * 1024  # All of a sheet. Only JSON is longer, and more would take much memory.
# Few enough that a short sheet with one accented letter is not taken for another script.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1251")

# An object or an array, but no rich text, `{{template}}`, `[[wiki link]]` or `[ ] task`.
_JSON_START = re.compile(rb"\s*(?:\{(?!\\rtf|\{)|\[\s*(?:\{|\[[\s\[\]{\"]|\]\s*\Z))")


def check_size(data: bytes, limit: int, advice: str) -> None:
    """Refuse a file that is too large."""
    if len(data) > limit:
        raise RuleError(f"That file is over the limit of {limit // 1024:,} KB. {advice}")


def as_utf8(data: bytes, limit: int, advice: str) -> bytes:
    """Give a text file in UTF-8, which is smaller than a `str` of it. `advice` says what else to upload."""
    check_size(data, limit, advice)
    import chardet  # Its first use costs 26 MB, which a bot that is sent no file never pays.

    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=_SAMPLE)["encoding"]
    if encoding is None:
        raise RuleError(f"That file is not text: I cannot read a picture, a PDF or a Word document. {advice}")
    if encoding in ("ascii", "utf-8"):
        return data
    pieces = (data[start : start + _SAMPLE] for start in range(0, len(data), _SAMPLE))
    return b"".join(text.encode() for text in codecs.iterdecode(pieces, encoding, errors="replace"))


def is_json(text: bytes) -> bool:
    """Tell whether a text in UTF-8 begins as JSON does."""
    return _JSON_START.match(text) is not None


@contextmanager
def reading_json(data: bytes) -> Iterator[None]:
    """Refuse JSON that turns out to be broken or nested too deeply, be it msgspec or json that reads it."""
    try:
        yield
    except RecursionError:
        raise RuleError("That JSON is nested too deeply. Export it again.") from None
    except json.JSONDecodeError as error:
        raise _broken(error.lineno, error.colno) from None
    except msgspec.DecodeError as error:
        place = re.search(r"\(byte (\d+)\)", str(error))  # It names none when the text stops short.
        end = int(place[1]) if place else len(data)
        line = data[data.rfind(b"\n", 0, end) + 1 : end].translate(None, _LATER_BYTES)
        raise _broken(data.count(b"\n", 0, end) + 1, len(line) + 1) from None
    except ValueError:
        raise RuleError("That JSON holds a number too long to read. Export it again.") from None


def cause_of(error: msgspec.DecodeError) -> str:
    """Say briefly what msgspec found wrong, and in which field."""
    cause = str(error)[:1000].replace("`$.", "`").replace("`", "")
    cause = re.sub(r"str matching regex '.*?'", "a Discord id in quotation marks", cause)
    return shorten(clean(cause), 150)


def load_json(text: str) -> object:
    """Parse a small JSON text of any shape."""
    with reading_json(text.encode()):
        return json.loads(text, object_pairs_hook=_without_repeats)


def check_no_repeats(data: bytes) -> None:
    """Refuse a key that is given twice, of which msgspec keeps the last. No object is kept."""
    with reading_json(data):
        json.loads(data, object_pairs_hook=lambda pairs: len(_without_repeats(pairs)))


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields:
            raise RuleError(f"That JSON gives {quote(key)} twice in one place. Keep one of them.")
        fields[key] = value
    return fields


def _broken(line: int, column: int) -> RuleError:
    return RuleError(
        f"That JSON is broken at line {line}, column {column}. Mend it there, or export it again."
    )
