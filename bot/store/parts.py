"""A table's bulky values, each in a row of its own, so that a move writes only those that it changed.

A part never changes. The game and each undo image list the numbers of theirs, and mostly share them.
"""

from collections.abc import Iterable
from contextlib import suppress
from operator import attrgetter, is_
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias

import msgspec
import sqlalchemy as sa

from bot.rules.model.table import BLANK, LASTING, Table
from bot.store import bulk, documents
from bot.store.bulk import Row
from bot.store.documents import APART
from bot.store.errors import Fault, StoreError
from bot.store.schema import parts, snapshots, tables

_BODY = [name for name in Table.__struct_fields__ if name not in APART and name not in LASTING]
_apart = attrgetter(*APART)
_body = attrgetter(*_BODY)
_encode_body = documents.encoder_of(_BODY)
_encode_lasting = documents.encoder_of([name for name in LASTING if name not in APART])

Listing: TypeAlias = dict[str, list[int]]
_Numbers = Annotated[list[Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]], msgspec.Meta(min_length=1)]
_LISTING: msgspec.json.Decoder[Listing] = msgspec.json.Decoder(dict[Literal[APART], _Numbers])  # type: ignore[valid-type]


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
        body = self.body or _encode_body(self.table)
        lasting = _encode_lasting(self.table)
        return body if lasting == b"{}" else b"%b,%b" % (body[:-1], lasting[1:])


def split_of(table: Table, held: dict[str, list[Part]], body: bytes | None = None) -> Split:
    """Give a table whose bulky fields are in these parts."""
    listing = {name: [part.number for part in field] for name, field in held.items()}
    size = sum(part.size for field in held.values() for part in field)
    return Split(table, held, documents.encode(listing), size, body)


NOTHING = split_of(BLANK, {})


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
            value = getattr(table, name)
            old = getattr(like.table, name)
            held = like.parts.get(name)
            if held and value is old:
                found[name] = held
            elif value:
                found[name] = list(self._parts(name, value, old if held else {}, held or []))
        return split_of(table, found, body)

    def _parts(self, name: str, value: object, old: object, held: list[Part]) -> Iterable[Part]:
        known = {key: (item, part) for (key, item), part in zip(items(old).items(), held, strict=True)}
        for key, item in items(value).items():
            was, part = known.get(key, (None, None))
            if part is None or (was is not item and was != item):
                document = documents.encode_part(name, key, item)
                self.rows.append(
                    {"table_id": self._table_id, "number": self.free, "document": documents.packed(document)}
                )
                part = Part(self.free, len(document))
                self.free = self.free + 1
            yield part


def items(value: object) -> dict[Any, object]:
    """Give what each of a field's parts holds, by its key. A value that is one part has the key None."""
    return value if isinstance(value, dict) else {None: value}


def listed(column: bytes | None) -> Listing:
    """Read a list of parts. A row from the first release has none: its document is the whole table."""
    with suppress(msgspec.MsgspecError, TypeError):
        return _LISTING.decode(column or b"{}")
    raise StoreError(Fault.UNREADABLE, "not a list of parts")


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
        game.union(sa.select(snapshots.c.parts).where(snapshots.c.table_id == table_id))
    ):
        with suppress(StoreError):
            unused.difference_update(*listed(column).values())
    bulk.delete(connection, parts, [(table_id, number) for number in unused])
