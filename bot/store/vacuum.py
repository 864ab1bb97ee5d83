"""Clearing erased games out of SQLite's files.

`secure_delete` zeroes a row where it lies, but SQLite leaves stale copies of rows that it once moved between
pages. Only a rewrite of the whole file removes those. So the file's header counts the erasures since the
last, and one rewrite serves them all.
"""

import time
from contextlib import suppress

import sqlalchemy as sa

from bot.store import files
from bot.store.database import Database
from bot.store.errors import StoreError

REWRITE_AT_ONCE = 3_000_000
"""A file of up to this many bytes is rewritten too quickly for anyone to notice."""
WHEN_QUIET = 32_000_000
"""A larger file waits for the next start, as a rewrite between moves needs its size in memory."""
PAUSE = 60
READERS_MS = 20
"""How long every move may wait for a reader, such as a backup, to let go of the journal."""


class Vacuum:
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
        if not (quiet and self._owed and self._database.path):
            return
        with suppress(StoreError):  # It is logged, and the rewrite stays owed.
            if await self.done() or await self._database.read(_size) > WHEN_QUIET:
                self._owed = False
            else:
                await self.rewrite()

    async def rewrite(self) -> None:
        """Rewrite the file, unless a write comes first. Then that goes ahead, and the rewrite stays owed."""
        path = self._database.path
        writes = self._database.writes
        assert path is not None

        def as_writer(connection: sa.Connection) -> None:
            if files.rewrite(path, lambda: self._database.writes != writes):
                _settle(connection)

        await self._database.tidy(as_writer)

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
        _empty_journal(connection)


def _empty_journal(connection: sa.Connection) -> bool:
    """Empty the journal unless a reader pins it, and tell whether that was done."""
    usual = _pragma(connection, "busy_timeout")
    _pragma(connection, f"busy_timeout={READERS_MS}")
    try:
        return not _pragma(connection, "wal_checkpoint(TRUNCATE)")
    finally:
        _pragma(connection, f"busy_timeout={usual}")


def mark(connection: sa.Connection) -> None:
    """Note that a rewrite is owed, in the transaction that erases something."""
    if connection.dialect.name == "sqlite":
        _pragma(connection, f"user_version={_pragma(connection, 'user_version') + 1}")


def catch_up(connection: sa.Connection) -> None:
    """Rewrite the file if that is owed. It stays owed if a reader, such as a backup, pins the journal."""
    if _pragma(connection, "user_version"):
        connection.exec_driver_sql("VACUUM")
        _settle(connection)


def _settle(connection: sa.Connection) -> None:
    """Empty the journal after a rewrite, and note that none is owed."""
    if _empty_journal(connection):
        _pragma(connection, "user_version=0")
