"""The time for which the bot was down counts towards no skip and no reminder."""

import pytest

from tests.scenes.clock import HOUR
from tests.scenes.harness import text
from tests.store.databases import sql

MINUTE = 60


@pytest.fixture
async def timed(t):
    """Vex's turn has had half of its hour."""
    await t.gm("table settings", skip_hours=1)
    await t.fight()
    await t.env.advance_time(30 * MINUTE)
    return t


async def cut_off(t, seconds):
    t.env.bot.dispatch("shard_disconnect", 0)
    await t.env.settle()
    await t.env.advance_time(seconds)


async def skipped_after(t, minutes):
    await t.env.advance_time(minutes * MINUTE)
    return "Skipped" in t.everything(t.tam)


@pytest.mark.parametrize("seconds", [10, 3 * HOUR])
async def test_a_wait_goes_on_after_a_restart_from_where_it_stood(timed, seconds):
    await cut_off(timed, seconds)
    await timed.restart()
    assert not await skipped_after(timed, 25)
    assert await skipped_after(timed, 11)


async def test_a_kill_late_in_a_long_wait_adds_at_most_an_hour(t):
    await t.gm("table settings", skip_hours=15)
    await t.fight()
    await t.env.advance_time(14.5 * HOUR)
    await t.restart()
    assert not await skipped_after(t, 25)
    assert await skipped_after(t, 71)


async def test_a_gap_that_ends_in_a_resume_does_not_count(timed):
    await cut_off(timed, 3 * HOUR)
    timed.env.bot.dispatch("shard_resumed", 0)
    assert not await skipped_after(timed, 25)
    assert await skipped_after(timed, 11)


async def test_the_time_for_which_the_machine_slept_does_not_count(timed):
    timed.env.backend.advance_clock(3 * HOUR)
    assert not await skipped_after(timed, 20)
    assert await skipped_after(timed, 25)


async def test_two_outages_in_one_wait_both_count(timed):
    for _ in range(2):
        await cut_off(timed, HOUR)
        await timed.restart()
        assert not await skipped_after(timed, 12)
    assert await skipped_after(timed, 12)


async def test_a_turn_that_an_undo_brings_back_after_an_outage_begins_anew(timed):
    t = timed
    await cut_off(t, 3 * HOUR)
    await t.restart()
    await t.vex("encounter next")
    await t.gm("undo")
    assert "Round 1 · Vex" in text(t.turn_card())
    assert not await skipped_after(t, 55)
    assert await skipped_after(t, 11)


@pytest.mark.parametrize("tables", [["times"], ["times", "requests"]])
async def test_nobody_is_skipped_at_the_first_start_after_an_upgrade(timed, tables):
    t = timed
    await cut_off(t, 3 * HOUR)
    for name in tables:
        await sql(t.settings.database_url, f"DELETE FROM {name}")
    await t.restart()
    assert not await skipped_after(t, 55)
    assert await skipped_after(t, 11)


async def test_an_upgrade_counts_a_wait_up_to_the_last_move(timed):
    t = timed
    await t.mara("roll", dice="1d6")
    await cut_off(t, 10)
    await sql(t.settings.database_url, "DELETE FROM times")
    await t.restart()
    assert await skipped_after(t, 36)


async def test_a_reminder_waits_too(t):
    await t.gm("table settings", nudge_hours=1)
    await t.fight()
    await cut_off(t, 3 * HOUR)
    await t.restart()
    await t.env.advance_time(55 * MINUTE)
    assert "⏰" not in t.everything(t.tam)
    await t.env.advance_time(11 * MINUTE)
    assert "⏰" in t.everything(t.tam)


async def test_noting_that_it_runs_is_no_sign_of_play(t):
    before = t.env.bot.store.database.writes
    await t.env.advance_time(20 * MINUTE)
    assert t.env.bot.store.database.writes == before
