"""A table's log: its rows, and reading them a page at a time as one viewer may see them.

An entry's `tags` lets SQL filter it without reading its JSON. It is a list of words between spaces: each
audience that can read a note (`all` for the table's own channel, `gm`, a user id, or `in` and the id of a
private thread or linked channel), `audience:character` for whom that note is about, `by:user` for the users
whose `/forget` changes it, and `minor` for a move that does not count toward undo's depth.
"""

from collections.abc import AsyncGenerator, AsyncIterator, Iterable
from dataclasses import dataclass

import sqlalchemy as sa

from bot.rules.model.log import NOBODY, Entry, Note
from bot.rules.model.viewer import Viewer
from bot.store import documents
from bot.store.bulk import Row
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.schema import entries

MINOR = "minor"

_FIRST_BATCH = 10
_LARGEST_BATCH = 200
_BATCH_BYTES = 100_000
_UNREADABLE = Entry(0, 0, 0, (Note("This entry could not be read."),))


@dataclass(frozen=True, slots=True)
class Logged:
    """An entry, with its place among those that the viewer sees."""

    number: int
    entry: Entry
    undone: bool


@dataclass(frozen=True, slots=True)
class LogPage:
    """Some entries, oldest first, and how many there are in all."""

    entries: list[Logged]
    total: int


@dataclass(frozen=True, slots=True)
class _Extent:
    """The entries that a viewer may read: a filter for them, their number, and the newest one's version."""

    visible: sa.ColumnElement[bool]
    total: int
    newest: int


def involved(entry: Entry) -> set[int]:
    """List the users who made an entry, or whom it names or is addressed to."""
    users = {entry.actor, *entry.names}
    for note in entry.notes:
        users.update(note.players, note.only or ())
    return users - {NOBODY}


def tags(entry: Entry, users: Iterable[int]) -> str:
    """Write an entry's `tags` column, given its `involved` users."""
    words = {f"by:{user}" for user in users}
    if entry.minor:
        words.add(MINOR)
    for note in entry.notes:
        everyone = f"in{note.secluded}" if note.secluded else "all"
        for audience in ("gm", everyone) if note.only is None else ("gm", *map(str, note.only)):
            words.add(audience)
            for character in note.about:
                words.add(f"{audience}:{character}")
    return f" {' '.join(sorted(words))} "


def entry_row(table_id: int, version: int, entry: Entry, tags: str, *, undone: bool = False) -> Row:
    return {
        "table_id": table_id,
        "version": version,
        "undone": undone,
        "tags": tags,
        "format": documents.current_format(),
        "document": documents.encode(entry),
    }


def tagged(*words: str) -> sa.ColumnElement[bool]:
    """Match the entries that have any of these words."""
    return sa.or_(*(entries.c.tags.like(f"% {word} %") for word in words))


async def read_page(
    database: Database, table_id: int, viewer: Viewer, character: int | None, page: int, size: int | None
) -> LogPage:
    """Read one page of `size` entries, of which page 0 is the newest. With no `size`, read them all."""
    extent = await _extent(database, table_id, viewer, character)
    skip = 0 if size is None else max(page, 0) * size
    wanted = extent.total if size is None else min(size, extent.total - skip)
    found = [logged async for logged in _backwards(database, extent, skip, wanted)]
    return LogPage(found[::-1], extent.total)


async def newest_first(
    database: Database, table_id: int, viewer: Viewer, character: int | None
) -> AsyncGenerator[Logged, None]:
    """Give the log an entry at a time, holding only a few. Moves made meanwhile are left out."""
    extent = await _extent(database, table_id, viewer, character)
    async for logged in _backwards(database, extent, 0, extent.total):
        yield logged


async def _extent(database: Database, table_id: int, viewer: Viewer, character: int | None) -> _Extent:
    rooms = [f"in{room}" for room in {viewer.channel, *viewer.reads} - {table_id}]
    audiences = [str(viewer.user), *rooms]
    if viewer.gm:
        audiences = ["gm"]
    elif viewer.home:
        audiences.append("all")
    about = "" if character is None else f":{character}"
    visible = (entries.c.table_id == table_id) & tagged(*(audience + about for audience in audiences))
    extent = sa.select(sa.func.count(), sa.func.max(entries.c.version)).where(visible)
    total, newest = await database.read(lambda connection: connection.execute(extent).one())
    return _Extent(visible, total, newest or 0)


async def _backwards(database: Database, extent: _Extent, skip: int, wanted: int) -> AsyncIterator[Logged]:
    """Give `wanted` entries, the newest first, after passing over `skip`.

    Each query reads about `_BATCH_BYTES`, judged by the last one's entries, so that other tables are not kept
    waiting.
    """
    query = sa.select(entries).where(extent.visible).order_by(entries.c.version.desc())
    rest = query.where(entries.c.version <= extent.newest).offset(skip)
    given = 0
    batch = _FIRST_BATCH
    while given < wanted:
        rows = await database.read(_rows, rest.limit(min(batch, wanted - given)))
        if not rows:
            return
        for row in rows:
            yield Logged(extent.total - skip - given, entry_in(row), row["undone"])
            given += 1
        rest = query.where(entries.c.version < rows[-1]["version"])
        bytes_read = 1 + sum(len(row["document"]) for row in rows)
        rows_that_fit = _BATCH_BYTES * len(rows) // bytes_read
        batch = min(1 + rows_that_fit, _LARGEST_BATCH)


def _rows(connection: sa.Connection, query: sa.Executable) -> list[sa.RowMapping]:
    return list(connection.execute(query).mappings())


def entry_in(row: sa.RowMapping) -> Entry:
    """Decode a row's entry, or give a placeholder if it cannot be read."""
    try:
        return documents.decode(Entry, row["format"], row["document"])
    except StoreError:
        return _UNREADABLE
