"""Which weapon an attack uses when the caller names none."""

import pytest

from bot.rules.combat import attacks, movement, queueing
from bot.rules.combat.movement import place
from bot.rules.gear import readying
from bot.rules.model.encounter import Queued
from bot.rules.model.stats import Range
from tests.rules.game import GM, Game, V, refused

SHEET = "STR 5, AGI 6, END 3, PER 4, weapon Rifle: ranged ammo 1, weapon Sword: melee stowed"


@pytest.fixture(params=["d100", "d12"])
def armed(request):
    """Vex has a rifle of one shot in hand, and a sword to draw."""
    return Game(request.param, vex=SHEET).npc("Wall", "Body 999")


def weapon_of_attack(g, weapon=None):
    mind = 0 if g.ruleset == "d12" else None
    return g.do(V, attacks.attack, "Wall", weapon, mind=mind).check.weapon.name


def test_the_weapon_last_drawn_attacks_and_not_a_loaded_one(armed):
    assert weapon_of_attack(armed.do(V, readying.draw, "Sword")) == "Sword"


def test_the_weapon_last_used_attacks_again(armed):
    armed.do(V, readying.draw, "Sword").do(V, readying.equip, "Rifle", False).do(V, readying.draw, "Rifle")
    weapon_of_attack(armed, "Sword")
    assert weapon_of_attack(armed) == "Sword"


def test_an_empty_weapon_gives_way_to_the_first_that_can_be_used(armed):
    weapon_of_attack(armed.do(V, readying.draw, "Sword"), "Rifle")
    assert weapon_of_attack(armed) == "Sword"


def test_a_weapon_that_was_just_reloaded_attacks(armed):
    weapon_of_attack(armed)
    armed.do(V, readying.draw, "Sword").do(V, readying.reload)
    assert weapon_of_attack(armed) == "Rifle"


def test_a_punch_does_not_put_the_weapon_in_hand_aside(armed):
    weapon_of_attack(armed.do(V, readying.draw, "Sword"), "Unarmed Combat")
    assert weapon_of_attack(armed) == "Sword"


def test_bare_hands_do_not_stand_in_for_a_weapon_that_only_needs_reloading(armed):
    weapon_of_attack(armed)
    with refused("Rifle is empty"):
        weapon_of_attack(armed)


def test_a_weapon_that_does_not_reach_gives_way_to_one_that_does():
    g = Game(vex=SHEET).do(V, readying.draw, "Sword").fight().do(GM, place, "Guard", 2)
    assert g.do(V, attacks.attack, "Guard").check.weapon.name == "Rifle"


def test_a_drawn_sword_that_does_not_reach_is_named_before_an_empty_rifle():
    g = Game(vex=SHEET).npc("Wall", "Body 999")
    weapon_of_attack(g)
    g.do(V, readying.draw, "Sword").fight().do(GM, place, "Guard", 2)
    with refused("where Sword cannot be used"):
        g.do(V, attacks.attack, "Guard")


def test_a_queued_attack_takes_the_weapon_last_drawn():
    g = Game(vex=SHEET).fight().do(V, readying.draw, "Sword").next()
    assert g.do(V, queueing.queue, "Guard", Queued(())).next(2).check.weapon.name == "Sword"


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
