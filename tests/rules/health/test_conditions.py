"""Bleeding, Burning, Stun and Panic, and the saves against them."""

import pytest

from bot.rules import checks, killswitch
from bot.rules.campaign import sessions, waiting
from bot.rules.checks import focus, saves
from bot.rules.combat import abilities, actions, attacks, care, encounters, joining, stances, turn_taking
from bot.rules.health import conditions, effects, harm, lapses
from bot.rules.model.abilities import Amount
from bot.rules.model.harm import Condition
from tests.rules.game import GM, GUARD, Game, M, V, equipped, refused
from tests.rules.helpers import afflict, calm_d12, effect_names
from tests.rules.situations import PHRASE


def test_h2_a_d100_save_is_against_the_base_with_5_a_step_and_10_a_success():
    g = Game(combat_base=40)
    for kind, rank, difficulty in (("bleeding", 1, 35), ("bleeding", 2, 45), ("stun", None, 60)):
        afflict(g, kind, rank=rank).fight() if not g.table.encounters else afflict(g, kind, rank=rank).next(3)
        assert g.do(V, saves.roll, stake=kind.capitalize(), dice=[50]).check.difficulty == difficulty
    assert afflict(Game(), "panic", rank=3).do(V, care.recover).check.difficulty == 75


def test_h2_an_npcs_save_is_rolled_at_once_and_told_on_the_turn_card(f):
    afflict(f, "bleeding", "Guard").next().do(GM, turn_taking.end_turn, dice=[41])
    assert f.turn_card().mover.told == ("Bleeding save: failed, −1 Body",)
    assert (
        "Guard · Bleeding save · difficulty 45: Failure with 44; "
        "Guard takes 1 damage to Body: hurt (🎲 41 + 3 = 44)." in f.notes
    )
    assert f["Guard"].track("Body") == 9
    assert f.turn_card().mover.owed == ()
    assert f.table.checks == {}


def test_h2_a_critical_success_needs_a_critical_die_at_the_sn_or_30_over_the_adr():
    axe = "weapon Axe: melee critical Bleeding"
    g = equipped(axe).npc(sheet="Body 99, PD 5")
    assert effect_names(g.do(V, attacks.attack, "Guard", "Axe", dice=[79, 1]), "Guard") == []
    assert "Guard gains Bleeding" in g.do(V, attacks.attack, "Guard", "Axe", dice=[80, 1]).card().result
    g = equipped(axe, ruleset="d12").npc(sheet="Body 99, PD 9")
    for critical, given in ((8, []), (9, ["Bleeding"])):
        assert (
            effect_names(g.do(V, attacks.attack, "Guard", "Axe", mind=0, dice=[12, 2, 2, critical]), "Guard")
            == given
        )


def test_h3_any_other_word_after_critical_is_announced():
    g = (
        equipped("weapon Flail: melee critical Knockdown")
        .npc()
        .do(V, attacks.attack, "Guard", "Flail", dice=[99, 1])
    )
    assert g.card().result.splitlines()[-1] == "A Critical Success: Knockdown, for the GM to apply."
    assert effect_names(g, "Guard") == []


def test_h3_bleeding_costs_1_body_unless_end_saves_at_sn_7_and_more_for_each_further_one():
    g = afflict(calm_d12(), "bleeding").fight()
    with refused("Vex must roll a save first"):
        g.do(V, attacks.attack, "Guard")
    assert g.do(V, saves.roll, dice=[7, 2, 2])["Vex"].track("Body") == 12
    with refused("owes no such save"):
        g.do(V, saves.roll)
    afflict(g, "bleeding").next(3).do(V, checks.check, "END", dice=[7, 2, 2])
    assert g.check.difficulty == 8
    assert g["Vex"].track("Body") == 11
    assert g.combatant("Vex").primary is None


def test_h3_an_effect_that_is_only_named_like_a_condition_is_a_label(g):
    g.do(GM, effects.add, "Vex", "Bleeding", None, {}, answer="New effect Bleeding")
    g.do(GM, effects.add, "Vex", "Stun", None, {}, answer="New effect Stun").fight()
    assert g.turn_card().mover.owed == ()
    assert g.do(V, attacks.attack, "Guard").next(3)["Vex"].track("Body") == 12


def test_h3_burning_starts_with_the_next_turn_and_ends_with_as_many_successes_as_its_rank():
    g = afflict(calm_d12().fight(), "burning", rank=2)
    assert g.next(3)["Vex"].track("Body") == 12
    assert g.do(V, care.recover, dice=[9, 2]).roll.verdict == "Failure"
    with refused("has already acted this turn"):
        g.do(V, care.recover)
    assert g.next()["Vex"].track("Body") == 10
    assert g.next(2).do(V, care.recover, dice=[9, 9]).next()["Vex"].track("Body") == 10


def test_h3_stun_takes_actions_and_stats_from_defences_and_at_least_one_turn():
    g = equipped("armor Vest: PD +2", "MD +1", ruleset="d12").do(V, focus.choose_offers, "never")
    afflict(g, "stun").fight()
    assert g.do(GM, attacks.attack, "Vex", character="Guard", dice=[1] * 6).check.difficulty == 2
    assert g.do(GM, attacks.attack, "Vex", which="MD", character="Guard", dice=[1] * 6).check.difficulty == 1
    assert g.do(V, saves.roll, dice=[9, 9, 2]).terms == [("END", 3)]
    with refused("Vex is stunned"):
        g.do(V, stances.take_cover)
    assert effect_names(g.next(3).do(V, saves.roll, dice=[9, 9, 9])) == []
    with refused("only just shaken off Stun"):
        g.do(V, stances.take_cover)
    assert g.next(3).do(V, stances.take_cover).combatant("Vex").cover == 4


def test_h3_panic_is_said_on_the_card_and_ends_with_a_secondary_action_at_sn_9():
    g = afflict(calm_d12(), "panic").fight()
    assert g.turn_card().mover.told == ("Panic: they act only to save themselves.",)
    assert effect_names(g.do(V, care.recover, dice=[8, 8])) == ["Panic"]
    with refused("already used Recover"):
        g.do(V, care.recover)
    assert effect_names(g.next(3).do(V, care.recover, "panic", dice=[9, 2])) == []
    assert g.combatant("Vex").primary is None


def test_an_ability_gives_a_condition_by_its_name():
    g = equipped("ability Torch: gives burning 3").npc().do(V, abilities.activate, "Torch", None, "Guard")
    assert g.notes.endswith("Guard gains Burning 3.")
    assert g["Guard"].effects[0].condition == "Burning"


def test_a_save_that_is_skipped_left_or_owed_by_someone_away_is_rolled_once(g):
    afflict(g, "bleeding", "party").do(M, waiting.set_away).fight()
    g.do(GM, waiting.skip, dice=[1, 1])
    assert [g[name].track("Body") for name in ("Vex", "Mara")] == [11, 10]
    g.next(2).do(V, turn_taking.end_turn, dice=[1, 99])
    assert [g[name].track("Body") for name in ("Vex", "Mara")] == [10, 10]


def test_focus_that_turns_a_save_gives_back_the_body():
    g = afflict(Game(combat_base=10), "bleeding").do(GM, sessions.set_stress, True).fight()
    assert g.do(V, saves.roll, dice=[9])["Vex"].track("Body") == 11
    assert g.do(V, focus.focus)["Vex"].track("Body") == 12


def test_a_changed_initiative_or_a_removal_neither_doubles_nor_loses_a_tick(f):
    f.do(GM, effects.add, "party", "Acid", None, {}, None, Amount(plus=1))
    f.do(V, actions.change_initiative, 1).do(GM, encounters.remove, "Vex")
    assert f.turn == "Mara"
    assert f["Mara"].track("Body") == 10
    f.do(GM, encounters.remove, "Mara").do(M, joining.join, 2).do(V, joining.join, 1).next()
    assert f.encounter.round == 2
    assert f["Mara"].track("Body") == 10
    assert f["Vex"].track("Body") == 12


def test_only_the_gm_hears_what_a_hidden_npcs_turn_sets_off(g):
    g.gather().npc("Lurker", GUARD, hidden=True, initiative=10).do(GM, turn_taking.begin)
    afflict(g, "bleeding", "Lurker").do(V, turn_taking.end_turn, dice=[1])
    assert g.heard_by(V) == "Vex's turn ends. Round 1: the GM's turn."
    assert g.turn_card().mover.told == ()
    assert g.do(GM, lapses.hear).asides == "Meanwhile: Lurker, Bleeding save: failed, −1 Body. Now Body 9/10."


def test_h7_nothing_ticks_outside_an_encounter_and_its_end_lifts_stun_and_panic(g):
    for kind in ("bleeding", "burning", "stun", "panic"):
        afflict(g, kind, "Mara")
    told = g.do(GM, sessions.start).fight().do(GM, encounters.end).notes
    assert told.endswith("⚠️ Mara still has 🩸 Bleeding. ⚠️ Mara still has 🔥 Burning 1.")
    assert effect_names(g, "Mara") == ["Bleeding", "Burning"]
    assert g["Mara"].wounds == {}


def test_h7_the_kill_switch_works_while_stunned_and_suspends_saves_and_ticks(g):
    for kind in ("bleeding", "burning", "stun"):
        afflict(g, kind)
    g.fight().do(V, killswitch.choose, PHRASE).do(V, killswitch.say, PHRASE)
    assert g.do(V, attacks.attack, "Guard").roll.passed
    assert g.next(3).turn_card().mover.owed == ()
    assert g["Vex"].wounds == {}


def test_a_player_ends_only_a_condition_that_they_took_themselves(g):
    afflict(g, "bleeding").do(V, conditions.add, "Vex", "bleeding").do(V, conditions.add, "Vex", "panic")
    with refused("the GM's effect"):
        g.do(V, effects.remove, "Vex", "Bleeding")
    assert effect_names(g.do(V, effects.remove, "Vex", "Panic")) == ["Bleeding"]
    assert g.do(GM, harm.damage, "party", "Mind", 2).do(GM, harm.heal_fully, "party")["Mara"].wounds == {}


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


def test_a_save_with_too_large_a_pool_does_not_stop_the_turns():
    g = Game("d12", mara="END 61, AGI 3, PER 3, CHA 3").fight()
    g.do(GM, conditions.add, "Mara", "Bleeding", None)
    assert g.order(3) == ["Vex", "Mara", "Guard"]


def test_a_typed_save_keeps_its_reason_and_cannot_choose_its_stress(g):
    afflict(g, "bleeding").fight()
    with refused("must roll a save first"):
        g.do(V, checks.check, "END", stress=True)
    g.do(V, checks.check, "END", reason="I grit my teeth", dice=[50])
    assert g.check.stake == "Bleeding"
    assert g.card().seats[0].quote == "“I grit my teeth”"
