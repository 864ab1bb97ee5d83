"""The timer that passes over a player who keeps the table waiting."""

from bot.rules import checks, killswitch
from bot.rules.campaign import timers, waiting, waits
from bot.rules.checks import free_rolls
from bot.rules.combat import turn_taking
from bot.rules.model.log import Past
from bot.runtime.moves import undo
from tests.rules.game import GM, Game, M, V
from tests.rules.helpers import queued
from tests.rules.situations import PHRASE

BOT = 99
HOUR = 3600


def after(g, hours):
    g.now += hours * HOUR
    return g.do(BOT, timers.expire)


def test_a_wait_is_passed_over_once_and_never_while_the_gm_is_awaited():
    g = Game(skip_hours=24).fight()
    assert waits.next_due(g.table) == 24 * HOUR
    assert after(g, 23).turn == "Vex"
    assert after(g, 1).turn == "Mara"
    assert "has waited 24 hours, and moves on. Skipped: Vex's turn" in g.notes
    g.table = undo(g.play(GM), Past(g.outcome.entry, g.outcome.snapshot)).table
    assert after(g, 99).turn == "Vex"
    assert after(g.next(), 24).turn == "Guard"
    assert waits.next_due(g.table) is None
    assert after(g, 99).turn == "Guard"


def test_an_asked_roll_is_passed_over_too():
    g = Game(skip_hours=1).do(GM, checks.ask, "STR", 50)
    assert [seat.skipped for seat in after(g.do(V, checks.answer, g.check.id), 1).check.seats] == [
        False,
        True,
    ]


def test_skipping_stops_after_a_round_in_which_nobody_moved_until_someone_does():
    g = Game(skip_hours=1).gather().do(GM, turn_taking.begin)
    assert [after(g, 1).turn for _ in range(2)] == ["Mara", "Vex"]
    assert "Nobody has moved for a whole round" in g.notes
    assert after(g, 50).do(M, checks.check, "STR").turn == after(g, 0.5).turn == "Vex"
    assert after(g, 0.5).turn == "Mara"


def test_skipping_stops_during_a_kill_switch_scene_and_starts_anew_after_it():
    g = Game(skip_hours=1).fight().do(M, killswitch.choose, PHRASE).do(M, killswitch.say, PHRASE)
    assert after(after(g, 9).do(GM, killswitch.cancel), 0.5).turn == "Vex"
    assert after(g, 0.5).turn == "Mara"


def test_an_away_players_turn_is_the_gms_at_once():
    g = Game(skip_hours=1, nudge_hours=2).do(M, waiting.set_away).fight().next()
    assert g.turn_card().ping == GM
    assert after(g, 3).turn == "Mara"
    assert [waits.holders(g.table, wait) for wait in waits.claim(g.table, g.now)[1]] == [(GM,)]


def test_a_pause_stops_timers_and_queued_attacks_and_blocks_no_move():
    g = queued(Game(skip_hours=1, nudge_hours=1)).do(BOT, timers.pause)
    assert waits.next_due(g.table) is None
    assert after(g, 9).turn == "Vex"
    assert g.do(V, turn_taking.end_turn).dice.rolled == []
    assert g.turn_card().halted is True
    g.now += HOUR
    assert g.do(GM, timers.resume, dice=[90, 2, 2])["Guard"].track("Body") == 6
    assert waits.next_due(g.table) == g.now + HOUR


def test_a_player_who_comes_back_to_their_turn_has_the_whole_wait():
    g = Game(skip_hours=24).fight().do(V, waiting.set_away)
    after(g, 30).do(V, waiting.set_away)
    assert after(g, 23).turn == "Vex"
    assert after(g, 1).turn == "Mara"


def test_a_turn_that_an_undo_brings_back_has_the_whole_wait():
    g = Game(skip_hours=24).fight()
    g.now += 23 * HOUR
    g.do(V, turn_taking.end_turn).now += 2 * HOUR
    g.table = undo(g.play(GM), Past(g.outcome.entry, g.outcome.snapshot)).table
    assert after(g, 23).turn == "Vex"
    assert after(g, 1).turn == "Mara"


def test_paused_dice_that_were_private_get_their_full_time_once_revealed():
    g = Game("d12", skip_hours=2).do(V, checks.check, "Athletics", private=True, dice=[5] * 6)
    assert g.roll.paused
    g.now += 5 * HOUR
    assert waits.next_due(g.do(V, free_rolls.reveal).table) == 7 * HOUR
