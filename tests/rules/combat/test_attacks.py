"""Choosing a weapon, reaching a target, and what a hit deals."""

import pytest

from bot.rules.campaign import characters
from bot.rules.combat import attacks, joining, movement, stances, turn_taking
from bot.rules.model.results import HitKind
from bot.rules.model.stats import Range
from tests.rules.game import GM, Game, M, T, V, refused


@pytest.mark.parametrize(("damage", "dealt"), [("2d6+3", 8), ("2d6-1", 4), ("2d6-9", 0)])
def test_d11_a_weapons_bonus_is_added_to_its_dice_and_never_heals(damage, dealt):
    g = Game(vex=f"STR 5, weapon Maul: melee {damage}").npc()
    g.do(V, attacks.attack, "Guard", dice=[90, 2, 3])
    assert (g.check.hit.amount, g["Guard"].track("Body")) == (dealt, 10 - dealt)
    assert g.check.hit.working == f"2d6 [2, 3] {'+' if '+' in damage else '−'} {damage[-1]}"


def test_d11_a_hit_takes_no_more_than_the_track_has(g):
    hit = g.npc().do(V, attacks.attack, "Guard", dice=[90, 6, 6, 6]).check.hit
    assert (hit.amount, hit.lost, hit.left, hit.maximum, hit.condition) == (18, 10, 0, 10, "down")
    assert g.dice.rolled == [(100, 90), (6, 6), (6, 6), (6, 6)]


def test_d11_a_hit_on_a_track_that_the_target_lacks_rolls_no_damage(g):
    g.npc("Door", "Body 5").do(V, attacks.attack, "Door", which="MD", dice=[90])
    assert (g.check.hit.blow, g.check.hit.track, g.dice.rolled) == (HitKind.NO_TRACK, "Mind", [(100, 90)])


def test_d11_with_none_named_the_weapon_is_the_first_that_reaches():
    g = Game(vex="STR 5, AGI 9, weapon Knife: melee, weapon Sling: ranged 0/0/X, weapon Bow: ranged").fight()
    chosen = [
        g.do(GM, movement.place, "Guard", at).do(GM, attacks.attack, "Guard", character="Vex", dice=[1]).check
        for at in (1, 2, 3, 5)
    ]
    assert [(check.weapon.name, check.distance) for check in chosen] == [
        ("Knife", Range.SHORT),
        ("Sling", Range.MEDIUM),
        ("Bow", Range.LONG),
        ("Knife", Range.LONG),
    ]


def test_p7_the_success_number_takes_the_weapons_modifier_for_the_range():
    g = Game("d12", vex="AGI 9, weapon Sling: ranged -1/2/X").fight()
    assert g.do(V, attacks.attack, "Guard", mind=0).check.difficulty == 5
    g.next(3).do(GM, movement.place, "Guard", 2)
    assert g.do(V, attacks.attack, "Guard", mind=0).check.difficulty == 8


def test_nobody_attacks_themselves_the_dead_or_while_dead(g):
    with refused("cannot attack themselves"):
        g.do(V, attacks.attack, "Vex")
    g.do(GM, characters.fate, "Mara", True)
    with refused("Mara is already dead"):
        g.do(V, attacks.attack, "Mara")
    with refused("Mara is dead"):
        g.do(M, attacks.attack, "Vex")


def test_in_an_encounter_both_sides_of_an_attack_must_have_joined(f):
    f.pc(T, "Tam", "STR 2")
    for player, target in ((V, "Tam"), (T, "Guard")):
        with refused("Tam is not in this encounter"):
            f.do(player, attacks.attack, target)
    assert f.do(GM, attacks.attack, "Guard", character="Tam", dice=[1]).encounter.played == 1


def test_before_round_one_only_the_gm_attacks_and_spends_nothing(g):
    g.gather().npc()
    with refused("Round 1 has not begun"):
        g.do(V, attacks.attack, "Guard")
    assert g.do(GM, attacks.attack, "Vex", character="Guard", dice=[1]).combatant("Guard").primary is None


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


def test_an_attack_is_logged_under_both_sides(g):
    (note,) = g.do(V, attacks.attack, "Mara", dice=[1]).outcome.entry.notes
    assert (set(note.about), set(note.players)) == ({g["Vex"].id, g["Mara"].id}, {V, M})
