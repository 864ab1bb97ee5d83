"""A table's bulky values, such as characters, are stored as parts: a row each.

A move then writes only the parts that it changed. A part's row is never updated. The table's own row and each
undo snapshot list the numbers of their parts, and mostly share them.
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
from bot.store.documents import PART_FIELDS
from bot.store.errors import Fault, StoreError
from bot.store.schema import parts, snapshots, tables

_BODY = [name for name in Table.__struct_fields__ if name not in PART_FIELDS and name not in LASTING]
_part_fields = attrgetter(*PART_FIELDS)
_body = attrgetter(*_BODY)
_encode_body = documents.encoder_of(_BODY)
_encode_lasting = documents.encoder_of([name for name in LASTING if name not in PART_FIELDS])

Listing: TypeAlias = dict[str, list[int]]
_Numbers = Annotated[list[Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]], msgspec.Meta(min_length=1)]
_LISTING: msgspec.json.Decoder[Listing] = msgspec.json.Decoder(dict[Literal[PART_FIELDS], _Numbers])  # type: ignore[valid-type]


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
    body: bytes | None = None  # The cached JSON of the fields that are neither parts nor `LASTING`.

    def document(self) -> bytes:
        """Give the JSON for the table's own row: every field that is in no part."""
        body = self.body or _encode_body(self.table)
        lasting = _encode_lasting(self.table)
        return body if lasting == b"{}" else b"%b,%b" % (body[:-1], lasting[1:])


def split_of(table: Table, held: dict[str, list[Part]], body: bytes | None = None) -> Split:
    """Describe a table whose bulky fields are already stored in the parts `held`."""
    listing = {name: [part.number for part in field] for name, field in held.items()}
    size = sum(part.size for field in held.values() for part in field)
    return Split(table, held, documents.encode(listing), size, body)


NOTHING = split_of(BLANK, {})


class Splitter:
    """Splits tables into parts, for one write. It collects the new parts in `rows`, numbered from `free`."""

    def __init__(self, table_id: int, free: int) -> None:
        self.free = free
        self.rows: list[Row] = []
        self._table_id = table_id

    def split(self, table: Table, like: Split) -> Split:
        """Split a table, reusing the parts of the stored table `like` wherever the values are equal."""
        # Values are frozen, so a field that is the same object has not changed.
        same_body = like.body and all(map(is_, _body(table), _body(like.table)))
        body = like.body if same_body else _encode_body(table)
        if like.parts and all(map(is_, _part_fields(table), _part_fields(like.table))):
            return Split(table, like.parts, like.listing, like.size, body)
        found = {}
        for name in PART_FIELDS:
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
                    {
                        "table_id": self._table_id,
                        "number": self.free,
                        "document": documents.compress(document),
                    }
                )
                part = Part(self.free, len(document))
                self.free = self.free + 1
            yield part


def items(value: object) -> dict[Any, object]:
    """Give a field's items, one for each part. A field that is no dict is one item, with the key None."""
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
    """Delete the parts that neither the table nor any undo snapshot lists."""
    here = parts.c.table_id == table_id
    unused = set(connection.scalars(sa.select(parts.c.number).where(here)))
    game = sa.select(tables.c.parts).where(tables.c.id == table_id)
    for column in connection.scalars(
        game.union(sa.select(snapshots.c.parts).where(snapshots.c.table_id == table_id))
    ):
        with suppress(StoreError):
            unused.difference_update(*listed(column).values())
    bulk.delete(connection, parts, [(table_id, number) for number in unused])
