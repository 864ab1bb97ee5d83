from functools import partial

import pytest

from bot.formats import sheets
from bot.rules import checks, killswitch
from bot.rules.campaign import sessions, waiting
from bot.rules.checks import focus, saves
from bot.rules.combat import (
    abilities,
    actions,
    attacks,
    care,
    encounters,
    joining,
    movement,
    stances,
    turn_taking,
)
from bot.rules.health import conditions, effects, harm, lapses
from bot.rules.model.abilities import Amount
from bot.rules.model.harm import Until
from tests.rules.game import GM, GUARD, Game, M, V, equipped, refused
from tests.rules.helpers import afflict, calm_d12, effect_names
from tests.rules.situations import PHRASE


def test_h1_an_effect_changes_whatever_a_trait_may(g):
    g.do(
        GM, effects.add, "party", "Withered", None, {}, partial(sheets.read_modifiers, "-2 STR and +4 Charm")
    )
    assert g.notes.startswith("Vex gains Withered (STR −2, Charm +4).")
    assert (g["Vex"].maximum("Body"), g["Mara"].track("Body")) == (10, 9)
    assert g.do(V, checks.check, "Athletics").terms[1:] == [("STR", 5), ("Withered", -2)]
    assert g.do(GM, effects.remove, "party", "with")["Vex"].maximum("Body") == 12


@pytest.mark.parametrize("begun", [None, 0, 1, 2])
def test_h1_an_effect_of_two_rounds_deals_its_damage_twice_wherever_it_began(g, begun):
    add = (GM, effects.add, "Vex", "Acid", 2, {}, None, Amount(plus=2))
    g.do(*add).fight() if begun is None else g.fight().next(begun).do(*add)
    assert (g.next(12)["Vex"].track("Body"), effect_names(g)) == (8, [])


def test_h1_an_effect_lasts_until_the_encounter_ends_or_its_removal(f):
    f.do(GM, effects.add, "Vex", "Rage", None, {}, until=Until.ENCOUNTER)
    f.do(GM, effects.add, "Vex", "Limp", None, {}, until=Until.REST)
    assert "Rage ends on Vex" in f.do(GM, encounters.end).notes
    assert effect_names(f) == ["Limp"]


def test_h2_a_d100_save_is_against_the_base_with_5_a_step_and_10_a_success():
    g = Game(combat_base=40)
    for kind, rank, difficulty in (("bleeding", 1, 35), ("bleeding", 2, 45), ("stun", None, 60)):
        afflict(g, kind, rank=rank).fight() if not g.table.encounters else afflict(g, kind, rank=rank).next(3)
        assert g.do(V, saves.roll, stake=kind.capitalize(), dice=[50]).check.difficulty == difficulty
    assert afflict(Game(), "panic", rank=3).do(V, care.recover).check.difficulty == 75


def test_h2_an_npcs_save_is_rolled_at_once_and_told_on_the_turn_card(f):
    afflict(f, "bleeding", "Guard").next().do(GM, turn_taking.end_turn, dice=[41])
    assert f.board().mover.told == ("Bleeding save: failed, −1 Body",)
    assert (
        "Guard · Bleeding save: 🎲 41 + 3 = 44 vs ADR 45; Failure; Guard takes 1 damage to Body: hurt."
        in f.notes
    )
    assert (f["Guard"].track("Body"), f.board().mover.owed, f.table.checks) == (9, (), {})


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
    assert (g.card().result.splitlines()[-1], effect_names(g, "Guard")) == (
        "A Critical Success: Knockdown, for the GM to apply.",
        [],
    )


def test_h3_bleeding_costs_1_body_unless_end_saves_at_sn_7_and_more_for_each_further_one():
    g = afflict(calm_d12(), "bleeding").fight()
    with refused("Vex owes a save"):
        g.do(V, attacks.attack, "Guard")
    assert g.do(V, saves.roll, dice=[7, 2, 2])["Vex"].track("Body") == 12
    with refused("owes no such save"):
        g.do(V, saves.roll)
    afflict(g, "bleeding").next(3).do(V, checks.check, "END", dice=[7, 2, 2])
    assert (g.check.difficulty, g["Vex"].track("Body"), g.combatant("Vex").primary) == (8, 11, None)


def test_h3_an_effect_that_is_only_named_like_a_condition_is_a_label(g):
    g.do(GM, effects.add, "Vex", "Bleeding", None, {}, answer="New effect Bleeding")
    g.do(GM, effects.add, "Vex", "Stun", None, {}, answer="New effect Stun").fight()
    assert (g.board().mover.owed, g.do(V, attacks.attack, "Guard").next(3)["Vex"].track("Body")) == ((), 12)


def test_h3_burning_starts_with_the_next_turn_and_ends_with_as_many_successes_as_its_rank():
    g = afflict(calm_d12().fight(), "burning", rank=2)
    assert g.next(3)["Vex"].track("Body") == 12
    assert g.do(V, care.recover, dice=[9, 2]).roll.verdict == "Failure"
    with refused("Primary Action is already spent"):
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
    assert g.board().mover.told == ("Panic: they act only to save themselves.",)
    assert effect_names(g.do(V, care.recover, dice=[8, 8])) == ["Panic"]
    with refused("already used Recover"):
        g.do(V, care.recover)
    assert effect_names(g.next(3).do(V, care.recover, "panic", dice=[9, 2])) == []
    assert g.combatant("Vex").primary is None


def test_an_ability_gives_a_condition_by_its_name():
    g = equipped("ability Torch: gives burning 3").npc().do(V, abilities.activate, "Torch", None, "Guard")
    assert (g.notes.endswith("Guard gains Burning 3."), g["Guard"].effects[0].condition) == (True, "Burning")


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
    assert (f.turn, f["Mara"].track("Body")) == ("Mara", 10)
    f.do(GM, encounters.remove, "Mara").do(M, joining.join, 2).do(V, joining.join, 1).next()
    assert (f.encounter.round, f["Mara"].track("Body"), f["Vex"].track("Body")) == (2, 10, 12)


def test_only_the_gm_hears_what_a_hidden_npcs_turn_sets_off(g):
    g.gather().npc("Lurker", GUARD, hidden=True, initiative=10).do(GM, turn_taking.begin)
    afflict(g, "bleeding", "Lurker").do(V, turn_taking.end_turn, dice=[1])
    assert g.heard_by(V) == "Vex's turn ends. Round 1: the GM's turn."
    assert g.board().mover.told == ()
    assert g.do(GM, lapses.hear).asides == "Meanwhile: Lurker, Bleeding save: failed, −1 Body. Now Body 9/10."


def test_h6_first_aid_is_a_primary_action_at_short_range_with_the_better_skill():
    g = afflict(equipped("Medicine 9"), "bleeding", "Mara").fight().do(GM, movement.place, "Mara", 2)
    assert not g.board().mover.aid
    with refused("beyond Short range"):
        g.do(V, care.aid, "Mara")
    with refused("neither Bleeding nor losing Body"):
        g.do(V, care.aid, "Guard")
    assert g.do(GM, movement.place, "Mara", 1).board().mover.aid
    assert g.do(V, care.aid, "Mara", dice=[39]).terms == [("Medicine", 9), ("INT", 2)]
    assert (effect_names(g, "Mara"), g.combatant("Vex").primary, g.next().board().mover.owed) == (
        [],
        "First aid",
        (),
    )


def test_h6_it_is_2_harder_on_oneself_and_a_critical_failure_deals_1_body():
    g = afflict(calm_d12(), "bleeding").do(V, care.recover, dice=[9, 1])
    assert (g.check.difficulty, g["Vex"].track("Body"), effect_names(g)) == (10, 11, ["Bleeding"])
    g = afflict(Game(), "bleeding")
    assert g.do(M, care.aid, "Vex", dice=[11])["Vex"].track("Body") == 12
    assert g.do(M, care.aid, "Vex", dice=[10])["Vex"].track("Body") == 11


def test_h7_nothing_ticks_outside_an_encounter_and_its_end_lifts_stun_and_panic(g):
    for kind in ("bleeding", "burning", "stun", "panic"):
        afflict(g, kind, "Mara")
    told = g.do(GM, sessions.start).fight().do(GM, encounters.end).notes
    assert told.endswith("⚠️ Mara still has 🩸 Bleeding. ⚠️ Mara still has 🔥 Burning 1.")
    assert (effect_names(g, "Mara"), g["Mara"].wounds) == (["Bleeding", "Burning"], {})


def test_h7_the_kill_switch_works_while_stunned_and_suspends_saves_and_ticks(g):
    for kind in ("bleeding", "burning", "stun"):
        afflict(g, kind)
    g.fight().do(V, killswitch.choose, PHRASE).do(V, killswitch.say, PHRASE)
    assert g.do(V, attacks.attack, "Guard").roll.passed
    assert (g.next(3).board().mover.owed, g["Vex"].wounds) == ((), {})


def test_a_player_ends_only_a_condition_that_they_took_themselves(g):
    afflict(g, "bleeding").do(V, conditions.add, "Vex", "bleeding").do(V, conditions.add, "Vex", "panic")
    with refused("the GM's effect"):
        g.do(V, effects.remove, "Vex", "Bleeding")
    assert effect_names(g.do(V, effects.remove, "Vex", "Panic")) == ["Bleeding"]
    assert g.do(GM, harm.damage, "party", "Mind", 2).do(GM, harm.heal_fully, "party")["Mara"].wounds == {}
