import pytest

from bot.formats import sheets
from bot.rules import checks
from bot.rules.campaign import characters, editing, npcs
from bot.rules.combat import actions, attacks, encounters, joining, stances, surprise, turn_taking
from bot.rules.health import effects, harm
from tests.rules.game import AS_GM, GM, Game, M, T, V, refused


def test_e1_only_the_gm_starts_and_ends_an_encounter(g):
    with refused("Only the GM"):
        g.do(V, encounters.start)
    with refused("Only the GM"):
        g.fight().do(V, encounters.end)


def test_e1_the_end_is_suggested_when_a_side_is_down_not_counting_hidden_npcs(g):
    g.fight().npc("Lurker", hidden=True)
    assert g.board().advice is None
    assert g.do(GM, harm.damage, "Guard", "Body", 99).board().advice == "Every NPC is down."
    assert g.turn == "Vex"


def test_e1_the_end_is_suggested_after_a_round_with_no_primary_action(g):
    assert g.fight().do(V, actions.ability, "Shout").next(3).board().advice is None
    assert g.next(3).board().advice == "Nobody took a Primary Action last round."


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
    assert [row.initiative for row in g.board(AS_GM).rows] == [10, 9, 1]


def test_e2_ties_go_to_score_then_pcs_then_who_joined_first(g):
    g.do(GM, encounters.start).npc("B", "AGI 9", initiative=5).npc("A", "AGI 9", initiative=5)
    g.do(M, joining.join, 5).do(V, joining.join, 5).do(GM, turn_taking.begin)
    assert g.order(4) == ["Vex", "Mara", "B", "A"]


def test_e2_the_gms_choices_are_hidden_until_round_one(g):
    g.gather().npc("Slow", initiative=1).npc("Fast", "AGI 20")
    assert [(row.name, row.initiative) for row in g.board().rows][2:] == [("Slow", None), ("Fast", None)]
    assert g.do(GM, turn_taking.begin).board().rows[0].initiative == 20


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


def test_c4_the_down_keep_their_place_and_are_passed_over(g):
    assert g.fight().do(GM, harm.damage, "Mara", "Body", 11).order(3) == ["Vex", "Guard", "Vex"]
    assert g.do(GM, harm.heal, "Mara", "Body", 1).order(3) == ["Guard", "Vex", "Mara"]


def test_removing_the_last_in_the_order_on_their_turn_starts_the_next_round(g):
    g.fight().next(2).do(GM, encounters.remove, "Guard")
    assert (g.turn, g.encounter.round) == ("Vex", 2)


def test_an_empty_encounter_cannot_begin(g):
    with refused("Nobody who can act"):
        g.do(GM, encounters.start).do(GM, turn_taking.begin)


def test_an_all_down_encounter_waits_and_carries_on_after_a_heal(g):
    g.fight()
    for name in ("Vex", "Mara", "Guard"):
        g.do(GM, harm.damage, name, "Body", 99)
    assert g.next().encounter.turn is None
    with refused("Nobody here can act"):
        g.next()
    assert (g.do(GM, harm.heal, "Mara", "Body", 2).turn, g.encounter.round) == ("Mara", 1)


def test_a_rename_and_a_deletion_mid_fight_keep_the_order(g):
    g.fight().do(V, stances.defend, "Mara").next()
    g.do(V, editing.edit, "Vex", sheets.read_text("Name: Zed\nAGI 1, END 5"))
    assert g.do(M, characters.delete, "Mara").order(3) == ["Guard", "Zed", "Guard"]


def test_the_gm_is_not_pinged_for_each_npc_in_a_row(g):
    g.gather().npc(count=2).do(GM, turn_taking.begin)
    assert [(g.board().ping, g.next())[0] for _ in range(5)] == [V, M, GM, None, V]


def test_past_the_limit_of_combatants_nothing_is_added(g):
    with refused("holds 150 combatants"):
        g.gather().npc(count=149)
    assert len(g.npc(count=148).encounter.combatants) == 150


def rounds_left(g, name="Guard"):
    return [effect.rounds for effect in g[name].effects]


def test_an_effect_ticks_once_a_round_where_it_began(g):
    g.fight().next().do(GM, effects.add, "Guard", "Dazed", 2, {})
    assert [rounds_left(g.next()) for _ in range(6)] == [[2], [2], [1], [1], [1], []]
    assert "Dazed ends on Guard" in g.notes


def test_adding_someone_mid_turn_neither_ticks_effects_nor_starts_a_turn(g):
    turn = g.fight().do(GM, effects.add, "Guard", "Dazed", 1, {}).encounter.turn
    assert (g.npc("Fast", "AGI 20").encounter.turn, rounds_left(g)) == (turn, [1])


def test_an_effect_between_two_on_one_initiative_ticks_between_them(g):
    g.gather().npc(count=2).do(GM, turn_taking.begin).next(3).do(GM, effects.add, "Vex", "Dazed", 1, {})
    assert (g.next(3).turn, rounds_left(g, "Vex")) == ("Guard 1", [1])
    assert (g.next().turn, rounds_left(g, "Vex")) == ("Guard 2", [])


def test_an_effect_still_ends_when_whoever_began_it_has_left(g):
    g.fight().next(2).do(GM, effects.add, "Vex", "Dazed", 1, {}).do(GM, encounters.remove, "Guard")
    assert rounds_left(g.next(), "Vex") == [1]
    assert rounds_left(g.next(), "Vex") == []


def test_an_effect_from_before_the_fight_lasts_its_rounds(g):
    g.do(GM, effects.add, "Vex", "Blessed", 1, {}).fight()
    assert (rounds_left(g.next(2), "Vex"), rounds_left(g.next(), "Vex")) == ([1], [])


@pytest.mark.parametrize(("die", "first"), [(52, ["Vex", "Mara", "Vex"]), (51, ["Vex", "Mara", "Guard"])])
def test_e12_surprise_is_the_lowest_stealth_against_the_highest_md(g, die, first):
    g.gather().npc().npc("Owl", "PER 5, Initiative 1").do(GM, surprise.roll, "players", dice=[die])
    assert (g.check.seats[0].who.name, g.check.difficulty) == ("Mara", 55)
    assert g.do(GM, turn_taking.begin).order(3) == first


def test_e12_surprise_is_rolled_once_and_only_at_the_start(g):
    g.gather().npc().do(GM, surprise.roll, "npcs", dice=[99])
    with refused("once, before round 1"):
        g.do(GM, surprise.roll, "npcs")
    assert g.do(GM, turn_taking.begin).order(2) == ["Guard", "Vex"]


def test_e12_in_d12_the_success_number_is_the_md(d12):
    d12.gather().npc().do(GM, surprise.roll, "players", dice=[3, 2])
    assert d12.check.difficulty == 3
    assert d12.do(GM, turn_taking.begin).order(3) == ["Vex", "Mara", "Vex"]


def test_an_object_and_a_vehicle_take_no_turn_and_the_gm_sets_their_numbers(g):
    g.fight().npc("Door", "PD 3, Body 5", kind="object").npc("Van", "AGI 20", kind="vehicle")
    g.do(V, attacks.attack, "Door", dice=[37, 2, 2, 1])
    assert (g.check.difficulty, g["Door"].down) == (53, True)
    assert g.order(4) == ["Vex", "Mara", "Guard", "Vex"]


def test_an_animal_has_the_same_stats_checks_and_turns(g):
    g.fight().npc("Wolf", "AGI 8, Stealth 10", kind="animal").next(2)
    assert (g.turn, g.do(GM, checks.check, "Stealth", dice=[30]).roll.score) == ("Wolf", 48)


def test_a_saved_sheet_is_reused_by_name_and_copies_are_numbered(g):
    g.npc(count=2).do(GM, npcs.add, "guard", count=2)
    assert g["Guard 4"].sheet == g["Guard 1"].sheet
    with refused("Did you mean Guard"):
        g.do(GM, npcs.add, "Gaurd")
    assert len(g.do(GM, npcs.remove, "Guard").table.characters) == 2


def test_a_player_may_take_a_hidden_npcs_name_without_learning_of_it(g):
    g.npc("Tam", hidden=True).pc(T, "Tam", "STR 1")
    assert g.play(GM).find("Tam (hidden)").hidden
    assert g.do(GM, npcs.reveal, "Tam")["Tam 2"].npc
