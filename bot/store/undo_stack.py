"""A table's undo stack: for each recent move, a snapshot of the table as it was before.

A step of the stack is a snapshot's slot and its move's version. The slots form two rings of `UNDO_DEPTH`, in
each of which a new snapshot replaces the oldest. Moves that changed the game use the first, and minor moves
the second, so that no number of rolls puts a change out of reach. Undo takes the newest snapshot of either. A
table's `depth` holds the top of both rings, the second in its high bits.
"""

import sqlalchemy as sa

from bot.rules.engine import undo
from bot.rules.model.log import Entry, Past
from bot.rules.model.values import replace
from bot.store import documents, history, loading, parts
from bot.store.bulk import Row
from bot.store.database import Database
from bot.store.errors import Fault, StoreError
from bot.store.schema import UNDO_DEPTH, entries, snapshots

_MINOR_STEP = 1 << 40


def push(depth: int, *, minor: bool) -> tuple[int, int]:
    """Give the depth after one more snapshot, and that snapshot's slot."""
    minor_height, height = divmod(depth, _MINOR_STEP)
    if minor:
        top = (minor_height + 1) % UNDO_DEPTH
        return top * _MINOR_STEP + height, UNDO_DEPTH + top
    top = (height + 1) % UNDO_DEPTH
    return minor_height * _MINOR_STEP + top, top


def holds_minor(slot: int) -> bool:
    """Tell whether a slot is in the ring of minor moves."""
    return slot >= UNDO_DEPTH


def pop(depth: int, slot: int) -> int:
    """Give the depth once the move in a slot has been undone."""
    minor_height, height = divmod(depth, _MINOR_STEP)
    below = (slot - 1) % UNDO_DEPTH
    if holds_minor(slot):
        return below * _MINOR_STEP + height
    return minor_height * _MINOR_STEP + below


_MOST_LATER_MOVES = 500


def snapshot_row(table_id: int, step: tuple[int, int], snapshot: parts.Split) -> Row:
    slot, version = step
    return {
        "table_id": table_id,
        "slot": slot,
        "version": version,
        "format": documents.current_format(),
        "document": snapshot.document(),
        "parts": snapshot.listing,
    }


def steps(connection: sa.Connection, table_id: int) -> list[tuple[int, int]]:
    """List the slot and version of each snapshot, the newest first. An erasure can leave slots empty."""
    query = sa.select(snapshots.c.slot, snapshots.c.version).where(snapshots.c.table_id == table_id)
    return [
        (slot, version) for slot, version in connection.execute(query.order_by(snapshots.c.version.desc()))
    ]


async def read_step(
    database: Database, table_id: int, step: tuple[int, int], like: parts.Split = parts.NOTHING
) -> tuple[Past | None, parts.Split]:
    """Read one move of the stack, and its snapshot as it is stored. It shares the parts that `like` has."""
    if (found := await database.read(_step, table_id, step[1], like)) is None:
        return None, like
    split = await loading.joined(found[1])
    return Past(found[0], split.table, (), step), split


async def read_past(database: Database, table_id: int, like: parts.Split) -> Past | None:
    """Read the move that an undo would take back, if any. `like` is the table as it stands."""
    stack = await database.read(steps, table_id)
    try:
        past = (await read_step(database, table_id, stack[0], like))[0] if stack else None
    except StoreError as error:
        raise (StoreError(Fault.NO_UNDO) if error.fault is Fault.UNREADABLE else error) from None
    if past is None:
        return None
    only_minor_moves = all(holds_minor(slot) for slot, _ in stack)
    if only_minor_moves and undo.changed_beyond_rolls(past.before, like.table):
        return None  # This roll is older than changes whose snapshots are gone, and would take them with it.
    later, passed = await database.read(_later, table_id, past.step[1])
    return replace(past, later=later, passed=passed)


def _step(
    connection: sa.Connection, table_id: int, version: int, like: parts.Split
) -> tuple[Entry, loading.Fetched] | None:
    snapshot, entry = (
        connection.execute(
            sa.select(rows).where(rows.c.table_id == table_id, rows.c.version == version)
        ).first()
        for rows in (snapshots, entries)
    )
    if snapshot is None or entry is None:
        return None
    fetched = loading.fetch(connection, table_id, snapshot, like)
    return documents.decode(Entry, entry.format, entry.document), fetched


def _later(
    connection: sa.Connection, table_id: int, version: int
) -> tuple[tuple[Entry, ...], tuple[Entry, ...]]:
    """Read the newer moves that have no snapshot: those that no undo has passed, and the others."""
    query = sa.select(entries).where(entries.c.table_id == table_id, entries.c.version > version)
    later: list[Entry] = []
    passed: list[Entry] = []
    undos = 0  # Undos that have been read, while the move that they took back has not.
    for row in connection.execute(
        query.order_by(entries.c.version.desc()).limit(_MOST_LATER_MOVES)
    ).mappings():
        entry = history.entry_in(row)
        if entry.undoing:
            undos += 1
        elif row["undone"]:
            undos = max(0, undos - 1)
        else:
            (passed if undos else later).append(entry)
    return tuple(reversed(later)), tuple(reversed(passed))
