"""Reminders, going away, and turns and rolls whose time runs out."""

import logging

import pytest

from bot.demo.reading import words
from bot.rules import checks, killswitch
from bot.rules.campaign import erasure, handover, timers
from bot.rules.checks import contests
from bot.rules.combat import attacks, encounters, turn_taking
from bot.rules.model.facts.timers import TimeRanOut
from bot.rules.model.log import Past
from bot.rules.model.values import RuleError
from bot.runtime.moves import undo
from tests.rules.game import GM, Game, M, T, V
from tests.scenes.clock import HOUR, restart_after
from tests.scenes.harness import PHRASE, VEX, text

BOT = 99


def after(g, hours):
    g.now += hours * HOUR
    return g.do(BOT, timers.expire)


async def test_paused_dice_are_kept_when_their_time_is_up(d12):
    await d12.gm("table settings", skip_hours=24)
    d12.dice.load(*[5] * 6)
    await d12.vex("check", what="Athletics", difficulty=6)
    assert "paused Athletics roll" in (await d12.vex("status")).own
    await restart_after(d12, 25)
    assert "Nothing waits on you" in (await d12.vex("status")).own
    assert not (await d12.character("Vex")).wounds
    assert d12.env.bot.get_cog("Waiting").remind.is_running()


async def test_a_fault_in_one_tables_timer_stops_no_others(t, monkeypatch, caplog):
    other = t.guild.create_text_channel("other")
    await t.env.settle()
    await t.gm.at(other)("table setup")
    await t.vex.at(other)("character new", name="Vex", sheet=VEX)
    for gm in (t.gm, t.gm.at(other)):
        await gm("table settings", skip_hours=24)
        await gm("ask", what="Athletics", difficulty=40)
    expire = timers.expire

    def faulty(play):
        if play.table.id == t.channel.id:
            raise RuleError("A fault")
        expire(play)

    monkeypatch.setattr(timers, "expire", faulty)
    await restart_after(t, 25)
    assert "and moves on" in t.everything(t.tam, other)
    assert t.env.bot.get_cog("Waiting").remind.is_running()
    assert [record.levelno for record in caplog.records if record.exc_info] == [logging.ERROR]
    caplog.clear()


@pytest.mark.parametrize(("turns", "name"), [(0, "Vex"), (2, "Guard")])
def test_a_turn_that_is_handed_over_gives_its_new_player_their_full_time(turns, name):
    g = Game(skip_hours=24).fight().next(turns)
    after(g, 23).do(GM, handover.give, name, T)
    assert after(g, 23).turn == name
    assert after(g, 1).turn != name


def test_a_foe_who_joins_an_idle_fight_does_not_cost_anyone_their_turn():
    g = Game(skip_hours=24).gather().do(GM, turn_taking.begin)
    assert after(after(after(g, 24), 24), 100).turn == "Vex"
    assert after(g.npc(), 23).turn == "Vex"
    assert after(g, 1).turn == "Mara"


def test_a_contest_that_ended_with_its_encounter_never_runs_out():
    g = Game(skip_hours=24).fight().next(2).do(V, contests.start, "STR", "Mara")
    after(g, 100).do(GM, encounters.end)
    assert not after(g, 23).reported(TimeRanOut)
    assert not after(g, 1).reported(TimeRanOut)
    assert g.table.checks == {}


def test_a_move_on_a_turn_does_not_give_it_more_time():
    g = Game(skip_hours=24).fight()
    after(g, 23).do(V, attacks.attack, "Guard")
    assert after(g, 1).turn == "Mara"


def test_a_forget_that_ends_a_scene_skips_nobodys_turn():
    g = Game(skip_hours=24).fight().do(M, killswitch.choose, PHRASE).do(M, killswitch.say, PHRASE)
    g.now += 30 * HOUR
    assert after(g.do(M, erasure.forget), 23).turn == "Vex"
    assert after(g, 2).turn == "Guard"


def test_a_roll_that_is_undone_on_an_open_card_has_its_time_again():
    g = Game(skip_hours=24)
    card = g.do(GM, checks.ask, "Athletics", 50).check.id
    g.now += 23 * HOUR
    rolled = g.do(V, checks.answer, card, dice=[50]).outcome
    g.now += 2 * HOUR
    g.table = undo(g.play(GM), Past(rolled.entry, rolled.snapshot)).table
    assert after(g, 23).table.checks[card].seats[0].waiting
    assert card not in after(g, 2).table.checks


async def test_going_away_on_ones_turn_calls_the_gm_and_a_reason_is_on_the_card_and_in_the_log(t):
    await t.fight()
    gone = await t.vex("away")
    assert gone.pinged == [t.gm.id]
    assert "Mara" in (await t.gm.tap(gone, "Skip")).table
    assert "“@\u200beveryone look out”" in words(
        (await t.gm("ask", what="PER", difficulty=9, reason="@everyone look out")).card
    )
    assert (
        "“over the rail”"
        in (await t.mara("oppose", what="STR", against="Guard", reason="over the rail")).table
    )
    assert "look out" in (await t.tam("log")).own


async def test_a_reminder_that_cannot_be_posted_goes_to_the_gm_once(t):
    await t.gm("table settings", nudge_hours=1)
    await t.gm("ask", what="STR", difficulty=5, who="Vex")
    t.env.inject_error("POST", f"/channels/{t.channel.id}/messages", status=404, code=10003, times=None)
    await t.env.advance_time(5 * HOUR)
    assert len(t.gm.inbox) == 1
    assert "no longer exists" in text(t.gm.inbox[0])
