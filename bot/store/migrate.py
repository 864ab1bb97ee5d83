"""Brings the SQL schema up to date, after a backup."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from pathlib import Path

import sqlalchemy as sa

from bot.store import files, schema
from bot.store.database import Database
from bot.store.errors import Fault, StoreError, explain

log = logging.getLogger(__name__)

_MIGRATION_LOCK = sa.select(sa.func.pg_advisory_xact_lock(int.from_bytes(b"lastword")))


def scripts() -> Path:
    """Find the migrations: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).parents[1]
    inside = package / "migrations"
    return inside if (inside / "env.py").exists() else package.parent / "migrations"


def revision(connection: sa.Connection) -> str | None:
    """Give a database's revision, or None if it is new. One from a newer release is refused."""
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    if found is not None and found > schema.REVISION:
        raise StoreError(Fault.NEWER, f"schema {found}; this release knows {schema.REVISION}")
    return found


def backup_path(database: Path) -> Path:
    """Name the copy that is made before a migration to this release's schema."""
    return database.with_name(f"{database.name}.before-{schema.REVISION}")


async def migrate(database: Database) -> None:
    """Create or upgrade the schema in one transaction. A SQLite file with games in it is copied first."""
    database.create_file()
    found = await database.read(revision)
    if found == schema.REVISION:
        return
    if found is not None and database.path:
        backup = backup_path(database.path)
        await asyncio.to_thread(files.snapshot, database.path, backup)
        log.info("Saved a backup as %s before upgrading the database", backup)
    await database.write(_create_or_upgrade)


async def upgrade_postgres(database: Database, back_up: Callable[[], Awaitable[None]]) -> None:
    """Back up and upgrade a PostgreSQL database that is behind.

    Of several processes that start together, the first does both, and the others wait for it.
    """
    if not database.shared or await database.read(revision) in (None, schema.REVISION):
        return
    try:
        async with database.transaction() as connection:
            await connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            await connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            await connection.execute(_MIGRATION_LOCK)
            await connection.exec_driver_sql("SET LOCAL lock_timeout TO DEFAULT")
            if await connection.run_sync(revision) != schema.REVISION:
                await back_up()
                await connection.run_sync(run_scripts)
        return
    except Exception as error:
        problem = explain(error)
    raise problem


def _create_or_upgrade(connection: sa.Connection) -> None:
    if connection.dialect.name == "postgresql":
        connection.execute(_MIGRATION_LOCK)
    if revision(connection) is None:
        create(connection)
    else:
        run_scripts(connection)


def create(connection: sa.Connection) -> None:
    """Make a new database in one step and stamp it, which a test shows to equal running every script."""
    schema.metadata.create_all(connection, checkfirst=False)
    stamp = sa.Table(
        "alembic_version", sa.MetaData(), sa.Column("version_num", sa.String(32), primary_key=True)
    )
    stamp.create(connection, checkfirst=True)
    connection.execute(stamp.insert().values(version_num=schema.REVISION))


def run_scripts(connection: sa.Connection, up_to: str | None = None) -> None:
    """Have Alembic run the revisions that a database lacks. It is large, so it is loaded only for this."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(scripts()).replace("%", "%%"))
    command.upgrade(config, up_to or schema.REVISION)
