"""The SQL that changes tables: a move as rows, and many moves as a few statements."""

import enum
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field

import sqlalchemy as sa

from bot.rules.campaign import waits
from bot.rules.model.events import Outcome
from bot.rules.model.table import Table
from bot.store import bulk, documents, erasing, feed, history, links, parts, rescue, schema, shredding
from bot.store.bulk import Row
from bot.store.reads import Saved
from bot.store.schema import UNDO_DEPTH, entries, images, owed, posts, requests, seats, tables, trails

SWEEP_EVERY = 64
"""How many parts a table adds before its unused ones are deleted."""


class Result(enum.Enum):
    """What became of a write."""

    SAVED = enum.auto()
    CONFLICT = enum.auto()
    DUPLICATE = enum.auto()


@dataclass(slots=True, repr=False)
class Write:
    """One move, ready to commit if the table is still as `before`.

    `since` is the cache's clock when the move began. `undoes` is the step of the undo stack that it
    takes back, and `forgets` a user to erase from the history.
    """

    table_id: int
    before: Saved
    after: Saved
    since: int
    request: int | None
    undoes: tuple[int, int] | None
    forgets: int | None
    due: float | None
    rows: dict[sa.Table, list[Row]] = field(default_factory=dict)
    relinks: dict[int, bool | None] | None = None

    @property
    def step(self) -> tuple[int, int] | None:
        """Give the slot and version of the undo image that this adds, or takes back."""
        pushed = self.after.depth > self.before.depth
        return (self.after.depth % UNDO_DEPTH, self.after.version) if pushed else self.undoes

    @property
    def sweeps(self) -> bool:
        """Tell whether to look for unused parts: after an erasure, an import, or enough new ones."""
        old, new = self.before, self.after
        return (
            self.forgets is not None
            or old.free // SWEEP_EVERY != new.free // SWEEP_EVERY
            or old.split.table.staged is not new.split.table.staged
        )


def _sitting(table: Table) -> set[int]:
    users = table.seated().union(table.away, table.phrases, table.drafts, table.offers)
    for phrase in table.phrases.values():
        users.update(phrase.shared_with)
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
    depth = before.depth - (before.depth - undoes[0]) % UNDO_DEPTH - 1 if undoes else before.depth
    key, written_as = table.id, documents.current_format()
    rows: dict[sa.Table, list[Row]] = {images: erasure.images, entries: erasure.entries} if erasure else {}
    splitter = erasure.splitter if erasure else parts.Splitter(key, before.free)
    forgets = erasure.user if erasure else None

    users = _sitting(table)
    if entry is not None:
        users |= history.involved(entry)
        rows[entries] = [
            {
                "table_id": key,
                "version": version,
                "undone": False,
                "tags": history.tags(entry),
                "format": written_as,
                "document": documents.encode(entry),
            }
        ]
        if outcome.image is not None:
            depth += 1
            image = splitter.split(outcome.image, like)
            rows[images] = [
                {"table_id": key, "slot": depth % UNDO_DEPTH, "version": version, **image.columns()}
            ]
            like = like if like.parts else image
    seated = before.seated
    if forgets is not None or not users <= seated:
        seated = (seated | users) - {forgets}
        rows[seats] = [{"table_id": key, "user_id": user} for user in seated - before.seated]
    rows[owed] = [
        {"table_id": key, "version": version, "number": number, "shard": shard, "document": card}
        for number, card in enumerate(outcome.owed)
    ]
    if request is not None:
        rows[requests] = [{"id": request, "table_id": key}]

    split, due = splitter.split(table, like), waits.next_due(table)
    game = split.columns()
    game.update(id=key, guild=table.guild, version=version, depth=depth, due=due, spare=rescue.spare(table))
    documents.require_readable(game["document"])
    rows[tables], rows[schema.parts] = [game], splitter.rows
    size = len(game["document"]) + split.size
    after = Saved(split, version, depth, size, splitter.free, seated, None, before.link)
    was = before.split.table
    relinks = None if was.links is table.links else links.changes(was, table)
    return Write(key, before, after, since, request, undoes, forgets, due, rows, relinks)


def commit(
    connection: sa.Connection, batch: Sequence[Write], versions: dict[int, int], sender: str
) -> list[Result]:
    """Apply each write whose request is new, and whose table has not changed by these locked `versions`."""
    results = _judge(connection, batch, versions)
    passed = [write for write, result in zip(batch, results, strict=True) if result is Result.SAVED]
    for write in passed:
        if write.undoes is not None:
            _take_back(connection, write.table_id, write.undoes[1])
        if write.forgets is not None:
            erasing.clear(connection, write.table_id, write.forgets)
            shredding.mark(connection)
        if write.relinks:
            links.write(connection, write.table_id, write.relinks, sender)

    # A plain insert, so that of two processes that create one table at once, one fails.
    bulk.insert(connection, tables, [w.rows[tables][0] for w in passed if not w.before.version])
    bulk.insert(connection, tables, [w.rows[tables][0] for w in passed if w.before.version], replace=True)
    for table in (schema.parts, entries, requests, images, seats, owed):
        rows = [row for w in passed if table in w.rows for row in w.rows[table]]
        bulk.insert(connection, table, rows, replace=table in (images, seats))
    for write in passed:
        if write.sweeps:
            parts.sweep(connection, write.table_id)
    changes = (feed.Change(sender, w.table_id, w.due, w.before.seated != w.after.seated) for w in passed)
    feed.announce(connection, changes)
    return results


def _judge(connection: sa.Connection, batch: Sequence[Write], versions: dict[int, int]) -> list[Result]:
    asked = [write.request for write in batch if write.request is not None]
    applied = set(bulk.pairs(connection, requests, "table_id", asked))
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


def _take_back(connection: sa.Connection, table_id: int, version: int) -> None:
    """Take a move off the undo stack. Any that are above it could not be read, and go with it."""
    above = (images.c.table_id == table_id) & (images.c.version >= version)
    moves = (entries.c.table_id == table_id) & entries.c.version.in_(sa.select(images.c.version).where(above))
    connection.execute(entries.update().where(moves).values(undone=True))
    connection.execute(images.delete().where(above))


def delete(connection: sa.Connection, table_id: int, sender: str) -> None:
    """Delete a table with its history and its links, whether or not it can be read."""
    shredding.mark(connection)
    connection.execute(tables.delete().where(tables.c.id == table_id))
    if linked := links.of(connection, table_id):
        links.write(connection, table_id, dict.fromkeys(linked), sender)
    for table in (schema.parts, entries, images, seats, posts, trails, owed):
        connection.execute(table.delete().where(table.c.table_id == table_id))
    feed.announce(connection, [feed.Change(sender, table_id, None, seats=True)])
