"""A table's bulky values, each in a row of its own, so that a move writes only those that it changed.

A part never changes. The game and each undo image list the numbers of theirs, and mostly share them.
"""

from collections.abc import Iterable
from contextlib import suppress
from operator import attrgetter, is_
from typing import Any, NamedTuple, TypeAlias

import msgspec
import sqlalchemy as sa

from bot.rules.model.table import BLANK, LASTING, Table
from bot.store import documents
from bot.store.bulk import Row
from bot.store.errors import Fault, StoreError
from bot.store.schema import images, parts, tables

APART = ("characters", "saved", "pregens", "prepared", "encounters", "checks", "staged")
"""The fields that are stored as parts: one for each item of a dict, or else one for the whole value."""

_BODY = [name for name in Table.__struct_fields__ if name not in APART and name not in LASTING]
_apart, _body = attrgetter(*APART), attrgetter(*_BODY)
_encode_body = documents.encoder_of(_BODY)
_encode_lasting = documents.encoder_of([name for name in LASTING if name not in APART])
_AT_ONCE = 500

Listing: TypeAlias = dict[str, list[int]]


class Part(NamedTuple):
    """A part's number at its table, and the length of its JSON."""

    number: int
    size: int


class Split(msgspec.Struct, frozen=True):
    """A table as it is stored: the parts that hold each of its bulky fields, in order, and the rest."""

    table: Table
    parts: dict[str, list[Part]]
    listing: bytes  # The numbers of the parts, as JSON.
    size: int  # The length of all the parts.
    body: bytes | None = None  # The JSON of what is in no part and is not `LASTING`, once it is worked out.

    def document(self) -> bytes:
        """Give what its own row holds: all of the table that is in no part."""
        body, lasting = self.body or _encode_body(self.table), _encode_lasting(self.table)
        return body if lasting == b"{}" else b"%b,%b" % (body[:-1], lasting[1:])


def _split(table: Table, held: dict[str, list[Part]], body: bytes | None = None) -> Split:
    listing = {name: [part.number for part in field] for name, field in held.items()}
    size = sum(part.size for field in held.values() for part in field)
    return Split(table, held, documents.encode(listing), size, body)


NOTHING = _split(BLANK, {})


class Splitter:
    """Splits the tables of one write. `rows` are the parts that it has to add, numbered from `free`."""

    def __init__(self, table_id: int, free: int) -> None:
        self.free = free
        self.rows: list[Row] = []
        self._table_id = table_id

    def split(self, table: Table, like: Split) -> Split:
        """Split a table, using again each part that it has in common with one that is stored."""
        same = like.body and all(map(is_, _body(table), _body(like.table)))
        body = like.body if same else _encode_body(table)
        if like.parts and all(map(is_, _apart(table), _apart(like.table))):
            return Split(table, like.parts, like.listing, like.size, body)
        found = {}
        for name in APART:
            value, old, held = getattr(table, name), getattr(like.table, name), like.parts.get(name)
            if held and value is old:
                found[name] = held
            elif value:
                found[name] = list(self._parts(name, value, old if held else {}, held or []))
        return _split(table, found, body)

    def _parts(self, name: str, value: object, old: object, held: list[Part]) -> Iterable[Part]:
        known = {key: (item, part) for (key, item), part in zip(_items(old).items(), held, strict=True)}
        for key, item in _items(value).items():
            was, part = known.get(key, (None, None))
            if part is None or (was is not item and was != item):
                document = documents.encode(item if key is None else {key: item})
                if name == "staged" and isinstance(item, Table):  # Read whole, it would hold up other tables.
                    documents.require_readable(Splitter(item.id, 0).split(item, NOTHING).document())
                else:
                    documents.require_readable(b'{"id":0,"guild":0,"%b":%b}' % (name.encode(), document))
                self.rows.append((self._table_id, self.free, document))
                part, self.free = Part(self.free, len(document)), self.free + 1
            yield part


def _items(value: object) -> dict[Any, object]:
    return value if isinstance(value, dict) else {None: value}


def _listing(column: bytes | None) -> Listing:
    """Read a list of parts. A row from the first release has none: its document is the whole table."""
    with suppress(msgspec.MsgspecError):
        return msgspec.json.decode(column or b"{}", type=Listing)
    raise StoreError(Fault.UNREADABLE, "not a list of parts")


def join(connection: sa.Connection, table_id: int, row: sa.Row[Any], like: Split = NOTHING) -> Split:
    """Read the game or an undo image, from its row and those of its parts that `like` does not hold."""
    documents.require_known(row.format)
    listing, current = _listing(row.parts), row.format == documents.current_format()
    known = {
        part.number: (part, item)
        for name, held in (like.parts if current else {}).items()
        for part, item in zip(held, _items(getattr(like.table, name)).items(), strict=True)
    }
    wanted = {name: [number for number in held if number not in known] for name, held in listing.items()}
    stored = _read(connection, table_id, [number for held in wanted.values() for number in held])
    # Each part is a JSON object, and a field is the members of all its parts.
    fields = b"".join(
        b',"%b":{%b}' % (name.encode(), b",".join(stored[number][1:-1] for number in held))
        for name, held in wanted.items()
        if held
    )
    whole = row.document[:-1] + fields + b"}" if fields and isinstance(row.document, bytes) else row.document
    table = documents.decode(Table, row.format, whole)
    if not current:
        return _split(table, {})
    found, values = {}, {}
    for name, held in listing.items():
        found[name] = [known[n][0] if n in known else Part(n, len(stored[n])) for n in held]
        if held != wanted[name]:
            read = dict(zip(wanted[name], _items(getattr(table, name) or {}).items(), strict=False))
            items = dict(read.get(number) or known[number][1] for number in held)
            values[name] = items.get(None, items)
    return _split(msgspec.structs.replace(table, **values), found)


def _read(connection: sa.Connection, table_id: int, numbers: list[int]) -> dict[int, bytes]:
    query = sa.select(parts.c.number, parts.c.document).where(parts.c.table_id == table_id)
    stored = dict(connection.execute(query.where(parts.c.number.in_(numbers))).all()) if numbers else {}
    if not all(isinstance(stored.get(number), bytes) for number in numbers):
        raise StoreError(Fault.UNREADABLE, "a part is missing")
    return stored


def first_free(connection: sa.Connection, table_id: int) -> int:
    """Give a number above that of every part of a table."""
    highest = connection.scalar(sa.select(sa.func.max(parts.c.number)).where(parts.c.table_id == table_id))
    return (highest or 0) + 1


def sweep(connection: sa.Connection, table_id: int) -> None:
    """Delete the parts that neither the game nor an undo image lists."""
    here = parts.c.table_id == table_id
    unused = set(connection.scalars(sa.select(parts.c.number).where(here)))
    game = sa.select(tables.c.parts).where(tables.c.id == table_id)
    for column in connection.scalars(
        game.union(sa.select(images.c.parts).where(images.c.table_id == table_id))
    ):
        with suppress(StoreError):
            unused.difference_update(*_listing(column).values())
    numbers = list(unused)
    for start in range(0, len(numbers), _AT_ONCE):
        connection.execute(parts.delete().where(here, parts.c.number.in_(numbers[start : start + _AT_ONCE])))
