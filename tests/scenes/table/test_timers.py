"""Timers, queued attacks, handovers and links, where they meet the rest of the game."""

import logging

import pytest

from bot.rules import checks, killswitch
from bot.rules.campaign import characters, erasure, handover, timers
from bot.rules.checks import contests, focus, free_rolls, goals
from bot.rules.combat import attacks, encounters, queueing, turn_taking
from bot.rules.model.encounter import Queued
from bot.rules.model.facts.timers import TimeRanOut
from bot.rules.model.log import Past
from bot.rules.model.values import RuleError
from bot.runtime.moves import undo
from tests.rules.game import GM, Game, M, T, V, equipped
from tests.rules.situations import PHRASE
from tests.scenes.clock import restart_after
from tests.scenes.harness import VEX
from tests.scenes.linking import delete, link_rows, restrict

BOT, HOUR = 99, 3600


def after(g, hours):
    g.now += hours * HOUR
    return g.do(BOT, timers.expire)


async def test_paused_dice_are_kept_when_their_time_is_up(d12):
    await d12.gm("table settings", skip_hours=24)
    d12.dice.load(*[5] * 6)
    await d12.vex("check", what="Athletics", difficulty=6)
    assert "dice to settle" in (await d12.vex("status")).own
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


def test_handing_over_drops_the_old_players_queued_attack():
    g = Game().fight().do(M, queueing.queue, "Guard", Queued((), reason="a secret"))
    g.do(GM, handover.give, "Mara", T).next()
    assert (g.turn, g.combatant("Mara").primary) == ("Mara", None)


def test_handing_over_leaves_others_their_focus_on_a_shared_card():
    g = Game().do(GM, checks.ask, "STR", 1, stress=True)
    card = g.check.id
    g.do(V, checks.answer, card, dice=[1]).do(M, checks.answer, card, dice=[2]).do(
        GM, handover.give, "Vex", T
    )
    with pytest.raises(RuleError, match="no automatic failure"):
        g.do(T, focus.focus, V)
    assert g.do(M, focus.focus).table.focus_spent == {M: 1}


def test_handing_over_leaves_a_secret_check_to_be_revealed():
    g = Game().do(GM, checks.ask, "STR", 40, secret=True)
    card = g.check.id
    g.do(V, checks.answer, card, dice=[50]).do(M, checks.answer, card, dice=[50])
    g.do(GM, handover.give, "Vex", T).do(GM, free_rolls.reveal)
    assert (g.check.id, g.check.secret, len(g.check.seats)) == (card, False, 2)


def test_handing_over_leaves_alone_an_area_attack_on_others():
    g = equipped("weapon Grenade: ranged 1d6, area").npc("Rat", count=2)
    g.do(V, attacks.attack, "Rat 1, Rat 2", "Grenade", bonus=50, stress=True, dice=[1])
    assert g.do(GM, handover.give, "Mara", T).do(V, focus.focus).table.focus_spent == {V: 1}


async def test_a_linked_forum_post_plays_at_the_table_until_it_is_deleted(t):
    forum = t.guild.create_forum_channel("scenes")
    post, other = await t.thread("docks", forum), await t.thread("market", forum)
    assert "Linked to" in (await t.gm.at(post)("table link", table=t.channel)).table
    await restrict(t, forum, t.vex, t.mara)
    await t.fight(post)
    await t.restart()
    assert "Vex" not in (await t.vex.at(other)("character list")).own
    assert "round 1" in (await t.mara("status")).own
    assert "round 1" not in (await t.tam("status")).own + (await t.tam("log")).own.lower()
    await delete(t, post)
    assert (link_rows(t), (await t.stored()).encounters) == ({}, {})


def test_an_undo_does_not_spend_a_kill_switch_on_an_attack_queued_before_it():
    g = Game().fight().do(M, queueing.queue, "Guard", Queued(()))
    g.do(M, killswitch.choose, PHRASE).do(M, killswitch.say, PHRASE)
    g.table = undo(g.play(GM), Past(g.outcome.entry, g.outcome.snapshot)).table
    assert "A Kill Switch was said after it was queued" in g.next().notes
    assert g.combatant("Mara").primary is None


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


def test_a_deleted_characters_roll_still_counts_toward_a_goal():
    g = Game()
    card = g.do(GM, checks.ask, "Athletics", 50, goal=9).check.id
    gained = goals.progress(g.do(V, checks.answer, card, dice=[90]).table, g.table.checks[card])
    g.do(V, characters.delete, "Vex")
    assert goals.progress(g.table, g.table.checks[card]) == gained == 3
