"""Making an attack: its difficulty, its reach, and what a hit deals."""

import pytest

from bot.rules.campaign import characters
from bot.rules.checks import focus
from bot.rules.combat import attacks, movement, stances
from bot.rules.health import effects
from bot.rules.model.results import HitKind
from tests.rules.game import AS_GM, GM, Game, M, T, V, refused


@pytest.mark.parametrize(("damage", "dealt"), [("2d6+3", 8), ("2d6-1", 4), ("2d6-9", 0)])
def test_d11_a_weapons_bonus_is_added_to_its_dice_and_never_heals(damage, dealt):
    g = Game(vex=f"STR 5, weapon Maul: melee {damage}").npc()
    g.do(V, attacks.attack, "Guard", dice=[90, 2, 3])
    assert g.check.hit.amount == dealt
    assert g["Guard"].track("Body") == 10 - dealt
    assert g.check.hit.working == f"2d6 [2, 3] {'+' if '+' in damage else '−'} {damage[-1]}"


def test_d11_a_hit_takes_no_more_than_the_track_has(g):
    hit = g.npc().do(V, attacks.attack, "Guard", dice=[90, 6, 6, 6]).check.hit
    assert hit.amount == 18
    assert hit.lost == 10
    assert hit.left == 0
    assert hit.maximum == 10
    assert hit.condition == "down"
    assert g.dice.rolled == [(100, 90), (6, 6), (6, 6), (6, 6)]


def test_d11_a_hit_on_a_track_that_the_target_lacks_rolls_no_damage(g):
    g.npc("Door", "Body 5").do(V, attacks.attack, "Door", which="MD", dice=[90])
    assert g.check.hit.blow == HitKind.NO_TRACK
    assert g.check.hit.track == "Mind"
    assert g.dice.rolled == [(100, 90)]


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


def test_an_attack_is_logged_under_both_sides(g):
    (note,) = g.do(V, attacks.attack, "Mara", dice=[1]).outcome.entry.notes
    assert set(note.about) == {g["Vex"].id, g["Mara"].id}
    assert set(note.players) == {V, M}


def test_d11_an_attack_is_against_base_plus_defence_and_deals_the_weapons_dice(f):
    f.do(V, attacks.attack, "Guard", dice=[40, 1, 2, 3])
    assert f.check.difficulty == 56
    assert f["Guard"].track("Body") == 4
    assert f.dice.rolled == [(100, 40), (6, 1), (6, 2), (6, 3)]


def test_d11_a_skill_with_no_weapon_deals_one_d6():
    g = Game(combat_base=30).npc().do(V, attacks.attack, "Guard", "Melee", dice=[31, 4])
    assert g.check.difficulty == 36
    assert g["Guard"].wounds == {"Body": 4}


def test_d11_focus_that_turns_a_miss_into_a_hit_deals_the_damage_then():
    g = Game(combat_base=10).npc().do(V, attacks.attack, "Guard", stress=True, dice=[5])
    assert g["Guard"].wounds == {}
    assert g.do(M, focus.focus, V, dice=[1, 1, 2])["Guard"].wounds == {"Body": 4}


def test_d11_each_term_of_the_defence_is_shown_unless_it_is_an_npcs(f):
    f.do(V, stances.take_cover).do(GM, effects.add, "Vex", "Prone", None, {"PD": -2})
    f.do(GM, attacks.attack, "Vex", character="Guard", dice=[1])
    assert "50 base + 7 Physical Defense − 2 Prone + 4 cover" in f.card().details[0]
    f.do(V, attacks.attack, "Guard", dice=[1])
    assert "6 Physical Defense" in f.card(AS_GM).details[0]
    assert "6 PD" not in repr(f.card())


@pytest.mark.parametrize(
    ("defence", "track", "sn"), [("PD", "Body", 5), ("MD", "Mind", 2), ("SD", "Soul", 2)]
)
def test_p7_each_net_success_is_a_point_of_damage_to_the_matching_track(d12, defence, track, sn):
    d12.pc(T, "Tam", "PER 1, Ranged Weapons 1, weapon Sling: ranged +0 -1/0/+2").npc()
    assert d12.do(T, attacks.attack, "Guard", mind=0, which=defence, dice=[6, 7]).check.difficulty == sn
    assert d12["Guard"].wounds == {track: 2}


def test_p7_a_paused_attack_deals_its_damage_when_settled(d12):
    d12.npc().do(V, attacks.attack, "Guard", dice=[5, 2, 2, 2, 2, 2])
    assert d12["Guard"].wounds == {}
    assert d12.do(V, focus.focus, mind=1)["Guard"].wounds == {"Body": 1}


def test_p7_a_paused_attack_lands_before_its_attacker_is_deleted(d12):
    d12.fight().do(V, attacks.attack, "Guard", dice=[6, 5, 2, 2, 2, 2]).do(V, characters.delete, "Vex")
    assert d12["Guard"].track("Body") == 9
