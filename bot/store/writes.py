"""The SQL that changes tables: a move as rows, and many moves as a few statements."""

import enum
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec
import sqlalchemy as sa

from bot.rules.campaign import waits
from bot.rules.model.events import Outcome
from bot.rules.model.table import KEPT, Table
from bot.store import bulk, documents, feed, history
from bot.store.bulk import Row
from bot.store.reads import Saved
from bot.store.schema import UNDO_DEPTH, entries, images, owed, posts, requests, seats, tables, trails


class Result(enum.Enum):
    """What became of a write."""

    SAVED = enum.auto()
    CONFLICT = enum.auto()
    DUPLICATE = enum.auto()


@dataclass(slots=True, repr=False)
class Write:
    """One move, ready to commit if the table is still as `before`.

    `since` is the cache's clock when the move began. `undoes` is the version of the entry that it takes
    back, and `forgets` a user to erase from the history.
    """

    table_id: int
    before: Saved
    after: Saved
    since: int
    request: int | None
    undoes: int | None
    forgets: int | None
    due: float | None
    rows: dict[sa.Table, list[Row]] = field(default_factory=dict)

    @property
    def step(self) -> tuple[int, int] | None:
        """Give the slot and version of the undo image that this adds, or takes back."""
        if self.undoes is not None:
            return self.before.depth % UNDO_DEPTH, self.undoes
        return (self.after.depth % UNDO_DEPTH, self.after.version) if images in self.rows else None


def _sitting(table: Table) -> set[int]:
    users = {c.player for c in table.characters.values() if c.player is not None}
    return users.union(table.gms, table.away, table.phrases, *(p.shared_with for p in table.phrases.values()))


def _written(table: Table, before: Saved) -> tuple[bytes, bytes]:
    """Write a table, and its characters apart. They are most of it, and few moves change them."""
    unchanged = before.table is not None and table.characters is before.table.characters
    cast = (before.cast if unchanged else None) or documents.encode(table.characters)
    return documents.encode(msgspec.structs.replace(table, characters=msgspec.Raw(cast))), cast


def _changes(table: Table, before: Table | None) -> Table:
    """Give a table that holds only what a move changed."""
    if before is None:
        return table
    fields = {name: new for name in KEPT if (new := getattr(table, name)) is not getattr(before, name)}
    return Table(table.id, table.guild, **fields)


def prepare(
    before: Saved,
    outcome: Outcome,
    since: int,
    *,
    request: int | None = None,
    undoes: int | None = None,
    forgets: int | None = None,
    shard: int = 0,
) -> Write:
    """Turn an outcome into rows."""
    table, entry = outcome.table, outcome.entry
    documents.require_readable(_changes(table, before.table))
    # A new table starts at a random version, so that it is never taken for a deleted one in the same channel.
    version = (before.version or secrets.randbits(46)) + 1
    depth = before.depth - (undoes is not None)
    key = {"table_id": table.id}
    stamp = {"version": version, "format": documents.current_format()}
    rows: dict[sa.Table, list[Row]] = {}

    users = _sitting(table)
    if entry is not None:
        users |= history.involved(entry)
        found_by = {"undone": False, "tags": history.tags(entry)}
        rows[entries] = [key | stamp | found_by | {"document": documents.encode(entry)}]
        if outcome.image is not None:
            depth += 1
            image = {"slot": depth % UNDO_DEPTH, "document": _written(outcome.image, before)[0]}
            rows[images] = [key | stamp | image]
    if newcomers := users - before.seated - {forgets}:
        rows[seats] = [key | {"user_id": user} for user in newcomers]
    rows[owed] = [
        {"table_id": table.id, "version": version, "number": number, "shard": shard, "document": card}
        for number, card in enumerate(outcome.owed)
    ]
    if request is not None:
        rows[requests] = [key | {"id": request}]

    (document, cast), due = _written(table, before), waits.next_due(table)
    state = {"depth": depth, "due": due, "document": document}
    rows[tables] = [stamp | state | {"id": table.id, "guild": table.guild}]
    after = Saved(table, version, depth, len(document), (before.seated | newcomers) - {forgets}, cast=cast)
    return Write(table.id, before, after, since, request, undoes, forgets, due, rows)


_VERSIONS = (
    sa.select(tables.c.id, tables.c.version)
    .where(tables.c.id.in_(sa.bindparam("ids", expanding=True)))
    .order_by(tables.c.id)
    .with_for_update()
)
_APPLIED = sa.select(requests).where(requests.c.id.in_(sa.bindparam("ids", expanding=True)))


def commit(connection: sa.Connection, batch: Sequence[Write], sender: str) -> list[Result]:
    """Apply each write whose table has not changed and whose request is new."""
    results = _judge(connection, batch)
    passed = [write for write, result in zip(batch, results, strict=True) if result is Result.SAVED]
    for write in passed:
        if write.undoes is not None:
            _take_back(connection, write)
        if write.forgets is not None:
            _forget(connection, write.table_id, write.forgets)

    # A plain insert, so that of two processes that create one table at once, one fails.
    bulk.insert(connection, tables, (w.rows[tables][0] for w in passed if not w.before.version))
    bulk.insert(connection, tables, (w.rows[tables][0] for w in passed if w.before.version), replace=True)
    for table in (entries, requests, images, seats, owed):
        rows = (row for w in passed for row in w.rows.get(table, ()))
        bulk.insert(connection, table, rows, replace=table in (images, seats))
    changes = (feed.Change(sender, w.table_id, w.due, w.before.seated != w.after.seated) for w in passed)
    feed.announce(connection, changes)
    return results


def _judge(connection: sa.Connection, batch: Sequence[Write]) -> list[Result]:
    versions = dict(connection.execute(_VERSIONS, {"ids": [w.table_id for w in batch]}).all())
    asked = [write.request for write in batch if write.request is not None]
    applied = {tuple(row) for row in connection.execute(_APPLIED, {"ids": asked})} if asked else set()
    results = []
    for write in batch:
        if (write.request, write.table_id) in applied:
            results.append(Result.DUPLICATE)
        elif versions.get(write.table_id, 0) != write.before.version:
            results.append(Result.CONFLICT)
        else:
            versions[write.table_id] = write.after.version
            results.append(Result.SAVED)
    return results


def _take_back(connection: sa.Connection, write: Write) -> None:
    entry = (entries.c.table_id == write.table_id) & (entries.c.version == write.undoes)
    image = (images.c.table_id == write.table_id) & (images.c.slot == write.before.depth % UNDO_DEPTH)
    connection.execute(entries.update().where(entry).values(undone=True))
    connection.execute(images.delete().where(image))


def _forget(connection: sa.Connection, table_id: int, user: int) -> None:
    theirs = (entries.c.table_id == table_id, history.tagged(f"by:{user}"))
    moves = sa.select(entries.c.version).where(*theirs)
    connection.execute(owed.delete().where(owed.c.table_id == table_id, owed.c.version.in_(moves)))
    connection.execute(entries.delete().where(*theirs))
    connection.execute(images.delete().where(images.c.table_id == table_id))
    connection.execute(seats.delete().where(seats.c.table_id == table_id, seats.c.user_id == user))


def delete(connection: sa.Connection, table_id: int, sender: str) -> None:
    """Delete a table with its history, whether or not it can be read."""
    connection.execute(tables.delete().where(tables.c.id == table_id))
    for table in (entries, images, seats, posts, trails, owed):
        connection.execute(table.delete().where(table.c.table_id == table_id))
    feed.announce(connection, [feed.Change(sender, table_id, None, seats=True)])
