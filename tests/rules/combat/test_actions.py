"""Primary and secondary actions, and Delay."""

import pytest

from bot.rules import checks
from bot.rules.checks import assists, contests
from bot.rules.combat import abilities, actions, attacks, care, movement, stances, turn_taking
from bot.rules.gear import readying
from bot.rules.health import harm
from bot.rules.model.facts.health import Lapsed
from tests.rules.game import GM, M, T, V, refused
from tests.rules.helpers import fight_in_a_thread


def test_e3_a_turn_has_one_primary_action(f):
    with refused("already acted"):
        f.do(V, attacks.attack, "Guard", dice=[1]).do(V, abilities.activate, "Roar")
    assert (
        f.next(3).do(V, abilities.activate, "Roar").turn_card().budget
        == "You can still move. So far: ability."
    )


def test_e3_each_kind_of_secondary_action_is_once_a_round(f):
    f.do(V, actions.other, "reload").do(V, actions.other, "speak").do(V, stances.dodge, "Long")
    with refused("already used"):
        f.do(V, actions.other, "Draw my knife")
    with refused("already used"):
        f.do(V, stances.dodge, "Short")


def test_e4_the_first_check_on_ones_turn_is_the_primary_action(f):
    assert f.do(V, checks.check, "Stealth").check.timing is None
    assert f.do(V, checks.check, "Stealth").check.timing == "Primary Action already spent"
    with refused("already acted"):
        f.do(V, attacks.attack, "Guard")


def test_e4_asked_helping_and_opposing_rolls_spend_nothing(f):
    f.do(V, checks.answer, f.do(GM, checks.ask, "Stealth", 50, "Vex").check.id)
    f.do(V, assists.assist, M).do(M, checks.check, "Charm", 50)
    f.do(V, checks.answer, f.do(M, contests.oppose, "STR", "Vex").check.id)
    assert f.turn_card().budget.startswith("You can still act")


def test_e4_out_of_turn_a_check_is_marked_and_an_attack_refused(f):
    assert "out of turn" in f.do(M, checks.check, "Charm").card().title
    with refused("It is Vex's turn"):
        f.do(M, attacks.attack, "Guard")


def test_the_rules_only_warn_the_gm(f):
    assert "It is Vex's turn" in f.do(GM, attacks.attack, "Vex", character="Guard", dice=[1]).asides


def test_e5_a_delay_fires_out_of_order_for_one_action_and_the_slot_stays(f):
    f.do(V, actions.delay, "the door opens").next()
    assert "waiting until “the door opens”" in f.facts("Vex")
    with refused("act trigger"):
        f.do(V, attacks.attack, "Guard")
    f.do(V, actions.trigger).do(V, attacks.attack, "Guard", dice=[1])
    with refused("Mara's turn"):
        f.do(V, attacks.attack, "Guard")
    assert f.order(3) == ["Mara", "Guard", "Vex"]


def test_e5_a_delay_lasts_into_the_next_round_and_lapses_at_ones_turn(f):
    f.next().do(M, actions.delay, "dawn").next(2)
    assert f.turn_card().delays
    assert "Mara's Delay lapses" in f.next().notes
    with refused("holding no action"):
        f.do(M, actions.trigger)


def test_e7_move_can_be_both_the_secondary_and_the_primary_action(f):
    f.do(V, movement.move, "Guard", False).do(V, movement.move, "Guard", False)
    assert f.turn_card().budget == "No action or move is left. So far: move."
    with refused("already acted"):
        f.do(V, movement.move, "Guard", False)


def test_e11_only_the_gm_asks_for_reaction_rolls_and_they_move_no_turn(f):
    with refused("Only the GM"):
        f.do(M, checks.ask, "AGI", 40, reaction=True)
    before = f.encounter
    for _ in range(2):
        f.do(M, checks.answer, f.do(GM, checks.ask, "AGI", 40, "Mara", reaction=True).check.id)
    assert f.card().title == "Reaction Roll · Agility · difficulty 40"
    assert f.encounter == before


def test_e5_the_turns_buttons_belong_to_a_fired_delay_until_it_acts(f):
    turn = f.do(V, actions.delay, "she moves").next().do(V, actions.trigger).encounter.turn.id
    assert [turn_taking.acting(f.play(user), turn).name for user in (V, GM)] == ["Vex", "Vex"]
    assert f.play(GM).own(None).name == "Vex"
    with refused("Vex is taking a held action"):
        f.do(M, turn_taking.acting, turn)
    assert turn_taking.acting(f.do(V, checks.check, "STR").play(M), turn).name == "Mara"


def test_e5_a_fired_delay_that_is_not_used_lapses_with_the_turn(f):
    f.do(V, actions.delay, "she moves").next().do(V, actions.trigger).next()
    assert [fact.who.name for fact in f.reported(Lapsed)] == ["Vex"]
    assert f.combatant("Vex").fired is False


def test_c4_the_down_cannot_fire_a_delay_and_lose_it_with_their_turn(f):
    f.do(V, actions.delay, "she moves").next().do(GM, harm.damage, "Vex", "Body", 99)
    with refused("Vex is down"):
        f.do(V, actions.trigger)
    assert f.next(2).combatant("Vex").delay is None


@pytest.mark.parametrize(
    ("first", "again"),
    [("reload", "Draw my rifle"), ("shout", "Speak"), ("flip the switch", "switch"), ("wave", "Wave!")],
)
def test_e7_a_small_action_is_once_a_turn_however_it_is_worded(f, first, again):
    f.do(V, actions.other, first).do(V, actions.other, "draw a map")
    with refused("already used"):
        f.do(V, actions.other, again)
    assert again in f.next(3).do(V, actions.other, again).notes


def test_a_turn_holds_twelve_secondary_actions(f):
    f.do(V, stances.dodge, "Short")
    for number in range(11):
        f.do(V, actions.other, f"wave {number}")
    with refused("12 quick actions"):
        f.do(V, actions.other, "nod")


@pytest.mark.parametrize(
    "action",
    [
        (actions.delay, "she moves"),
        (abilities.activate, "Roar"),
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


@pytest.mark.parametrize(
    "move",
    [
        (V, abilities.activate, "Mend"),
        (V, readying.reload),
        (V, readying.equip, "Vest"),
        (V, care.recover),
        (V, care.aid, "Vex"),
        (V, attacks.attack, "Guard"),
        (T, attacks.attack, "Vex"),
        (T, care.aid, "Vex"),
        (T, abilities.activate, "Mend", None, "Vex"),
    ],
)
def test_an_action_is_not_made_free_by_typing_it_in_another_channel(move):
    with refused("Vex is in an encounter in another channel"):
        fight_in_a_thread().do(*move)
