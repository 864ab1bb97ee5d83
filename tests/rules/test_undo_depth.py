"""Which moves count toward the fifty that undo keeps."""

import pytest

from bot.rules import checks
from bot.rules.campaign import sessions
from bot.rules.checks import focus, free_rolls
from bot.rules.health import harm
from tests.rules.game import GM, Game, T, V
from tests.rules.situations import throw_of


def counts(g):
    assert g.outcome.snapshot is not None
    return not g.outcome.entry.minor


@pytest.mark.parametrize("ruleset", ["d100", "d12"])
@pytest.mark.parametrize("private", [False, True])
def test_a_check_that_changes_nothing_does_not_count(ruleset, private):
    assert not counts(Game(ruleset).do(V, checks.check, "STR", private=private))


def test_a_private_free_roll_does_not_count(g):
    assert not counts(g.do(V, free_rolls.throw, throw_of(V), True))


def test_damage_counts(g):
    assert counts(g.do(GM, harm.damage, "Vex", "Body", 1))


def test_a_check_that_takes_an_action_counts(f):
    assert counts(f.do(V, checks.check, "STR"))


def test_an_ask_and_a_players_answer_to_it_count(g):
    assert counts(g.do(GM, checks.ask, "STR", 50))
    assert counts(g.do(V, checks.answer, g.check.id))


def test_the_end_of_a_session_counts(g):
    assert counts(g.do(GM, sessions.end))


@pytest.mark.parametrize(("spender", "counted"), [(V, True), (T, False)])
def test_focus_counts_unless_it_is_a_visitors(g, spender, counted):
    g.do(spender, checks.check, "Athletics", 20, bonus=15, stress=True, dice=[10])
    assert counts(g.do(spender, focus.focus)) is counted


def test_a_visitors_first_character_counts(g):
    assert counts(g.pc(T, "Tam", "STR 1"))
