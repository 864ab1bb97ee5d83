"""A backup, opened as a copy that may be upgraded and changed. The backup itself is only read."""

import logging
import shutil
import sqlite3
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import filelock
import sqlalchemy as sa

from bot.config import Settings, backup_folder
from bot.host.problems import HostError, about_database, blaming
from bot.store import Store, StoreError, files, migrate, schema
from bot.store.database import sqlite_file
from bot.store.errors import Fault

log = logging.getLogger(__name__)

LIST_THEM = "`lastword db list` shows the automatic backups."

_PREFIX = "restoring-"
_LOCK = "lastword-copy.lock"


class Staged(NamedTuple):
    """The copy of a backup, with the revision that the backup has."""

    store: Store
    path: Path
    revision: str


def check(backup: Path) -> str:
    """Refuse a file that is no sound backup, and give its revision."""
    if not backup.is_file():
        raise HostError(f"There is no backup at {backup}. {LIST_THEM} Nothing was changed.")
    try:
        files.verify(backup)
        revision = files.read(backup, _revision)
    except StoreError as error:
        if error.fault is not Fault.CORRUPT:
            raise about_database(error, backup) from None
        raise HostError(
            f"{backup} is damaged, or is not a database. Choose another: {LIST_THEM} Nothing was changed."
        ) from None
    except (sqlite3.Error, sa.exc.DBAPIError):
        revision = None
    if revision is None:
        raise HostError(f"{backup} is not a Last Word backup. {LIST_THEM} Nothing was changed.")
    return revision


def _revision(connection: sa.Connection) -> str | None:
    """Give a backup's revision, or None for another program's database, which may use Alembic too."""
    inspector = sa.inspect(connection)
    if not all(
        inspector.has_table(table.name) for table in (schema.tables, schema.entries, schema.snapshots)
    ):
        return None
    return migrate.revision(connection)


def restore_folder(settings: Settings) -> Path:
    """Give the folder in which a restore works, and keeps what it replaces."""
    file = sqlite_file(settings.database_url)
    return file.resolve().parent if file else backup_folder(settings)


def delete_abandoned(folder: Path) -> None:
    """Delete the copies that killed commands left. Each is known by a lock file that nobody holds."""
    with suppress(OSError):
        for lock in folder.glob(f"{_PREFIX}*/{_LOCK}"):
            with suppress(OSError):  # It is in use, or another user's.
                with filelock.FileLock(lock, blocking=False):
                    pass
                shutil.rmtree(lock.parent)
                log.info("Deleted %s, the copy of a backup that a killed command left", lock.parent)


@contextmanager
def _scratch_file(folder: Path) -> Iterator[Path]:
    """Name a file in a private folder of its own, which is deleted with all that it comes to hold."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    delete_abandoned(folder)
    with (
        tempfile.TemporaryDirectory(prefix=_PREFIX, dir=folder) as scratch,
        filelock.FileLock(Path(scratch, _LOCK)),
    ):
        yield Path(scratch, "copy.db").absolute()


@asynccontextmanager
async def staged(backup: Path, folder: Path | None = None) -> AsyncIterator[Staged]:
    """Check a backup, and open a copy of it at this release's schema. The copy is deleted afterwards."""
    revision = check(backup)
    folder = folder or Path(tempfile.gettempdir())
    with blaming(f"{folder} for a copy of {backup}"), _scratch_file(folder) as path:
        files.snapshot(backup, path)
        store = Store(sa.URL.create("sqlite", database=str(path)).render_as_string())
        try:
            await store.open()
            migrate.backup_path(path).unlink(missing_ok=True)
            yield Staged(store, path, revision)
        finally:
            await store.close()
