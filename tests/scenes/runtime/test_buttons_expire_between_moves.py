"""Buttons also expire where no move posts or answers them: on reminders, and when data is erased."""

from bot.demo.reading import labels
from tests.scenes.harness import VEX
from tests.scenes.runtime.test_button_expiry import at_deaths_door, buttons


async def reminded(t):
    """Give the reminder of a roll that Vex owes."""
    await t.gm("table settings", nudge_hours=1)
    await t.gm("ask", what="STR", difficulty=40, who="Vex")
    return await t.gm.watch(t.env.advance_time(66 * 60))


async def test_a_reminders_buttons_go_once_the_roll_is_made(t):
    now = buttons(t, await reminded(t), "Skip")
    await t.mara("roll", dice="1d6")
    assert now() == ["Skip", "Act for them"]
    await t.restart()
    await t.vex("check", what="STR")
    assert now() == []


async def test_a_reminders_buttons_go_once_one_is_used(t):
    reminder = await reminded(t)
    await t.gm.tap(reminder, "Skip")
    assert labels(t.now(reminder.card)) == []


async def test_forget_takes_away_the_buttons_that_were_for_that_player(t):
    now = buttons(t, await t.gm("character fate", character="Vex", fate="dead"), "New character")
    await t.vex.tap(await t.vex("forget"), "Erase my data")
    assert now() == []


async def test_forget_takes_away_the_buttons_of_that_players_character(t):
    now = buttons(t, await at_deaths_door(t), "Decide")
    await t.vex.tap(await t.vex("forget"), "Erase my data")
    assert now() == []


async def test_forget_leaves_another_players_buttons_on_the_same_card_to_expire(t):
    await t.gm("killswitch deal")
    for player in (t.vex, t.mara):
        await player("killswitch say", phrase=(await t.stored()).phrases[player.id].text)
    ended = await t.gm.tap(await t.gm("session end"), "End the session")
    now = buttons(t, ended, "New character")
    assert now().count("New character") == 2
    await t.vex.tap(await t.vex("forget"), "Erase my data")
    assert now().count("New character") == 1
    await t.mara("character new", name="Wren", sheet=VEX)
    assert now() == []


async def test_erasing_the_table_takes_away_the_buttons_that_were_waiting(t):
    now = buttons(t, await t.vex("pause"), "Resume")
    await t.gm.tap(await t.gm("table delete"), "Erase the table")
    assert now() == []
