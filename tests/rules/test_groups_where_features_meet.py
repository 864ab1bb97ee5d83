import pytest

from bot.rules import checks
from bot.rules.campaign import npcs, waits
from bot.rules.checks import focus
from bot.rules.combat import (
    actions,
    attacks,
    encounters,
    grouping,
    joining,
    movement,
    queueing,
    stances,
    turn_taking,
)
from bot.rules.health import harm, lapses
from bot.rules.model.encounter import Queued
from bot.rules.model.facts.encounters import TurnBegan
from tests.rules.game import GM, VEX, Game, M, T, V, equipped, refused
from tests.rules.helpers import GRENADE, kill, squad


def attacked(g):
    return [check.target.name for event in g.outcome.events for check in getattr(event, "checks", ())]


def test_a_group_spreads_past_whoever_is_dead_or_not_in_the_encounter():
    g = squad(4).pc(T, "Tam", VEX)
    assert attacked(g.do(GM, attacks.attack, "party")) == ["Vex", "Mara", "Vex", "Mara"]
    g = kill(squad(3), "Mara")
    assert attacked(g.do(GM, attacks.attack, "Vex, Mara")) == ["Vex"] * 3


def test_an_area_on_the_party_means_those_in_the_encounter():
    g = equipped(GRENADE).fight().pc(T, "Tam", VEX).do(V, attacks.attack, "Guard, party")
    assert [who.name for who in g.check.others] == ["Guard", "Mara"]


def test_defend_anyway_is_the_whole_groups():
    g = squad(g=Game(stances_until="round_end"))
    with pytest.raises(stances.UnusedDefenceError) as asked:
        g.do(GM, stances.defend, "Vex")
    g.do(GM, stances.defend, "Vex", asked.value.who, anyway=True)
    assert {g.combatant(f"Guard {n}").defending for n in (1, 2, 3)} == {g["Vex"].id}


def test_the_buttons_are_for_a_member_who_still_stands():
    g = squad(2).do(GM, harm.damage, "Guard 1", "Body", 99)
    assert turn_taking.acting(g.play(GM), g.encounter.turn.id).name == "Guard 2"


def test_a_group_that_is_parted_on_its_turn_finishes_that_turn_together():
    g = squad().do(GM, grouping.group, "Guard", False)
    assert turn_taking.acting(g.play(GM), g.encounter.turn.id, g["Guard 3"].id).name == "Guard 3"
    assert attacked(g.do(GM, attacks.attack, "Vex")) == ["Vex"] * 3
    assert g.next().order(5) == ["Vex", "Mara", "Guard 1", "Guard 2", "Guard 3"]


def test_a_lapsed_delay_calls_a_lone_visible_member_no_group():
    g = Game().gather().npc(count=2, together=True, hidden=True).do(GM, npcs.reveal, "Guard 1")
    g.do(GM, turn_taking.begin).next(2).do(GM, actions.delay, "later").next(3)
    assert ("Guard 1's Delay" in g.heard_by(V), "group" in g.heard_by(V)) == (True, False)


def test_grouping_takes_no_initiative_from_a_hidden_member():
    g = Game().gather().npc(count=2).npc(hidden=True, initiative=2).do(GM, turn_taking.begin)
    g.do(GM, grouping.group, "npcs")
    assert {c.initiative for key, c in g.encounter.combatants.items() if g.table.characters[key].npc} == {7}


def test_a_newcomers_choice_of_initiative_gives_its_group_no_second_turn():
    g = Game().fight().npc(initiative=3).npc(initiative=5).next(3)
    g.do(GM, grouping.group, "Guard 2, Guard 3").do(GM, joining.join, 1, "Guard 2")
    assert (g.turn, g.next().encounter.turn.members) == ("Guard 3", (g["Guard 2"].id,))


def test_removing_npcs_on_their_turn_begins_no_turn_for_those_who_go_too():
    g = Game().gather().npc(count=3).do(GM, turn_taking.begin).next(2).do(GM, npcs.remove, "Guard")
    assert (len(g.reported(TurnBegan)), g.turn) == (1, "Vex")


def test_a_group_that_gets_away_is_told_of_once_and_let_go_as_one():
    g = squad().do(GM, movement.place, "Guard", 9)
    assert g.notes.count("got away") == 1
    g.do(GM, movement.place, "Guard 3", 0).do(GM, movement.let_go, "Guard 1", answer="Remove them")
    assert [g.table.characters[key].name for key in g.encounter.combatants] == ["Vex", "Mara", "Guard 3"]


def test_a_group_queues_no_attack():
    with refused("Only a player's character"):
        squad().do(GM, queueing.queue, "Vex", Queued(()))


def test_a_queued_area_attack_is_made_on_those_who_are_left():
    g = equipped(GRENADE).gather().npc(count=5).do(GM, turn_taking.begin).next()
    g.do(V, queueing.queue, "Guard", Queued(())).do(GM, npcs.remove, "Guard 1")
    kill(g.do(GM, encounters.remove, "Guard 2"), "Guard 3").next(3)
    assert [who.name for who in g.check.others] == ["Guard 4", "Guard 5"]


def test_toward_a_goal_a_players_taps_go_round_their_characters(g):
    g.pc(M, "Wolf", VEX).do(GM, checks.ask, "STR", 50, "Mara, Wolf", goal=99)
    for _ in range(4):
        g.do(M, checks.answer, g.check.id)
    assert [(seat.done, seat.earlier) for seat in g.check.seats] == [(True, 1), (True, 1)]


def test_the_gm_hears_what_a_hidden_target_took_when_a_player_settles_the_blast():
    g = equipped("weapon Grenade: ranged area", ruleset="d12").fight().npc("Lurker", hidden=True)
    g.do(GM, attacks.attack, "npcs", character="Vex", dice=[9, 9, 5, 5]).do(V, focus.focus, mind=0)
    assert "Lurker" not in g.heard_by(V)
    g.do(GM, lapses.hear)
    assert "Lurker, Grenade: −2 Body" in g.notes + g.asides


def test_a_goal_waits_no_longer_for_someone_who_has_died(g):
    g.do(GM, checks.ask, "STR", 50, goal=99).do(V, checks.answer, g.check.id)
    assert [wait.name for wait in waits.waits(kill(g, "Vex").table)] == ["Mara"]
