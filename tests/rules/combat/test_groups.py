import pytest

from bot.cards.checks.views import group_rolls
from bot.cards.combat.views import turn_card
from bot.rules import checks
from bot.rules.campaign import npcs, waiting
from bot.rules.combat import (
    actions,
    attacks,
    encounters,
    grouping,
    joining,
    movement,
    stances,
    surprise,
    turn_taking,
    vehicles,
)
from bot.rules.health import conditions, harm
from bot.rules.model.events import GroupRolled
from bot.rules.model.viewer import PUBLIC
from tests.rules.game import AS_GM, GM, Game, M, V, equipped, refused
from tests.rules.helpers import squad


def rows(g, viewer=PUBLIC):
    return {row.name: row.facts for row in turn_card.view(g.table, g.encounter, viewer, whole=False).rows}


def group_roll(g, index=0):
    return group_rolls.view(g.table, g.reported(GroupRolled)[index].checks, PUBLIC)


def test_g1_a_group_shares_one_slot_turn_and_row_and_each_keeps_its_own_tracks():
    g = squad().do(GM, harm.damage, "Guard 2", "Body", 3).do(GM, harm.damage, "Guard 3", "Body", 99)
    assert rows(g)["Guard ×3"] == ("1 unhurt", "1 hurt", "1 down")
    assert (g.board().acting, g.order(4)) == ("Guard group", ["Guard 1", "Vex", "Mara", "Guard 1"])
    assert len(g.next(2).encounter.turn.members) == 2


def test_g1_every_member_who_can_acts_as_one_move_each_with_its_own_dice_in_order():
    g = (
        squad(4)
        .do(GM, attacks.attack, "Mara", character="Guard 2", dice=[1])
        .do(GM, movement.place, "Guard 4", 3)
    )
    assert g.board().budget.startswith("Primary: 3 of 4 free")
    g.do(GM, attacks.attack, "Vex", dice=[47, 2, 90, 3])
    shown = group_roll(g)
    assert (shown.headline, shown.title) == ("2 hits of 2", "Guard ×2 attacks Vex · Baton")
    assert shown.rolls == (
        (True, "At Vex · ADR 57", "Guard 1: 47 + 10 = 57, 2 dmg"),
        (True, "At Vex · ADR 57", "Guard 3: 90 + 10 = 100, 3 dmg"),
    )
    assert (shown.totals, g.asides) == (("Vex takes 5 damage to Body: Body 7/12.",), "")


def test_g1_when_no_member_may_act_the_gm_is_warned_once_as_for_one():
    g = squad().next().do(GM, stances.dodge, "Short", "Guard")
    assert (g.notes, g.asides.count("turn")) == ("Guard ×3 dodges attacks from Short range.", 1)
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
    assert g.do(GM, actions.trigger).board().interrupting == "Guard group"
    assert len(group_roll(g.do(GM, attacks.attack, "Vex")).rolls) == 3
    g.next(2).do(GM, actions.change_initiative, 20, "Guard 3").next()
    assert (g.encounter.round, len(g.encounter.turn.members)) == (3, 3)


def test_g1_removing_a_member_keeps_the_turn_and_one_who_comes_back_rejoins_its_slot():
    g = squad()
    turn = g.encounter.turn.id
    assert g.do(GM, encounters.remove, "Guard 1").encounter.turn.id == turn
    assert g.do(GM, joining.join, None, "Guard").combatant("Guard 1").slot == g.combatant("Guard 2").slot
    assert (len(g.encounter.turn.members), len(g.next(3).encounter.turn.members)) == (2, 3)
    assert g.do(GM, encounters.remove, "guard").turn == "Vex"


def test_g1_hidden_members_act_on_a_private_card_and_are_in_no_public_count():
    g = squad(4, hidden=True)
    assert (g.board().acting, list(rows(g))) == (None, ["Vex", "Mara"])
    g.do(GM, npcs.reveal, "Guard 2").do(GM, npcs.reveal, "Guard 4").do(
        GM, attacks.attack, "party", dice=[1, 1, 1, 99, 2]
    )
    assert [[check.private for check in card.checks] for card in g.reported(GroupRolled)] == [
        [False] * 2,
        [True] * 2,
    ]
    assert group_roll(g).title == "Guard ×2 attacks Vex and Mara · Baton"
    assert ("Guard ×2" in rows(g), "Guard ×4" in rows(g, AS_GM), "Guard 1" in g.heard_by(V)) == (
        True,
        True,
        False,
    )


def test_g1_each_member_has_its_own_ticks():
    g = squad().do(GM, conditions.add, "Guard 1, Guard 3", "bleeding").next(2)
    g.do(GM, turn_taking.end_turn, dice=[1, 99])
    assert g.board().mover.told == (
        "Guard 1, Bleeding save: failed, −1 Body",
        "Guard 3, Bleeding save: passed",
    )


def test_npcs_are_grouped_and_parted_in_mid_round_with_no_turn_lost_or_doubled(g):
    g.gather().npc(count=3).do(GM, turn_taking.begin).next(2).do(GM, grouping.group, "Guard")
    assert [g.next().board().acting for _ in range(4)] == ["Guard group", "Vex", "Mara", "Guard group"]
    assert g.do(GM, grouping.group, "Guard", False).order(6)[1:] == [
        "Vex",
        "Mara",
        "Guard 1",
        "Guard 2",
        "Guard 3",
    ]
    with refused("Vex is no NPC"):
        g.do(GM, grouping.group, "Guard, Vex")


def test_g2_one_wrong_name_changes_nothing_and_an_amount_is_for_all():
    g = squad()
    for move, *args in ((harm.damage, "Body", 2), (movement.place, 2), (encounters.remove,)):
        with refused("no character called “Gaurd 9”"):
            g.do(GM, move, "Vex, Gaurd 9", *args)
    assert g.do(GM, movement.place, "npcs", 2).notes == "Guard ×3 is placed at position 2."


def test_g3_a_group_spreads_over_a_list_in_turn_and_past_whom_it_cannot_reach():
    g = squad(3).do(GM, attacks.attack, "Mara, Vex", dice=[1, 1, 1])
    assert [(roll.against, roll.line.partition(":")[0]) for roll in group_roll(g).rolls] == [
        ("At Mara · ADR 58", "Guard 1"),
        ("At Mara · ADR 58", "Guard 3"),
        ("At Vex · ADR 57", "Guard 2"),
    ]
    g.next(3).do(GM, movement.place, "Mara", 3).do(GM, attacks.attack, "party", dice=[1, 1, 1])
    assert group_roll(g).title == "Guard ×3 attacks Vex · Baton"


def test_g3_one_d100_die_meets_each_adr_and_damage_is_rolled_once():
    g = equipped("weapon Grenade: ranged 2d6 area x2").npc(count=2).npc("Ogre", "Body 30, PD 20")
    with refused("could be Guard 1 or Guard 2, and Rifle attacks one"):
        g.do(V, attacks.attack, "Guard", "Rifle")
    card = g.do(V, attacks.attack, "npcs", dice=[40, 3, 4]).card()
    assert card.seats[0].lines[0].endswith("= 56 vs ADR 56 to 70")
    assert [g[name].track("Body") for name in ("Guard 1", "Guard 2", "Ogre")] == [3, 3, 30]
    assert (card.result.splitlines()[-1], g.holding("Vex", "Grenade").count) == ("It misses Ogre.", 1)


def test_g3_one_d12_pool_meets_the_highest_sn_and_each_takes_the_net():
    g = equipped("weapon Grenade: ranged area", ruleset="d12").npc().npc("Ogre", "Body 30, PD 9")
    g.npc("Lurker", "Body 9, PD 12", hidden=True)
    g.do(GM, attacks.attack, "npcs", mind=0, character="Vex", dice=[9, 9, 8, 8, 2])
    assert (g.check.difficulty, [g[name].wounds["Body"] for name in ("Guard", "Ogre", "Lurker")]) == (
        9,
        [2, 2, 2],
    )
    assert "Lurker" not in f"{g.card()}{g.heard_by(V)}"


def test_g4_an_npc_on_the_players_side_counts_for_surprise_menus_and_the_end(g):
    g.gather().npc("Guide", "AGI 1, END 5", side="players").npc().do(GM, surprise.roll, "players", dice=[99])
    assert (g.check.seats[0].who.name, g.encounter.surprised) == ("Guide", "npcs")
    g.do(GM, turn_taking.begin).do(GM, harm.damage, "Guard", "Body", 99)
    assert (g.board().advice, g.facts("Guide")[-1]) == ("Every foe is down.", "ally")


def test_g4_an_object_aboard_a_vehicle_has_cover(g):
    g.npc("Van", "Body 9", kind="vehicle").npc("Crate", "Body 5, PD 3", kind="object")
    assert (
        g.do(GM, vehicles.board, "Van", "Crate").do(V, attacks.attack, "Crate").check.difficulty == 50 + 3 + 4
    )


def test_g4_a_social_encounter_may_have_several_winners(g):
    g.fight(social=True).do(GM, encounters.end, "party")
    assert [g[name].wounds for name in ("Vex", "Mara")] == [{"Mind": -1}] * 2


@pytest.mark.parametrize(
    ("ruleset", "short", "enough"), [("d100", [84], [85]), ("d12", [9, 9, 2, 2, 2, 2], [9, 9, 9, 2, 2, 2])]
)
def test_g5_a_check_may_need_several_successes(ruleset, short, enough):
    g, options = Game(ruleset), {"mind": 0} if ruleset == "d12" else {}
    for dice, verdict in ((short, "Failure"), (enough, "Success")):
        g.do(GM, checks.ask, "Athletics", 60 if ruleset == "d100" else 8, "Vex", needs=3)
        assert g.do(V, checks.check, "Athletics", dice=dice, **options).roll.verdict == verdict


def test_g5_a_check_over_time_adds_up_until_its_goal(g):
    card = g.do(GM, checks.ask, "Athletics", 15, goal=6).check
    assert g.do(V, checks.answer, card.id, dice=[40]).card().details[1] == "▰▰▰▰▰▱▱▱▱▱ 3 of 6"
    assert g.do(M, checks.answer, card.id, dice=[1]).card().details[1].endswith("3 of 6")
    assert g.do(V, checks.check, "Athletics", dice=[19]).card().seats[0].outcome == ("Roll 2 adds 1.",)
    assert g.do(M, checks.answer, card.id, dice=[27]).card().result == "The goal is reached"
    assert not g.table.checks


def test_g5_a_d12_roll_adds_its_net_only_above_0_and_the_gm_can_close_the_card(d12):
    card = d12.do(GM, checks.ask, "WLL", 8, "Vex", goal=9, secret=True).check
    d12.do(V, checks.check, "WLL", mind=0, dice=[9, 9]).do(V, checks.check, "WLL", mind=0, dice=[1, 1])
    assert (d12.card(AS_GM).details[1][-6:], "of 9" in str(d12.card())) == ("2 of 9", False)
    assert d12.do(GM, waiting.skip).table.checks[card.id].over


def test_g5_of_a_choice_of_skills_each_takes_their_best_and_one_tap_rolls_every_npc(g):
    g.npc(count=2).npc("Lurker", hidden=True).do(GM, checks.ask, "athletics or charm", 50, "party and npcs")
    assert [seat.what for seat in g.check.seats] == ["Athletics", "Charm", "Athletics", "Athletics"]
    assert [seat.waiting for seat in g.do(GM, checks.answer, g.check.id).check.seats] == [
        True,
        True,
        False,
        False,
    ]
    assert g.do(M, checks.check, "Athletics").check.seats[1].done


def test_a_member_who_falls_in_its_groups_turn_is_not_counted_as_free_to_act():
    g = squad(4).do(GM, attacks.attack, "Vex", character="Guard 1", dice=[1])
    assert g.do(GM, harm.damage, "Guard 4", "Body", 99).board().budget.startswith("Primary: 2 of 3 free")


def test_once_all_who_stand_have_attacked_the_groups_primary_action_is_spent():
    g = squad(4).do(GM, harm.damage, "Guard 1", "Body", 99).do(GM, attacks.attack, "Vex", dice=[1, 1, 1])
    assert g.board().budget.startswith("Primary: attack")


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
