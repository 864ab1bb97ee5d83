"""Whole SQLite files: copying one that is in use, and checking one."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

import sqlalchemy as sa

from bot.store.errors import Fault, StoreError, explain

T = TypeVar("T")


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
