"""Checks in the d12 ruleset: building the pool, its net, critical dice and opposing checks."""

import tomllib
from pathlib import Path

import pytest

from bot.rules import checks
from bot.rules.campaign import sessions
from bot.rules.checks import assists, contests, focus, free_rolls
from bot.rules.combat import attacks
from bot.rules.model.rolls import total
from tests.rules.game import GM, M, T, V, refused

CASES = tomllib.loads((Path(__file__).parents[2] / "cases/d12.toml").read_text(encoding="utf-8"))["pools"]


def pool(g, player, what, **options):
    return total(g.do(player, checks.check, what, mind=0, **options).roll.attempt.terms)


@pytest.mark.parametrize("case", CASES)
def test_published_pools_come_to_their_net(d12, case):
    mind = case.get("mind", 0)
    d12.pc(T, "Tam", f"STR {len(case['rolled'])}, Mind {mind + 5}, Legendary {case.get('legendary', 0)}")
    d12.dice.queue = [*case["rolled"], *case["critical"]]
    play = d12.play(T)
    checks.check(play, "STR", case["sn"])
    if play.events[-1].check.seats[0].roll.paused:
        focus.focus(play, by_hand=" ".join(map(str, case.get("moved", case["rolled"]))))
    roll = play.events[-1].check.seats[0].roll
    assert roll.score == case["net"]
    assert roll.mind == mind
    assert d12.dice.queue == []


def test_p1_the_pool_is_rank_and_the_higher_stat_or_the_lower_alone(d12):
    d12.pc(T, "Tam", "STR 2, END 4, AGI 5, WLL 1, Athletics 3")
    assert [pool(d12, T, what) for what in ("Athletics", "Stealth", "AGI")] == [7, 1, 5]
    assert pool(d12, T, "Athletics", bonus=-2) == 5


def test_p1_gear_adds_no_more_than_the_rank(d12):
    d12.pc(T, "Tam", "PER 2, Ranged Weapons 1, weapon Bow: ranged +3").npc()
    assert len(d12.do(T, attacks.attack, "Guard").roll.dice) == 4


def test_p1_an_empty_pool_fails(d12):
    assert d12.do(V, checks.check, "STR", bonus=-9).roll.verdict == "Failure"
    assert d12.dice.rolled == []


def test_c3_a_starred_skill_needs_a_rank(d12):
    with refused("Medicine needs training"):
        d12.do(V, checks.check, "Medicine")
    card = d12.do(GM, checks.ask, "Medicine", 8).check
    assert d12.do(V, checks.answer, card.id).roll.verdict == "Failure"


@pytest.mark.parametrize(("face", "verdict"), [(8, "Success"), (7, "Failure"), (1, "Critical failure")])
def test_p2_p5_the_net_against_eight_gives_the_verdict(d12, face, verdict):
    assert d12.do(V, checks.check, "SPI", mind=0, dice=[face]).roll.verdict == verdict


def test_p4_a_critical_die_adds_one_or_two_and_a_twelve_earns_another(d12):
    assert d12.do(V, checks.check, "SPI", dice=[12, 12, 1]).roll.score == 4


def test_p6_above_twelve_a_success_takes_several_twelves(d12):
    assert d12.do(V, checks.check, "INT", 13, mind=0, dice=[12, 11]).roll.score == 0
    assert d12.do(V, checks.check, "INT", 13, dice=[12, 12, 11]).roll.score == 2


def test_p8_an_opposing_check_goes_to_the_higher_net(d12):
    d12.do(V, contests.oppose, "INT", "Mara", dice=[1, 12, 2])
    assert d12.do(M, checks.answer, d12.check.id, dice=[1, 1]).card().result == "Vex wins"


def test_p8_stress_and_session_focus_say_where_they_belong(d12, g):
    for move, options in ((checks.check, {"what": "STR", "stress": True}), (focus.focus, {})):
        with refused("belongs to the d100 ruleset"):
            d12.do(V, move, **options)
    with refused("belongs to the d100 ruleset"):
        d12.do(GM, sessions.set_stress, True)
    with refused("belongs to the d12 ruleset"):
        g.do(V, checks.check, "STR", mind=1)


def test_a_secret_success_number_does_not_shape_what_the_roller_sees(d12):
    start = d12.do(M, assists.assist, V).table
    seen = set()
    for sn in (3, 8, 11, 14):
        d12.table = start
        card = d12.do(GM, checks.ask, "INT", sn, "Vex", secret=True).check
        d12.do(V, checks.answer, card.id, dice=[9, 4, 7, 10])
        paused = d12.card()
        seen.add(repr((paused, d12.do(V, focus.focus, mind=1).card())))
        assert d12.do(GM, free_rolls.reveal).card().seats[0].verdict
    assert len(seen) == 1
