"""Checks in the d100 ruleset: the sum, the ADR, stress and opposing checks."""

import pytest

from bot.rules import checks
from bot.rules.campaign import sessions
from bot.rules.checks import contests, focus
from tests.rules.game import GM, VEX, Game, M, T, V, refused


@pytest.mark.parametrize(("die", "verdict"), [(44, "Failure"), (45, "Success")])
def test_d2_a_skill_check_equals_or_beats_the_adr(g, die, verdict):
    assert g.do(V, checks.check, "athletics", 60, dice=[die]).roll.verdict == verdict
    assert g.dice.rolled == [(100, die)]


def test_d2_the_check_may_name_the_stat_and_need_not_name_an_adr(g):
    roll = g.do(V, checks.check, "Athletics", None, -3, stat="agility", dice=[50]).roll
    assert roll.score == 61
    assert roll.verdict is None


def test_d2_with_no_sheet_the_bonus_is_the_whole_modifier(g):
    assert g.do(T, checks.check, "juggling", 60, 20, dice=[40]).roll.verdict == "Success"


def test_d3_a_competency_check_adds_the_raw_stat(g):
    assert g.do(V, checks.check, "Strength", 60, dice=[50]).roll.score == 55


def test_d4_no_die_is_rolled_when_the_modifier_reaches_the_adr(g):
    assert g.do(V, checks.check, "Athletics", 15).roll.verdict == "Automatic success"
    assert g.dice.rolled == []
    assert g.do(V, checks.check, "Athletics", 16, dice=[1]).roll.verdict == "Success"


@pytest.mark.parametrize(("die", "verdict"), [(10, "Automatic failure"), (11, "Success")])
def test_d5_a_die_of_ten_fails_under_stress(g, die, verdict):
    assert g.do(V, checks.check, "Athletics", 15, stress=True, dice=[die]).roll.verdict == verdict


def test_d5_only_the_gm_exempts_a_check_from_a_stressed_scene(g):
    g.do(GM, sessions.set_stress, True)
    assert g.do(V, checks.check, "Athletics", 15, dice=[3]).roll.verdict == "Automatic failure"
    with refused("only the GM can exempt"):
        g.do(V, checks.check, "Athletics", 15, stress=False)
    assert (
        g.do(GM, checks.check, "Athletics", 15, stress=False, character="Vex").roll.verdict
        == "Automatic success"
    )


def test_d6_talents_add_up_and_stop_at_zero():
    g = Game(vex=f"{VEX}\ntalent Calm: stress -4\ntalent Steady: stress -9 Ranged Weapons")
    assert g.do(V, checks.check, "Athletics", 5, stress=True, dice=[7]).roll.attempt.stress == 6
    assert g.do(V, checks.check, "Ranged", 5, stress=True, dice=[1]).roll.verdict == "Success"


@pytest.mark.parametrize(
    ("stress", "vex", "mara", "result"),
    [
        (False, 50, 58, "Mara wins"),
        (False, 50, 57, "Vex wins"),
        (True, 10, 11, "Mara wins"),
        (True, 10, 2, "Stand-off"),
    ],
)
def test_d10_the_higher_total_wins_then_the_higher_modifier(g, stress, vex, mara, result):
    g.do(GM, sessions.set_stress, stress).do(V, contests.oppose, "Athletics", "Mara", dice=[vex])
    assert g.do(M, checks.answer, g.check.id, dice=[mara]).card().result == result


def test_d10_a_full_tie_is_a_stand_off(g):
    g.do(V, contests.oppose, "CHA", "Mara", dice=[40])
    assert g.do(M, checks.answer, g.check.id, dice=[40]).card().result == "Stand-off"


def test_d10_focus_can_turn_the_result(g):
    g.do(GM, sessions.set_stress, True).do(V, contests.oppose, "Athletics", "Mara", dice=[10])
    g.do(M, checks.answer, g.check.id, dice=[11])
    assert g.do(V, focus.focus).card().result == "Vex wins"
