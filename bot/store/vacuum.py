"""Removing the bytes of erased data from SQLite's files.

`secure_delete` zeroes a deleted row, but two kinds of copy outlive it. The journal (the `-wal` file) holds
old pages until it is truncated, which is done after each erasure. And SQLite leaves stale copies of rows
that it once moved between pages, which only VACUUM removes. So an erasure is outstanding until the next
VACUUM, and `user_version` in the file's header counts those that are.

VACUUM holds up every move and cannot be interrupted, so the larger the file, the longer it is put off.
"""

import math
import time

import sqlalchemy as sa

from bot.store.database import Database

REWRITE_AT_ONCE = 3_000_000
"""A file of up to this many bytes is vacuumed too quickly to notice, so that is done before the reply."""
REWRITE_WHEN_IDLE = 32_000_000
"""A larger file waits for the next start."""

_SECONDS_BETWEEN = 60
_READERS_MS = 20
"""How long every move may wait for a reader, such as a backup, to let go of the journal."""


class Vacuum:
    """Decides when to `run` while the bot is up."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._next_at_once = 0.0
        self._writes_seen = -1

    async def after_erasing(self) -> None:
        """Truncate the journal. Vacuum a small file too, but at most once a minute."""
        max_bytes = 0
        if time.monotonic() >= self._next_at_once:
            self._next_at_once = time.monotonic() + _SECONDS_BETWEEN
            max_bytes = REWRITE_AT_ONCE
        await self._database.maintain(run, max_bytes)

    async def if_idle(self) -> None:
        """Finish any outstanding erasure, if nothing has been written since the last call."""
        idle = self._writes_seen == self._database.writes
        self._writes_seen = self._database.writes
        if idle:
            await self._database.maintain(run, REWRITE_WHEN_IDLE)

    async def done(self) -> bool:
        """Tell whether no trace of anything erased can be left in the database's files."""
        return not self._database.shared and not await self._database.read(_outstanding)


def mark(connection: sa.Connection) -> None:
    """Count an erasure as outstanding. Call this in the transaction that erases."""
    if connection.dialect.name == "sqlite":
        _pragma(connection, f"user_version={_outstanding(connection) + 1}")


def run(connection: sa.Connection, max_bytes: float = math.inf) -> None:
    """If an erasure is outstanding, truncate the journal, and vacuum a file of up to `max_bytes`.

    While a reader such as a backup pins the journal, the old pages must stay, and so the erasure stays
    outstanding. The caller holds the writer's lock.
    """
    if not _outstanding(connection) or not _truncate_journal(connection):
        return
    if _pragma(connection, "page_count") * _pragma(connection, "page_size") > max_bytes:
        return
    connection.exec_driver_sql("VACUUM")
    # VACUUM writes its result to the journal. The file has its old pages until this checkpoint.
    if _truncate_journal(connection):
        _pragma(connection, "user_version=0")


def _outstanding(connection: sa.Connection) -> int:
    return _pragma(connection, "user_version")


def _truncate_journal(connection: sa.Connection) -> bool:
    """Move the journal into the file and empty it, unless a reader pins it. Tell whether that was done."""
    usual = _pragma(connection, "busy_timeout")
    _pragma(connection, f"busy_timeout={_READERS_MS}")
    try:
        busy = _pragma(connection, "wal_checkpoint(TRUNCATE)")
    finally:
        _pragma(connection, f"busy_timeout={usual}")
    return not busy


def _pragma(connection: sa.Connection, text: str) -> int:
    result = connection.exec_driver_sql(f"PRAGMA {text}")
    return int(result.scalar() or 0) if result.returns_rows else 0
