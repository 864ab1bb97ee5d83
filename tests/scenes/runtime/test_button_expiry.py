"""A card loses its buttons once its question is answered or their owner's data is erased."""

import pytest

from tests.scenes.harness import VEX, labels, text


def buttons(t, seen, label):
    """Give a function that lists the buttons now on the card that had this one."""
    card = seen.with_button(label)
    return lambda: labels(t.now(card))


async def at_deaths_door(t):
    await t.gm("table settings", dying=True)
    return await t.gm("damage", target="Vex", amount="99")


async def reminded(t):
    """Give the reminder of a roll that Vex owes."""
    await t.gm("table settings", nudge_hours=1)
    await t.gm("ask", what="STR", difficulty=40, who="Vex")
    return await t.gm.watch(t.env.advance_time(66 * 60))


@pytest.mark.parametrize("by_button", [True, False])
async def test_resume_goes_once_play_is_resumed(t, by_button):
    paused = await t.vex("pause")
    card = paused.with_button("Resume")
    await t.restart()
    await (t.gm.tap(card, "Resume") if by_button else t.gm("resume"))
    assert labels(t.now(card)) == []
    assert text(t.now(card)) == text(card)


async def test_an_old_resume_does_not_come_back_with_the_next_pause(t):
    first = buttons(t, await t.vex("pause"), "Resume")
    await t.gm("resume")
    second = buttons(t, await t.vex("pause"), "Resume")
    assert first() == []
    assert second() == ["Resume"]


async def test_remove_goes_once_a_fleeing_foe_is_back_in_range(t):
    await t.fight()
    now = buttons(t, await t.gm("encounter place", character="Guard", position=5), "Remove Guard")
    await t.gm("damage", target="Guard", amount="1")
    assert now() == ["Remove Guard"]
    await t.gm("encounter place", character="Guard", position=4)
    assert now() == []


async def test_decide_goes_once_the_player_says_not_yet(t):
    door = await at_deaths_door(t)
    now = buttons(t, door, "Decide")
    await t.vex.tap(await t.vex.tap(door, "Decide"), "No, not yet")
    assert now() == []


async def test_decide_goes_once_the_character_is_healed(t):
    now = buttons(t, await at_deaths_door(t), "Decide")
    await t.gm("heal", target="Vex", amount="full")
    assert now() == []


async def test_a_rest_takes_its_own_buttons_and_leaves_the_gms_next_steps(either):
    t = either
    await t.fight()
    await t.gm("damage", target="Vex", amount="3")
    now = buttons(t, await t.gm("encounter end"), "Short rest")
    await t.gm("rest", length="long")
    assert now() == ["Clear NPCs", "Ask a roll", "Start a fight", "End session"]


async def test_the_offer_of_a_character_goes_once_the_player_has_one(t):
    now = buttons(t, await t.gm("character fate", character="Vex", fate="dead"), "Ready-made character")
    await t.vex("character new", name="Wren", sheet=VEX)
    assert now() == ["New Kill Switch phrase"]
    await t.vex("killswitch set", phrase="the lanterns remember us")
    assert now() == []


async def test_skip_goes_once_the_turn_is_over(t):
    await t.fight()
    reminder = next(card for card in (await t.vex("away")).public if "is waiting" in text(card))
    assert "Skip" in labels(reminder)
    await t.gm("encounter next")
    assert labels(t.now(reminder)) == []


async def test_no_takes_say_it_off_the_dm_and_tells_nobody_else(t):
    await t.vex("killswitch set", phrase="the lanterns remember us")
    await t.vex.say("((the lanterns remember us))")
    asked = t.vex.inbox[-1]
    assert "Say it" in labels(asked)
    before = t.everything(t.gm)
    await t.vex.dm.tap(asked, "No, leave it")
    assert labels(t.now(asked)) == []
    assert t.everything(t.gm) == before


async def test_forget_leaves_no_id_among_the_watched_buttons(t):
    await t.gm("character fate", character="Vex", fate="dead")
    assert str(t.vex.id) in str((await t.stored()).offered)
    await t.vex.tap(await t.vex("forget"), "Erase my data")
    assert str(t.vex.id) not in str((await t.stored()).offered)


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
    now = buttons(t, await t.gm("character fate", character="Vex", fate="dead"), "Ready-made character")
    await t.vex.tap(await t.vex("forget"), "Erase my data")
    assert now() == []


async def test_forget_takes_away_the_buttons_of_that_players_character(t):
    now = buttons(t, await at_deaths_door(t), "Decide")
    await t.vex.tap(await t.vex("forget"), "Erase my data")
    assert now() == []


async def test_forget_leaves_another_players_buttons_to_expire(t):
    await t.gm("killswitch deal")
    for player in (t.vex, t.mara):
        await player("killswitch say", phrase=(await t.stored()).phrases[player.id].text)
    ended = await t.gm.tap(await t.gm("session end"), "End the session")
    offers = [card for card in ended.public if "Ready-made character" in labels(card)]

    def now():
        return [label for card in offers for label in labels(t.now(card))]

    assert now().count("Ready-made character") == 2
    await t.vex.tap(await t.vex("forget"), "Erase my data")
    assert now().count("Ready-made character") == 1
    await t.mara("character new", name="Wren", sheet=VEX)
    assert now() == []


async def test_erasing_the_table_takes_away_the_buttons_that_were_waiting(t):
    now = buttons(t, await t.vex("pause"), "Resume")
    await t.gm.tap(await t.gm("table delete"), "Erase the table")
    assert now() == []
