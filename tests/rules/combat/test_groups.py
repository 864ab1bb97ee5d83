"""NPCs that share one turn and act as a group."""

import pytest

from bot.cards.checks.views import group_rolls
from bot.cards.combat.views import turn_card
from bot.rules import checks
from bot.rules.campaign import npcs
from bot.rules.combat import (
    abilities,
    actions,
    attacks,
    care,
    encounters,
    grouping,
    joining,
    movement,
    stances,
    turn_taking,
)
from bot.rules.health import conditions, effects, harm
from bot.rules.model.events import GroupRolled
from bot.rules.model.viewer import PUBLIC
from tests.rules.game import AS_GM, GM, VEX, Game, T, V, refused
from tests.rules.helpers import kill, squad
from tests.scenes.harness import GUARD


def rows(g, viewer=PUBLIC):
    return {row.name: row.facts for row in turn_card.view(g.table, g.encounter, viewer, whole=False).rows}


def group_roll(g, index=0):
    return group_rolls.view(g.table, g.reported(GroupRolled)[index].checks, PUBLIC)


def test_g1_a_group_shares_one_slot_turn_and_row_and_each_keeps_its_own_tracks():
    g = squad().do(GM, harm.damage, "Guard 2", "Body", 3).do(GM, harm.damage, "Guard 3", "Body", 99)
    assert rows(g)["Guard ×3"] == ("2 standing", "1 hurt")
    assert g.turn_card().acting == "Guard group"
    assert g.order(4) == ["Guard 1", "Vex", "Mara", "Guard 1"]
    assert len(g.next(2).encounter.turn.members) == 2


def test_g1_every_member_who_can_acts_as_one_move_each_with_its_own_dice_in_order():
    g = (
        squad(4)
        .do(GM, attacks.attack, "Mara", character="Guard 2", dice=[1])
        .do(GM, movement.place, "Guard 4", 3)
    )
    assert g.turn_card().budget.startswith("They can still act (3 of 4)")
    g.do(GM, attacks.attack, "Vex", dice=[47, 2, 90, 3])
    shown = group_roll(g)
    assert shown.headline == "2 hits of 2"
    assert shown.title == "Guard ×2 attacks Vex · Baton"
    assert shown.rolls == (
        (True, "At Vex · difficulty 57", "#1: 47 + 10 = 57, 2 damage"),
        (True, "At Vex · difficulty 57", "#3: 90 + 10 = 100, 3 damage"),
    )
    assert shown.totals == ("Vex takes 5 damage: Body 7/12.",)
    assert g.asides == ""


def test_g1_when_no_member_may_act_the_gm_is_warned_once_as_for_one():
    g = squad().next().do(GM, stances.dodge, "Short", "Guard")
    assert g.notes == "Guard ×3 dodges attacks from Short range."
    assert g.asides.count("turn") == 1
    with refused("Guard 1 is not your character|could be"):
        g.do(V, stances.dodge, "Short", "Guard")


def test_g1_other_actions_and_checks_are_the_groups_too():
    g = squad().do(GM, movement.move, "Vex", False)
    assert g.notes == "Guard ×3 moves away from Vex: Short range."
    assert {g.combatant(f"Guard {number}").position for number in (1, 2, 3)} == {1}
    assert group_roll(g.do(GM, checks.check, "PER", 50, dice=[48, 1, 99])).headline == "2 successes of 3"


def test_g1_a_delay_and_a_new_initiative_are_the_whole_groups_and_defend_names_one_member():
    g = squad().do(GM, actions.delay, "a shout", "Guard 2").next()
    assert rows(g)["Guard ×3"] == ("unhurt", "waiting until “a shout”")
    with refused("could be Guard 1, Guard 2 or Guard 3"):
        g.do(V, stances.defend, "Guard")
    assert g.do(GM, actions.trigger).turn_card().interrupting == "Guard group"
    assert len(group_roll(g.do(GM, attacks.attack, "Vex")).rolls) == 3
    g.next(2).do(GM, actions.change_initiative, 20, "Guard 3").next()
    assert g.encounter.round == 3
    assert len(g.encounter.turn.members) == 3


def test_g1_removing_a_member_keeps_the_turn_and_one_who_comes_back_rejoins_its_slot():
    g = squad()
    turn = g.encounter.turn.id
    assert g.do(GM, encounters.remove, "Guard 1").encounter.turn.id == turn
    assert g.do(GM, joining.join, None, "Guard").combatant("Guard 1").slot == g.combatant("Guard 2").slot
    assert len(g.encounter.turn.members) == 2
    assert len(g.next(3).encounter.turn.members) == 3
    assert g.do(GM, encounters.remove, "guard").turn == "Vex"


def test_g1_hidden_members_act_on_a_private_card_and_are_in_no_public_count():
    g = squad(4, hidden=True)
    assert g.turn_card().acting is None
    assert list(rows(g)) == ["Vex", "Mara"]
    g.do(GM, npcs.reveal, "Guard 2").do(GM, npcs.reveal, "Guard 4").do(
        GM, attacks.attack, "party", dice=[1, 1, 1, 99, 2]
    )
    assert [[check.private for check in card.checks] for card in g.reported(GroupRolled)] == [
        [False] * 2,
        [True] * 2,
    ]
    assert group_roll(g).title == "Guard ×2 attacks Vex and Mara · Baton"
    assert "Guard ×2" in rows(g)
    assert "Guard ×4" in rows(g, AS_GM)
    assert "Guard 1" not in g.heard_by(V)


def test_g1_each_member_has_its_own_ticks():
    g = squad().do(GM, conditions.add, "Guard 1, Guard 3", "bleeding").next(2)
    g.do(GM, turn_taking.end_turn, dice=[1, 99])
    assert g.turn_card().mover.told == (
        "Guard 1, Bleeding save: failed, −1 Body",
        "Guard 3, Bleeding save: passed",
    )


def test_npcs_are_grouped_and_parted_in_mid_round_with_no_turn_lost_or_doubled(g):
    g.gather().npc(count=3).do(GM, turn_taking.begin).next(2).do(GM, grouping.group, "Guard")
    assert [g.next().turn_card().acting for _ in range(4)] == ["Guard group", "Vex", "Mara", "Guard group"]
    assert g.do(GM, grouping.group, "Guard", False).order(6)[1:] == [
        "Vex",
        "Mara",
        "Guard 1",
        "Guard 2",
        "Guard 3",
    ]
    with refused("Vex is not an NPC"):
        g.do(GM, grouping.group, "Guard, Vex")


def test_g3_a_group_spreads_over_a_list_in_turn_and_past_whom_it_cannot_reach():
    g = squad(3).do(GM, attacks.attack, "Mara, Vex", dice=[1, 1, 1])
    assert [(roll.against, roll.line.partition(":")[0]) for roll in group_roll(g).rolls] == [
        ("At Mara · difficulty 58", "#1"),
        ("At Mara · difficulty 58", "#3"),
        ("At Vex · difficulty 57", "#2"),
    ]
    g.next(3).do(GM, movement.place, "Mara", 3).do(GM, attacks.attack, "party", dice=[1, 1, 1])
    assert group_roll(g).title == "Guard ×3 attacks Vex · Baton"


def test_a_member_who_falls_in_its_groups_turn_is_not_counted_as_free_to_act():
    g = squad(4).do(GM, attacks.attack, "Vex", character="Guard 1", dice=[1])
    assert (
        g.do(GM, harm.damage, "Guard 4", "Body", 99)
        .turn_card()
        .budget.startswith("They can still act (2 of 3)")
    )


def test_once_all_who_stand_have_attacked_the_groups_primary_action_is_spent():
    g = squad(4).do(GM, harm.damage, "Guard 1", "Body", 99).do(GM, attacks.attack, "Vex", dice=[1, 1, 1])
    assert g.turn_card().budget.startswith("They can still move. So far: attack")


def test_a_group_has_no_check_mark_while_a_member_has_a_turn_to_come(g):
    def checked():
        shown = turn_card.view(g.table, g.encounter, PUBLIC, whole=False).rows
        return next(row.acted for row in shown if row.name == "Guard ×2")

    g.gather().npc("Guard 1", initiative=10).npc("Guard 2", initiative=3).npc("Snail", initiative=1)
    g.do(GM, turn_taking.begin).next(2).do(GM, grouping.group, "Guard")
    assert g.turn == "Mara"
    assert not checked()
    assert g.next(2).turn == "Snail"
    assert checked()


def struck(g):
    return [check.target.name for check in g.reported(GroupRolled)[0].checks]


def with_body(g, name, body):
    return g.do(GM, harm.damage, name, "Body", g[name].track("Body") - body)


def test_once_a_target_falls_the_rest_of_a_group_turn_to_whoever_still_stands():
    g = with_body(squad(12), "Vex", 1).do(GM, attacks.attack, "party", dice=[99, 1, *[1] * 11])
    assert struck(g) == ["Vex", *["Mara"] * 11]


def test_a_group_passes_over_someone_who_had_fallen_before():
    g = with_body(squad(), "Vex", 0).do(GM, attacks.attack, "party", dice=[1, 1, 1])
    assert struck(g) == ["Mara"] * 3


def test_when_every_named_target_has_fallen_the_rest_keep_their_action():
    g = with_body(squad(4), "Vex", 1).do(GM, attacks.attack, "Vex", dice=[1, 99, 1])
    assert struck(g) == ["Vex", "Vex"]
    assert g.turn_card().budget.startswith("They can still act (2 of 4)")
    assert g.asides == "No target still stands, so Guard ×2 did not attack."


def test_a_group_that_is_sent_at_the_fallen_alone_strikes_them():
    g = with_body(squad(), "Vex", 0).do(GM, attacks.attack, "Vex", dice=[1, 1, 1])
    assert struck(g) == ["Vex"] * 3


def attacked(g):
    return [check.target.name for event in g.outcome.events for check in getattr(event, "checks", ())]


def test_a_group_spreads_past_whoever_is_dead_or_not_in_the_encounter():
    g = squad(4).pc(T, "Tam", VEX)
    assert attacked(g.do(GM, attacks.attack, "party")) == ["Vex", "Mara", "Vex", "Mara"]
    g = kill(squad(3), "Mara")
    assert attacked(g.do(GM, attacks.attack, "Vex, Mara")) == ["Vex"] * 3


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
    assert "Guard 1's Delay" in g.heard_by(V)
    assert "group" not in g.heard_by(V)


def test_grouping_takes_no_initiative_from_a_hidden_member():
    g = Game().gather().npc(count=2).npc(hidden=True, initiative=2).do(GM, turn_taking.begin)
    g.do(GM, grouping.group, "npcs")
    assert {c.initiative for key, c in g.encounter.combatants.items() if g.table.characters[key].npc} == {7}


def test_a_newcomers_choice_of_initiative_gives_its_group_no_second_turn():
    g = Game().fight().npc(initiative=3).npc(initiative=5).next(3)
    g.do(GM, grouping.group, "Guard 2, Guard 3").do(GM, joining.join, 1, "Guard 2")
    assert g.turn == "Guard 3"
    assert g.next().encounter.turn.members == (g["Guard 2"].id,)


def test_a_group_that_gets_away_is_told_of_once_and_let_go_as_one():
    g = squad().do(GM, movement.place, "Guard", 9)
    assert g.notes.count("got away") == 1
    g.do(GM, movement.place, "Guard 3", 0).do(GM, movement.let_go, "Guard 1", answer="Remove them")
    assert [g.table.characters[key].name for key in g.encounter.combatants] == ["Vex", "Mara", "Guard 3"]


def guards_turn(parted):
    g = Game().gather().npc(count=3, together=True).do(GM, turn_taking.begin).next(2)
    return g.do(GM, grouping.group, parted, False)


@pytest.mark.parametrize("parted", ["Guard 1", "Guard 3"])
def test_one_who_is_parted_on_the_groups_turn_finishes_it_with_the_rest(parted):
    g = guards_turn(parted)
    assert turn_taking.acting(g.play(GM), g.encounter.turn.id, g[parted].id) == g[parted]
    g.do(GM, attacks.attack, "Vex", dice=[20, 20, 20])
    assert all(g.combatant(f"Guard {number}").primary for number in (1, 2, 3))


def test_a_groups_name_leaves_out_one_who_was_parted_on_its_turn():
    g = guards_turn("Guard 1")
    g.do(GM, checks.check, "STR", character="Guard")
    assert [bool(g.combatant(f"Guard {number}").primary) for number in (1, 2, 3)] == [False, True, True]
    with refused("already in this encounter"):
        g.do(GM, joining.join, character="Guard")


def test_a_groups_card_does_not_give_one_target_the_defence_of_another(g):
    sheet = f"{GUARD}\nability Sweep: primary, roll Melee Weapons vs PD, damage 1"
    g.gather().npc(sheet=sheet, count=2, together=True).do(GM, turn_taking.begin).next(2)
    g.do(GM, effects.add, "Vex", "Shield", None, {"PD": 20})
    g.do(GM, abilities.activate, "Sweep", None, "Vex, Mara", dice=[60, 60])
    rolled = g.reported(GroupRolled)[0].checks
    assert (
        group_rolls.view(g.table, rolled, PUBLIC).rolls[0].against == "At Vex and Mara · difficulty 58 to 77"
    )


def test_a_groups_row_says_how_many_of_them_have_an_effect():
    g = squad().do(GM, effects.add, "Guard 2", "Pinned", None, {})
    assert rows(g)["Guard ×3"] == ("unhurt", "1 of them: Pinned")
    assert rows(g, AS_GM)["Guard ×3"][-1] == "No. 2: Pinned"


def test_a_groups_card_spells_out_the_stat_that_it_rolled():
    assert group_roll(squad(2).do(GM, checks.check, "AGI", 20, dice=[90, 3])).title == "Guard ×2 · Agility"


def test_a_groups_card_says_who_recovered():
    g = squad(2).do(GM, conditions.add, "Guard", "panic").do(GM, care.recover, dice=[99, 1])
    assert group_roll(g).title == "Guard ×2 · Recover from Panic"
    assert group_roll(g).totals == ("Panic ends on Guard 1.", "Guard 2 is still in a Panic.")
