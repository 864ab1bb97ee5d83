"""Named times that the bot must know after a restart."""

import sqlalchemy as sa

from bot.store.schema import times


def read(connection: sa.Connection, name: str) -> float | None:
    """Give a time in seconds since the epoch, if it was ever written."""
    at: float | None = connection.scalar(sa.select(times.c.at).where(times.c.name == name))
    return at


def write(connection: sa.Connection, name: str, at: float) -> None:
    """Keep a time, in place of any earlier one of that name."""
    if not connection.execute(times.update().where(times.c.name == name).values(at=at)).rowcount:
        connection.execute(times.insert().values(name=name, at=at))
