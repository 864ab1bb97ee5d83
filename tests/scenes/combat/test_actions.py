"""Attacking, defending and the other actions of a turn."""

from tests.scenes.harness import GUARD, labels, text
from tests.scenes.helpers import under_more


async def test_free_text_is_matched_whole_and_takes_no_other_actions_place(t):
    await t.fight()
    assert "use `/act defend`" in (await t.vex("act other", action="Defend")).own
    for action in ("Move", "pull the drawbridge lever", "draw the curtain", "reload"):
        assert action in (await t.vex("act other", action=action)).table
    assert "already used" in (await t.vex("act other", action="Draw my rifle")).refusal
    await t.vex("act move", target="Guard", direction="away")
    assert "takes cover" in (await t.vex("act cover")).table
    assert "can still act" in text(t.turn_card())


async def test_an_action_that_would_change_nothing_is_refused_and_not_spent(t):
    await t.fight()
    await t.vex("act cover")
    for _ in range(3):
        await t.gm("encounter next")
    assert "already where" in (await t.vex("act move", target="Guard", direction="toward")).refusal
    assert "already in cover" in (await t.vex("act cover")).refusal
    assert "already 11" in (await t.vex("act initiative", to=11)).refusal
    assert labels((await t.vex.tap(t.turn_card(), "Move")).card) == ["Away from Guard", "Away from Mara"]
    assert "in cover" in text(t.turn_card())
    assert "can still act and move.\n" in text(t.turn_card())


async def test_standing_enemies_come_first_and_the_rest_are_marked(t):
    await t.fight(count=2)
    await t.gm("npc add", name="Van", sheet="AGI 2, END 4", kind="vehicle")
    await t.gm("damage", target="Guard 1", amount="99")
    await t.vex("act board", vehicle="Van")
    offered = labels((await t.vex.tap(t.turn_card(), "Attack")).card)
    assert offered == ["Guard 2", "Mara (ally)", "Van (own vehicle)", "Guard 1 (down)"]


async def test_defend_warns_before_it_is_spent_on_someone_who_has_acted(t):
    await t.fight(initiative=12)
    await t.gm("encounter next")
    warned = await t.vex.tap(await under_more(t, t.vex, "Defend…"), "Against Guard (has acted)")
    assert "already acted" in warned.own
    assert "already acted" in (await t.vex("act defend", against="Guard")).refusal
    assert "defend" not in text(t.turn_card())
    assert "defends against Guard" in (await t.vex.tap(warned, "Defend anyway")).table
    assert "already acted" in (await t.vex("act dodge", range="short")).own
    await t.gm("table settings", stances_until="next_turn")
    await t.vex("encounter next")
    assert "defends against Guard" in (await t.mara("act defend", against="Guard")).table


async def test_attack_offers_and_uses_the_weapon_last_drawn_also_after_an_export(t):
    await t.vex("character set", changes="weapon Sword: melee 1d6 stowed")
    await t.vex("act draw", weapon="Sword")
    data = await (await t.gm("table export")).card.attachments[0].read()
    await t.gm.tap(await t.gm("table import", file=("table.json", data)), "Replace")
    await t.fight()
    menu = await t.vex.tap(t.turn_card(), "Attack")
    assert "With Sword" in menu.own
    assert "Sword" in (await t.vex.tap(menu, "Guard")).table


async def test_a_warning_is_whole_whatever_the_name_holds(t):
    await t.gm("npc add", name="Dr. Voss", sheet=GUARD)
    await t.gm("damage", target="Dr. Voss", amount="99")
    warned = await t.gm("attack", target="Vex", character="Dr. Voss")
    assert warned.own == "⚠️ Dr. Voss is down. Allowed, as you are the GM."
