"""The SQL that changes tables: a move as rows, and many moves as a few statements."""

import enum
import secrets
from collections.abc import Sequence

import msgspec
import sqlalchemy as sa

from bot.rules.campaign import waits
from bot.rules.model.events import Outcome
from bot.rules.model.table import Table
from bot.store import (
    bulk,
    documents,
    erasing,
    feed,
    history,
    links,
    parts,
    rescue,
    schema,
    tombstones,
    undo_stack,
    vacuum,
)
from bot.store.bulk import Row
from bot.store.reads import Saved
from bot.store.schema import entries, outbox, requests, seats, snapshots, tables

SWEEP_EVERY = 64
"""How many parts a table adds before its unused ones are deleted."""


class Result(enum.Enum):
    """What became of a write."""

    SAVED = enum.auto()
    CONFLICT = enum.auto()
    DUPLICATE = enum.auto()


class Write(msgspec.Struct):
    """One move, ready to commit if the table is still as `before`."""

    table_id: int
    before: Saved
    after: Saved
    since: int  # The cache's clock when the move began.
    request: int | None
    due: float | None
    game: Row
    rows: dict[sa.Table, list[Row]]  # All but the game's own.
    step: tuple[int, int] | None  # The slot and version of the undo image that it adds, or takes back.
    undoes: bool
    erasure: erasing.Erasure | None
    relinks: dict[int, bool | None] | None
    sweeps: bool  # It looks for unused parts: after an erasure, an import, or enough new ones.

    def __repr__(self) -> str:
        return f"Write({self.table_id})"  # Its rows hold secrets.


def _sitting(table: Table) -> set[int]:
    users = table.seated()
    users.update(table.away, table.phrases, table.drafts, table.offers)
    for phrase in table.phrases.values():
        users.update(phrase.shared_with)
    if table.staged:
        users.update(table.staged.seated(), table.staged.focus_spent)
    return users


def prepare(
    before: Saved,
    outcome: Outcome,
    since: int,
    *,
    request: int | None = None,
    undoes: tuple[int, int] | None = None,
    erasure: erasing.Erasure | None = None,
    shard: int = 0,
) -> Write:
    """Turn an outcome into rows."""
    table, entry, like = outcome.table, outcome.entry, before.split
    # A new table starts at a random version, so that it is never taken for a deleted one in the same channel.
    version = (before.version or secrets.randbits(46)) + 1
    depth = undo_stack.pop(before.depth, undoes[0]) if undoes else before.depth
    key, written_as = table.id, documents.current_format()
    rows: dict[sa.Table, list[Row]] = (
        {snapshots: erasure.snapshots, entries: erasure.entries} if erasure else {}
    )
    splitter = erasure.splitter if erasure else parts.Splitter(key, before.free)
    forgets, step = erasure.user if erasure else None, undoes

    users = _sitting(table)
    if entry is not None:
        involved = history.involved(entry)
        users |= involved
        tags = history.tags(entry, involved)
        rows[entries] = [(key, version, False, tags, written_as, documents.encode(entry))]
        if outcome.snapshot is not None:
            depth, slot = undo_stack.push(depth, minor=entry.minor)
            step = (slot, version)
            snapshot = splitter.split(outcome.snapshot, like)
            rows[snapshots] = [(key, *step, written_as, snapshot.document(), snapshot.listing)]
            like = like if like.parts else snapshot
    seated = before.seated
    if forgets is not None or not users <= seated:
        seated = (seated | users) - {forgets}
        rows[seats] = [(user, key) for user in seated - before.seated]
    rows[outbox] = [(key, version, number, shard, card) for number, card in enumerate(outcome.outbox)]
    if request is not None:
        rows[requests] = [(request, key)]

    split, due, was = splitter.split(table, like), waits.next_due(table), before.split.table
    document = split.document()
    documents.require_readable(document)
    if splitter.rows:
        rows[schema.parts] = splitter.rows
    grown = before.free // SWEEP_EVERY != splitter.free // SWEEP_EVERY
    return Write(
        key,
        before,
        Saved(split, version, depth, len(document) + split.size, splitter.free, seated, None, before.link),
        since,
        request,
        due,
        (key, table.guild, version, depth, due, written_as, document, split.listing, rescue.spare(table)),
        rows,
        step,
        undoes=undoes is not None,
        erasure=erasure,
        relinks=None if was.links is table.links else links.changes(was, table),
        sweeps=forgets is not None or grown or was.staged is not table.staged,
    )


def commit(
    connection: sa.Connection, batch: Sequence[Write], versions: dict[int, int], sender: str
) -> list[Result]:
    """Apply each write whose request is new, and whose table has not changed by these locked `versions`."""
    asked = [write.request for write in batch if write.request is not None]
    applied = set(bulk.pairs(connection, requests, "table_id", asked))
    results: list[Result] = []
    passed: list[Write] = []
    for write in batch:
        if applied and (write.request, write.table_id) in applied:
            results.append(Result.DUPLICATE)
        elif versions.get(write.table_id, 0) != write.before.version:
            results.append(Result.CONFLICT)
        else:
            versions[write.table_id] = write.after.version
            results.append(Result.SAVED)
            passed.append(write)
    _apply(connection, passed, sender)
    return results


def _apply(connection: sa.Connection, passed: list[Write], sender: str) -> None:
    added: dict[sa.Table, list[Row]] = {
        t: [] for t in (schema.parts, entries, requests, snapshots, seats, outbox)
    }
    for write in passed:
        if write.undoes and write.step:
            _take_back(connection, write.table_id, write.step[1])
        if write.erasure:
            erasing.clear(connection, write.table_id, write.erasure)
        if write.relinks:
            links.write(connection, write.table_id, write.relinks, sender)
        for table, rows in write.rows.items():
            added[table] += rows

    # A plain insert, so that of two processes that create one table at once, one fails.
    bulk.insert(connection, tables, [write.game for write in passed if not write.before.version])
    bulk.insert(connection, tables, [write.game for write in passed if write.before.version], replace=True)
    for table, rows in added.items():
        bulk.insert(connection, table, rows, replace=table in (snapshots, seats))
    for write in passed:
        if write.sweeps:
            parts.sweep(connection, write.table_id)
    changes = (feed.Change(sender, w.table_id, w.due, w.before.seated != w.after.seated) for w in passed)
    feed.announce(connection, changes)


def _take_back(connection: sa.Connection, table_id: int, version: int) -> None:
    """Take a move off the undo stack.

    Any that are above it could not be read, and go with it. So do later minor moves that have no image.
    """
    above = (snapshots.c.table_id == table_id) & (snapshots.c.version >= version)
    since = (entries.c.table_id == table_id) & (entries.c.version >= version)
    moves = entries.c.version.in_(sa.select(snapshots.c.version).where(above)) | history.tagged(history.MINOR)
    connection.execute(entries.update().where(since, moves, ~entries.c.undone).values(undone=True))
    connection.execute(snapshots.delete().where(above))


def delete(connection: sa.Connection, table_id: int, sender: str) -> None:
    """Delete a table for good, and record that for a restore to repeat."""
    tombstones.note(connection, tombstones.of_table(table_id))
    remove_rows(connection, table_id, sender)


def remove_rows(connection: sa.Connection, table_id: int, sender: str) -> None:
    """Delete a table with its history and its links, whether or not it can be read."""
    vacuum.mark(connection)
    connection.execute(tables.delete().where(tables.c.id == table_id))
    if linked := links.of(connection, table_id):
        links.write(connection, table_id, dict.fromkeys(linked), sender)
    for table in schema.OF_A_TABLE:
        connection.execute(table.delete().where(table.c.table_id == table_id))
    feed.announce(connection, [feed.Change(sender, table_id, None, seats=True)])
