"""Defend, Take Cover and Dodge."""

import pytest

from bot.rules.combat import actions, attacks, encounters, joining, movement, stances, turn_taking, vehicles
from bot.rules.health import harm
from bot.rules.model.facts.actions import CoverLeft, Defended, DodgedTooLate, OnlySaid
from tests.rules.game import GM, Game, M, V, refused
from tests.rules.helpers import adr_against


def test_e7_cover_and_defend_contradict_each_other(f):
    with refused("cannot be used in the same round"):
        f.do(V, stances.take_cover).do(V, stances.defend, "Guard")
    with refused("cannot be used in the same round"):
        f.next().do(M, stances.defend, "Guard").do(M, stances.take_cover)


def test_e7_moving_ends_cover(f):
    assert adr_against(f.do(V, stances.take_cover).do(V, movement.move, "Guard", False), "Vex") == 57


def test_e8_defend_depends_on_the_foe_and_the_skill(f):
    f.do(V, stances.defend, "Guard").next().do(M, stances.defend, "Guard")
    assert [adr_against(f, "Vex", weapon=w) for w in ("Unarmed", "Baton", "Ranged")] == [57 + 5, 57 + 4, 57]
    assert [adr_against(f, "Mara", weapon=w) for w in ("Unarmed", "Baton")] == [58 + 3, 58 + 8]
    assert adr_against(f, "Vex", attacker="Mara") == 57


def test_e8_defend_takes_the_unarmed_rank_when_that_is_higher():
    g = Game(vex="STR 1, AGI 20, Unarmed Combat 9").fight().do(V, stances.defend, "Guard")
    assert adr_against(g, "Vex", weapon="Unarmed") == 70 + 9


@pytest.mark.parametrize(("until", "in_round_two"), [("round_end", 58), ("next_turn", 66)])
def test_e8_a_stance_lasts_as_the_house_rule_says(until, in_round_two):
    g = Game(stances_until=until).fight().next().do(M, stances.defend, "Guard").next(2)
    assert adr_against(g, "Mara") == in_round_two
    assert adr_against(g.next(), "Mara") == 58


def test_e9_cover_is_four_or_two_in_a_round_when_exposed(f):
    assert adr_against(f.do(V, stances.take_cover), "Vex") == 61
    assert adr_against(f.do(V, attacks.attack, "Guard", dice=[1]), "Vex") == 59
    assert adr_against(f.next(3), "Vex") == 61
    assert adr_against(f.do(V, stances.expose), "Vex") == 59
    assert adr_against(f.do(V, vehicles.leave), "Vex") == 57


def test_e9_only_the_gm_sets_another_bonus_and_exposed_is_half_rounded_down(f):
    with refused("Only the GM"):
        f.do(V, stances.take_cover, 7)
    assert adr_against(f.do(GM, stances.take_cover, 7, "Vex").do(V, stances.expose), "Vex") == 57 + 3


def test_e10_dodge_counts_against_ranged_attacks_from_one_range(f):
    f.do(V, stances.dodge, "Short")
    assert [adr_against(f, "Vex", weapon=w) for w in ("Ranged", "Baton")] == [67, 57]
    assert adr_against(f.do(GM, movement.place, "Guard", 2), "Vex", weapon="Ranged") == 57


def test_e10_acrobatics_stands_in_for_athletics():
    g = Game(vex="AGI 20, Athletics 2, Acrobatics 6 Athletics").fight().do(V, stances.dodge, "Short")
    assert adr_against(g, "Vex", weapon="Ranged") == 76


def test_e7_typing_the_name_of_a_stance_does_not_take_it(f):
    assert f.do(V, actions.other, "take cover").reported(OnlySaid) == [OnlySaid("Take Cover")]
    assert f.do(V, stances.take_cover).combatant("Vex").cover == 4


def test_e8_defend_asks_first_when_the_foe_could_not_attack_in_time(f):
    with refused("works against an opponent"):
        f.do(V, stances.defend, "Vex")
    f.next()
    with pytest.raises(stances.UnusedDefenceError, match="Vex has already acted") as asked:
        f.do(M, stances.defend, "Vex")
    assert asked.value.turn == f.encounter.turn.id
    assert asked.value.foe == f["Vex"].id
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


def test_e9_the_table_is_told_who_leans_out(f):
    assert "Vex" in f.do(V, stances.take_cover).do(V, stances.expose).heard_by(M)


@pytest.mark.parametrize(
    ("sheet", "added"),
    [
        ("Melee Weapons 7, Fencing 9 Melee Weapons, weapon Foil: Fencing", 9),
        ("Melee Weapons 7, Fencing 2 Melee Weapons, weapon Foil: Fencing", 7),
        ("Melee Weapons 7, weapon Bow: ranged", 3),
    ],
)
def test_e8_defend_takes_the_best_rank_with_a_melee_weapon_or_else_agility(sheet, added):
    g = Game(vex=f"AGI 3, PER 9, {sheet}").fight().do(V, stances.defend, "Guard")
    assert g.next(2).do(GM, attacks.attack, "Vex", dice=[1]).check.difficulty == 53 + added


def test_e8_defend_adds_nothing_against_a_shot_and_cover_nothing_to_md(g):
    g.gather().npc("Sniper", "AGI 1, weapon Gun: ranged").do(V, joining.join, 11).do(GM, turn_taking.begin)
    g.do(V, stances.defend, "Sniper").next().do(M, stances.take_cover).next()
    assert g.do(GM, attacks.attack, "Vex", dice=[1]).check.difficulty == 57
    assert g.do(GM, attacks.attack, "Mara", which="MD", dice=[1]).check.difficulty == 55


def test_cover_is_left_on_ones_own_turn(f):
    f.do(V, stances.take_cover).next()
    with refused("It is Mara's turn"):
        f.do(V, vehicles.leave)
    assert f.next(2).do(V, vehicles.leave).combatant("Vex").cover is None
    assert len(f.reported(CoverLeft)) == 1


def test_taking_cover_says_what_halves_it():
    g = Game().fight().do(V, stances.take_cover)
    assert "in a round when they attack" in g.outcome.entry.notes[0].text
