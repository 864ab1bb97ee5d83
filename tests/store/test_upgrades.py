import os
import shutil
import stat

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from bot.rules.model.log import Entry
from bot.rules.model.table import Table
from bot.rules.model.viewer import PUBLIC
from bot.store import StoreError, documents, migrate, schema
from bot.store.database import Database
from tests.store.databases import sql
from tests.store.moves import GUILD, TABLE, move, take_back

NEXT = f"{int(schema.REVISION) + 1:04}"


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Play a later release, whose one new revision runs this code."""

    def install(code):
        folder = shutil.copytree(migrate.scripts(), tmp_path / "migrations")
        head = f"from alembic import op\nrevision, down_revision = {NEXT!r}, {schema.REVISION!r}\n"
        (folder / "versions" / "next.py").write_text(f"{head}def upgrade():\n    {code}\n")
        monkeypatch.setattr(migrate, "scripts", lambda: folder)
        monkeypatch.setattr(schema, "REVISION", NEXT)

    return install


async def test_the_migrations_build_the_schema_that_a_new_database_gets(url):
    assert ScriptDirectory(str(migrate.scripts())).get_current_head() == schema.REVISION
    database = Database(url)
    await database.write(migrate.run_scripts)
    differences = await database.read(
        lambda c: compare_metadata(MigrationContext.configure(c), schema.metadata)
    )
    await database.close()
    assert differences == []


async def test_sqlite_waits_for_the_disk_and_is_private(sqlite_url, tmp_path, open_store):
    store = await open_store(sqlite_url)

    def pragmas(connection):
        return [
            connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")
        ]

    assert await store.database.write(pragmas) == ["wal", 2]
    if os.name == "posix":
        assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.glob("games.db*")} == {0o600}


async def test_an_upgrade_keeps_the_log_and_a_backup_of_the_file(store, url, tmp_path, open_store, release):
    await store.apply(TABLE, move(), guild=GUILD)
    await store.close()
    old = schema.REVISION
    release(
        "with op.batch_alter_table('tables', recreate='always') as t: t.alter_column('depth', nullable=True)"
    )
    assert (await (await open_store(url)).log(TABLE, PUBLIC)).total == 1
    assert await sql(url, "SELECT * FROM alembic_version") == [(NEXT,)]
    if store.database.path:
        backup = f"sqlite:///{tmp_path}/games.db.before-{NEXT}"
        assert await sql(backup, "SELECT version_num, id FROM alembic_version, tables") == [(old, TABLE)]


async def test_a_failed_upgrade_changes_nothing(store, url, open_store, release):
    await store.apply(TABLE, move(), guild=GUILD)
    release("op.drop_table('entries'); op.execute('nonsense')")
    with pytest.raises(StoreError):
        await open_store(url)
    assert (await store.log(TABLE, PUBLIC)).total == 1


async def test_a_schema_from_a_newer_release_is_refused(store, url, open_store):
    await sql(url, "UPDATE alembic_version SET version_num = :next", next=NEXT)
    with pytest.raises(StoreError, match="newer release"):
        await open_store(url)


async def test_tables_snapshots_and_entries_are_upgraded_as_they_are_read(
    store, url, open_store, monkeypatch
):
    await store.apply(TABLE, move(), guild=GUILD)
    step = {
        Table: lambda old: old | {"sessions": old.get("sessions", 0) + 7},
        Entry: lambda old: old | {"at": 7},
    }
    monkeypatch.setattr(documents, "UPGRADES", [*documents.UPGRADES, step, {}])
    later = await open_store(url)
    assert (await later.get(TABLE)).sessions == 7
    assert (await later.log(TABLE, PUBLIC)).entries[0].entry.at == 7
    assert (await later.undo(TABLE, take_back)).table.sessions == 7
    assert (await (await open_store(url)).get(TABLE)).sessions == 7
