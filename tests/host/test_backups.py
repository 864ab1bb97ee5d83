import asyncio

import pytest

from bot.rules.model.viewer import PUBLIC
from bot.store import schema
from tests.store.databases import sql
from tests.store.moves import GUILD, TABLE, VEX, move, take_back, waiting_since


@pytest.fixture
async def game(sqlite_url, open_store):
    store = await open_store(sqlite_url)
    await store.apply(TABLE, move(), guild=GUILD, request=1)
    await store.apply(TABLE, waiting_since(0.5), request=2)
    return store


async def test_a_backup_made_during_play_is_one_whole_moment(
    lastword, url, open_store, monkeypatch, tmp_path
):
    monkeypatch.setenv("LASTWORD_DATABASE_URL", url)
    store = await open_store(url)
    await store.apply(TABLE, move(), guild=GUILD)
    backup = asyncio.create_task(lastword("db", "backup", "saved.db"))
    while not backup.done():
        await store.apply(TABLE, move())
    assert backup.result()[0] == 0
    assert [path.stat().st_mode & 0o777 for path in tmp_path.glob("saved*")] == [0o600]
    saved = await open_store(f"sqlite:///{tmp_path}/saved.db")
    assert (await saved.get(TABLE)).serial == (await saved.log(TABLE, PUBLIC)).total


async def test_a_backup_overwrites_nothing(lastword, game, tmp_path):
    (tmp_path / "saved.db").write_text("mine")
    assert "already exists" in (await lastword("db", "backup", "saved.db"))[1]
    assert (tmp_path / "saved.db").read_text() == "mine"


async def test_restore_waits_for_the_bot_to_stop_and_keeps_what_it_replaces(
    lastword, game, sqlite_url, open_store, tmp_path
):
    await lastword("db", "backup", "saved.db")
    await game.apply(TABLE, move())
    assert "Stop the bot first" in (await lastword("db", "restore", "saved.db"))[1]
    await game.close()
    assert (await lastword("db", "restore", "saved.db"))[0] == 0
    assert (await (await open_store(sqlite_url)).get(TABLE)).serial == 2
    (kept,) = tmp_path.glob("games.db.replaced-*")
    assert (await (await open_store(f"sqlite:///{kept}")).get(TABLE)).serial == 3


async def test_restore_replaces_a_damaged_database(lastword, game, sqlite_url, open_store, tmp_path):
    await lastword("db", "backup", "saved.db")
    await game.close()
    (tmp_path / "games.db").write_text("noise" * 999)
    assert (await lastword("db", "restore", "saved.db"))[0] == 0
    assert (await (await open_store(sqlite_url)).get(TABLE)).serial == 2


@pytest.mark.parametrize(
    ("content", "said"), [("noise" * 999, "damaged"), ("", "not a Last Word backup")], ids=["noise", "empty"]
)
async def test_restore_refuses_what_is_no_backup(lastword, game, tmp_path, content, said):
    await game.close()
    before = (tmp_path / "games.db").read_bytes()
    (tmp_path / "saved.db").write_text(content)
    status, output = await lastword("db", "restore", "saved.db")
    assert status == 78
    assert said in output
    assert (tmp_path / "games.db").read_bytes() == before


@pytest.fixture(params=["sqlite", "postgres"])
def target(request, tmp_path):
    return (
        request.getfixturevalue("postgres_url")
        if request.param == "postgres"
        else f"sqlite:///{tmp_path}/new.db"
    )


async def test_copy_moves_every_row_and_only_into_an_empty_database(
    lastword, game, sqlite_url, target, open_store
):
    await game.close()
    status, output = await lastword("db", "copy", target)
    assert status == 0
    assert "100%" in output
    assert "Copied 1 table" in output
    for name in schema.metadata.tables:
        assert sorted(await sql(target, f"SELECT * FROM {name}")) == sorted(
            await sql(sqlite_url, f"SELECT * FROM {name}")
        )
    moved = await open_store(target)
    assert (await moved.due(3601), len(await moved.tables_of(VEX))) == ([TABLE], 1)
    assert (await moved.undo(TABLE, take_back)).table.serial == 1
    assert "already holds games" in (await lastword("db", "copy", target))[1]
    assert (await (await open_store(target)).get(TABLE)).serial == 1
