"""Brings the SQL schema up to date, after a backup."""

import asyncio
import logging
from pathlib import Path

import sqlalchemy as sa

from bot.store import files, schema
from bot.store.database import Database
from bot.store.errors import Fault, StoreError

log = logging.getLogger(__name__)

_ADVISORY_LOCK = int.from_bytes(b"lastword")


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


async def migrate(database: Database) -> None:
    """Create or upgrade the schema in one transaction. A SQLite file with games in it is copied first."""
    database.create_file()
    found = await database.read(revision)
    if found == schema.REVISION:
        return
    if found is not None and database.path:
        backup = database.path.with_name(f"{database.path.name}.before-{schema.REVISION}")
        await asyncio.to_thread(files.snapshot, database.path, backup)
        log.info("Saved a backup as %s before upgrading the database", backup)
    await database.write(_bring_up)


def _bring_up(connection: sa.Connection) -> None:
    if connection.dialect.name == "postgresql":
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
    if revision(connection) is not None:
        run_scripts(connection)
        return
    # A new database is made in one step and stamped, which a test shows to equal running every script.
    schema.metadata.create_all(connection, checkfirst=False)
    stamp = sa.Table(
        "alembic_version", sa.MetaData(), sa.Column("version_num", sa.String(32), primary_key=True)
    )
    stamp.create(connection, checkfirst=True)
    connection.execute(stamp.insert().values(version_num=schema.REVISION))


def run_scripts(connection: sa.Connection) -> None:
    """Have Alembic run the revisions that a database lacks. It is large, so it is loaded only for this."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(scripts()).replace("%", "%%"))
    command.upgrade(config, schema.REVISION)
