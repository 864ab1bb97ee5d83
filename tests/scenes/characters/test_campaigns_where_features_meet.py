"""Merges, setting up and deleted threads, where they meet the rest of the game."""

from bot.formats import export
from tests.scenes.harness import VEX, labels


async def test_merging_files_cannot_grow_a_sheet_past_what_an_export_holds(t):
    for batch in range(2):
        notes = "\n".join(f'note "Day {batch}, hour {hour}"' for hour in range(15))
        seen = await t.vex("character import", file=("Vex.txt", notes.encode()), mode="merge")
    assert "30 notes, and the most is 20" in seen.refusal
    assert len(export.read_table(export.write_table(await t.stored())).characters[0].sheet.notes) == 15


async def test_a_typed_merge_cannot_make_a_sheet_that_an_export_does_not_hold(t):
    await t.vex("character set", changes="stat Luck 3")
    seen = await t.vex.tap(await t.vex("character edit", sheet="Luck 4 INT"), "Merge")
    assert "Two stats or skills are called" in seen.refusal
    assert "Luck" not in export.read_table(export.write_table(await t.stored())).characters[0].sheet.skills


async def test_a_first_gm_can_change_the_ruleset_of_a_table_that_has_characters(empty):
    t = empty
    await t.vex("character new", name="Vex", sheet=VEX)
    asked = await t.gm("table setup", ruleset="d12")
    assert "now plays d12" in (await t.gm.tap(asked.with_button("Change to d12"), "Change to d12")).table


async def test_undo_opens_no_encounter_in_a_deleted_thread(t):
    thread = await t.thread("side")
    await t.fight(thread)
    await t.gm.at(thread)("damage", target="Vex", amount="2")
    await t.env.bot.get_channel(thread.id).delete()
    await t.env.settle()
    await t.restart()
    for wounds in ({"Body": 2}, {}):
        asked = await t.gm("undo")
        await t.gm.tap(asked, labels(asked.card)[0])
        assert ((await t.stored()).encounters, (await t.character("Vex")).wounds) == ({}, wounds)
