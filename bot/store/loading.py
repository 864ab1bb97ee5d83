"""Reading a table or an undo snapshot back, and the small queries that find tables.

`load` reads a table: it has `fetch` get the rows, and `join` build a Table of them.
"""

import asyncio
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import msgspec
import sqlalchemy as sa

from bot.rules.model.table import Table
from bot.rules.model.values import replace
from bot.store import documents, parts, schema
from bot.store.database import Database
from bot.store.errors import Fault, StoreError, report
from bot.store.links import Link
from bot.store.parts import NOTHING, Part, Split
from bot.store.schema import Id, links, requests, seats, tables

T = TypeVar("T")
LARGE = 64_000
CROWDED = 64
_ASKED = sa.select(sa.cast(sa.bindparam("id"), Id).label("id")).subquery()
_LOAD = sa.select(tables, links.c.table_id.label("linked"), links.c.phrases).select_from(
    _ASKED.outerjoin(tables, tables.c.id == _ASKED.c.id).outerjoin(links, links.c.channel == _ASKED.c.id)
)


class Fetched(NamedTuple):
    """A table's or snapshot's row with its parts, by number: as `stored` bytes, or `known` from memory."""

    table_id: int
    row: sa.Row[Any]
    listing: parts.Listing
    stored: dict[int, bytes]
    known: dict[int, tuple[Part, dict[Any, object]]]


def select_parts(table_id: int) -> sa.Select[int, bytes]:
    """Select the number and the bytes of a table's parts. In SQLite, a damaged row may hold any type."""
    columns = schema.parts.c
    document = sa.cast(columns.document, sa.LargeBinary)
    return sa.select(columns.number, document).where(columns.table_id == table_id)


def fetch(connection: sa.Connection, table_id: int, row: sa.Row[Any], like: Split = NOTHING) -> Fetched:
    """Read the parts that a row lists. Any that `like` already holds are taken from there."""
    documents.require_known(row.format)
    listing = parts.listed(row.parts)
    fields = {number: name for name, held in listing.items() for number in held}
    if len(fields) != sum(map(len, listing.values())):
        raise StoreError(Fault.UNREADABLE, "a part is listed twice")
    known = {
        part.number: (part, {key: item})
        for name, held in (like.parts if row.format == documents.current_format() else {}).items()
        for part, (key, item) in zip(held, parts.items(getattr(like.table, name)).items(), strict=True)
        if fields.get(part.number) == name
    }
    wanted = [number for number in fields if number not in known]
    query = select_parts(table_id).where(schema.parts.c.number.in_(wanted))
    stored = dict(connection.execute(query).all()) if wanted else {}
    if len(stored) != len(wanted):
        raise StoreError(Fault.UNREADABLE, "a part is missing")
    return Fetched(table_id, row, listing, stored, known)


def join(fetched: Fetched) -> Split:
    """Build a table. No other thread runs while JSON is decoded, so each part is decoded by itself."""
    row = fetched.row
    listing = fetched.listing
    known = fetched.known
    stored = {number: documents.decompress(part) for number, part in fetched.stored.items()}
    if row.format != documents.current_format():
        return parts.split_of(
            documents.decode(Table, row.format, _as_one_document(row.document, listing, stored)), {}
        )
    found: dict[str, list[Part]] = {name: [] for name in listing}
    values = {}
    for name, held in listing.items():
        items: dict[Any, object] = {}
        for number in held:
            if number in known:
                part, item = known[number]
            else:
                part = Part(number, len(stored[number]))
                item = documents.decode_part(name, stored[number])
            found[name].append(part)
            items |= item
        if len(items) != len(held):
            raise StoreError(Fault.UNREADABLE, "a part does not hold one value")
        values[name] = items.get(None, items)  # A field that is a single part has the key None.
    table = documents.decode(Table, row.format, row.document)
    return parts.split_of(msgspec.structs.replace(table, **values), found)


async def joined(fetched: Fetched) -> Split:
    """Run `join` in a thread, and log any failure."""
    try:
        return await asyncio.to_thread(join, fetched)
    except StoreError as error:
        raise report(error, f"read table {fetched.table_id}") from None


def _as_one_document(document: bytes, listing: parts.Listing, stored: dict[int, bytes]) -> bytes:
    """Put a row and its parts together as one JSON document, which is what an upgrade works on."""
    fields = b"".join(
        b',"%b":{%b}' % (name.encode(), b",".join(stored[number][1:-1] for number in held))
        for name, held in listing.items()
    )
    return document[:-1] + fields + b"}" if fields and isinstance(document, bytes) else document


class Saved(msgspec.Struct, frozen=True):
    """A table's row as it was last read or written: absent (version 0), unreadable (a `fault`), or a game."""

    split: parts.Split = parts.NOTHING
    version: int = 0
    depth: int = 0  # The top of its undo stack.
    size: int = 0  # Of its JSON.
    free: int = 1  # The number of its next part.
    seated: frozenset[int] = frozenset()  # The users known to be in the index of seats.
    fault: Fault | None = None
    link: Link | None = None  # Set if the channel plays at another table. Its own row is then unused.

    @property
    def table(self) -> Table | None:
        """Give the game, if there is one that can be read."""
        return None if self.split is parts.NOTHING else self.split.table

    @property
    def large(self) -> bool:
        """Tell whether a move may take long: there is much JSON, or many characters are in groups."""
        if self.size >= LARGE:
            return True
        cast = self.split.table.characters.values()
        return len(cast) >= CROWDED and sum(who.group is not None for who in cast) >= CROWDED

    async def work(self, job: Callable[..., T], *args: Any) -> T:  # noqa: ANN401
        """Run a pure function of this table: in a thread, if that may take long."""
        return await asyncio.to_thread(job, *args) if self.large else job(*args)


ABSENT = Saved()


async def load(database: Database, table_id: int) -> Saved:
    """Read a channel's table and its link. A channel with no table costs one query."""
    saved, fetched = await database.read(_fetch_table, table_id)
    if fetched:
        try:
            split = await joined(fetched)
            return replace(saved, split=split, size=len(fetched.row.document) + split.size)
        except StoreError as error:
            saved = replace(saved, fault=error.fault)
    if saved.fault and (await database.read(version_and_applied, table_id, None))[0] != saved.version:
        return await load(database, table_id)  # Another process has moved meanwhile.
    return saved


def _fetch_table(connection: sa.Connection, table_id: int) -> tuple[Saved, Fetched | None]:
    row = connection.execute(_LOAD, {"id": table_id}).one()
    link = Link(row.linked, row.phrases) if row.linked else None
    if row.id is None:
        return Saved(link=link) if link else ABSENT, None
    saved = Saved(
        version=row.version, depth=row.depth, free=parts.first_free(connection, table_id), link=link
    )
    try:
        return saved, fetch(connection, table_id, row)
    except StoreError as error:
        return replace(saved, fault=report(error, f"read table {table_id}").fault), None


def version_and_applied(connection: sa.Connection, table_id: int, request: int | None) -> tuple[int, bool]:
    """Give a table's version, or 0 if there is none, and whether this request was already applied to it."""
    version = sa.select(tables.c.version).where(tables.c.id == table_id).scalar_subquery()
    applied = sa.exists().where(requests.c.id == request, requests.c.table_id == table_id)
    row = connection.execute(sa.select(version, applied)).one()
    return row[0] or 0, row[1]


def seats_of(connection: sa.Connection, user: int) -> tuple[int, ...]:
    """List the tables that hold anything about a user."""
    query = sa.select(seats.c.table_id).where(seats.c.user_id == user).order_by(seats.c.table_id)
    return tuple(connection.scalars(query))


def due(connection: sa.Connection, now: float) -> tuple[list[int], float | None]:
    """List the tables with a reminder due, and give the time of the earliest reminder of all."""
    ids = list(connection.scalars(sa.select(tables.c.id).where(tables.c.due <= now).order_by(tables.c.due)))
    return ids, connection.scalar(sa.select(sa.func.min(tables.c.due)).where(tables.c.due.is_not(None)))
