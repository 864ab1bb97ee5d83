import pytest

from bot.cards.common.text import unmarked
from bot.rules import checks, killswitch
from bot.rules.campaign import sessions, timers, waiting, waits
from bot.rules.checks import focus, free_rolls, saves
from bot.rules.combat import encounters, movement, queueing, turn_taking
from bot.rules.health import conditions, harm, lapses
from bot.rules.model.encounter import Queued
from bot.rules.model.log import Past
from bot.rules.model.values import replace
from bot.runtime.moves import undo
from tests.rules.game import AS_GM, GM, Game, M, V, refused
from tests.rules.helpers import queued
from tests.rules.situations import PHRASE, throw_of

BOT, HOUR = 99, 3600


def after(g, hours):
    g.now += hours * HOUR
    return g.do(BOT, timers.expire)


def test_a_queued_attack_is_private_and_is_made_once_when_its_turn_comes():
    g = queued(reason="for the docks")
    assert (g.heard_by(V), g.heard_by(M)) == ("", "Mara will attack Guard when their turn comes.")
    g.do(V, turn_taking.end_turn, dice=[90, 2, 2])
    assert (g.check.caller, g.card().seats[0].lines[0], g["Guard"].track("Body")) == (M, "“for the docks”", 6)
    assert (g.turn, g.combatant("Mara").primary, g.next(3)["Guard"].track("Body")) == ("Mara", "attack", 6)


def test_a_queued_d12_attack_never_pauses():
    g = queued(Game("d12")).do(V, turn_taking.end_turn, dice=[5] * 7)
    assert (g.roll.paused, g["Mara"].wounds) == (False, {})


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ((GM, movement.place, "Guard", 3), "Guard is at Long range, where Axe cannot be used."),
        ((GM, harm.damage, "Guard", "Body", 99), "Guard is down by now."),
        ((GM, encounters.remove, "Guard"), "Guard is not in this encounter."),
        ((V, killswitch.say, PHRASE), "A Kill Switch was said"),
    ],
)
def test_one_that_is_no_longer_allowed_is_not_made_even_on_the_gms_move_and_says_why(change, why):
    g = queued().do(V, killswitch.choose, PHRASE).do(*change).next()
    assert f"Mara's queued attack is not made. {why}" in g.heard_by(M)
    assert (g.dice.rolled, g.combatant("Mara").primary, g.combatant("Mara").queued) == ([], None, None)


def test_it_follows_any_saves_whether_they_are_tapped_or_skipped():
    for move in ((M, saves.roll), (GM, waiting.skip)):
        g = queued().do(GM, conditions.add, "Mara", "bleeding").next()
        assert g.combatant("Mara").queued
        assert g.do(*move, dice=[1, 90, 2, 2])["Guard"].track("Body") == 6


def test_it_can_be_taken_back_and_what_no_turn_could_allow_is_refused_at_once():
    assert not queued().do(M, queueing.cancel).next().dice.rolled
    with refused("no weapon or skill called"):
        queued(weapon="Bazooka")
    assert Game().fight().do(V, queueing.queue, "Guard", Queued(())).combatant("Vex").primary == "attack"


def test_a_wait_is_passed_over_once_and_never_while_the_gm_is_awaited():
    g = Game(skip_hours=24).fight()
    assert (waits.next_due(g.table), after(g, 23).turn, after(g, 1).turn) == (24 * HOUR, "Vex", "Mara")
    assert "has waited 24 hours, and moves on. Passed over: Vex's turn" in g.notes
    g.table = undo(g.play(GM), Past(g.outcome.entry, g.outcome.snapshot)).table
    assert after(g, 99).turn == "Vex"
    assert (after(g.next(), 24).turn, waits.next_due(g.table), after(g, 99).turn) == ("Guard", None, "Guard")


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
    assert (g.board().ping, after(g, 3).turn) == (GM, "Mara")
    assert [waits.holders(g.table, wait) for wait in waits.claim(g.table, g.now)[1]] == [(GM,)]


def test_a_pause_stops_timers_and_queued_attacks_and_blocks_no_move():
    g = queued(Game(skip_hours=1, nudge_hours=1)).do(BOT, timers.pause)
    assert (waits.next_due(g.table), after(g, 9).turn) == (None, "Vex")
    assert (g.do(V, turn_taking.end_turn).dice.rolled, g.board().halted) == ([], True)
    g.now += HOUR
    assert g.do(GM, timers.resume, dice=[90, 2, 2])["Guard"].track("Body") == 6
    assert waits.next_due(g.table) == g.now + HOUR


def test_a_blind_roll_is_the_gms_to_see_to_focus_and_to_reveal():
    g = Game(combat_base=0).do(V, checks.check, "Athletics", 20, stress=True, blind=True, dice=[9])
    assert (g.heard_by(V), g.asides) == ("", "🙈 Rolled. Only the GM sees the dice.")
    for move, why in ((focus.focus, "no automatic failure"), (free_rolls.reveal, "nothing to reveal")):
        with refused(why):
            g.do(V, move)
    assert "blind until `/reveal`: Vex · Athletics · under stress: 🎲 9" in unmarked(
        g.do(GM, lapses.hear).asides
    )
    assert (g.do(GM, focus.focus).heard_by(V), g.table.focus_left(V), g.roll.passed) == ("", 0, True)
    assert V not in g.table.session.tallies
    assert "🎲 9" in g.do(GM, free_rolls.reveal).heard_by(V)


def test_a_blind_d12_roll_never_pauses_and_a_blind_throw_is_in_no_players_log(d12):
    assert not d12.do(V, checks.check, "INT", blind=True, dice=[7, 7]).roll.paused
    with refused("Only the Story Guide can spend Mind"):
        d12.do(V, checks.check, "INT", blind=True, mind=2)
    d12.do(V, free_rolls.throw, replace(throw_of(V), blind=True), False)
    assert (d12.heard_by(V), "rolls 1d6: 4" in d12.outcome.entry.read_by(AS_GM)) == ("", True)
    assert d12.do(GM, lapses.hear).asides.count("Meanwhile") == 2
    assert "7" not in str(d12.do(GM, sessions.end).outcome.events[0].parts)


def test_a_player_who_comes_back_to_their_turn_has_the_whole_wait():
    g = Game(skip_hours=24).fight().do(V, waiting.set_away)
    after(g, 30).do(V, waiting.set_away)
    assert (after(g, 23).turn, after(g, 1).turn) == ("Vex", "Mara")


def test_a_turn_that_an_undo_brings_back_has_the_whole_wait():
    g = Game(skip_hours=24).fight()
    g.now += 23 * HOUR
    g.do(V, turn_taking.end_turn).now += 2 * HOUR
    g.table = undo(g.play(GM), Past(g.outcome.entry, g.outcome.snapshot)).table
    assert (after(g, 23).turn, after(g, 1).turn) == ("Vex", "Mara")


def test_paused_dice_that_were_private_get_their_full_time_once_revealed():
    g = Game("d12", skip_hours=2).do(V, checks.check, "Athletics", private=True, dice=[5] * 6)
    assert g.roll.paused
    g.now += 5 * HOUR
    assert waits.next_due(g.do(V, free_rolls.reveal).table) == 7 * HOUR
