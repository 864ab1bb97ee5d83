"""In d12, a difficulty that looks like a d100 number is asked about."""

import pytest

from bot.cards.checks.views import odds
from bot.rules import checks
from bot.rules.combat import abilities
from tests.rules.game import GM, V, asked, equipped

DOUBT = "Difficulty 50 looks like a d100 number"


@pytest.mark.parametrize("move", [checks.ask, checks.check])
def test_a_d100_number_is_asked_about_and_then_taken(d12, move):
    with asked(DOUBT):
        d12.do(GM, move, "Athletics", 50)
    assert d12.do(GM, move, "Athletics", 50, answer="Use 50 anyway").check.difficulty == 50


def test_an_abilitys_difficulty_is_asked_about():
    g = equipped("ability Ward: roll WLL", ruleset="d12")
    with asked(DOUBT):
        g.do(V, abilities.activate, "Ward", difficulty=50)


def test_the_odds_ask_too(d12):
    with asked(DOUBT):
        odds.view(d12.play(V), "Athletics", 50, 0, None, None)


def test_a_hard_success_number_is_taken_at_once(d12):
    assert d12.do(GM, checks.ask, "Athletics", 19).check.difficulty == 19


def test_whoever_answers_the_card_is_not_asked_again(d12):
    card = d12.do(GM, checks.ask, "Athletics", 50, answer="Use 50 anyway").check.id
    assert d12.do(V, checks.check, "Athletics", 50, mind=0).check.id == card


def test_d100_takes_any_difficulty(g):
    assert g.do(GM, checks.ask, "Athletics", 500).check.difficulty == 500
