"""Joining an encounter, and the order of initiative."""

from bot.formats import sheets
from bot.rules.campaign import characters, editing
from bot.rules.combat import actions, encounters, joining, stances, turn_taking
from bot.rules.model.facts.encounters import Joined
from bot.rules.model.names import command
from tests.rules.game import AS_GM, GM, Game, M, T, V, refused


def test_e2_initiative_is_chosen_up_to_the_score(g):
    g.do(GM, encounters.start)
    for wrong in (12, 0):
        with refused("1 to 11"):
            g.do(V, joining.join, wrong)
    assert g.do(V, joining.join, 3).do(M, joining.join).do(GM, turn_taking.begin).order(2) == [
        "Mara",
        "Vex",
    ]


def test_e2_a_score_below_one_joins_at_one_and_a_cap_lowers_the_limit():
    g = Game(initiative_cap=10).gather().npc("Slug", "Initiative -3")
    assert [row.initiative for row in g.turn_card(AS_GM).rows] == [10, 9, 1]


def test_e2_ties_go_to_score_then_pcs_then_who_joined_first(g):
    g.do(GM, encounters.start).npc("B", "AGI 9", initiative=5).npc("A", "AGI 9", initiative=5)
    g.do(M, joining.join, 5).do(V, joining.join, 5).do(GM, turn_taking.begin)
    assert g.order(4) == ["Vex", "Mara", "B", "A"]


def test_e2_the_gms_choices_are_hidden_until_round_one(g):
    g.gather().npc("Slow", initiative=1).npc("Fast", "AGI 20")
    assert [(row.name, row.initiative) for row in g.turn_card().rows][2:] == [("Slow", None), ("Fast", None)]
    assert g.do(GM, turn_taking.begin).turn_card().rows[0].initiative == 20


def test_e2_a_late_arrival_acts_this_round_only_if_its_slot_is_to_come(g):
    g.fight().next().npc("Early", "AGI 10").npc("Late", "AGI 8")
    assert g.order(6) == ["Mara", "Late", "Guard", "Vex", "Early", "Mara"]


def test_e2_leaving_and_rejoining_gives_no_second_turn(g):
    g.fight().next().do(GM, encounters.remove, "Vex").do(V, joining.join, 1)
    assert g.order(3) == ["Mara", "Guard", "Mara"]


def test_e6_a_new_initiative_applies_from_the_next_round(g):
    with refused("1 to 11"):
        g.fight().do(V, actions.change_initiative, 12)
    with refused("Vex's turn"):
        g.do(M, actions.change_initiative, 1)
    assert g.do(V, actions.change_initiative, 1).order(6) == ["Vex", "Mara", "Guard", "Mara", "Guard", "Vex"]


def test_a_rename_and_a_deletion_mid_fight_keep_the_order(g):
    g.fight().do(V, stances.defend, "Mara").next()
    g.do(V, editing.edit, "Vex", sheets.read_text("Name: Zed\nAGI 1, END 5"))
    assert g.do(M, characters.delete, "Mara").order(3) == ["Guard", "Zed", "Guard"]


def test_e2_initiative_is_chosen_freely_until_ones_first_turn(f):
    with refused(f"use {command('act initiative')}"):
        f.do(M, joining.join, 3)
    (fact,) = f.pc(T, "Tam", "AGI 20").do(T, joining.join).reported(Joined)
    assert fact.initiative == 20
    assert fact.next_round is True
    assert fact.on_card is False
    with refused("use the initiative option"):
        f.do(T, joining.join)
    assert f.do(T, joining.join, 10).next().turn == "Tam"
    with refused(f"use {command('act initiative')}"):
        f.do(T, joining.join, 9)


def test_e2_a_second_choice_of_initiative_is_for_whoever_has_joined(g):
    g.gather().pc(V, "Kit", "AGI 9").do(V, joining.join, 1)
    assert g.combatant("Vex").initiative == 1
    assert len(g.encounter.combatants) == 2


def test_the_dead_do_not_join(g):
    g.do(GM, characters.fate, "Vex", True)
    with refused("Vex is dead"):
        g.gather()


def test_e2_who_missed_their_turn_may_rejoin_for_one(f):
    f.pc(T, "Tam", "AGI 20").do(T, joining.join).do(GM, encounters.remove, "Tam")
    assert f.do(T, joining.join, 10).next().turn == "Tam"


def test_e6_a_new_initiative_is_within_the_score_and_takes_the_primary_action(f):
    for to, saying in ((12, "11 at most"), (0, "lowest initiative is 1"), (11, "already 11")):
        with refused(saying):
            f.do(V, actions.change_initiative, to)
    assert f.do(V, actions.change_initiative, 1).combatant("Vex").primary == "Change Initiative"
