import asyncio
import random
import sqlite3
import time
from contextlib import closing
from functools import partial
from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from bot.rules.model.character import Character
from bot.rules.model.log import NOBODY, Entry, Note
from bot.rules.model.names import mention
from bot.rules.model.phrase import Phrase
from bot.rules.model.sheet import Sheet
from bot.rules.model.values import RuleError
from bot.rules.model.viewer import PUBLIC, Viewer
from bot.store import StoreError, documents, erasing, files
from bot.store import vacuum as shredding
from bot.store.errors import Fault
from tests.store.databases import sql
from tests.store.moves import GM, GUILD, MARA, OTHER, TABLE, VEX, move, take_back, texts


def scrub(table):
    return replace(table, characters={}, phrases={})


async def test_everyone_at_a_table_is_in_the_index(store):
    assert await store.tables_of(1) == []
    seated = {
        "gms": (1,),
        "phrases": {2: Phrase(1, "x", shared_with=(3,))},
        "characters": {1: Character(1, "Vex", Sheet(), 4)},
        "away": (5,),
    }
    await store.apply(TABLE, move(Note("x", players=(6,)), actor=7, **seated), guild=GUILD)
    assert [len(await store.tables_of(user)) for user in range(1, 9)] == [1] * 7 + [0]


async def test_forgetting_erases_a_user_at_every_table_and_keeps_the_others(store):
    for table in (TABLE, OTHER):
        await store.apply(
            table, move(Note("by Vex", players=(VEX,)), phrases={VEX: Phrase(1, "x")}), guild=GUILD
        )
        await store.apply(table, move(Note("about Vex", players=(VEX,)), actor=GM))
        await store.apply(table, move(Note("by Mara"), actor=MARA))
    assert len(await store.tables_of(VEX)) == 2
    scrubbed = await store.forget(VEX, scrub)
    assert [(table.id, table.phrases) for table in scrubbed] == [(TABLE, {}), (OTHER, {})]
    assert await store.tables_of(VEX) == []
    assert await store.tables_of(MARA) == scrubbed
    assert texts(await store.log(OTHER, PUBLIC)) == ["by Mara"]
    await store.undo(TABLE, take_back)
    with pytest.raises(RuleError):
        await store.undo(TABLE, take_back)
    await store.apply(TABLE, move())
    assert len(await store.tables_of(VEX)) == 1


@pytest.mark.parametrize("a_step", [2, 200])
async def test_forgetting_keeps_the_other_notes_of_an_entry_with_no_actor(store, monkeypatch, a_step):
    monkeypatch.setattr(erasing, "A_STEP", a_step)
    notes = (Note("Vex", players=(VEX,)), Note(f"{mention(VEX)} rolls"), Note("Mara", only=(VEX, MARA)))
    for undoable in (False, False, False, True):
        await store.apply(TABLE, move(*notes, undoable=undoable), guild=GUILD)
    await store.forget(VEX, scrub)
    left = Entry(NOBODY, TABLE, 0, (Note("Mara", only=(MARA,)),))
    assert [logged.entry for logged in (await store.log(TABLE, Viewer(MARA))).entries] == [left] * 4
    assert (await store.log(TABLE, Viewer(VEX))).total == 0


async def test_forgetting_goes_on_past_an_unreadable_table_and_says_so(store, url, open_store):
    for table in (TABLE, OTHER):
        await store.apply(table, move(), guild=GUILD)
    await sql(url, "UPDATE tables SET document = '{' WHERE id = :id", id=TABLE)
    with pytest.raises(StoreError, match="one cannot"):
        await (await open_store(url)).forget(VEX, scrub)
    assert [(await store.log(table, PUBLIC)).total for table in (TABLE, OTHER)] == [1, 0]


async def test_deleting_a_table_leaves_no_row_of_it(store, url):
    for table in (TABLE, OTHER):
        await store.apply(table, move(characters={1: Character(1, "Vex", Sheet(), VEX)}), guild=GUILD)
    await store.delete(TABLE)
    assert await store.get(TABLE) is None
    assert [table.id for table in await store.tables_of(VEX)] == [OTHER]
    for name in ("entries", "images", "seats", "parts"):
        assert await sql(url, f"SELECT table_id FROM {name}") == [(OTHER,)]


@pytest.mark.parametrize("erase", ["forget", "delete", "large, at a start", "large, when quiet"])
async def test_erased_bytes_are_gone_from_the_file_and_its_journal(
    erase, sqlite_url, tmp_path, open_store, monkeypatch
):
    """Rows of many sizes are rewritten and deleted, so that SQLite leaves copies as it moves them."""
    store, chance = await open_store(sqlite_url), random.Random(1)

    def say(table):
        word, actor = ("porcupine ", MARA) if table % 3 else ("marmalade ", VEX)
        text = word * chance.randint(1, chance.choice([5, 40, 150]))
        step = move(
            Note(text, players=(actor,)), actor=actor, characters={1: Character(1, text, Sheet(), actor)}
        )
        return store.apply(table, step, guild=GUILD)

    def on_disk():
        return b"".join(path.read_bytes() for path in tmp_path.glob("games.db*"))

    for _ in range(25):
        await asyncio.gather(*map(say, chance.sample(range(60), 40)))
    assert b"marmalade" in on_disk()
    if "large" in erase:
        monkeypatch.setattr(shredding, "REWRITE_AT_ONCE", 0)
    if erase == "forget":
        await store.forget(VEX, scrub)
    else:
        await store.delete(*range(1, 60, 3), *range(0, 60, 3))
    assert await store.vacuum.done() == ("large" not in erase)
    if "start" in erase:
        await store.close()
        await open_store(sqlite_url)
    if "quiet" in erase:
        await store.vacuum.if_quiet()
        assert not await store.vacuum.done()
        await store.vacuum.if_quiet()
    assert on_disk().count(b"marmalade") == 0
    assert b"porcupine" in on_disk()


async def erased_among_many(store, monkeypatch):
    """Leave a rewrite owed, of a file that takes it several steps."""
    monkeypatch.setattr(shredding, "REWRITE_AT_ONCE", 0)
    for table in (TABLE, OTHER, 1):
        await store.apply(table, move(Note("long " * 200_000)), guild=GUILD)
    await store.delete(OTHER)


async def test_a_rewrite_gives_way_to_a_move_and_is_done_later(sqlite_url, open_store, monkeypatch):
    store, loop, rewrite, moves = await open_store(sqlite_url), asyncio.get_running_loop(), files.rewrite, []
    await erased_among_many(store, monkeypatch)

    def interrupted(path, wanted):
        def move_arrives():
            moves.append(asyncio.run_coroutine_threadsafe(store.apply(TABLE, move()), loop))
            while not wanted():
                time.sleep(0.001)
            return True

        return rewrite(path, move_arrives)

    with monkeypatch.context() as patch:
        patch.setattr(files, "rewrite", interrupted)
        await store.vacuum.rewrite()
    assert [(await asyncio.wrap_future(made)).table.serial for made in moves] == [2]
    assert not await store.vacuum.done()
    for _ in range(2):
        await store.vacuum.if_quiet()
    assert await store.vacuum.done()
    await store.apply(TABLE, move())
    assert (await (await open_store(sqlite_url)).get(TABLE)).serial == 3
    assert await sql(sqlite_url, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize("large", [False, True])
async def test_a_rewrite_loses_no_write_that_came_after_its_copy(sqlite_url, open_store, monkeypatch, large):
    store = await open_store(sqlite_url)
    if large:
        await erased_among_many(store, monkeypatch)

    class Overtaken(sqlite3.Connection):
        def backup(self, target, **options):
            with closing(connect(store.database.path)) as other, other:
                other.execute("INSERT INTO departures VALUES (1, 2)")
            super().backup(target, **options)

    connect = sqlite3.connect
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", partial(connect, factory=Overtaken))
        assert not files.rewrite(store.database.path, lambda: False)
    assert await sql(sqlite_url, "SELECT * FROM departures") == [(1, 2)]


async def test_an_erasure_just_after_a_rewrite_is_still_owed_one(sqlite_url, open_store, monkeypatch):
    store, loop, rewrite = await open_store(sqlite_url), asyncio.get_running_loop(), files.rewrite
    await erased_among_many(store, monkeypatch)

    erasures = []

    def then_erase(path, wanted):
        assert rewrite(path, wanted)
        erasures.append(asyncio.run_coroutine_threadsafe(store.delete(TABLE), loop))
        while not wanted():
            time.sleep(0.001)
        return True

    monkeypatch.setattr(files, "rewrite", then_erase)
    await store.vacuum.rewrite()
    await asyncio.wrap_future(erasures[0])
    assert not await store.vacuum.done()


async def long_log(store, monkeypatch):
    """Leave Vex a move that can be undone, under many that cannot, among Mara's."""
    monkeypatch.setattr(erasing, "A_STEP", 3)
    await store.apply(TABLE, move(Note("by Vex", players=(VEX,)), stress=True), guild=GUILD)
    for actor in (VEX, MARA) * 10:
        await store.apply(TABLE, move(Note(f"by {actor}", players=(actor,)), actor=actor, undoable=False))


async def test_a_long_log_is_erased_in_several_commits_and_undo_is_kept(store, url, monkeypatch):
    await long_log(store, monkeypatch)
    writes = store.database.writes
    await store.forget(VEX, scrub)
    assert store.database.writes == writes + 4
    assert texts(await store.log(TABLE, PUBLIC, size=None)) == [f"by {MARA}"] * 10
    assert not (await store.undo(TABLE, take_back)).table.stress
    await store.delete(TABLE)
    assert await sql(url, "SELECT * FROM entries") == []


@pytest.mark.parametrize("forgetting", [True, False], ids=["forget", "delete"])
async def test_an_erasure_that_fails_midway_says_so_and_can_be_finished(store, monkeypatch, forgetting):
    await long_log(store, monkeypatch)
    erase = partial(store.forget, VEX, scrub) if forgetting else partial(store.delete, TABLE)
    with monkeypatch.context() as patch:
        patch.setattr(shredding, "mark", Mock(side_effect=[None, StoreError(Fault.FULL)]))
        with pytest.raises(StoreError, match=r"Some of .* was erased"):
            await erase()
    assert (await store.log(TABLE, PUBLIC)).total == 19
    await erase()
    assert (await store.log(TABLE, PUBLIC)).total == (10 if forgetting else 0)


async def test_an_erasure_does_not_wait_for_a_backup_and_stays_owed(sqlite_url, open_store):
    store = await open_store(f"{sqlite_url}?timeout=3600")
    await store.apply(TABLE, move(), guild=GUILD)
    with closing(sqlite3.connect(store.database.path, isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT count(*) FROM entries").fetchall()
        await asyncio.wait_for(store.forget(VEX, scrub), 60)
        assert not await store.vacuum.done()
    for _ in range(2):
        await store.vacuum.if_quiet()
    assert await store.vacuum.done()


async def test_an_erasure_reads_each_part_once_and_writes_none_that_it_leaves_alone(store, url, monkeypatch):
    for name in ("Guard", "Wolf", "Rat"):
        cast = {key: Character(key, f"{name} {key}", Sheet()) for key in range(1, 11)}
        await store.apply(TABLE, move(actor=GM, characters=cast), guild=GUILD)
        for _ in range(3):
            await store.apply(TABLE, move(actor=MARA))
    before = await sql(url, "SELECT number FROM parts ORDER BY number")
    monkeypatch.setattr(documents, "decode_part", decode := Mock(wraps=documents.decode_part))
    await store.forget(MARA, lambda table: table)
    assert decode.call_count == 20
    assert await sql(url, "SELECT number FROM parts ORDER BY number") == before
