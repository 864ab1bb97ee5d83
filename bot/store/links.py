"""The index of linked channels. Its rows repeat what each table says, and are written with it."""

from typing import NamedTuple

import sqlalchemy as sa

from bot.rules.model.table import Table
from bot.store import bulk, feed
from bot.store.schema import links


class Link(NamedTuple):
    """The table at which a linked channel plays, and whether a Kill Switch fires there."""

    table: int
    phrases: bool


def changes(before: Table, after: Table) -> dict[int, bool | None]:
    """Map each channel whose link is new or changed to its `phrases`, and each unlinked one to None."""
    old, new = (table.links.channels if table.links else {} for table in (before, after))
    return {channel: new.get(channel) for channel in old | new if old.get(channel) != new.get(channel)}


def of(connection: sa.Connection, table_id: int) -> dict[int, bool]:
    """Read a table's links, even if its game cannot be read."""
    query = sa.select(links.c.channel, links.c.phrases).where(links.c.table_id == table_id)
    return dict(connection.execute(query.order_by(links.c.channel)).all())


def write(connection: sa.Connection, table_id: int, changed: dict[int, bool | None], sender: str) -> None:
    """Apply `changes`. The insert is plain, so that of two tables that claim one channel, one fails."""
    connection.execute(links.delete().where(links.c.table_id == table_id, links.c.channel.in_(changed)))
    rows = [
        {"channel": channel, "table_id": table_id, "phrases": phrases}
        for channel, phrases in changed.items()
        if phrases is not None
    ]
    bulk.insert(connection, links, rows)
    feed.announce(connection, (feed.Change(sender, channel, None, seats=False) for channel in changed))
