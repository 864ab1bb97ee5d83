"""A log that an earlier release wrote can still be downloaded, and a person erased from it."""

from bot.cogs.story.log import log_file
from bot.rules.campaign import erasure
from bot.rules.engine.play import Play
from bot.rules.model.viewer import Viewer
from tests.dice import Loaded
from tests.released.test_released import cast, released, store, tables  # noqa: F401


def play(table, actor):
    return Play(table, actor, table.id, 2e9, Loaded())


async def notes(store, table):  # noqa: F811
    page = await store.log(table.id, Viewer(gm=True), size=None)
    return [f"{note.text} {note.gm_text}" for logged in page.entries for note in logged.entry.notes]


async def test_entries_with_no_names_take_todays(store, tables):  # noqa: F811
    table = tables[0]
    file = (await log_file(store, play(table, table.gms[0]), 0)).file[1].decode()
    assert "The GM runs this table" in file
    assert "Vex's player brings Vex" in file


async def test_forget_takes_all_of_one_players_notes_and_no_others(store, tables):  # noqa: F811
    for table in tables:
        user = cast(table)["Vex"].player
        before = await notes(store, table)
        await store.forget(user, lambda now, user=user: erasure.forget(play(now, user)))
        assert await notes(store, table) == [n for n in before if "Vex" not in n and str(user) not in n]
