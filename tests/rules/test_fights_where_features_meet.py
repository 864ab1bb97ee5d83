import pytest

from bot.rules import checks
from bot.rules.campaign import npcs, sessions
from bot.rules.checks import focus, saves
from bot.rules.combat import abilities, attacks, care, encounters, movement, turn_taking
from bot.rules.health import conditions, dying, effects, harm
from bot.rules.model.abilities import Amount
from bot.rules.model.harm import Condition
from bot.rules.model.viewer import PUBLIC
from tests.rules.game import GM, GUARD, Game, M, V, equipped
from tests.rules.helpers import GRENADE


def test_an_effect_from_before_the_fight_hurts_each_member_of_a_group_as_often(g):
    g.do(GM, encounters.start).npc(count=2, together=True)
    g.do(GM, effects.add, "Guard", "Acid", 2, {}, None, Amount(plus=1)).do(GM, turn_taking.begin).next(4)
    assert [g[name].track("Body") for name in ("Guard 1", "Guard 2")] == [8, 8]


def test_fortitude_does_not_wake_someone_who_has_passed_out_since_the_damage():
    g = Game(dying=True).do(GM, harm.damage, "Vex", "Body", 12).do(GM, conditions.add, "Vex", "bleeding")
    g.fight().do(V, saves.roll, dice=[20]).do(V, saves.roll, dice=[20])
    vex = g.do(V, dying.fortitude, 1)["Vex"]
    assert (vex.track("Body"), vex.unconscious) == (0, True)


def test_fortitude_back_from_the_door_does_not_wake_someone_who_had_passed_out_before_it():
    g = Game(dying=True).do(GM, harm.damage, "Vex", "Body", 13).do(GM, conditions.add, "Vex", "bleeding")
    g.fight().do(V, saves.roll, dice=[20]).do(V, saves.roll, dice=[20]).do(V, saves.roll, dice=[20])
    assert g["Vex"].at_deaths_door
    vex = g.do(V, dying.fortitude, 2)["Vex"]
    assert (vex.track("Body"), vex.unconscious) == (-1, True)


def test_fortitude_keeps_a_track_that_was_made_stable_since_the_damage():
    g = Game(dying=True).fight().do(GM, harm.damage, "Mara", "Body", 14).do(V, care.aid, "Mara", dice=[90])
    mara = g.do(M, dying.fortitude, 1)["Mara"]
    assert (mara.track("Body"), mara.failing) == (-2, ())


def test_fortitude_does_not_ask_again_at_another_tracks_door():
    g = Game(dying=True).do(GM, harm.damage, "Mara", "Body", 2).do(GM, harm.damage, "Mara", "Mind", 99)
    assert g.do(M, dying.answer, "Mara", False).do(M, dying.fortitude, 1)["Mara"].dying.declined


def fumbled_aid():
    """Vex's first aid has cost the dying Mara 1 Body, and Focus can turn it. It is Mara's turn."""
    g = equipped("Medicine 45", dying=True).do(GM, harm.damage, "Mara", "Body", 12).fight()
    return g.do(GM, sessions.set_stress, True).do(V, care.aid, "Mara", dice=[9]).next()


def test_focus_on_first_aid_does_not_wake_a_patient_who_has_passed_out_since():
    mara = fumbled_aid().do(M, saves.roll, dice=[20]).do(V, focus.focus)["Mara"]
    assert (mara.track("Body"), mara.unconscious) == (-1, True)


def test_focus_on_first_aid_keeps_a_patient_stable_who_has_become_so_since():
    mara = fumbled_aid().do(M, saves.roll, stake="Body", dice=[90]).do(V, focus.focus)["Mara"]
    assert (mara.track("Body"), mara.failing) == (-1, ())


def test_focus_on_first_aid_does_not_ask_again_at_a_door_that_it_did_not_bring():
    g = fumbled_aid().do(GM, harm.damage, "Mara", "Mind", 99).do(M, dying.answer, "Mara", False)
    assert g.do(V, focus.focus)["Mara"].dying.declined


def test_focus_on_a_save_to_stay_awake_wakes_them():
    g = Game(dying=True, combat_base=9).do(GM, harm.damage, "Vex", "Body", 12).fight()
    assert g.do(GM, sessions.set_stress, True).do(V, saves.roll, dice=[9])["Vex"].unconscious
    assert not g.do(V, focus.focus)["Vex"].unconscious


def test_focus_on_last_turns_stun_save_does_not_cost_this_turn_too():
    g = equipped("talent Grit: checks +60").do(GM, conditions.add, "Vex", "stun").fight()
    g.do(GM, sessions.set_stress, True).do(V, saves.roll, dice=[9]).next(3).do(V, focus.focus)
    assert g.do(V, attacks.attack, "Guard", dice=[1]).combatant("Vex").primary == "attack"


@pytest.mark.parametrize(("gives", "since", "left"), [("Bleeding", 1, 1), ("Burning", 3, 3)])
def test_focus_on_a_save_leaves_a_condition_that_came_from_elsewhere_since(gives, since, left):
    g = equipped(f"ability Hex: gives {gives} resist END", combat_base=10).do(GM, sessions.set_stress, True)
    g.do(V, abilities.activate, "Hex", target="Mara").do(M, checks.check, "END", dice=[9])
    g.do(GM, conditions.add, "Mara", gives, since).do(M, focus.focus)
    assert [(effect.condition, effect.rank) for effect in g["Mara"].effects] == [(Condition(gives), left)]


def test_focus_on_a_blast_whose_targets_have_all_left_the_table_hits_nobody():
    g = equipped(GRENADE).fight().npc("Lurker", hidden=True).do(GM, sessions.set_stress, True)
    g.do(GM, attacks.attack, "npcs", "Grenade", 40, character="Vex", dice=[9])
    g.do(GM, npcs.remove, "Guard").do(GM, npcs.remove, "Lurker")
    assert g.do(V, focus.focus).check.results == ()


@pytest.mark.parametrize(("dice", "body"), [([4, 3], 7), ([3, 3], 10)])
def test_a_blast_that_needs_no_die_for_those_in_sight_rolls_one_for_the_hidden(dice, body):
    g = equipped(GRENADE).fight().npc("Lurker", f"{GUARD}, PD 10", hidden=True)
    g.do(GM, attacks.attack, "npcs", "Grenade", 40, character="Vex", dice=dice)
    assert (g.roll.dice, g["Guard"].track("Body"), g["Lurker"].track("Body")) == ((), 7, body)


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
