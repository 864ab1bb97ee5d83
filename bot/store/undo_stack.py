"""Where each undo image goes among a table's slots.

There are two rings of `UNDO_DEPTH` slots, and in each a new image replaces the oldest. Moves that changed the
game have the first, and minor moves the second, so that no number of rolls puts a change out of reach. Undo
takes the newest image of either. A table's `depth` holds the top of each ring, the second in its high bits.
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
    """Give the depth after one more image, and that image's slot."""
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
    """Give the depth once the image in a slot has been taken back."""
    minor_height, height = divmod(depth, _MINOR_STEP)
    below = (slot - 1) % UNDO_DEPTH
    return below * _MINOR_STEP + height if holds_minor(slot) else minor_height * _MINOR_STEP + below


_CHUNK = 500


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
    """List the slot and version of each undo image, the newest first. An erasure can leave slots empty."""
    query = sa.select(snapshots.c.slot, snapshots.c.version).where(snapshots.c.table_id == table_id)
    return [
        (slot, version) for slot, version in connection.execute(query.order_by(snapshots.c.version.desc()))
    ]


async def read_step(
    database: Database, table_id: int, step: tuple[int, int], like: parts.Split = parts.NOTHING
) -> tuple[Past | None, parts.Split]:
    """Read a move on the undo stack, and the game before it as stored, sharing what it can with `like`."""
    if (found := await database.read(_step, table_id, step[1], like)) is None:
        return None, like
    split = await loading.joined(found[1])
    return Past(found[0], split.table, (), step), split


async def read_past(database: Database, table_id: int, like: parts.Split) -> Past | None:
    """Read the top of the undo stack. `like` is the table as it is now."""
    stack = await database.read(steps, table_id)
    try:
        past = (await read_step(database, table_id, stack[0], like))[0] if stack else None
    except StoreError as error:
        raise (StoreError(Fault.NO_UNDO) if error.fault is Fault.UNREADABLE else error) from None
    if past is None:
        return None
    if all(holds_minor(slot) for slot, _ in stack) and undo.changed_beyond_rolls(past.before, like.table):
        return None  # This roll is older than changes whose images are gone, and would take them with it.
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
    """Read the moves since this one that cannot be undone: those that no undo has passed, and the others."""
    query = sa.select(entries).where(entries.c.table_id == table_id, entries.c.version > version)
    later: list[Entry] = []
    passed: list[Entry] = []
    undos = 0  # Those whose move is still further back.
    for row in connection.execute(query.order_by(entries.c.version.desc()).limit(_CHUNK)).mappings():
        entry = history.entry_in(row)
        if entry.undoing:
            undos += 1
        elif row["undone"]:
            undos = max(0, undos - 1)
        else:
            (passed if undos else later).append(entry)
    return tuple(reversed(later)), tuple(reversed(passed))
