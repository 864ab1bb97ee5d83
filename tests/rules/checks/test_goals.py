"""Checks that need several successes, or that add up toward a goal (G5)."""

import pytest

from bot.rules import checks
from bot.rules.campaign import waiting, waits
from tests.rules.game import AS_GM, GM, VEX, Game, M, V
from tests.rules.helpers import kill


@pytest.mark.parametrize(
    ("ruleset", "short", "enough"), [("d100", [84], [85]), ("d12", [9, 9, 2, 2, 2, 2], [9, 9, 9, 2, 2, 2])]
)
def test_g5_a_check_may_need_several_successes(ruleset, short, enough):
    g = Game(ruleset)
    options = {"mind": 0} if ruleset == "d12" else {}
    for dice, verdict in ((short, "Failure"), (enough, "Success")):
        g.do(GM, checks.ask, "Athletics", 60 if ruleset == "d100" else 8, "Vex", needs=3)
        assert g.do(V, checks.check, "Athletics", dice=dice, **options).roll.verdict == verdict


def test_g5_a_check_over_time_adds_up_until_its_goal(g):
    card = g.do(GM, checks.ask, "Athletics", 15, goal=6).check
    assert g.do(V, checks.answer, card.id, dice=[40]).card().details[0] == "▰▰▰▰▰▱▱▱▱▱ 3 of 6"
    assert g.do(M, checks.answer, card.id, dice=[1]).card().details[0].endswith("3 of 6")
    assert g.do(V, checks.check, "Athletics", dice=[19]).card().seats[0].outcome == ("Roll 2 adds 1.",)
    assert g.do(M, checks.answer, card.id, dice=[27]).card().result == "The goal is reached"
    assert not g.table.checks


def test_g5_a_d12_roll_adds_its_net_only_above_0_and_the_gm_can_close_the_card(d12):
    card = d12.do(GM, checks.ask, "WLL", 8, "Vex", goal=9, secret=True).check
    d12.do(V, checks.check, "WLL", mind=0, dice=[9, 9]).do(V, checks.check, "WLL", mind=0, dice=[1, 1])
    assert d12.card(AS_GM).details[0][-6:] == "2 of 9"
    assert "of 9" not in str(d12.card())
    assert d12.do(GM, waiting.skip).table.checks[card.id].over


def test_toward_a_goal_a_players_taps_go_round_their_characters(g):
    g.pc(M, "Wolf", VEX).do(GM, checks.ask, "STR", 50, "Mara, Wolf", goal=99)
    for _ in range(4):
        g.do(M, checks.answer, g.check.id)
    assert [(seat.done, seat.earlier) for seat in g.check.seats] == [(True, 1), (True, 1)]


def test_a_goal_waits_no_longer_for_someone_who_has_died(g):
    g.do(GM, checks.ask, "STR", 50, goal=99).do(V, checks.answer, g.check.id)
    assert [wait.name for wait in waits.waits(kill(g, "Vex").table)] == ["Mara"]


@pytest.mark.parametrize(("user", "name"), [(V, "Vex"), (GM, "Guard")])
def test_a_tap_keeps_neither_the_stat_nor_the_spoiler_of_the_roll_before(g, user, name):
    card = g.npc(sheet=VEX).do(GM, checks.ask, "Athletics or Art", 50, name, goal=9).check
    g.do(user, checks.check, "Art", stat="CHA", character=name, spoiler=True, dice=[5])
    assert g.terms == [("Art", 0), ("CHA", 3)]
    assert g.do(user, checks.answer, card.id, dice=[5]).terms == [("Athletics", 10), ("STR", 5)]
    assert not g.check.seats[0].spoiler
