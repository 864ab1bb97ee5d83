"""Saving a PostgreSQL database as one SQLite file, at whichever schema it has."""

import asyncio
import threading
from collections.abc import Callable
from pathlib import Path

import sqlalchemy as sa

from bot.store import files, migrate, schema
from bot.store.database import Database
from bot.store.errors import Fault, StoreError, explain

_ROWS_A_STEP = 200


def dump(url: sa.URL, target: Path, stop: threading.Event | None = None) -> None:
    """Copy a database as it is at one moment. The copy is whole or absent.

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
