"""A first look at a table's file, which builds nothing: what it claims to be, and its parts' sizes."""

import codecs
import gzip
import io
import itertools
import re
import zlib
from collections.abc import Callable
from contextlib import suppress

import msgspec

from bot.formats.files import reading_json
from bot.rules.model.table import MAX_CHARACTERS, MAX_SAVED_SHEETS
from bot.rules.model.values import RuleError

MAX_PLAIN_BYTES = 8 * 1024 * 1024  # A larger table is compressed.
MAX_UNPACKED_BYTES = 24 * 1024 * 1024
MAX_SAVED_BYTES = 12 * 1024 * 1024  # Of the saved sheets and pregens together.
MAX_PART_VALUES = 48_000  # Estimated by counting commas and opening brackets, also those inside text.
MAX_PART_BYTES = 512 * 1024

GZIP = b"\x1f\x8b"

_ABSENT = msgspec.Raw(b"null")
_PIECE = 1 << 16
# A list of a fixed most length, of which msgspec reads no more than that.
_Characters = msgspec.defstruct(
    "_Characters",
    [(f"at{n}", msgspec.Raw, _ABSENT) for n in range(2 * MAX_CHARACTERS)],
    array_like=True,
    forbid_unknown_fields=True,
)


class CountedKey:
    """The key of an object, which is counted and not kept."""


def key_counter(most: int) -> Callable[[type, str], CountedKey]:
    """Give a `dec_hook` for msgspec, which refuses a file once it has met more keys than `most`."""
    keys = itertools.count()

    def count_key(_: type, key: str) -> CountedKey:
        require(next(keys) < most and len(key) <= MAX_PART_VALUES)
        return CountedKey()

    return count_key


class Outline(msgspec.Struct):
    """The top level of a file, each part still as its text. Unknown and repeated keys are skipped."""

    format: msgspec.Raw = _ABSENT
    version: msgspec.Raw = _ABSENT
    house: msgspec.Raw = _ABSENT
    characters: msgspec.Raw = _ABSENT
    active: msgspec.Raw = _ABSENT
    saved: msgspec.Raw = _ABSENT
    focus_spent: msgspec.Raw = _ABSENT
    pregens: msgspec.Raw = _ABSENT
    prepared: msgspec.Raw = _ABSENT
    stash: msgspec.Raw = _ABSENT
    story: msgspec.Raw = _ABSENT


def unpacked(data: bytes) -> bytes:
    """Give the UTF-8 that a gzip file holds, unless that is more than any table."""
    held = io.BytesIO()
    text = codecs.getincrementaldecoder("utf-8")()
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            while piece := file.read(_PIECE):
                text.decode(piece)
                held.write(piece)
                require(held.tell() <= MAX_UNPACKED_BYTES)
    except (OSError, EOFError, zlib.error, UnicodeDecodeError):
        raise RuleError("It is compressed, and damaged. Download or export the table again.") from None
    return held.getvalue()


def read(data: bytes) -> Outline:
    """Find a file's parts, and refuse broken JSON. What is no JSON object has none."""
    if re.match(rb"\s*\{", data):
        with reading_json(data), suppress(msgspec.ValidationError):
            return msgspec.json.decode(data, type=Outline)
    return Outline()


def check_sizes(data: bytes, outline: Outline) -> None:
    """Refuse a file that would take far more memory and time to build than any table does."""
    skipped = len(data) - sum(map(len, msgspec.structs.astuple(outline)))
    require(skipped <= MAX_PART_BYTES and len(outline.saved) + len(outline.pregens) <= MAX_SAVED_BYTES)
    count_key = key_counter(2 * MAX_SAVED_SHEETS)
    for sheets in (outline.saved, outline.pregens):
        with suppress(msgspec.ValidationError):  # A part of the wrong shape is named when it is read.
            msgspec.json.decode(sheets, type=dict[CountedKey, msgspec.Raw], dec_hook=count_key)
    try:
        msgspec.json.decode(outline.characters, type=_Characters)
    except msgspec.ValidationError as error:
        require("length" not in str(error))
    for part in (
        outline.version,
        outline.house,
        outline.active,
        outline.focus_spent,
        outline.prepared,
        outline.stash,
    ):
        check_part(part)


def check_part(part: msgspec.Raw) -> None:
    """Refuse one character, one sheet or one small field that is far too large."""
    require(len(part) <= MAX_PART_BYTES and sum(map(bytes(part).count, b",[{")) <= MAX_PART_VALUES)


def require(fits: bool) -> None:
    if not fits:
        raise RuleError("It holds far more than a table can. Export the table again.")
