"""A first look at a table's file, which builds nothing: what it claims to be, and its parts' sizes."""

import re
from contextlib import suppress

import msgspec

from bot.formats.files import reading_json
from bot.rules.model.values import RuleError

MAX_VALUES = 400_000  # Counted by the marks that stand before them. The fullest table has fewer.
MAX_SAVED_VALUES = 100_000
MAX_PART_VALUES = 12_000
MAX_PART_BYTES = 512 * 1024

_ABSENT = msgspec.Raw(b"null")


class Outline(msgspec.Struct):
    """The top level of a file, each part still as its text. Unknown and repeated keys are skipped."""

    format: msgspec.Raw = _ABSENT
    version: msgspec.Raw = _ABSENT
    house: msgspec.Raw = _ABSENT
    characters: msgspec.Raw = _ABSENT
    active: msgspec.Raw = _ABSENT
    saved: msgspec.Raw = _ABSENT
    focus_spent: msgspec.Raw = _ABSENT


def read(data: bytes) -> Outline:
    """Find a file's parts, and refuse broken JSON. What is no JSON object has none."""
    if re.match(rb"\s*\{", data):
        with reading_json(data), suppress(msgspec.ValidationError):
            return msgspec.json.decode(data, type=Outline)
    return Outline()


def check_sizes(data: bytes, outline: Outline) -> None:
    """Refuse a file that would take far more memory and time to build than any table does."""
    skipped = len(data) - sum(map(len, msgspec.structs.astuple(outline)))
    _require(skipped <= MAX_PART_BYTES and _values(data) <= MAX_VALUES)
    _require(_values(bytes(outline.saved)) <= MAX_SAVED_VALUES)
    for part in (outline.version, outline.house, outline.active, outline.focus_spent):
        check_part(part)


def check_part(part: msgspec.Raw) -> None:
    """Refuse one character, one sheet or one small field that is far too large."""
    _require(len(part) <= MAX_PART_BYTES and _values(bytes(part)) <= MAX_PART_VALUES)


def _values(text: bytes) -> int:
    return sum(text.count(mark) for mark in b",[{")


def _require(fits: bool) -> None:
    if not fits:
        raise RuleError("It holds far more than a table can. Export the table again.")
