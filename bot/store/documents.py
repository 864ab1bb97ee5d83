"""Tables, undo snapshots and log entries as JSON, with the number of the format that they are in.

No other thread runs while msgspec works on one document. So a large table is encoded and decoded an item at a
time, which lets the event loop run in between.
"""

import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import Any, TypeAlias, TypeVar, cast

import msgspec

from bot.rules.model.log import Entry
from bot.rules.model.table import BLANK, Table
from bot.store import upgrades
from bot.store.errors import Fault, StoreError, report

Upgrade: TypeAlias = Callable[[dict[str, Any]], dict[str, Any]]
Stored = TypeVar("Stored", bound=Table | Entry)

UPGRADES: list[dict[type, Upgrade]] = [
    {Table: upgrades.table_to_2, Entry: upgrades.entry_to_2},
    {Table: upgrades.table_to_3},
]
"""Item n turns format n + 1 into the next: a pure function for each of Table and Entry that changed.

Append an item, even an empty one, when a released format changes, so that older releases refuse the save.
"""

_KEYED = ("characters", "saved", "pregens", "prepared", "encounters", "checks")
PART_FIELDS = (*_KEYED, "staged")
"""The fields that are stored as parts: one for each item of a dict, or else one for the whole value."""

COMPRESSED_FROM = 4096
"""A longer part is compressed, since every table waits while one is written or erased."""

_TABLE = msgspec.json.Decoder(Table)


def current_format() -> int:
    return len(UPGRADES) + 1


def encode(value: object) -> bytes:
    """Write a table, an entry or a part of one in the current format."""
    try:
        return msgspec.json.encode(value)
    except (UnicodeError, TypeError, OverflowError):
        pass  # The error quotes the value, which may be secret, so it must not be chained.
    raise StoreError(Fault.OTHER, f"a {type(value).__name__} could not be written as JSON")


def encoder_of(names: Sequence[str]) -> Callable[[Table], bytes]:
    """Give a function that encodes only these fields of a table, leaving out any that has its default."""
    defaults = {
        field.name: msgspec.field(default=field.default)
        if field.default_factory is msgspec.NODEFAULT
        else msgspec.field(default_factory=field.default_factory)
        for field in msgspec.structs.fields(Table)
    }
    some = msgspec.defstruct("Table", [(name, Any, defaults[name]) for name in names], omit_defaults=True)
    values = attrgetter(*names)
    return lambda table: encode(some(*values(table)))


def require_known(written_as: int) -> None:
    """Refuse a format that is newer than this release."""
    if not isinstance(written_as, int):
        raise StoreError(Fault.UNREADABLE, "not a format")
    if written_as > current_format():
        raise StoreError(Fault.NEWER, f"format {written_as}; this release reads {current_format()}")


def decode(kind: type[Stored], written_as: int, document: bytes | str) -> Stored:
    """Read a value, upgrading an older format and refusing a newer one."""
    require_known(written_as)
    # The decoder's errors quote the document, so they are dropped rather than chained.
    with suppress(ValueError, TypeError, LookupError, AttributeError, RecursionError, msgspec.MsgspecError):
        if written_as == current_format():
            return msgspec.json.decode(document, type=kind)
        data = (
            _decode_items(document, msgspec.json.decode) if kind is Table else msgspec.json.decode(document)
        )
        for step in UPGRADES[written_as - 1 :]:
            data = step[kind](data) if kind in step else data
        if kind is Table:
            return cast(Stored, _build_table(data))
        return msgspec.json.decode(msgspec.json.encode(data), type=kind)
    raise StoreError(Fault.UNREADABLE, f"not a valid {kind.__name__}")


def encode_part(name: str, key: object, item: object) -> bytes:
    """Encode one item of the field `name` as a part, and raise if it could not be read back.

    A part is `{key: item}`. A staged import has no key: it is a whole table, encoded an item at a time.
    """
    if not (name == "staged" and isinstance(item, Table)):
        document = encode(item if key is None else {key: item})
        require_readable(_in_empty_table(name, document))
        return document
    require_readable(encode(msgspec.structs.replace(item, **{f: getattr(BLANK, f) for f in _KEYED})))
    fields = {
        field: msgspec.Raw(b"{%b}" % b",".join(encode_part(field, *each)[1:-1] for each in held.items()))
        for field in _KEYED
        if (held := getattr(item, field))
    }
    return encode(msgspec.structs.replace(item, **fields))


def decode_part(name: str, document: bytes, written_as: int | None = None) -> dict[Any, object]:
    """Read what `encode_part` wrote, as `{key: item}`. `written_as` is by default the current format."""
    written_as = written_as or current_format()
    if name != "staged":
        held: dict[Any, object] = getattr(decode(Table, written_as, _in_empty_table(name, document)), name)
        return held
    if written_as != current_format():
        return {None: decode(Table, written_as, document)}
    return {None: _build_table(_decode_items(document, lambda raw: raw))}


def _decode_items(
    document: bytes | str | msgspec.Raw, read: Callable[[msgspec.Raw], object]
) -> dict[str, Any]:
    """Split a table's JSON into its fields and their items, and pass each through `read`."""
    fields: dict[str, Any] = {}
    for name, raw in _members(document).items():
        if name in _KEYED:
            fields[name] = {key: read(item) for key, item in _members(raw).items()}
        else:
            fields[name] = _decode_items(raw, read) if name == "staged" else read(raw)
    return fields


def _build_table(fields: dict[str, Any]) -> Table:
    """Make a Table of the result of `_decode_items`, an item at a time."""
    values: dict[str, Any] = {"staged": _build_table(fields.pop("staged"))} if "staged" in fields else {}
    for name in _KEYED:
        held = fields.pop(name, {})
        values[name] = {}
        for key in list(held):
            values[name] |= decode_part(name, encode({key: held.pop(key)}))
    return msgspec.structs.replace(decode(Table, current_format(), encode(fields)), **values)


def salvage(document: bytes | None, name: str) -> dict[Any, Any]:
    """Read what can still be read of the dict field `name`, from a table's JSON that may be damaged."""
    items: dict[Any, Any] = {}
    with suppress(StoreError):
        for key, raw in _members(_members(document or b"").get(name, b"")).items():
            with suppress(StoreError):
                items |= decode_part(name, encode({key: raw}))
    return items


def looks_whole(part: bytes) -> bool:
    """Tell whether a part is JSON of the right outline, even if this release cannot read its fields."""
    try:
        items = _members(decompress(part)).values()
        return len(items) == 1 and all(map(_members, items))
    except StoreError:
        return False


def omitting(document: bytes | None, name: str) -> bytes:
    """Give a table's JSON without one field."""
    return encode({field: raw for field, raw in _members(document or b"").items() if field != name})


def compress(part: bytes) -> bytes:
    """Give the bytes to store for a part: its JSON, which is compressed if it is long."""
    return zlib.compress(part, 1) if len(part) > COMPRESSED_FROM else part


def decompress(stored: bytes) -> bytes:
    """Give the JSON in a part's row."""
    with suppress(zlib.error):
        return stored if stored.startswith(b"{") else zlib.decompress(stored)
    raise StoreError(Fault.UNREADABLE, "not a part")


def _in_empty_table(name: str, document: bytes) -> bytes:
    """Wrap one field's JSON in an otherwise empty table, so that the Table decoder can check it."""
    return b'{"id":0,"guild":0,"%b":%b}' % (name.encode(), document)


def _members(document: bytes | str | msgspec.Raw) -> dict[str, msgspec.Raw]:
    with suppress(ValueError, TypeError, RecursionError, msgspec.MsgspecError):
        return msgspec.json.decode(document, type=dict[str, msgspec.Raw])
    raise StoreError(Fault.UNREADABLE, "not a valid Table")


def require_readable(document: bytes) -> None:
    """Refuse a table's JSON that could not be read back, because a value has the wrong type."""
    try:
        _TABLE.decode(document)
    except msgspec.ValidationError:
        pass
    else:
        return
    raise report(StoreError(Fault.OTHER, "a value of the wrong type"), "store a table")
