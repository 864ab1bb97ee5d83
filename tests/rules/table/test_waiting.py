"""Whom the table waits for: reminders, being away, and being passed over."""

import pytest

from bot.rules import checks
from bot.rules.campaign import characters, waiting, waits
from bot.rules.checks import contests
from bot.rules.model.facts.table import AwaySet, PassedOver
from tests.rules import situations
from tests.rules.game import CHANNEL, GM, THREAD, Game, M, V, refused

HOUR = 3600


def awaited(g):
    return [(wait.name, wait.what) for wait in waits.waits(g.table)]


def test_away_is_set_or_toggled(g):
    g.do(M, waiting.set_away)
    away = [g.do(V, waiting.set_away, on).table.away for on in (None, True, None, False)]
    assert away == [(M, V), (M, V), (M,), (M,)]
    assert g.reported(AwaySet) == [AwaySet(False)]


def test_a_reminder_comes_due_is_tried_again_after_a_minute_and_goes_out_once():
    g = Game(nudge_hours=2)
    g.now = 500
    table = g.fight().table
    due = 500 + 2 * HOUR
    assert waits.next_due(table) == due
    assert waits.claim(table, due - 1) == (table, [])
    table, (wait,) = waits.claim(table, due)
    assert wait.player == V
    assert wait.round == 1
    assert waits.next_due(table) == due + 60
    g.table = waits.mark_sent(table, wait.id)
    assert waits.next_due(g.table) is None
    table, (wait,) = waits.claim(g.next().table, due)
    assert list(table.nudges) == [wait.id]


def test_nobody_is_reminded_while_away_or_with_reminders_off(f):
    assert waits.next_due(f.table) is None
    g = Game(nudge_hours=1).fight()
    assert [
        waits.holders(g.table, wait) for wait in waits.claim(g.do(V, waiting.set_away).table, HOUR)[1]
    ] == [(GM,)]
    assert waits.next_due(g.next(2).table) == HOUR
    assert waits.next_due(g.do(GM, waiting.set_away).table) is None


def test_nobody_is_reminded_of_a_private_roll():
    g = Game("d12", nudge_hours=1).do(V, checks.check, "Athletics", private=True, dice=situations.PAUSING)
    assert [wait.paused for wait in waits.waits(g.table)] == [True]
    assert waits.next_due(g.table) is None


def test_s1_in_a_round_a_contest_waits_only_through_the_turn(g):
    assert awaited(g.gather().do(V, contests.start, "STR", "Mara")) == [("Vex", "STR"), ("Mara", "STR")]
    assert awaited(Game().fight().do(V, contests.start, "STR", "Mara")) == [("Vex", None)]


def test_skip_passes_over_rolls_here_before_the_turn(f):
    f.at(THREAD).do(GM, checks.ask, "AGI", 50, "Mara").at(CHANNEL).do(GM, checks.ask, "STR", 50)
    assert awaited(f.do(GM, waiting.skip)) == [("Vex", None), ("Mara", "AGI")]
    assert len(f.reported(PassedOver)) == 2
    assert awaited(f.do(GM, waiting.skip)) == [("Mara", None), ("Mara", "AGI")]
    assert len(f.reported(PassedOver)) == 1
    assert f.encounter.played == 1


def test_skipping_a_player_passes_over_their_turn_and_rolls(f):
    f.do(GM, checks.ask, "STR", 50).do(GM, waiting.skip, V)
    assert awaited(f) == [("Mara", None), ("Mara", "STR")]
    with refused("Nothing here is waiting"):
        f.do(GM, waiting.skip, V)


def test_skipping_a_contest_backs_out_of_it_once(g):
    g.do(V, contests.start, "STR", "Mara").do(GM, waiting.skip)
    assert g.check.withdrawn == 0
    assert g.check.winner is None
    assert awaited(g) == []


def test_the_gm_rolls_for_a_player_once(g):
    seat = g.do(GM, checks.ask, "STR", 50).check.seats[1].id
    assert g.do(GM, waiting.roll_for, seat, dice=[40]).roll.score == 43
    with refused("no longer waiting"):
        g.do(GM, waiting.roll_for, seat)


@pytest.mark.parametrize("move", [waiting.roll_for, lambda play, wait: waiting.skip(play, wait_id=wait)])
def test_p3_acting_for_a_paused_roll_spends_no_mind(move):
    g = situations.paused()
    roll = g.do(GM, move, g.check.seats[0].id).roll
    assert roll.paused is False
    assert roll.mind == 0
    assert roll.verdict == "Failure"


def test_nothing_waits_for_the_dead(g):
    g.do(GM, checks.ask, "AGI", 50).do(V, contests.start, "STR", "Mara")
    assert awaited(g.do(GM, characters.fate, "Mara", True)) == [("Vex", "AGI")]
    g.do(GM, checks.ask, "END", 50, "Mara")
    with refused("Mara is dead"):
        g.do(M, checks.answer, g.check.id)
