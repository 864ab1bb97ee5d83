"""Reading the log: pages as a viewer may see them, and the move to undo.

An entry's `tags` lets SQL filter it without reading its JSON. It is a list of words between spaces: each
audience that can read a note (`all`, `gm`, a user id, or `in` and the id of a private thread),
`audience:character` for whom that note is about, and `by:user` for the users whose `/forget` erases it.
"""

from dataclasses import dataclass

import sqlalchemy as sa

from bot.rules.model.log import Entry, Note, Past
from bot.rules.model.table import Table
from bot.rules.model.viewer import Viewer
from bot.store import documents
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.schema import UNDO_DEPTH, entries, images

_CHUNK = 500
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


def involved(entry: Entry) -> set[int]:
    """List the users whose entry this is."""
    return {entry.actor}.union(*(note.players for note in entry.notes))


def tags(entry: Entry) -> str:
    """Write the words that an entry is found by."""
    words = {f"by:{user}" for user in involved(entry)}
    for note in entry.notes:
        everyone = f"in{note.secluded}" if note.secluded else "all"
        for audience in ("gm", everyone) if note.only is None else ("gm", *note.only):
            words.add(str(audience))
            words.update(f"{audience}:{character}" for character in note.about)
    return f" {' '.join(sorted(words))} "


def tagged(*words: str) -> sa.ColumnElement[bool]:
    """Match the entries that have any of these words."""
    return sa.or_(*(entries.c.tags.like(f"% {word} %") for word in words))


async def read_page(
    database: Database, table_id: int, viewer: Viewer, character: int | None, page: int, size: int | None
) -> LogPage:
    """Read one page, or all of the log, a chunk at a time."""
    audiences = ["gm"] if viewer.gm else ["all", str(viewer.user), f"in{viewer.channel}"]
    about = "" if character is None else f":{character}"
    visible = (entries.c.table_id == table_id) & tagged(*(audience + about for audience in audiences))
    extent = sa.select(sa.func.count(), sa.func.max(entries.c.version)).where(visible)
    total, newest = await database.read(lambda connection: connection.execute(extent).one())

    skip = 0 if size is None else max(page, 0) * size
    wanted = total if size is None else min(size, total - skip)
    found: list[Logged] = []
    while len(found) < wanted:
        query = sa.select(entries).where(visible, entries.c.version <= newest)
        query = query.order_by(entries.c.version.desc()).limit(min(_CHUNK, wanted - len(found)))
        rows = await database.read(_rows, query if found else query.offset(skip))
        if not rows:
            break
        for row in rows:
            found.append(Logged(total - skip - len(found), _entry(row), row["undone"]))
        newest = rows[-1]["version"] - 1
    return LogPage(found[::-1], total)


def _rows(connection: sa.Connection, query: sa.Executable) -> list[sa.RowMapping]:
    return list(connection.execute(query).mappings())


def _entry(row: sa.RowMapping) -> Entry:
    try:
        return documents.decode(Entry, row["format"], row["document"])
    except StoreError:
        return _UNREADABLE


def read_past(connection: sa.Connection, table_id: int, depth: int) -> tuple[int, Past] | None:
    """Read the top of the undo stack, with the version that keys its entry."""
    same_move = (entries.c.table_id == images.c.table_id) & (entries.c.version == images.c.version)
    row = connection.execute(
        sa.select(images.c.version, entries.c.format, entries.c.document, images.c.format, images.c.document)
        .join_from(images, entries, same_move)
        .where(images.c.table_id == table_id, images.c.slot == depth % UNDO_DEPTH)
    ).first()
    if row is None:
        return None
    entry, before = documents.decode(Entry, row[1], row[2]), documents.decode(Table, row[3], row[4])
    return row[0], Past(entry, before, _later(connection, table_id, row[0]), (depth % UNDO_DEPTH, row[0]))


def _later(connection: sa.Connection, table_id: int, version: int) -> tuple[Entry, ...]:
    """Read the moves since this one that cannot be undone, but for those that an undo has already passed."""
    query = sa.select(entries).where(entries.c.table_id == table_id, entries.c.version > version)
    found, passed = [], 0
    for row in _rows(connection, query.order_by(entries.c.version.desc()).limit(_CHUNK)):
        entry = _entry(row)
        if entry.undoing or row["undone"]:
            passed += 1 if entry.undoing else -1
        elif passed <= 0:
            found.append(entry)
    return tuple(reversed(found))
