"""Salvaging a table whose own row cannot be read, from its undo snapshots and its `spare` column."""

from contextlib import suppress
from typing import NamedTuple

import sqlalchemy as sa

from bot.rules.campaign.links import without
from bot.rules.campaign.repairs import without_lost_scenes
from bot.rules.model.links import Links
from bot.rules.model.log import Past
from bot.rules.model.table import Scope, Table
from bot.rules.model.values import replace
from bot.store import documents, links, undo_stack
from bot.store.database import Database
from bot.store.errors import CANNOT_READ, StoreError
from bot.store.schema import tables


class Remains(NamedTuple):
    """What can be saved: `table` is the state before the move in `past`, with today's GMs and phrases.

    If no snapshot can be read, `past` is None, and `table` has only what undo never changes.
    """

    table: Table
    past: Past | None
    later: int = 0  # The newer moves whose snapshots cannot be read. They are lost too.


spare = documents.encoder_of(
    [
        *("id", "guild", "gms", "serial", "secluded", "deleted", "willing", "links"),
        *("paused", "away", "offers", "phrases", "deals_phrases"),
    ]
)
"""Writes what a rescue needs and no undo snapshot holds."""


async def read(database: Database, table_id: int) -> Remains:
    """Rebuild a table from the newest undo snapshot that can be read."""
    lasting = await database.read(_lasting, table_id)
    for later, step in enumerate(await database.read(undo_stack.steps, table_id)):
        try:
            if past := (await undo_stack.read_step(database, table_id, step))[0]:
                table = replace(past.before, **lasting.part(Scope.LASTING))
                return Remains(without_lost_scenes(table), past, later)
        except StoreError as error:
            if error.fault not in CANNOT_READ:
                raise
    return Remains(lasting, None)


def _lasting(connection: sa.Connection, table_id: int) -> Table:
    """Read what can be read of the fields that undo never changes, as no snapshot holds them."""
    row = connection.execute(sa.select(tables).where(tables.c.id == table_id)).one()
    lasting = Table(table_id, row.guild, orphaned=True)
    with suppress(StoreError):
        lasting = documents.decode(
            Table, documents.current_format(), documents.omitting(row.spare, "phrases")
        )
    # The game's own row is whole if the damage is in a part. Only it has drafts, or an old save's phrases.
    phrases = documents.salvage(row.document, "phrases") | documents.salvage(row.spare, "phrases")
    lasting = replace(lasting, phrases=phrases, drafts=documents.salvage(row.document, "drafts"))
    if (linked := links.of(connection, table_id)) or lasting.links:  # The index knows of a later unlink.
        known = lasting.links or Links()
        known = without(known, known.channels.keys() - linked.keys())
        lasting = replace(lasting, links=replace(known, channels=linked))
    return lasting
