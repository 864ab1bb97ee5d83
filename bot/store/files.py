"""Whole SQLite files: copying or rewriting one that is in use, and checking one."""

import os
import secrets
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

import sqlalchemy as sa

from bot.store.errors import Fault, StoreError, explain

T = TypeVar("T")

_PAGES_A_STEP = 256


class _WantedError(Exception):
    """Someone else has written to the file, or waits to."""


def _connect(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, timeout=1))


def snapshot(source: Path, target: Path) -> None:
    """Copy a database as it is at one moment, without stopping its writer. The copy is whole or absent."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with _connect(source) as live, _connect(partial) as copy:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        partial.replace(target)
    except OSError as error:
        raise StoreError(Fault.DISK, error.strerror or "") from None
    except sqlite3.Error as error:
        partial.unlink(missing_ok=True)
        raise explain(error) from None


def rewrite(path: Path, wanted: Callable[[], bool]) -> bool:
    """Rebuild a database as VACUUM does, unless a writer has `wanted` it. Tell whether it was done.

    VACUUM cannot be stopped while it copies its result back. So the result is built in memory, which
    takes no lock, and goes back in small steps of one transaction.
    """
    memory = f"file:{secrets.token_hex(8)}?mode=memory&cache=shared"
    with _connect(path) as live, _connect(path) as watch, closing(sqlite3.connect(memory, uri=True)) as built:
        version = watch.execute("PRAGMA data_version").fetchone()
        live.execute("PRAGMA synchronous=FULL")
        live.execute("VACUUM INTO ?", (memory,))

        def after_step(status: int, _left: int, _total: int) -> None:
            if status == sqlite3.SQLITE_DONE:
                return
            if status or wanted() or watch.execute("PRAGMA data_version").fetchone() != version:
                raise _WantedError
            os.fsync(journal)  # Or else the commit would have it all to flush.

        # Never in one step: that would commit before it is known that the copy is still current.
        pages = min(_PAGES_A_STEP, built.execute("PRAGMA page_count").fetchone()[0] // 2)
        with Path(f"{path.resolve()}-wal").open("r+b") as journal:
            try:
                built.backup(live, pages=pages, progress=after_step)
            except _WantedError:
                return False
        live.execute("PRAGMA wal_checkpoint(PASSIVE)")
    return True


def verify(path: Path) -> None:
    """Read every page of a database, and raise if one is damaged."""
    try:
        with _connect(path) as connection:
            sound = connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
    except sqlite3.Error as error:
        raise explain(error) from None
    if not sound:
        raise StoreError(Fault.CORRUPT, "quick_check failed")


def read(path: Path, job: Callable[[sa.Connection], T]) -> T:
    """Run a query on a file, leaving it as it is."""
    with _connect(path) as raw, sa.create_engine("sqlite://", creator=lambda: raw).connect() as connection:
        return job(connection)


def in_use(path: Path) -> bool:
    """Tell whether another connection, such as a running bot's, has the file open."""
    try:
        with _connect(path) as connection:
            connection.execute("PRAGMA locking_mode=EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        return explain(error).fault is Fault.LOCKED
    return False
