"""Combatants who get out of range, and removing them."""

from tests.scenes.combat.helpers import positions
from tests.scenes.harness import labels, text


async def flight(t, who, count=5):
    await t.fight(count=count, together=True)
    return await t.gm("encounter place", character=who, position=9)


async def test_getting_out_of_range_is_announced_and_the_gm_may_let_them_go(t):
    await t.fight()
    await t.gm("npc add", name="Van", sheet="AGI 2, END 4", kind="vehicle")
    await t.vex("act board", vehicle="Van")
    assert "got away" not in (await t.gm("encounter place", character="Vex", position=4)).table
    fled = await t.vex("act move", target="Guard", direction="away")
    assert "Vex is out of range of Guard, and got away" in fled.table
    assert "Only the GM" in (await t.vex.tap(fled, "Remove Vex")).refusal
    assert (await t.gm.tap(fled, "Remove Vex")).pinged == [t.mara.id]
    assert "Vex" not in text(t.turn_card())
    assert "Van" not in text(t.turn_card())


async def test_a_hidden_npcs_escape_is_offered_privately(t):
    await t.fight(name="Lurker", hidden=True)
    fled = await t.gm("encounter place", character="Lurker", position=9)
    assert "Remove Lurker" in labels(fled.with_button("Remove"))
    assert "Lurker" not in t.everything(t.vex) + str([labels(m) for m in t.vex.latest_with_controls(9)])


async def test_remove_names_all_who_got_away(t):
    fled = await flight(t, "Guard 4, Guard 5")
    await t.gm.tap(fled, "Remove Guard 4 and Guard 5")
    assert list(await positions(t)) == ["Vex", "Mara", "Guard 1", "Guard 2", "Guard 3"]


async def test_remove_asks_before_it_takes_someone_who_got_away_later(t):
    fled = await flight(t, "Guard 4")
    await t.gm("encounter place", character="Guard 5", position=9)
    asked = await t.gm.tap(fled, "Remove Guard 4")
    assert asked.refusal == "This takes Guard 4 and Guard 5 out of the encounter."


async def test_remove_asks_when_it_has_no_room_for_every_name(t):
    asked = await t.gm.tap(await flight(t, "Guard", count=9), "Remove all 9…")
    assert "Guard 8 and Guard 9" in asked.refusal
    await t.gm.tap(asked, "Remove them")
    assert list(await positions(t)) == ["Vex", "Mara"]
