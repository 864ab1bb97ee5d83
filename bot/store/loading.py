"""Reading a table or an undo snapshot back: `fetch` its rows, then `join` them into a Table."""

import asyncio
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa

from bot.rules.model.table import Table
from bot.store import documents, parts, schema
from bot.store.errors import Fault, StoreError, report
from bot.store.parts import NOTHING, Part, Split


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
