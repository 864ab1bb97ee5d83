"""Private and blind rolls and secret goals: who sees them, and how they are revealed."""

import pytest

from bot.cards.checks.views import checks as check_view
from bot.cards.common.text import unmarked
from bot.cards.table import views as status
from bot.rules import checks
from bot.rules.campaign import sessions
from bot.rules.checks import focus, free_rolls
from bot.rules.health import lapses
from bot.rules.model.events import Thrown
from bot.rules.model.rolls import Throw
from bot.rules.model.values import replace
from bot.rules.model.viewer import Viewer
from tests.rules.game import AS_GM, GM, Game, M, V, asked, refused
from tests.rules.situations import throw_of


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


def test_a_private_check_is_for_its_roller_until_revealed(g):
    g.do(V, checks.check, "Athletics", 20, stress=True, private=True, dice=[10])
    assert g.heard_by(V)
    assert g.heard_by(M) == ""
    assert g.table.session.tallies == {}
    with refused("no automatic failure"):
        g.do(M, focus.focus, V)
    assert "Athletics" in g.do(V, free_rolls.reveal).heard_by(M)
    assert g.outcome.entry.sealed is True
    assert g.table.session.tallies[V].rolled == 10
    with refused("already seen"):
        g.do(V, free_rolls.reveal, g.check.id)


def test_reveal_takes_each_private_roll_once(g):
    g.do(V, checks.check, "Athletics", private=True).do(V, free_rolls.throw, throw_of(V), True)
    assert g.heard_by(M) == ""
    assert [cue.private for cue in g.reported(Thrown)] == [True]
    assert "1d6" in g.do(V, free_rolls.reveal, answer="1. 1d6").heard_by(M)
    assert g.outcome.entry.sealed is True
    assert [cue.private for cue in g.reported(Thrown)] == [False]
    assert "Athletics" in g.do(V, free_rolls.reveal).heard_by(M)
    with refused("nothing to reveal"):
        g.do(V, free_rolls.reveal)


def test_each_player_keeps_their_last_ten_private_rolls_of_each_kind(g):
    for player in (M, *[V] * 11):
        g.do(player, free_rolls.throw, throw_of(player), True).do(player, checks.check, "STR", private=True)
    assert [throw.player for throw in g.table.throws] == [M, *[V] * 10]
    assert [check.caller for check in g.table.checks.values()] == [M, *[V] * 10]


def test_a_secret_roll_counts_toward_luck_only_once_revealed(g):
    card = g.do(GM, checks.ask, "Athletics", 60, secret=True).check.id
    session = g.do(V, checks.answer, card, dice=[70]).table.session
    assert session.secret_rolls == 1
    assert session.tallies == {}
    assert "Success" not in g.heard_by(V)
    session = g.do(GM, free_rolls.reveal).table.session
    assert session.secret_rolls == 0
    assert session.tallies[V].rolled == 70
    assert "Success" in g.heard_by(V)
    assert not g.roll.attempt.blind


def test_revealing_an_earlier_sessions_roll_leaves_this_sessions_tally(g):
    old = g.do(GM, checks.ask, "Athletics", 60, secret=True).check.id
    g.do(V, checks.answer, old).do(GM, sessions.start).do(GM, checks.ask, "STR", 60, secret=True)
    session = g.do(V, checks.answer, g.check.id).do(GM, free_rolls.reveal, old).table.session
    assert session.secret_rolls == 1
    assert session.tallies == {}


def test_a_blind_roll_is_the_gms_to_see_to_focus_and_to_reveal():
    g = Game(combat_base=0).do(V, checks.check, "Athletics", 20, stress=True, blind=True, dice=[9])
    assert g.heard_by(V) == ""
    assert g.asides == "🙈 Rolled. Only the GM sees the dice."
    for move, why in ((focus.focus, "no automatic failure"), (free_rolls.reveal, "nothing to reveal")):
        with refused(why):
            g.do(V, move)
    assert (
        "blind until `/reveal`: Vex · Athletics · difficulty 20 · under stress: Automatic failure (🎲 9"
        in unmarked(g.do(GM, lapses.hear).asides)
    )
    assert g.do(GM, focus.focus).heard_by(V) == ""
    assert g.table.focus_left(V) == 0
    assert g.roll.passed is True
    assert V not in g.table.session.tallies
    assert "🎲 9" in g.do(GM, free_rolls.reveal).heard_by(V)


def test_a_blind_d12_roll_never_pauses_and_a_blind_throw_is_in_no_players_log(d12):
    assert not d12.do(V, checks.check, "INT", blind=True, dice=[7, 7]).roll.paused
    with refused("Only the Story Guide can spend Mind"):
        d12.do(V, checks.check, "INT", blind=True, mind=2)
    d12.do(V, free_rolls.throw, replace(throw_of(V), blind=True), False)
    assert d12.heard_by(V) == ""
    assert "rolls 1d6: 4" in d12.outcome.entry.read_by(AS_GM)
    assert d12.do(GM, lapses.hear).asides.count("Meanwhile") == 2
    assert "7" not in str(d12.do(GM, sessions.end).outcome.events[0].parts)
