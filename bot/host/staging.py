"""A backup, opened as a copy that may be upgraded and changed. The backup itself is only read."""

import sqlite3
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa

from bot.host.problems import HostError, about_database, blaming
from bot.store import Store, StoreError, files, migrate, schema
from bot.store.errors import Fault

LIST_THEM = "`lastword db list` shows the automatic backups."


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
    """Another program's database may have Alembic's stamp too, so look for the games first."""
    inspector = sa.inspect(connection)
    if not all(inspector.has_table(table.name) for table in (schema.tables, schema.entries, schema.images)):
        return None
    return migrate.revision(connection)


@contextmanager
def _scratch_file(folder: Path | None) -> Iterator[Path]:
    """Name a file in a private folder of its own, which is deleted with all that it comes to hold."""
    if folder:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="restoring-", dir=folder) as scratch:
        yield Path(scratch, "copy.db").absolute()


@asynccontextmanager
async def staged(backup: Path, folder: Path | None = None) -> AsyncIterator[Staged]:
    """Check a backup, and open a copy of it at this release's schema. The copy is deleted afterwards."""
    revision = check(backup)
    place = f"{folder or tempfile.gettempdir()} for a copy of {backup}"
    with blaming(place), _scratch_file(folder) as path:
        files.snapshot(backup, path)
        store = Store(sa.URL.create("sqlite", database=str(path)).render_as_string())
        try:
            await store.open()
            migrate.backup_path(path).unlink(missing_ok=True)
            yield Staged(store, path, revision)
        finally:
            await store.close()
