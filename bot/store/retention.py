"""The SQL of housekeeping: which servers have removed the bot, and since when, and which tables lie idle."""

from collections.abc import Collection

import sqlalchemy as sa

from bot.rules.model.log import Entry
from bot.store import bulk, documents
from bot.store.errors import Fault, StoreError
from bot.store.schema import departures, entries, requests, tables


def guilds(connection: sa.Connection) -> dict[int, float | None]:
    """Map each server on record to when it removed the bot, if it has."""
    playing = connection.scalars(sa.select(tables.c.guild).distinct())
    return dict.fromkeys(playing) | dict(connection.execute(sa.select(departures)).all())


def mark_gone(connection: sa.Connection, gone: Collection[int], since: float) -> None:
    """Record that servers removed the bot."""
    bulk.upsert(connection, departures, [{"guild": guild, "since": since} for guild in gone])


def unmark(connection: sa.Connection, guild: int) -> None:
    """Drop the record that a server removed the bot."""
    connection.execute(departures.delete().where(departures.c.guild == guild))


def tables_in(connection: sa.Connection, guild: int) -> list[int]:
    return list(connection.scalars(sa.select(tables.c.id).where(tables.c.guild == guild)))


def played_since(connection: sa.Connection, table_id: int, since: float) -> bool:
    """Tell whether a table's last logged move is later than `since`, or is from a newer release."""
    newest = entries.select().where(entries.c.table_id == table_id).order_by(entries.c.version.desc())
    row = connection.execute(newest.limit(1)).first()
    try:
        return row is not None and documents.decode(Entry, row.format, row.document).at > since
    except StoreError as error:
        return error.fault is Fault.NEWER


def drop_requests(connection: sa.Connection, before: int) -> None:
    """Drop the ids of interactions too old to be delivered again."""
    connection.execute(requests.delete().where(requests.c.id < before))
