"""Attacks on a target that is out of reach, and the Close in button."""

import pytest

from tests.scenes.combat.helpers import guards_turn, positions
from tests.scenes.harness import labels, text


async def all_attack(t, target="Vex", channel=None):
    gm = t.gm.at(channel)
    return await gm.tap(await gm.tap(t.turn_card(channel), "All attack"), target)


async def test_all_attack_from_two_moves_away_asks_first(either):
    await guards_turn(either, at=2)
    before = await either.stored()
    asked = await all_attack(either)
    assert asked.refusal.startswith("Vex is at Medium range, where Baton cannot be used.")
    assert labels(asked.card) == ["Close in", "Do it anyway", "No, leave it"]
    assert await either.stored() == before


async def test_close_in_moves_and_attacks_as_one_move_after_a_restart(either):
    t = either
    await guards_turn(t, at=2)
    asked = await all_attack(t, "Spread")
    await t.restart()
    done = await t.gm.tap(asked, "Close in")
    assert "Guard ×3 moves toward Vex: Short range." in done.table
    assert "Guard ×3 attacks Vex and Mara" in done.table
    assert "No action or move is left. So far: attack, move." in text(t.turn_card())
    await t.gm("undo")
    assert (await positions(t))["Guard 1"] == 2
    assert text(t.turn_card()).endswith("can still act and move.")


async def test_close_in_from_three_moves_away_takes_both_moves_and_makes_no_attack(t):
    await guards_turn(t, at=3)
    done = await t.gm.tap(await all_attack(t), "Close in")
    assert "attacks" not in done.table
    assert (await positions(t))["Guard 3"] == 1
    assert "No action or move is left. So far: move." in text(t.turn_card())


async def test_do_it_anyway_attacks_from_afar_and_a_second_tap_names_both_rules(t):
    await guards_turn(t, at=2)
    menu = await t.gm.tap(t.turn_card(), "All attack")
    t.dice.load(1, 1, 1)
    assert "Guard ×3 attacks Vex" in (await t.gm.tap(await all_attack(t), "Do it anyway")).table
    assert (await positions(t))["Guard 1"] == 2
    asked = await t.gm.tap(menu, "Vex")
    assert "Medium range" in asked.refusal
    assert "has already acted this turn" in asked.refusal


@pytest.mark.parametrize("answer", ["Close in", "Do it anyway"])
async def test_those_in_reach_attack_at_once_and_the_next_tap_is_only_for_the_rest(t, answer):
    await guards_turn(t)
    await t.gm("encounter place", character="Guard 3", position=2)
    t.dice.load(1, 1)
    assert "Guard ×2 attacks Vex" in (await all_attack(t)).table
    assert "Guard 3 attacks Vex" in (await t.gm.tap(await all_attack(t), answer)).table


async def test_close_in_is_not_offered_to_those_who_have_no_move_left(t):
    await guards_turn(t, at=4)
    menu = await t.gm.tap(t.turn_card(), "All attack")
    for _ in range(2):
        await t.gm("act move", target="Vex", direction="toward")
    assert labels((await t.gm.tap(menu, "Vex")).card) == ["Do it anyway", "No, leave it"]


async def test_a_typed_attack_stays_the_gms_override(t):
    await guards_turn(t, at=2)
    done = await t.gm("attack", target="Vex")
    assert "Guard ×3 attacks Vex" in done.table
    assert "Medium range" in done.own


async def test_a_player_may_close_in_but_not_break_the_rule(t):
    await t.fight()
    await t.gm("encounter place", character="Guard", position=2)
    await t.gm("encounter next")
    asked = await t.mara.tap(await t.mara.tap(t.turn_card(), "Attack"), "Guard")
    assert labels(asked.card) == ["Close in", "No, leave it"]
    assert "Mara attacks Guard" in (await t.mara.tap(asked, "Close in")).table


async def test_a_gm_is_told_every_rule_that_one_tap_would_break(t):
    await guards_turn(t, count=1, sheet="AGI 1, END 3, weapon Musket: ranged 1d6 ammo 1")
    menu = await t.gm.tap(t.turn_card(), "Attack")
    await t.gm("attack", target="Vex")
    assert "Attack" not in labels(t.turn_card())
    asked = await t.gm.tap(menu, "Mara")
    assert asked.refusal == "Guard has already acted this turn (attack). Musket is empty."


async def test_after_a_kill_switch_nobody_needs_to_close_in(t):
    await t.mara("killswitch set", phrase="the lanterns remember us")
    await t.fight()
    await t.gm("encounter place", character="Guard", position=3)
    await t.gm("encounter next")
    menu = await t.mara.tap(t.turn_card(), "Attack")
    await t.mara.dm.say("the lanterns remember us")
    assert "Mara attacks Guard" in (await t.mara.tap(menu, "Guard")).table


async def test_close_in_moves_the_character_whose_turn_it_is_and_not_its_players_other(t):
    await t.fight()
    await t.vex("character new", name="Kit", sheet="STR 3, AGI 1, END 2", companion=True)
    await t.vex("encounter join", character="Kit")
    await t.gm("encounter place", character="Guard", position=2)
    for _ in range(3):
        await t.gm("encounter next")
    asked = await t.vex.tap(await t.vex.tap(t.turn_card(), "Attack"), "Guard")
    await t.vex.tap(asked, "Close in")
    assert await positions(t) == {"Vex": 0, "Mara": 0, "Guard": 2, "Kit": 1}


async def test_a_crew_closes_in_by_one_step_of_its_vehicle(t):
    await t.fight(count=3, together=True)
    await t.gm("npc add", name="Van", sheet="Body 30", kind="vehicle")
    await t.gm("act board", vehicle="Van", character="Guard")
    await t.gm("encounter place", character="Van", position=2)
    await t.gm("encounter next")
    await t.gm("encounter next")
    assert "Guard ×3 attacks Vex" in (await t.gm.tap(await all_attack(t), "Close in")).table
    assert (await positions(t))["Van"] == 1


async def test_hidden_guards_close_in_unseen(t):
    await guards_turn(t, at=2, hidden=True)
    t.dice.load(1, 1, 1)
    asked = await t.gm.tap(await t.gm.tap(t.turn_card(), "Attack"), "Vex")
    done = await t.gm.tap(asked, "Close in")
    assert "Guard ×3 moves toward Vex" in done.own
    assert "Guard" not in t.everything(t.vex)


async def test_close_in_works_in_a_thread(t):
    thread = await t.thread("ambush")
    await guards_turn(t, at=2, channel=thread)
    asked = await all_attack(t, channel=thread)
    assert "attacks Vex" in (await t.gm.at(thread).tap(asked, "Close in")).table
