"""The SQL that changes tables: `prepare` turns a move into rows, and `commit` writes a batch of those."""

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
    stories,
    tombstones,
    undo_stack,
    vacuum,
)
from bot.store.bulk import Row
from bot.store.loading import Saved
from bot.store.schema import entries, outbox, requests, seats, snapshots, tables

SWEEP_EVERY = 64
"""How many parts a table adds before its unused ones are deleted."""

_APPLIED = sa.select(requests).where(requests.c.id.in_(sa.bindparam("ids")))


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
    game: Row  # Its row in `tables`.
    rows: dict[sa.Table, list[Row]]  # The rows for every other SQL table.
    step: tuple[int, int] | None  # The slot and version of the undo snapshot that it adds, or takes back.
    undoes: bool
    erasure: erasing.Erasure | None
    relinks: dict[int, bool | None] | None  # See `links.changes`.
    sweeps: bool  # It deletes unused parts: after an erasure, an import, or enough new ones.
    story: stories.Rows | None = None

    def __repr__(self) -> str:
        return f"Write({self.table_id})"  # Its rows hold secrets.


def _users_in(table: Table) -> set[int]:
    users = table.seated()
    users.update(table.away, table.phrases, table.drafts, table.offers)
    users.update(review.author for review in table.reviews.values())
    for phrase in table.phrases.values():
        users.update(phrase.shared_with)
    if table.memorials:
        users.update(memorial.player for memorial in table.memorials)
    if table.staged:
        users.update(memorial.player for memorial in table.staged.memorials)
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
    """Turn a move's outcome into rows, without touching the database.

    `since` is the cache's clock when the move began. `undoes` is the step of the undo stack that the move
    takes back, and `erasure` the /forget that it carries out. `shard` is to send its outbox items.
    """
    table = outcome.table
    entry = outcome.entry
    previous = before.split.table
    # A new table starts at a random version, so that it is never taken for a deleted one in the same channel.
    version = (before.version or secrets.randbits(46)) + 1
    depth = undo_stack.pop(before.depth, undoes[0]) if undoes else before.depth
    step = undoes
    like = before.split
    rows: dict[sa.Table, list[Row]] = {}
    if erasure:
        rows[snapshots] = erasure.snapshots
        rows[entries] = erasure.entries
    splitter = erasure.splitter if erasure else parts.Splitter(table.id, before.free)
    forgotten = erasure.user if erasure else None

    users = _users_in(table)
    story = None
    if outcome.story:
        story = stories.prepare(table.id, outcome.story, erasing=erasure is not None)
        users |= story.users
    if entry is not None:
        involved = history.involved(entry)
        users |= involved
        rows[entries] = [history.entry_row(table.id, version, entry, history.tags(entry, involved))]
        if outcome.snapshot is not None:
            depth, slot = undo_stack.push(depth, minor=entry.minor)
            step = (slot, version)
            snapshot = splitter.split(outcome.snapshot, like)
            rows[snapshots] = [undo_stack.snapshot_row(table.id, step, snapshot)]
            like = like if like.parts else snapshot
    seated = before.seated
    if forgotten is not None or not users <= seated:
        seated = (seated | users) - {forgotten}
        rows[seats] = [{"user_id": user, "table_id": table.id} for user in seated - before.seated]
    rows[outbox] = [
        {"table_id": table.id, "version": version, "number": number, "shard": shard, "document": item}
        for number, item in enumerate(outcome.outbox)
    ]
    if request is not None:
        rows[requests] = [{"id": request, "table_id": table.id}]

    split = splitter.split(table, like)
    document = split.document()
    documents.require_readable(document)
    if splitter.rows:
        rows[schema.parts] = splitter.rows
    due = waits.next_due(table)
    game = {
        "id": table.id,
        "guild": table.guild,
        "version": version,
        "depth": depth,
        "due": due,
        "format": documents.current_format(),
        "document": document,
        "parts": split.listing,
        "spare": rescue.spare(table),
    }
    size = len(document) + split.size
    sweep_due = before.free // SWEEP_EVERY != splitter.free // SWEEP_EVERY
    return Write(
        table_id=table.id,
        before=before,
        after=Saved(split, version, depth, size, splitter.free, seated, link=before.link),
        since=since,
        request=request,
        due=due,
        game=game,
        rows=rows,
        step=step,
        undoes=undoes is not None,
        erasure=erasure,
        relinks=None if previous.links is table.links else links.changes(previous, table),
        sweeps=forgotten is not None or sweep_due or previous.staged is not table.staged,
        story=story,
    )


def commit(
    connection: sa.Connection, batch: Sequence[Write], versions: dict[int, int], sender: str
) -> list[Result]:
    """Apply each write whose request is new and whose table is unchanged.

    `versions` has the stored version of each table, and the caller has locked those rows.
    """
    asked = [write.request for write in batch if write.request is not None]
    applied = (
        {(row.id, row.table_id) for row in connection.execute(_APPLIED, {"ids": asked})} if asked else set()
    )
    results: list[Result] = []
    passed: list[Write] = []
    for write in batch:
        if (write.request, write.table_id) in applied:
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
            erasing.apply(connection, write.table_id, write.erasure)
        if write.story:
            stories.write(connection, write.table_id, write.story)
        if write.relinks:
            links.write(connection, write.table_id, write.relinks, sender)
        for table, rows in write.rows.items():
            added[table] += rows

    # A plain insert, so that of two processes that create one table at once, one fails.
    bulk.insert(connection, tables, [write.game for write in passed if not write.before.version])
    bulk.upsert(connection, tables, [write.game for write in passed if write.before.version])
    for table, rows in added.items():
        add = bulk.upsert if table in (snapshots, seats) else bulk.insert
        add(connection, table, rows)
    for write in passed:
        if write.sweeps:
            parts.sweep(connection, write.table_id)
    changes = (feed.Change(sender, w.table_id, w.due, w.before.seated != w.after.seated) for w in passed)
    feed.announce(connection, changes)


def _take_back(connection: sa.Connection, table_id: int, version: int) -> None:
    """Take a move off the undo stack, and mark its entry as undone.

    Any snapshots above it could not be read, and go with it. So do later minor moves that have no snapshot.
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
