"""Joining, the turn's buttons, and the finer points of the action economy."""

import pytest

from bot.rules import checks
from bot.rules.campaign import characters, waiting
from bot.rules.combat import actions, attacks, encounters, joining, stances, surprise, turn_taking
from bot.rules.health import harm
from bot.rules.model.facts.actions import Defended, DodgedTooLate, OnlySaid
from bot.rules.model.facts.encounters import Joined
from bot.rules.model.facts.health import Lapsed
from bot.rules.model.names import command
from tests.rules.game import GM, THREAD, M, T, V, refused
from tests.rules.situations import PAUSING


def test_a_channel_has_one_encounter_and_a_table_twenty(f):
    with refused("already open here"):
        f.do(GM, encounters.start)
    for thread in range(THREAD, THREAD + 19):
        f.at(thread).do(GM, encounters.start)
    f.at(THREAD + 19)
    with refused("20 encounters open"):
        f.do(GM, encounters.start)


def test_an_encounter_begins_once_and_its_buttons_end_with_it(f):
    with refused("already begun"):
        f.do(GM, turn_taking.begin)
    old = f.encounter.id
    f.do(GM, encounters.end).do(GM, encounters.start)
    with refused("That encounter is over"):
        f.do(V, encounters.current, old)
    with refused("Round 1 has not begun"):
        f.next()


def test_a_turns_button_works_only_during_that_turn(f):
    turn = f.encounter.turn.id
    with refused("Vex is acting now"):
        f.do(GM, turn_taking.acting, turn, f["Mara"].id)
    f.do(V, turn_taking.end_turn, turn)
    with refused("That turn is over"):
        f.do(GM, turn_taking.end_turn, turn)


def test_e5_the_turns_buttons_belong_to_a_fired_delay_until_it_acts(f):
    turn = f.do(V, actions.delay, "she moves").next().do(V, actions.trigger).encounter.turn.id
    assert [turn_taking.acting(f.play(user), turn).name for user in (V, GM)] == ["Vex", "Vex"]
    assert f.play(GM).own(None).name == "Vex"
    with refused("Vex's Delay has fired"):
        f.do(M, turn_taking.acting, turn)
    assert turn_taking.acting(f.do(V, checks.check, "STR").play(M), turn).name == "Mara"


def test_e5_a_fired_delay_that_is_not_used_lapses_with_the_turn(f):
    f.do(V, actions.delay, "she moves").next().do(V, actions.trigger).next()
    assert ([fact.who.name for fact in f.reported(Lapsed)], f.combatant("Vex").fired) == (["Vex"], False)


def test_c4_the_down_cannot_fire_a_delay_and_lose_it_with_their_turn(f):
    f.do(V, actions.delay, "she moves").next().do(GM, harm.damage, "Vex", "Body", 99)
    with refused("Vex is down"):
        f.do(V, actions.trigger)
    assert f.next(2).combatant("Vex").delay is None


def test_e2_initiative_is_chosen_freely_until_ones_first_turn(f):
    with refused(f"use {command('act initiative')}"):
        f.do(M, joining.join, 3)
    (fact,) = f.pc(T, "Tam", "AGI 20").do(T, joining.join).reported(Joined)
    assert (fact.initiative, fact.next_round, fact.on_card) == (20, True, False)
    with refused("use the initiative option"):
        f.do(T, joining.join)
    assert f.do(T, joining.join, 10).next().turn == "Tam"
    with refused(f"use {command('act initiative')}"):
        f.do(T, joining.join, 9)


def test_e2_a_second_choice_of_initiative_is_for_whoever_has_joined(g):
    g.gather().pc(V, "Kit", "AGI 9").do(V, joining.join, 1)
    assert (g.combatant("Vex").initiative, len(g.encounter.combatants)) == (1, 2)


def test_the_dead_do_not_join(g):
    g.do(GM, characters.fate, "Vex", True)
    with refused("Vex is dead"):
        g.gather()


def test_e2_who_missed_their_turn_may_rejoin_for_one(f):
    f.pc(T, "Tam", "AGI 20").do(T, joining.join).do(GM, encounters.remove, "Tam")
    assert f.do(T, joining.join, 10).next().turn == "Tam"


def test_e6_a_new_initiative_is_within_the_score_and_takes_the_primary_action(f):
    for to, saying in ((12, "11 at most"), (0, "lowest initiative is 1"), (11, "already 11")):
        with refused(saying):
            f.do(V, actions.change_initiative, to)
    assert f.do(V, actions.change_initiative, 1).combatant("Vex").primary == "Change Initiative"


@pytest.mark.parametrize(
    ("first", "again"),
    [("reload", "Draw my rifle"), ("shout", "Speak"), ("flip the switch", "switch"), ("wave", "Wave!")],
)
def test_e7_a_small_action_is_once_a_turn_however_it_is_worded(f, first, again):
    f.do(V, actions.other, first).do(V, actions.other, "draw a map")
    with refused("already used"):
        f.do(V, actions.other, again)
    assert again in f.next(3).do(V, actions.other, again).notes


def test_e7_typing_the_name_of_a_stance_does_not_take_it(f):
    assert f.do(V, actions.other, "take cover").reported(OnlySaid) == [OnlySaid("Take Cover")]
    assert f.do(V, stances.take_cover).combatant("Vex").cover == 4


def test_a_turn_holds_twelve_secondary_actions(f):
    f.do(V, stances.dodge, "Short")
    for number in range(11):
        f.do(V, actions.other, f"wave {number}")
    with refused("12 Secondary Actions"):
        f.do(V, actions.other, "nod")


def test_e8_defend_asks_first_when_the_foe_could_not_attack_in_time(f):
    with refused("names an opponent"):
        f.do(V, stances.defend, "Vex")
    f.next()
    with pytest.raises(stances.UnusedDefenceError, match="Vex has already acted") as asked:
        f.do(M, stances.defend, "Vex")
    assert (asked.value.turn, asked.value.foe) == (f.encounter.turn.id, f["Vex"].id)
    f.do(GM, harm.damage, "Guard", "Body", 99)
    with refused("Guard cannot attack"):
        f.do(M, stances.defend, "Guard")
    assert f.do(M, stances.defend, "Vex", anyway=True).combatant("Mara").defending == f["Vex"].id


def test_e8_a_foe_who_holds_a_delay_can_still_be_defended_against_until_they_leave(f):
    f.do(V, actions.delay, "she moves").next().do(M, stances.defend, "Vex")
    assert f.do(GM, encounters.remove, "Guard").combatant("Mara").defending == f["Vex"].id
    assert f.do(GM, encounters.remove, "Vex").combatant("Mara").defending is None


def test_e7_defend_in_a_later_round_leaves_cover(f):
    f.do(V, stances.take_cover).next(3)
    with refused("already in cover"):
        f.do(V, stances.take_cover)
    assert f.do(V, stances.defend, "Guard").reported(Defended)[0].left_cover
    assert f.combatant("Vex").cover is None


def test_e9_one_leans_out_only_from_cover_and_on_ones_turn(f):
    with refused("not in cover"):
        f.do(V, stances.expose)
    f.do(V, stances.take_cover).next()
    with refused("It is Mara's turn"):
        f.do(V, stances.expose)


def test_e10_a_dodge_after_every_foe_has_acted_is_pointed_out(f):
    assert f.do(V, stances.dodge, "Short").reported(DodgedTooLate) == []
    assert len(f.next(2).do(GM, stances.dodge, "Short").reported(DodgedTooLate)) == 1


def test_e12_surprise_needs_someone_standing_on_each_side(g):
    g.gather().npc("Crate", kind="object").npc().do(GM, harm.damage, "Guard", "Body", 99)
    for side in ("players", "npcs"):
        with refused("someone on each side"):
            g.do(GM, surprise.roll, side)


def test_e12_round_one_settles_a_paused_surprise_and_puts_it_away(d12):
    d12.gather().npc().do(GM, surprise.roll, "players", dice=[7, 7])
    assert d12.roll.paused
    d12.do(GM, turn_taking.begin)
    assert (d12.roll.mind, d12.encounter.surprised, d12.table.checks) == (0, "npcs", {})


@pytest.mark.parametrize(
    "ending", [(turn_taking.end_turn,), (encounters.end,), (encounters.remove, "Vex"), (waiting.skip, V)]
)
def test_p3_a_turn_that_ends_keeps_its_paused_dice_as_they_lie(d12, ending):
    d12.fight().do(V, checks.check, "Athletics", dice=PAUSING).do(GM, *ending)
    assert (d12.roll.paused, d12.roll.mind, d12.roll.moved) == (False, 0, PAUSING)


def test_p3_a_turn_that_ends_leaves_asked_and_others_dice_paused(d12):
    d12.fight().do(GM, checks.ask, "Athletics", 8, "Vex").do(V, checks.answer, d12.check.id, dice=PAUSING)
    d12.do(M, checks.check, "Athletics", dice=PAUSING).next()
    assert [check.seats[0].roll.paused for check in d12.table.checks.values()] == [True, True]


def test_p7_a_paused_attack_lands_before_its_attacker_is_deleted(d12):
    d12.fight().do(V, attacks.attack, "Guard", dice=[6, 5, 2, 2, 2, 2]).do(V, characters.delete, "Vex")
    assert d12["Guard"].track("Body") == 9


@pytest.mark.parametrize(
    "action",
    [
        (actions.delay, "she moves"),
        (actions.ability, "Roar"),
        (actions.other, "wave"),
        (actions.change_initiative, 3),
        (stances.defend, "Guard"),
        (stances.take_cover,),
        (stances.dodge, "Short"),
    ],
)
def test_c4_who_goes_down_on_their_own_turn_takes_no_more_actions(f, action):
    f.do(GM, harm.damage, "Vex", "Body", 99)
    with refused("Vex is down"):
        f.do(V, *action)


def test_e9_the_table_is_told_who_leans_out(f):
    assert "Vex" in f.do(V, stances.take_cover).do(V, stances.expose).heard_by(M)
