"""Taking one user out of a table's log, undo snapshots and outbox. What is about others stays."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

import sqlalchemy as sa

from bot.rules.engine import undo
from bot.rules.model.log import NOBODY, Entry, Note, Past
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError, replace
from bot.store import bulk, documents, history, tombstones, undo_stack, vacuum
from bot.store.bulk import Row
from bot.store.database import Database
from bot.store.errors import CANNOT_READ, StoreError
from bot.store.loading import Saved
from bot.store.parts import Split, Splitter
from bot.store.schema import entries, outbox, seats, snapshots

ERASED = "A move by or about someone who has since erased their data."
A_STEP = 200

Redact: TypeAlias = Callable[[Table, bytes, bool], bytes | None]
"""Gives an outbox item without the user, or None to drop it. The flag says that its move involved them."""


@dataclass(slots=True, repr=False)
class Erasure:
    """One user's erasure at one table, worked out before its commit.

    `snapshots` replace the whole undo stack. `entries` are placeholders for moves that lost all their notes
    but can still be undone.
    """

    user: int
    splitter: Splitter
    serial: int  # The last id given out, since a scrub may start a turn.
    redact: Redact | None
    table: Table  # As it was before the erasure.
    versions: list[int]  # Of the user's entries.
    snapshots: list[Row] = field(default_factory=list)
    entries: list[Row] = field(default_factory=list)


async def plan(
    database: Database,
    saved: Saved,
    after: Table,
    user: int,
    scrub: Callable[[Table], Table],
    redact: Redact | None,
) -> Erasure:
    """Scrub each undo snapshot, the newest first. `after` is the table once it has been scrubbed.

    A snapshot that cannot be read or scrubbed is dropped, with all older ones.
    """
    theirs = await database.read(_versions, after.id, user)
    erasure = Erasure(user, Splitter(after.id, saved.free), after.serial, redact, saved.split.table, theirs)
    newer = after
    stored = saved.split
    like = saved.split
    for step in await database.read(undo_stack.steps, after.id):
        try:
            past, stored = await undo_stack.read_step(database, after.id, step, stored)
            if past is None:
                break
            like = stored if stored.parts else like  # The first release's snapshots have no parts.
            newer, like = await asyncio.to_thread(_scrub_move, erasure, past, scrub, newer, like)
        except (StoreError, RuleError) as error:
            if isinstance(error, StoreError) and error.fault not in CANNOT_READ:
                raise
            break
    return erasure


def _scrub_move(
    erasure: Erasure, past: Past, scrub: Callable[[Table], Table], newer: Table, like: Split
) -> tuple[Table, Split]:
    """Add the rows of one scrubbed move to `erasure`, and give the oldest state that is on the stack so far.

    `newer` is the state after the move. A move with no note left is dropped if it changed nothing else.
    Otherwise it stays under a placeholder, so that one undo never takes back two moves. The state is given
    both as a Table and as the Split whose parts the next snapshot may share.
    """
    before = undo.without_owner(past.before, newer, erasure.user)
    scrubbed = scrub(replace(before, serial=erasure.serial))
    erasure.serial = scrubbed.serial
    if erasure.user in history.involved(past.entry) and not past.entry.without(erasure.user).notes:
        if not undo.changed(scrubbed, newer):
            return newer, like
        unnamed = Entry(NOBODY, past.entry.channel, past.entry.at, (Note(ERASED),), sealed=True)
        erasure.entries.append(history.entry_row(newer.id, past.step[1], unnamed, tags=" "))
    snapshot = erasure.splitter.split(undo.snapshot(scrubbed), like)
    erasure.snapshots.append(undo_stack.snapshot_row(newer.id, past.step, snapshot))
    return scrubbed, snapshot


async def erase_in_batches(database: Database, table_id: int, user: int | None = None) -> AsyncIterator[None]:
    """Erase most of a long log, or of a user's part in it, in short commits, and yield after each.

    This keeps other tables from waiting. The newest entries are left for the erasure's final commit, with any
    that a snapshot or an outbox item needs.
    """
    last = 0
    while True:
        found = await database.read(_versions, table_id, user, last, A_STEP)
        if len(found) < A_STEP:
            return
        await database.write(_erase_unneeded, table_id, found, user)
        last = found[-1]
        yield


def _versions(
    connection: sa.Connection, table_id: int, user: int | None, after: int = 0, most: int | None = None
) -> list[int]:
    """List a table's entries, or those that are by or about a user, the oldest first."""
    query = sa.select(entries.c.version).where(entries.c.table_id == table_id, entries.c.version > after)
    if user is not None:
        query = query.where(history.tagged(f"by:{user}"))
    return list(connection.scalars(query.order_by(entries.c.version).limit(most)))


def _erase_unneeded(connection: sa.Connection, table_id: int, found: list[int], user: int | None) -> None:
    needed = sa.union(*(sa.select(t.c.version).where(t.c.table_id == table_id) for t in (snapshots, outbox)))
    _erase(connection, table_id, sorted(set(found).difference(connection.scalars(needed))), user)


def _erase(connection: sa.Connection, table_id: int, versions: list[int], user: int | None) -> None:
    """Delete some entries, or with a `user`, only their part in each."""
    vacuum.mark(connection)
    kept = [] if user is None else list(_rows_without(connection, table_id, versions, user))
    emptied = set(versions).difference(row["version"] for row in kept)
    bulk.delete(connection, entries, [(table_id, version) for version in emptied])
    bulk.upsert(connection, entries, kept)


def _rows_without(connection: sa.Connection, table_id: int, versions: list[int], user: int) -> Iterator[Row]:
    """Give each entry's row without a user, unless it has no note left or cannot be read.

    They are read under a lock, so that an erasure by another process is not written over.
    """
    query = sa.select(entries).where(entries.c.table_id == table_id, entries.c.version.in_(versions))
    for row in connection.execute(query.order_by(entries.c.version).with_for_update()).all():
        try:
            entry = documents.decode(Entry, row.format, row.document).without(user)
        except StoreError:
            continue
        if entry.notes:
            tags = history.tags(entry, history.involved(entry))
            yield history.entry_row(table_id, row.version, entry, tags, undone=row.undone)


def _redact_outbox(connection: sa.Connection, table_id: int, erasure: Erasure) -> None:
    """Take the user out of the cards that are not yet sent. With no `redact`, drop those of their moves."""
    theirs = set(erasure.versions)
    gone: list[tuple[int, ...]] = []
    rewritten: list[Row] = []
    for row in connection.execute(sa.select(outbox).where(outbox.c.table_id == table_id)).all():
        if erasure.redact:
            document = erasure.redact(erasure.table, row.document, row.version in theirs)
        else:
            document = None if row.version in theirs else row.document
        if document is None:
            gone.append((table_id, row.version, row.number))
        elif document != row.document:
            rewritten.append(row._asdict() | {"document": document})
    bulk.delete(connection, outbox, gone)
    bulk.upsert(connection, outbox, rewritten)


def apply(connection: sa.Connection, table_id: int, erasure: Erasure) -> None:
    """Erase a user's notes, cards and seat, and delete the snapshots that the `Erasure` replaces."""
    user = erasure.user
    # Noted again at each table, so that a backup made between two tables counts as older than the erasure.
    tombstones.note(connection, tombstones.of_user(user))
    _redact_outbox(connection, table_id, erasure)
    _erase(connection, table_id, erasure.versions, user)
    connection.execute(snapshots.delete().where(snapshots.c.table_id == table_id))
    connection.execute(seats.delete().where(seats.c.table_id == table_id, seats.c.user_id == user))
