"""The buttons of a turn keep the rules, and aim where the table expects."""

import pytest

from bot.demo.reading import labels
from tests.scenes.harness import text


async def guards_turn(t, *, at=0, count=3, channel=None, **options):
    await t.fight(channel, count=count, together=True, **options)
    gm = t.gm.at(channel)
    await gm("encounter place", character="Guard", position=at)
    await gm("encounter next")
    await gm("encounter next")


async def all_attack(t, target="Vex", channel=None):
    gm = t.gm.at(channel)
    return await gm.tap(await gm.tap(t.board(channel), "All attack"), target)


async def positions(t):
    table = await t.stored()
    (encounter,) = table.encounters.values()
    return {table.characters[key].name: each.position for key, each in encounter.combatants.items()}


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
    assert "Primary: attack · Secondary: Move" in text(t.board())
    await t.gm("undo")
    assert (await positions(t))["Guard 1"] == 2
    assert "Primary: free · Secondary: free" in text(t.board())


async def test_close_in_from_three_moves_away_takes_both_moves_and_makes_no_attack(t):
    await guards_turn(t, at=3)
    done = await t.gm.tap(await all_attack(t), "Close in")
    assert "attacks" not in done.table
    assert (await positions(t))["Guard 3"] == 1
    assert "Primary: Move" in text(t.board())


async def test_do_it_anyway_attacks_from_afar_and_a_second_tap_names_both_rules(t):
    await guards_turn(t, at=2)
    t.dice.load(1, 1, 1)
    assert "Guard ×3 attacks Vex" in (await t.gm.tap(await all_attack(t), "Do it anyway")).table
    assert (await positions(t))["Guard 1"] == 2
    asked = await all_attack(t)
    assert "Medium range" in asked.refusal
    assert "Primary Action is already spent" in asked.refusal


@pytest.mark.parametrize("answer", ["Close in", "Do it anyway"])
async def test_those_in_reach_attack_at_once_and_the_next_tap_is_only_for_the_rest(t, answer):
    await guards_turn(t)
    await t.gm("encounter place", character="Guard 3", position=2)
    t.dice.load(1, 1)
    assert "Guard ×2 attacks Vex" in (await all_attack(t)).table
    assert "Guard 3 attacks Vex" in (await t.gm.tap(await all_attack(t), answer)).table


async def test_close_in_is_not_offered_to_those_who_have_no_move_left(t):
    await guards_turn(t, at=4)
    for _ in range(2):
        await t.gm("act move", target="Vex", direction="toward")
    assert labels((await all_attack(t)).card) == ["Do it anyway", "No, leave it"]


async def test_a_typed_attack_stays_the_gms_override(t):
    await guards_turn(t, at=2)
    done = await t.gm("attack", target="Vex")
    assert "Guard ×3 attacks Vex" in done.table
    assert "Medium range" in done.own


async def test_a_player_may_close_in_but_not_break_the_rule(t):
    await t.fight()
    await t.gm("encounter place", character="Guard", position=2)
    await t.gm("encounter next")
    asked = await t.mara.tap(await t.mara.tap(t.board(), "Attack"), "Guard")
    assert labels(asked.card) == ["Close in", "No, leave it"]
    assert "Mara attacks Guard" in (await t.mara.tap(asked, "Close in")).table


async def test_a_gm_is_told_every_rule_that_one_tap_would_break(t):
    await guards_turn(t, count=1, sheet="AGI 1, END 3, weapon Musket: ranged 1d6 ammo 1")
    await t.gm("attack", target="Vex")
    asked = await t.gm.tap(await t.gm.tap(t.board(), "Attack"), "Mara")
    assert asked.refusal == "Guard's Primary Action is already spent (attack). Musket is empty."


async def test_after_a_kill_switch_nobody_needs_to_close_in(t):
    await t.mara("killswitch set", phrase="the lanterns remember us")
    await t.fight()
    await t.gm("encounter place", character="Guard", position=3)
    await t.gm("encounter next")
    menu = await t.mara.tap(t.board(), "Attack")
    await t.mara.dm.say("the lanterns remember us")
    assert "Mara attacks Guard" in (await t.mara.tap(menu, "Guard")).table


async def test_close_in_moves_the_character_whose_turn_it_is_and_not_its_players_other(t):
    await t.fight()
    await t.vex("character new", name="Kit", sheet="STR 3, AGI 1, END 2", companion=True)
    await t.vex("encounter join", character="Kit")
    await t.gm("encounter place", character="Guard", position=2)
    for _ in range(3):
        await t.gm("encounter next")
    asked = await t.vex.tap(await t.vex.tap(t.board(), "Attack"), "Guard")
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
    asked = await t.gm.tap(await t.gm.tap(t.board(), "Attack"), "Vex")
    done = await t.gm.tap(asked, "Close in")
    assert "Guard ×3 moves toward Vex" in done.own
    assert "Guard" not in t.everything(t.vex)


async def test_close_in_works_in_a_thread(t):
    thread = await t.thread("ambush")
    await guards_turn(t, at=2, channel=thread)
    asked = await all_attack(t, channel=thread)
    assert "attacks Vex" in (await t.gm.at(thread).tap(asked, "Close in")).table


async def test_spread_over_foes_who_have_all_fallen_since_says_so(t):
    await guards_turn(t)
    menu = await t.gm.tap(t.board(), "All attack")
    await t.gm("damage", target="party", amount="99")
    assert "No foe is standing" in (await t.gm.tap(menu, "Spread")).refusal


async def test_a_split_group_gets_toward_which_moves_those_who_are_not_there_yet(t):
    await guards_turn(t)
    await t.gm("encounter place", character="Guard 2, Guard 3", position=2)
    await t.gm.tap(await t.gm.tap(t.board(), "Move"), "Toward Vex")
    assert await positions(t) == {"Vex": 0, "Mara": 0, "Guard 1": 0, "Guard 2": 1, "Guard 3": 1}


async def test_a_foe_is_in_range_of_a_split_group_if_any_member_is_near(t):
    await guards_turn(t)
    await t.gm("encounter place", character="Guard 1", position=9)
    assert labels((await t.gm.tap(t.board(), "All attack")).card) == ["Spread over all 2 foes", "Vex", "Mara"]


async def test_attack_offers_and_uses_the_weapon_last_drawn_also_after_an_export(t):
    await t.vex("character set", changes="weapon Sword: melee 1d6 stowed")
    await t.vex("act draw", weapon="Sword")
    data = await (await t.gm("table export")).card.attachments[0].read()
    await t.gm.tap(await t.gm("table import", file=("table.json", data)), "Replace")
    await t.fight()
    menu = await t.vex.tap(t.board(), "Attack")
    assert "With Sword" in menu.own
    assert "Sword" in (await t.vex.tap(menu, "Guard")).table


async def test_a_crewed_vehicle_is_the_button_and_its_crew_can_still_be_picked(t):
    await t.fight(count=2, together=True)
    await t.gm("npc add", name="Van", sheet="Body 30", kind="vehicle")
    await t.gm("act board", vehicle="Van", character="Guard")
    menu = await t.vex.tap(t.board(), "Attack")
    assert labels(menu.card) == ["Van"]
    assert "Vex attacks Guard 2" in (await t.vex.pick(menu, "Guard 2 (aboard)")).table


async def wolves(t):
    await t.fight(name="Wolf", count=3, together=True)
    await t.gm("character set", character="Wolf 1", changes="Name: Greyback")


async def test_a_group_keeps_its_name_when_a_member_is_renamed(t):
    await wolves(t)
    assert "Wolf ×3" in text(t.board())
    await t.gm("encounter next")
    await t.gm("encounter next")
    assert "Wolf group's turn" in text(t.board())


async def test_a_groups_name_still_means_its_renamed_member(t):
    await wolves(t)
    assert "Greyback takes 1 damage" in (await t.gm("damage", target="Wolf", amount="1")).table
    assert "Wolf ×3 dodges" in (await t.gm("act dodge", range="short", character="Wolf")).table
    assert "Greyback takes cover" in (await t.gm("act cover", character="Greyback")).table


async def test_a_group_keeps_its_name_through_an_export(t):
    await wolves(t)
    await t.gm("encounter end")
    data = await (await t.gm("table export")).card.attachments[0].read()
    await t.gm.tap(await t.gm("table import", file=("table.json", data)), "Replace")
    await t.gm("encounter start")
    await t.gm("encounter join", character="Wolf")
    assert "Wolf ×3" in text(t.board())


async def flight(t, who, count=5):
    await t.fight(count=count, together=True)
    return await t.gm("encounter place", character=who, position=9)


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
