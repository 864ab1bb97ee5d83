"""Attacks that strike several targets at once."""

import pytest

from bot.rules.campaign import npcs, sessions
from bot.rules.checks import focus
from bot.rules.combat import attacks, movement
from bot.rules.health import lapses
from bot.rules.model.viewer import PUBLIC
from tests.rules.game import GM, GUARD, VEX, M, T, V, equipped, refused
from tests.rules.helpers import GRENADE


def test_g3_one_d100_die_meets_each_adr_and_damage_is_rolled_once():
    g = equipped("weapon Grenade: ranged 2d6 area x2").npc(count=2).npc("Ogre", "Body 30, PD 20")
    with refused("could be Guard 1 or Guard 2, and Rifle attacks one"):
        g.do(V, attacks.attack, "Guard", "Rifle")
    card = g.do(V, attacks.attack, "npcs", dice=[40, 3, 4]).card()
    assert card.seats[0].working[0].endswith("= 56")
    assert card.title.endswith("difficulty 56 to 70")
    assert [g[name].track("Body") for name in ("Guard 1", "Guard 2", "Ogre")] == [3, 3, 30]
    assert card.result.splitlines()[-1] == "It misses Ogre."
    assert g.holding("Vex", "Grenade").count == 1


def test_g3_one_d12_pool_meets_the_highest_sn_and_each_takes_the_net():
    g = equipped("weapon Grenade: ranged area", ruleset="d12").npc().npc("Ogre", "Body 30, PD 9")
    g.npc("Lurker", "Body 9, PD 12", hidden=True)
    g.do(GM, attacks.attack, "npcs", mind=0, character="Vex", dice=[9, 9, 8, 8, 2])
    assert g.check.difficulty == 9
    assert [g[name].wounds["Body"] for name in ("Guard", "Ogre", "Lurker")] == [2, 2, 2]
    assert "Lurker" not in f"{g.card()}{g.heard_by(V)}"


def test_focus_on_a_blast_whose_targets_have_all_left_the_table_hits_nobody():
    g = equipped(GRENADE).fight().npc("Lurker", hidden=True).do(GM, sessions.set_stress, True)
    g.do(GM, attacks.attack, "npcs", "Grenade", 40, character="Vex", dice=[9])
    g.do(GM, npcs.remove, "Guard").do(GM, npcs.remove, "Lurker")
    assert g.do(V, focus.focus).check.results == ()


@pytest.mark.parametrize(("dice", "body"), [([4, 3], 7), ([3, 3], 10)])
def test_a_blast_that_needs_no_die_for_those_in_sight_rolls_one_for_the_hidden(dice, body):
    g = equipped(GRENADE).fight().npc("Lurker", f"{GUARD}, PD 10", hidden=True)
    g.do(GM, attacks.attack, "npcs", "Grenade", 40, character="Vex", dice=dice)
    assert g.roll.dice == ()
    assert g["Guard"].track("Body") == 7
    assert g["Lurker"].track("Body") == body


@pytest.mark.parametrize(
    ("ruleset", "dice"),
    [("d100", [90, 3]), ("d100", [20]), ("d12", [9, 9, 9, 9, 9]), ("d12", [2, 2, 2, 2, 2])],
)
def test_a_blast_on_one_in_sight_reads_the_same_whether_or_not_it_catches_the_hidden(ruleset, dice):
    def seen(target):
        g = equipped("weapon Grenade: ranged area critical Bleeding", ruleset=ruleset, dying=True).fight()
        g.npc("Lurker", hidden=True).do(GM, movement.place, "Mara", 2)
        g.do(
            GM,
            attacks.attack,
            target,
            "Grenade",
            mind=0 if ruleset == "d12" else None,
            character="Vex",
            dice=dice,
        )
        return g.card(PUBLIC), g.heard_by(M)

    assert seen("Mara, Lurker") == seen("Lurker, Mara") == seen("Mara")


def test_an_area_on_the_party_means_those_in_the_encounter():
    g = equipped(GRENADE).fight().pc(T, "Tam", VEX).do(V, attacks.attack, "Guard, party")
    assert [who.name for who in g.check.others] == ["Guard", "Mara"]


def test_the_gm_hears_what_a_hidden_target_took_when_a_player_settles_the_blast():
    g = equipped("weapon Grenade: ranged area", ruleset="d12").fight().npc("Lurker", hidden=True)
    g.do(GM, attacks.attack, "npcs", character="Vex", dice=[9, 9, 5, 5]).do(V, focus.focus, mind=0)
    assert "Lurker" not in g.heard_by(V)
    g.do(GM, lapses.hear)
    assert "Lurker, Grenade: −2 Body" in g.notes + g.asides
