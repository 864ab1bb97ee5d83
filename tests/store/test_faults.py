import logging
import sqlite3
import traceback
from contextlib import closing

import pytest

from bot.rules.model.log import Note
from bot.rules.model.phrase import Phrase
from bot.rules.model.viewer import PUBLIC
from bot.store import StoreError
from tests.store.databases import sql
from tests.store.moves import GUILD, OTHER, TABLE, VEX, move, texts

SECRET = "velvet walrus at dawn"


def told(error):
    """Give all that an error holds, hidden context included."""
    links = error.__cause__ or error.__context__
    return (
        "".join(traceback.format_exception_only(error)) + repr(vars(error)) + (told(links) if links else "")
    )


async def test_a_full_disk_changes_nothing_and_play_goes_on_when_there_is_room(sqlite_url, open_store):
    store = await open_store(sqlite_url)
    await store.apply(TABLE, move(), guild=GUILD)
    await store.database.write(lambda c: c.exec_driver_sql("PRAGMA max_page_count=1").close())
    with pytest.raises(StoreError, match="disk is full, so nothing changed"):
        await store.apply(TABLE, move(Note("long " * 9000)))
    assert (await store.get(TABLE)).serial == 1
    await store.database.write(lambda c: c.exec_driver_sql("PRAGMA max_page_count=9999").close())
    assert (await store.apply(TABLE, move(Note("long " * 9000)))).table.serial == 2


async def test_a_locked_database_can_still_be_read_and_recovers(sqlite_url, tmp_path, open_store):
    store = await open_store(f"{sqlite_url}?timeout=0.05")
    await store.apply(TABLE, move(), guild=GUILD)
    with closing(sqlite3.connect(tmp_path / "games.db")) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreError, match="locked"):
            await store.apply(TABLE, move())
        assert (await store.get(TABLE)).serial == 1
    assert (await store.apply(TABLE, move())).table.serial == 2


async def test_a_file_that_is_no_database_is_left_as_it_is(sqlite_url, tmp_path, open_store):
    (tmp_path / "games.db").write_bytes(junk := b"my novel " * 999)
    with pytest.raises(StoreError, match="damaged"):
        await open_store(sqlite_url)
    assert (tmp_path / "games.db").read_bytes() == junk


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ("document = '{\"id\": 1,'", "cannot be read"),
        (f'document = \'{{"id": 1, "guild": 1, "{SECRET}": 1}}\'', "cannot be read"),
        ("format = 999", "newer release"),
    ],
)
async def test_a_table_that_cannot_be_read_is_kept_and_harms_no_other(
    store, url, open_store, damage, message
):
    for table in (TABLE, OTHER):
        await store.apply(table, move(), guild=GUILD)
    await sql(url, f"UPDATE tables SET {damage} WHERE id = :id".replace('": ', '"\\: '), id=TABLE)
    before = await sql(url, "SELECT * FROM tables WHERE id = :id", id=TABLE)
    restarted = await open_store(url)
    for attempt in (restarted.get(TABLE), restarted.apply(TABLE, move(), guild=GUILD)):
        with pytest.raises(StoreError, match=message) as caught:
            await attempt
        assert SECRET not in told(caught.value)
    assert await sql(url, "SELECT * FROM tables WHERE id = :id", id=TABLE) == before
    assert [table.id for table in await restarted.tables_of(VEX)] == [OTHER]
    assert (await restarted.apply(OTHER, move())).table.serial == 2
    await restarted.delete(TABLE)
    assert await restarted.get(TABLE) is None


async def test_an_unreadable_entry_does_not_hide_the_rest_of_the_log(store, url):
    await store.apply(TABLE, move(), guild=GUILD)
    await sql(url, "UPDATE entries SET document = 'x'")
    await store.apply(TABLE, move())
    assert texts(await store.log(TABLE, PUBLIC)) == ["This entry could not be read.", "move 2"]


@pytest.mark.parametrize("text", [SECRET, SECRET + "\ud800"], ids=["rejected", "unwritable"])
async def test_a_phrase_reaches_no_log_and_no_error(store, url, caplog, text):
    caplog.set_level(logging.DEBUG)
    await store.apply(TABLE, move(Note(SECRET), phrases={VEX: Phrase(1, SECRET)}), guild=GUILD)
    await sql(url, "DROP TABLE images")
    with pytest.raises(StoreError, match="nothing changed") as caught:
        await store.apply(TABLE, move(phrases={VEX: Phrase(1, text)}))
    assert caught.value.__context__ is None
    assert SECRET not in told(caught.value) + caplog.text
    assert (await store.get(TABLE)).serial == (await store.log(TABLE, PUBLIC)).total == 1
