"""Sheets that the GM saves to make NPCs from."""

from tests.scenes.harness import GUARD, VEX, labels
from tests.scenes.helpers import npc_names


async def test_saving_over_a_sheet_asks_and_the_answer_outlives_a_restart(t):
    await t.gm("npc save", name="Guard", sheet=GUARD)
    question = await t.gm("npc save", name="Guard", sheet=VEX)
    assert labels(question.card) == ["Replace it", "No, leave it"]
    await t.restart()
    assert "Rifle" in (await t.gm.tap(question, "Replace it")).own
    await t.gm("undo")
    assert (await t.stored()).saved["Guard"].sheet.weapons[0].name == "Baton"


async def test_a_mended_sheet_is_saved_and_still_makes_no_npc(t):
    refused = await t.gm("npc save", name="Guard", sheet="STR four")
    await t.gm.fill(await t.gm.tap(refused, "Mend it"), GUARD)
    assert list((await t.stored()).saved) == ["Guard"]
    assert await npc_names(t) == []


async def test_a_player_cannot_save_a_sheet(t):
    assert "Only the GM" in (await t.vex("npc save", name="Guard", sheet=GUARD)).refusal


async def test_removing_npcs_keeps_their_sheet_unless_asked(t):
    await t.gm("npc add", name="Pirate", sheet=GUARD, count=2)
    removed = await t.gm("npc remove", name="Pirate")
    assert "Pirate 1 and Pirate 2" in removed.table
    assert "Body 10/10" in (await t.gm("npc add", name="Pirate", count=2)).own
    await t.gm.tap(await t.gm("npc remove", name="Pirate"), "Remove it too")
    assert "has no Body" in (await t.gm("npc add", name="Pirate")).own


async def test_a_new_sheet_under_a_saved_name_says_what_it_replaces(t):
    await t.gm("npc add", name="Guard", sheet=GUARD)
    asked = await t.gm("npc add", name="Guard", sheet="STR 1")
    assert "replaces the sheet that was saved" in (await t.gm.tap(asked, "Replace it")).own
