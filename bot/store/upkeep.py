"""The SQL of housekeeping: which servers have removed the bot, and since when."""

from collections.abc import Collection

import sqlalchemy as sa

from bot.store import bulk
from bot.store.schema import departures, requests, tables


def guilds(connection: sa.Connection) -> dict[int, float | None]:
    """Map each server on record to when it removed the bot, if it has."""
    playing = connection.scalars(sa.select(tables.c.guild).distinct())
    return dict.fromkeys(playing) | dict(connection.execute(sa.select(departures)).all())


def mark_gone(connection: sa.Connection, gone: Collection[int], since: float) -> None:
    """Record that servers removed the bot."""
    bulk.insert(connection, departures, ({"guild": guild, "since": since} for guild in gone), replace=True)


def unmark(connection: sa.Connection, guild: int) -> None:
    """Drop the record that a server removed the bot."""
    connection.execute(departures.delete().where(departures.c.guild == guild))


def tables_in(connection: sa.Connection, guild: int) -> list[int]:
    """List a server's tables."""
    return list(connection.scalars(sa.select(tables.c.id).where(tables.c.guild == guild)))


def drop_requests(connection: sa.Connection, before: int) -> None:
    """Drop the ids of interactions too old to be delivered again."""
    connection.execute(requests.delete().where(requests.c.id < before))
