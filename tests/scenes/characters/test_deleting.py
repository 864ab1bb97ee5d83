"""Removing NPCs and deleting characters."""

from tests.scenes.harness import GUARD
from tests.scenes.helpers import npc_names


async def test_a_removal_suggests_each_name_of_its_list(t):
    await t.gm("npc add", name="Guard", sheet=GUARD, count=4)
    await t.gm("npc add", name="Dog", sheet=GUARD)
    assert (await t.gm.suggest("npc remove", "name", "Guard 1-3, D"))[0].startswith("Guard 1-3, Dog")
    await t.gm("npc remove", name="Guard 1-3, Dog")
    assert await npc_names(t) == ["Guard 4"]


async def test_the_gm_deletes_all_of_a_persons_characters_and_one_undo_brings_them_back(t):
    await t.mara("character new", name="Rook", sheet=GUARD)
    question = await t.gm("character delete", character=t.mara.mention, all_theirs=True)
    assert "Mara and Rook are deleted" in (await t.gm.tap(question, "Delete them")).table
    await t.gm("undo")
    assert len((await t.stored()).characters) == 3
