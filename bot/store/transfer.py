"""Copying every row of a database: into another of either kind, or from PostgreSQL into a SQLite file."""

import asyncio
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

import sqlalchemy as sa

from bot.store import files, migrate, schema
from bot.store.database import Database
from bot.store.errors import Fault, StoreError, explain

Progress: TypeAlias = Callable[[int, int], None]
"""Hears how many rows have been copied, and how many there are."""


_ROWS_A_STEP = 200


def count_tables(connection: sa.Connection) -> int:
    return connection.scalar(sa.select(sa.func.count()).select_from(schema.tables)) or 0


async def copy(source: Database, target: Database, progress: Progress) -> int:
    """Copy one moment of the source into a target with no games, all or nothing, and count the games."""
    if source.path is None:
        return await _copy(source, target, progress)
    # An older file is upgraded on the way, and the original is left as it is.
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder, "copy.db")
        await asyncio.to_thread(files.snapshot, source.path, scratch)
        upgraded = Database(f"sqlite:///{scratch}")
        try:
            await migrate.migrate(upgraded)
            return await _copy(upgraded, target, progress)
        finally:
            await upgraded.close()


async def _copy(source: Database, target: Database, progress: Progress) -> int:
    if await source.read(migrate.revision) != schema.REVISION:
        raise StoreError(Fault.OTHER, "the source is empty or behind; start the bot on it once")
    await migrate.migrate(target)
    try:
        async with source.connect() as reading, target.transaction() as writing:
            if source.shared:
                await reading.execution_options(isolation_level="REPEATABLE READ")
            assert reading.sync_connection is not None
            return await writing.run_sync(_copy_into_empty, reading.sync_connection, progress)
    except Exception as error:
        problem = explain(error)
    raise problem


def _copy_into_empty(target: sa.Connection, source: sa.Connection, progress: Progress) -> int:
    if count_tables(target):
        raise StoreError(Fault.OTHER, "the target already holds games; use an empty database")
    tables = schema.metadata.sorted_tables
    total = sum(source.scalar(sa.select(sa.func.count()).select_from(table)) or 0 for table in tables)
    done = 0
    for table in tables:
        target.execute(table.delete())
        for rows in source.execute(table.select().execution_options(yield_per=_ROWS_A_STEP)).partitions():
            target.execute(table.insert(), [row._asdict() for row in rows])
            done += len(rows)
            progress(done, total)
    return count_tables(target)


def dump(url: sa.URL, target: Path, stop: threading.Event | None = None) -> None:
    """Save a PostgreSQL database as one SQLite file, at whichever schema it has. The copy is whole or absent.

    This blocks, and runs an event loop and a connection of its own, so the bot calls it in a thread.
    """
    with (
        files.creating(target, stop) as (copy, flush),
        sa.create_engine("sqlite://", creator=lambda: copy).begin() as connection,
    ):
        asyncio.run(_read_into(url, connection, flush))


async def _read_into(url: sa.URL, target: sa.Connection, flush: Callable[[], None]) -> None:
    source = Database(url.render_as_string(hide_password=False))
    try:
        async with source.connect() as reading:
            await reading.execution_options(isolation_level="REPEATABLE READ")
            await reading.run_sync(_copy_rows, target, flush)
            return
    except Exception as error:
        problem = explain(error)
    finally:
        await source.close()
    raise problem


def _copy_rows(source: sa.Connection, target: sa.Connection, flush: Callable[[], None]) -> None:
    revision = migrate.revision(source)
    if revision is None:
        raise StoreError(Fault.OTHER, "the database is empty; start the bot on it once")
    if revision == schema.REVISION:
        migrate.create(target)
    else:
        migrate.run_scripts(target, revision)
    layout = sa.MetaData()
    layout.reflect(target, only=lambda name, _: name != "alembic_version")
    for table in layout.sorted_tables:
        for rows in source.execute(table.select().execution_options(yield_per=_ROWS_A_STEP)).partitions():
            target.execute(table.insert(), [row._asdict() for row in rows])
            flush()
