"""Setting house rules, and what they change."""

from bot.rules.campaign import tables
from bot.rules.checks import contests, focus
from bot.rules.combat import attacks, stances
from bot.rules.model.facts.table import HouseRulesChanged, HouseRulesIdle
from tests.rules.game import GM, Game, M, V, equipped, refused


def test_defense_weight_multiplies_defences_and_cover_but_not_defend_or_dodge():
    g = equipped("armor Vest: PD +1", defense_weight=3, combat_base=35).fight()
    g.do(V, stances.take_cover).do(V, stances.dodge, "Short")
    g.do(GM, attacks.attack, "Vex", "Ranged Weapons", character="Guard")
    assert g.check.difficulty == 35 + 3 * (7 + 1 + 4) + 10
    assert g.do(GM, attacks.attack, "Vex", which="MD", character="Guard").check.difficulty == 35 + 3 * 6


def test_defense_weight_does_nothing_in_d12():
    g = Game("d12", defense_weight=3).npc()
    assert g.do(V, attacks.attack, "Guard", mind=0).check.difficulty == 6


def test_in_a_d100_race_each_side_counts_the_exchanges_that_it_wins():
    g = Game(contests="race").do(V, contests.start, "Athletics", "Mara")
    assert g.check.goals == (1, 2)
    assert g.do(V, contests.roll, dice=[1]).do(M, contests.roll, dice=[90]).card().tug.counts == (0, 1)
    assert g.do(V, contests.roll, dice=[90]).do(M, contests.roll, dice=[1]).check.winner == 0


def test_in_a_d12_race_the_greater_excess_wins_and_a_tie_goes_on():
    g = Game("d12", contests="race").do(V, focus.choose_offers, "never").do(M, focus.choose_offers, "never")
    g.do(V, contests.start, "WLL", "Mara")

    def exchange(one, other):
        return g.do(V, contests.roll, dice=one).do(
            M, contests.roll, dice=other
        ).card().tug.counts, g.check.winner

    assert exchange([9, 2], [1, 1]) == ((1, 0), None)
    assert exchange([9, 2], [9, 9]) == ((2, 2), None)
    assert exchange([9, 2], [9, 9]) == ((3, 4), 1)


def test_the_published_game_is_one_move_in_d12_alone(g, d12):
    house = d12.do(GM, tables.play_as_published).table.house
    assert house.dying is True
    assert house.initiative_cap == 12
    assert house.stances_until == "next_turn"
    with refused("has no published house rules"):
        g.do(GM, tables.play_as_published)


def test_zero_turns_off_only_a_house_rule_that_can_be_off(g):
    house = g.do(GM, tables.configure, {"initiative_cap": 0, "nudge_hours": 0, "combat_base": 0}).table.house
    assert house.initiative_cap is None
    assert house.nudge_hours is None
    assert house.combat_base == 0
    assert len(g.reported(HouseRulesChanged)) == 1
    assert g.reported(HouseRulesIdle) == []


def test_a_house_rule_of_another_ruleset_is_said_to_do_nothing(d12):
    d12.do(GM, tables.configure, {"combat_base": 40, "nudge_hours": 2})
    assert d12.reported(HouseRulesIdle) == [HouseRulesIdle(("combat_base",))]
