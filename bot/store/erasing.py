"""A table's undo stack without one user. Everyone else's moves can still be undone."""

from collections.abc import Callable
from dataclasses import dataclass, field

import sqlalchemy as sa

from bot.rules.engine import undo
from bot.rules.model.log import Entry, Note
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError, replace
from bot.store import bulk, documents, history
from bot.store.bulk import Row
from bot.store.database import Database
from bot.store.errors import Fault, StoreError
from bot.store.parts import Splitter
from bot.store.reads import Saved
from bot.store.schema import entries, images, owed, seats

ERASED = "A move by or about someone who has since erased their data."


@dataclass(slots=True, repr=False)
class Erasure:
    """The rows that take the place of a table's undo images, and of the user's entries that they need."""

    user: int
    splitter: Splitter
    serial: int  # The last id given out, since a scrub may start a turn.
    spares: Callable[[bytes], bool] | None  # Picks the cards that the user's moves still owe.
    images: list[Row] = field(default_factory=list)
    entries: list[Row] = field(default_factory=list)


async def plan(
    database: Database,
    saved: Saved,
    after: Table,
    user: int,
    scrub: Callable[[Table], Table],
    spares: Callable[[bytes], bool] | None,
) -> Erasure:
    """Scrub each undo image. A move of the user's stays, unnamed, only if it changed something else."""
    erasure = Erasure(user, Splitter(after.id, saved.free), after.serial, spares)
    newer, like, written_as = after, saved.split, documents.current_format()
    for slot, version in await database.read(history.steps, after.id):
        try:
            past = await database.read(history.read_step, after.id, (slot, version), saved.split)
            if past is None:
                break
            scrubbed = scrub(replace(past.before, serial=erasure.serial))
        except (StoreError, RuleError) as error:
            if isinstance(error, StoreError) and error.fault not in (Fault.UNREADABLE, Fault.NEWER):
                raise
            break  # What cannot be scrubbed is dropped, with all that is older.
        erasure.serial = scrubbed.serial
        if user in history.involved(past.entry):
            if not undo.changed(scrubbed, newer):
                continue
            unnamed = documents.encode(
                Entry(0, past.entry.channel, past.entry.at, (Note(ERASED),), sealed=True)
            )
            erasure.entries.append((after.id, version, False, " ", written_as, unnamed))
        newer, like = scrubbed, erasure.splitter.split(undo.image(scrubbed), like)
        erasure.images.append((after.id, slot, version, written_as, like.document(), like.listing))
    return erasure


def clear(connection: sa.Connection, table_id: int, erasure: Erasure) -> None:
    """Delete a user's entries, their cards and their seat, and the images that an `Erasure` replaces."""
    user, spares = erasure.user, erasure.spares
    theirs = (entries.c.table_id == table_id, history.tagged(f"by:{user}"))
    moves = sa.select(entries.c.version).where(*theirs)
    cards = connection.execute(sa.select(owed).where(owed.c.table_id == table_id, owed.c.version.in_(moves)))
    gone = [(table_id, row.version, row.number) for row in cards if not (spares and spares(row.document))]
    bulk.delete(connection, owed, gone)
    connection.execute(entries.delete().where(*theirs))
    connection.execute(images.delete().where(images.c.table_id == table_id))
    connection.execute(seats.delete().where(seats.c.table_id == table_id, seats.c.user_id == user))
