"""Erased bytes leave SQLite's file and its journal, and `done` never says so too early."""

import asyncio
import random
import shutil
import sqlite3
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
import sqlalchemy as sa

from bot.rules.model.character import Character
from bot.rules.model.log import Note
from bot.rules.model.sheet import Sheet
from bot.store import restoring, vacuum
from tests.store.databases import sql
from tests.store.moves import GUILD, MARA, OTHER, TABLE, VEX, move, scrub

RELEASED = sorted(Path(__file__).parents[1].glob("released/*.sqlite"))


@pytest.fixture
async def store(sqlite_url, open_store):
    """A store that would wait an hour for a lock, with a word of Vex's at one table and Mara at another."""
    store = await open_store(f"{sqlite_url}?timeout=3600")
    await store.apply(TABLE, move(Note("marmalade", players=(VEX,))), guild=GUILD)
    await store.apply(OTHER, move(actor=MARA), guild=GUILD)
    return store


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(vacuum, "REWRITE_AT_ONCE", 0)


def on_disk(store):
    """Give the bytes of the file and its journal, and not of a backup."""
    path = store.database.path
    return b"".join(file.read_bytes() for file in (path, Path(f"{path}-wal")) if file.exists())


async def lie_idle(store):
    await store.vacuum.if_idle()
    await store.vacuum.if_idle()


@contextmanager
def backup_under_way(store):
    with closing(sqlite3.connect(store.database.path, isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT count(*) FROM entries").fetchall()
        yield


@pytest.mark.parametrize("erase", ["forget", "delete", "large, at a start", "large, when idle"])
async def test_erased_bytes_are_gone_from_the_file_and_its_journal(
    erase, sqlite_url, open_store, monkeypatch
):
    """Rows of many sizes are rewritten and deleted, so that SQLite leaves copies as it moves them."""
    store = await open_store(sqlite_url)
    chance = random.Random(2)

    def say(table):
        word, actor = ("porcupine ", MARA) if table % 3 else ("marmalade ", VEX)
        text = word * chance.randint(1, chance.choice([5, 40, 150]))
        step = move(
            Note(text, players=(actor,)), actor=actor, characters={1: Character(1, text, Sheet(), actor)}
        )
        return store.apply(table, step, guild=GUILD)

    for _ in range(25):
        await asyncio.gather(*map(say, chance.sample(range(60), 40)))
    assert b"marmalade" in on_disk(store)
    if "large" in erase:
        monkeypatch.setattr(vacuum, "REWRITE_AT_ONCE", 0)
    if erase == "forget":
        await store.forget(VEX, scrub)
    else:
        await store.delete(*range(1, 60, 3), *range(0, 60, 3))
    assert await store.vacuum.done() == ("large" not in erase)
    if "start" in erase:
        await store.close()
        await open_store(sqlite_url)
    if "idle" in erase:
        await store.vacuum.if_idle()
        assert not await store.vacuum.done()
        await store.vacuum.if_idle()
    assert on_disk(store).count(b"marmalade") == 0
    assert b"porcupine" in on_disk(store)


async def test_a_copy_that_secure_delete_missed_is_gone_once_it_is_done(store, large):
    with closing(sqlite3.connect(store.database.path)) as other, other:
        other.execute("PRAGMA secure_delete=OFF")
        other.execute("INSERT INTO parts VALUES (1, 1, ?)", (b"marmalade" * 5000,))
        other.execute("DELETE FROM parts WHERE table_id = 1")
    await store.forget(VEX, scrub)
    assert b"marmalade" in on_disk(store)
    assert not await store.vacuum.done()
    await lie_idle(store)
    assert await store.vacuum.done()
    assert b"marmalade" not in on_disk(store)


@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.stem)
async def test_erased_bytes_leave_a_file_that_a_release_wrote(released, sqlite_url, open_store):
    shutil.copy(released, sa.make_url(sqlite_url).database)
    store = await open_store(sqlite_url)
    assert b"lanterns" in on_disk(store)
    await store.delete(*await store.database.read(restoring.versions))
    assert await store.vacuum.done()
    assert b"lanterns" not in on_disk(store)


async def test_a_very_large_file_has_its_journal_emptied_and_waits_for_a_start(
    store, large, sqlite_url, open_store, monkeypatch
):
    monkeypatch.setattr(vacuum, "REWRITE_WHEN_IDLE", 0)
    await store.forget(VEX, scrub)
    assert b"marmalade" not in on_disk(store)
    await lie_idle(store)
    assert not await store.vacuum.done()
    await store.close()
    assert await (await open_store(sqlite_url)).vacuum.done()


async def test_a_move_puts_off_the_idle_vacuum(store, large, sqlite_url, open_store):
    await store.delete(OTHER)
    await store.vacuum.if_idle()
    await store.apply(TABLE, move())
    await store.vacuum.if_idle()
    assert not await store.vacuum.done()
    await store.vacuum.if_idle()
    assert await store.vacuum.done()
    await store.apply(TABLE, move())
    assert (await (await open_store(sqlite_url)).get(TABLE)).serial == 3
    assert await sql(sqlite_url, "PRAGMA integrity_check") == [("ok",)]


async def test_nothing_is_vacuumed_while_no_erasure_is_outstanding(store):
    before = on_disk(store)
    await lie_idle(store)
    assert on_disk(store) == before


async def test_an_erasure_that_waited_for_a_vacuum_is_still_outstanding(store, large):
    await store.delete(OTHER)
    waiting = threading.Event()

    def slow_vacuum(connection):
        waiting.wait(30)
        vacuum.run(connection)

    vacuuming = asyncio.create_task(store.database.maintain(slow_vacuum))
    erasing = asyncio.create_task(store.delete(TABLE))
    await asyncio.sleep(0.05)
    waiting.set()
    await asyncio.gather(vacuuming, erasing)
    assert not await store.vacuum.done()


async def test_an_erasure_does_not_wait_for_a_backup_and_stays_outstanding(store):
    with backup_under_way(store):
        await asyncio.wait_for(store.forget(VEX, scrub), 60)
        await lie_idle(store)
        assert b"marmalade" in on_disk(store)
        assert not await store.vacuum.done()
    await lie_idle(store)
    assert await store.vacuum.done()
    assert b"marmalade" not in on_disk(store)


async def test_the_journal_of_a_very_large_file_is_emptied_once_a_backup_lets_go(store, large, monkeypatch):
    monkeypatch.setattr(vacuum, "REWRITE_WHEN_IDLE", 0)
    with backup_under_way(store):
        await store.forget(VEX, scrub)
    await lie_idle(store)
    assert b"marmalade" not in on_disk(store)
