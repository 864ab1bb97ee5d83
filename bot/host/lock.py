"""Keeps a second bot off a SQLite file. The system lets go of the lock however the process ends."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import filelock

from bot.host.problems import RETRY, HostError, about_database
from bot.store.database import sqlite_file
from bot.store.errors import Fault, StoreError


@contextmanager
def sole_bot(database_url: str) -> Iterator[None]:
    """Be the one bot on this database, if it is a file. Backups and `doctor` can still open it."""
    path = sqlite_file(database_url)
    with ExitStack() as held:
        if path:
            try:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                held.enter_context(filelock.FileLock(f"{path.resolve()}.lock", blocking=False))
            except filelock.Timeout:
                raise HostError(
                    f"Another `lastword run` is using {path}. Stop it, or set another database_url.",
                    RETRY,
                ) from None
            except OSError as error:
                raise about_database(StoreError(Fault.DISK, error.strerror or ""), path) from None
        yield
