"""What is rolled out of sight shows only when it is revealed, and only if it was the one meant."""

import pytest

from bot.cards.checks.views import checks as check_view
from bot.cards.table import views as status
from bot.rules import checks
from bot.rules.campaign import sessions
from bot.rules.checks import focus, free_rolls
from bot.rules.health import lapses
from bot.rules.model.rolls import Throw
from bot.rules.model.values import replace
from bot.rules.model.viewer import Viewer
from tests.rules.game import AS_GM, GM, M, V, asked, refused


@pytest.fixture
def two_secrets(g):
    """Vex's blind roll, and then a secret ask."""
    g.do(V, checks.check, "Stealth", blind=True, dice=[40])
    return g.do(GM, checks.ask, "Athletics", 73, secret=True)


def test_with_several_candidates_reveal_asks_which(two_secrets):
    with asked("Which") as question:
        two_secrets.do(GM, free_rolls.reveal)
    assert list(question.value.answers) == ["1. Athletics", "2. Stealth"]
    assert "2. Vex's Stealth, total 44 (blind)" in str(question.value)


def test_the_answer_reveals_that_roll_alone(two_secrets):
    g = two_secrets.do(GM, free_rolls.reveal, answer="2. Stealth")
    assert "Stealth" in g.heard_by(M)
    assert [check.secret for check in g.table.checks.values()] == [True]


def test_the_last_candidate_is_revealed_without_a_question(two_secrets):
    g = two_secrets.do(GM, free_rolls.reveal, answer="2. Stealth")
    assert not g.do(GM, free_rolls.reveal).check.secret


def test_a_player_is_asked_only_about_their_own_private_rolls(two_secrets):
    g = two_secrets.do(V, checks.check, "Charm", private=True)
    g.do(V, free_rolls.throw, Throw(0, V, "d6", "1d6", ("1d6 [4] = 4",)), True)
    with asked("Which") as question:
        g.do(V, free_rolls.reveal)
    assert list(question.value.answers) == ["1. 1d6", "2. Charm"]


def test_the_question_lists_the_latest_ten(g):
    for player in (V, M) * 6:
        g.do(player, checks.check, "Stealth", blind=True)
    with asked("2 older") as question:
        g.do(GM, free_rolls.reveal)
    assert len(question.value.answers) == 10


def focus_seen(g, viewer):
    return status.view(g.table, viewer).focus[V]


@pytest.fixture
def rescued(g):
    """The GM has spent Vex's Focus on a blind roll."""
    return g.do(V, checks.check, "Athletics", 10, stress=True, blind=True, dice=[3]).do(GM, focus.focus)


@pytest.mark.parametrize("player", [V, M])
def test_focus_on_a_blind_roll_shows_to_no_player(rescued, player):
    assert focus_seen(rescued, Viewer(player)) == 1


def test_the_gm_sees_the_focus_that_is_really_left(rescued):
    assert focus_seen(rescued, AS_GM) == 0


def test_reveal_shows_the_focus_and_counts_it_for_the_recap(rescued):
    g = rescued.do(GM, free_rolls.reveal)
    assert focus_seen(g, Viewer(M)) == 0
    assert g.table.session.tallies[V].focus_own == 1


def test_focus_that_was_spent_unseen_cannot_be_spent_again(rescued):
    rescued.do(V, checks.check, "Athletics", 10, stress=True, dice=[3])
    with refused("no Focus left"):
        rescued.do(V, focus.focus)


def test_a_blind_roll_of_an_earlier_session_hides_no_focus_of_this_one(rescued):
    g = rescued.do(GM, sessions.start).do(V, checks.check, "Athletics", 10, stress=True, dice=[3])
    assert focus_seen(g.do(V, focus.focus), Viewer(M)) == 0


def test_focus_on_a_private_roll_shows_only_to_its_roller(g):
    g.do(V, checks.check, "Athletics", 10, stress=True, private=True, dice=[3]).do(V, focus.focus)
    assert focus_seen(g, Viewer(V)) == 0
    assert focus_seen(g, Viewer(M)) == 1
    assert V not in g.table.session.tallies


def toward_a_secret_goal(g, die):
    g.do(GM, checks.ask, "Athletics", 50, secret=True, goal=2)
    return g.do(V, checks.answer, g.check.id, dice=[die])


def test_a_secret_goal_that_is_reached_looks_to_players_like_one_that_is_not(g):
    card = toward_a_secret_goal(g, 90).card()
    assert card.result is None
    assert not card.over
    assert [(seat.again, seat.waiting) for seat in card.seats] == [(True, False), (False, True)]
    assert "goal" not in g.heard_by(V)


def test_the_gm_sees_that_a_secret_goal_is_reached(g):
    assert toward_a_secret_goal(g, 90).card(AS_GM).result == "The goal is reached"


def test_the_gm_is_told_once_that_a_secret_goal_is_reached(g):
    card = toward_a_secret_goal(g, 90).check.id
    assert "Athletics has reached its goal" in g.do(GM, lapses.hear).asides
    assert not g.do(M, checks.answer, card, dice=[90]).do(GM, lapses.hear).asides


def test_reveal_closes_a_secret_goal_that_is_reached(g):
    toward_a_secret_goal(g, 90).do(GM, free_rolls.reveal)
    assert g.card().result == "The goal is reached"
    assert "reaches its goal" in g.heard_by(V)
    assert g.table.checks == {}


def test_reveal_leaves_open_a_secret_goal_that_is_not_reached(g):
    assert not toward_a_secret_goal(g, 40).do(GM, free_rolls.reveal).card().over


def test_a_stored_secret_goal_that_had_closed_does_not_say_why(g):
    closed = replace(toward_a_secret_goal(g, 90).check, reached=True)
    assert check_view.view(g.table, closed, Viewer(V)).result is None


def test_later_blind_rolls_do_not_bring_the_focus_to_light(rescued):
    for _ in range(12):
        rescued.do(V, checks.check, "Stealth", blind=True)
    assert focus_seen(rescued, Viewer(V)) == 1
