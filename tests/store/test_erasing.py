from functools import partial
from unittest.mock import Mock

import pytest

from bot.rules.model.character import Character
from bot.rules.model.log import NOBODY, Entry, Note
from bot.rules.model.names import mention
from bot.rules.model.phrase import Phrase
from bot.rules.model.sheet import Sheet
from bot.rules.model.values import RuleError
from bot.rules.model.viewer import PUBLIC, Viewer
from bot.store import StoreError, documents, erasing, vacuum
from bot.store.errors import Fault
from tests.store.databases import sql
from tests.store.moves import GM, GUILD, MARA, OTHER, TABLE, VEX, move, scrub, take_back, texts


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
        patch.setattr(vacuum, "mark", Mock(side_effect=[None, StoreError(Fault.FULL)]))
        with pytest.raises(StoreError, match=r"Some of .* was erased"):
            await erase()
    assert (await store.log(TABLE, PUBLIC)).total == 19
    await erase()
    assert (await store.log(TABLE, PUBLIC)).total == (10 if forgetting else 0)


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
