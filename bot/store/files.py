"""Whole SQLite files: copying one that is in use, and checking one."""

import errno
import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import sqlalchemy as sa

from bot.store.errors import Fault, StoreError, explain

T = TypeVar("T")

_PAGES_A_STEP = 256
_BYTES_FREED_A_STEP = 4_000_000
_APPLICATION_ID_AT = 68


def _connect(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, timeout=1))


def disk_fault(error: OSError) -> StoreError:
    """Turn an OSError about a file into a StoreError."""
    return StoreError(Fault.FULL if error.errno == errno.ENOSPC else Fault.DISK, error.strerror or "")


@contextmanager
def creating(
    target: Path, stop: threading.Event | None = None
) -> Iterator[tuple[sqlite3.Connection, Callable[[], None]]]:
    """Fill a new SQLite file, readable only by its owner, which gets its name once it is whole and on disk.

    This gives a connection, and a function to call after each megabyte or so. That flushes what has been
    written, as a move's commit can have to wait for a large flush, and raises once `stop` is set.
    """
    partial = target.with_name(f"{target.name}.partial")

    def flush() -> None:
        if stop and stop.is_set():
            raise StoreError(Fault.OTHER, "the copy was stopped")
        os.fsync(written)

    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with partial.open("r+b") as written, _connect(partial) as copy:
            yield copy, flush
        rename(partial, target)
    except OSError as error:
        raise disk_fault(error) from None
    except (sqlite3.Error, sa.exc.DBAPIError) as error:
        raise explain(error) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def rename(path: Path, target: Path) -> None:
    """Rename a file, so that the new name outlasts a power cut."""
    path.replace(target)
    with suppress(OSError):  # Windows and some network file systems cannot flush a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def delete(path: Path) -> None:
    """Delete a large file, and free its space in steps, as commits wait while the disk frees it."""
    if os.name != "posix" or not os.access(path, os.W_OK):
        path.unlink(missing_ok=True)
        return
    with path.open("r+b") as file:
        path.unlink()
        status = os.fstat(file.fileno())
        if status.st_nlink:  # The host has kept it under another name, with a hard link.
            return
        for size in reversed(range(0, status.st_size, _BYTES_FREED_A_STEP)):
            file.truncate(size)
            os.fsync(file)


def snapshot(source: Path, target: Path, stop: threading.Event | None = None) -> None:
    """Copy a database as it is at one moment, without stopping its writer. The copy is whole or absent."""
    with creating(target, stop) as (copy, flush), _connect(source) as live:
        # Outside a transaction, each write to the source would start the copy again.
        live.execute("BEGIN")
        live.execute("PRAGMA schema_version").fetchone()
        live.backup(copy, pages=_PAGES_A_STEP, progress=lambda *_: flush())
        copy.execute("PRAGMA journal_mode=DELETE")
        copy.execute("PRAGMA application_id=0")  # The source's mark is not the copy's.


def set_mark(path: Path, mark: int) -> None:
    """Write a number of up to 31 bits in a backup's header, which says what database it was made of."""
    try:
        with _connect(path) as connection:
            connection.execute(f"PRAGMA application_id={mark:d}")
    except sqlite3.Error as error:
        raise explain(error) from None


def mark_of(path: Path) -> int:
    """Read a backup's mark, even if the rest of it is damaged. It is 0 if there is none."""
    try:
        with path.open("rb") as file:
            file.seek(_APPLICATION_ID_AT)
            return int.from_bytes(file.read(4))
    except OSError:
        return 0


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
