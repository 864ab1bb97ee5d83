import itertools

import pytest

from bot.rules.model.log import Note
from bot.rules.model.values import RuleError
from bot.rules.model.viewer import PUBLIC, Viewer
from bot.store import history
from tests.store.moves import GM, GUILD, MARA, OTHER, TABLE, VEX, move, take_back, texts


async def play(store, count):
    for _ in range(count):
        await store.apply(TABLE, move(), guild=GUILD)


async def test_undo_goes_back_fifty_moves_and_no_further(store):
    await play(store, 53)
    assert [(await store.undo(TABLE, take_back)).table.serial for _ in range(50)] == list(range(52, 2, -1))
    with pytest.raises(RuleError):
        await store.undo(TABLE, take_back)


@pytest.mark.slow
async def test_fifty_minor_moves_are_kept_beside_the_fifty_others(store, url, open_store):
    for minor in (False, True) * 53:
        await store.apply(TABLE, move(minor=minor), guild=GUILD)
    for _ in range(2):
        await store.undo(TABLE, take_back)
    for minor in (False, True):
        await store.apply(TABLE, move(minor=minor))
    store = await open_store(url)
    assert [(await store.undo(TABLE, take_back)).table.serial for _ in range(100)] == list(range(105, 5, -1))
    with pytest.raises(RuleError):
        await store.undo(TABLE, take_back)


async def test_minor_moves_that_lost_their_snapshot_are_undone_with_the_move_before_them(store):
    await play(store, 1)
    for _ in range(52):
        await store.apply(TABLE, move(minor=True))
    assert [(await store.undo(TABLE, take_back)).table.serial for _ in range(51)][-2:] == [3, 0]
    assert all(logged.undone for logged in (await store.log(TABLE, PUBLIC, size=None)).entries)


async def test_undo_passes_over_moves_that_are_undone_or_have_no_snapshot(store, url, open_store):
    await play(store, 2)
    await store.undo(TABLE, take_back)
    await store.apply(TABLE, move(Note("again")))
    await store.apply(TABLE, move(Note("for good"), undoable=False))
    restarted = await open_store(url)
    assert [(await restarted.undo(TABLE, take_back)).table.serial for _ in range(2)] == [1, 0]
    page = await restarted.log(TABLE, PUBLIC)
    assert texts(page) == ["move 1", "move 2", "again", "for good"]
    assert [logged.undone for logged in page.entries] == [True, True, True, False]


async def test_a_refused_undo_keeps_the_move(store):
    await play(store, 1)
    with pytest.raises(RuleError):
        await store.undo(TABLE, lambda table, past: take_back(table, None))
    assert not (await store.log(TABLE, PUBLIC)).entries[0].undone
    assert (await store.undo(TABLE, take_back)).table.serial == 0


async def test_pages_run_from_the_newest_and_read_oldest_first(store, monkeypatch):
    monkeypatch.setattr(history, "_FIRST_BATCH", 2)
    monkeypatch.setattr(history, "_LARGEST_BATCH", 2)
    await play(store, 7)
    await store.apply(OTHER, move(), guild=GUILD)
    pages = [await store.log(TABLE, PUBLIC, page=page, size=3) for page in range(4)]
    assert [[logged.number for logged in page.entries] for page in pages] == [[5, 6, 7], [2, 3, 4], [1], []]
    assert texts(pages[1]) == ["move 2", "move 3", "move 4"]
    assert {page.total for page in pages} == {7}
    assert texts(await store.log(TABLE, PUBLIC, size=None)) == [f"move {n}" for n in range(1, 8)]


async def test_a_move_made_while_the_log_is_read_shifts_nothing(store):
    await play(store, 12)
    numbered = []
    async for logged in history.newest_first(store.database, TABLE, PUBLIC, None):
        numbered.append((logged.number, logged.entry.notes[0].text))
        await play(store, 1)
    assert numbered == [(n, f"move {n}") for n in range(12, 0, -1)]


async def test_each_viewer_gets_exactly_the_entries_that_they_can_read_with_no_gaps(store):
    notes = [Note("x", only=only, about=about) for only in (None, (), (VEX,)) for about in ((), (1,), (11,))]
    entries = [
        (await store.apply(TABLE, move(*pair), guild=GUILD)).entry
        for pair in itertools.combinations_with_replacement(notes, 2)
    ]
    for viewer, character in itertools.product(
        (PUBLIC, Viewer(VEX), Viewer(MARA), Viewer(GM, gm=True)), (None, 1, 11)
    ):
        expected = [
            entry
            for entry in entries
            if any(note.read_by(viewer) and character in (None, *note.about) for note in entry.notes)
        ]
        page = await store.log(TABLE, viewer, character=character, size=None)
        assert [(logged.number, logged.entry) for logged in page.entries] == list(enumerate(expected, 1))
        assert page.total == len(expected)
