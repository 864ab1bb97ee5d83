"""Clearing erased games out of SQLite's files.

`secure_delete` zeroes a row where it lies, but SQLite leaves stale copies of rows that it once moved between
pages. Only VACUUM removes those, and it holds up every move. So the file's header notes that it is owed, and
one rewrite serves all the erasures before it.
"""

import time

import sqlalchemy as sa

from bot.store.database import Database

REWRITE_AT_ONCE = 3_000_000
"""A file of up to this many bytes is rewritten too quickly for anyone to notice."""
WHEN_QUIET = 32_000_000
"""A larger file waits for the next start."""
PAUSE = 60


class Shredder:
    """Decides when the file is rewritten."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._rested = 0.0
        self._writes = -1
        self._owed = False

    async def after_erasing(self) -> None:
        """Empty the journal, and rewrite a small file unless that has just been done."""
        self._owed, rested = True, time.monotonic() >= self._rested
        if rested:
            self._rested = time.monotonic() + PAUSE
        await self._database.tidy(lambda connection: _owe(connection, REWRITE_AT_ONCE if rested else 0))

    async def if_quiet(self) -> None:
        """Do a rewrite that is owed, if nothing has been written since the last call."""
        quiet, self._writes = self._writes == self._database.writes, self._database.writes
        if quiet and self._owed:
            self._owed = False
            await self._database.tidy(
                lambda connection: catch_up(connection) if _size(connection) <= WHEN_QUIET else None
            )

    async def done(self) -> bool:
        """Tell whether no trace of anything erased can be left in the database's files."""
        return not self._database.shared and not await self._database.read(_pragma, "user_version")


def _pragma(connection: sa.Connection, text: str) -> int:
    result = connection.exec_driver_sql(f"PRAGMA {text}")
    return int(result.scalar() or 0) if result.returns_rows else 0


def _size(connection: sa.Connection) -> int:
    return _pragma(connection, "page_count") * _pragma(connection, "page_size")


def _owe(connection: sa.Connection, at_once: int) -> None:
    if _size(connection) <= at_once:
        catch_up(connection)
    else:
        _pragma(connection, "wal_checkpoint(TRUNCATE)")


def mark(connection: sa.Connection) -> None:
    """Note that a rewrite is owed, in the transaction that erases something."""
    if connection.dialect.name == "sqlite":
        _pragma(connection, "user_version=1")


def catch_up(connection: sa.Connection) -> None:
    """Rewrite the file if that is owed. It stays owed if a reader, such as a backup, pins the journal."""
    if _pragma(connection, "user_version"):
        connection.exec_driver_sql("VACUUM")
        if not _pragma(connection, "wal_checkpoint(TRUNCATE)"):
            _pragma(connection, "user_version=0")
