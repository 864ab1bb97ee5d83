"""Mind spent on a blind `d12` roll would give its dice away, so it leaves the sheet only later."""

import pytest

from bot.rules.model.stats import Track


async def roll_blind(t, mind=2):
    """Roll Vex's six dice, of which one is a step short of a success."""
    t.dice.load(6, 1, 1, 1, 1, 1)
    return await t.gm("check", what="Athletics", character="Vex", difficulty=8, blind=True, mind=mind)


async def mind(t):
    return (await t.character("Vex")).track(Track.MIND)


@pytest.fixture
async def rolled(d12):
    seen = await roll_blind(d12)
    assert "2 Mind spent" in seen.own
    return seen


async def test_the_sheet_shows_no_change(d12, rolled):
    assert "Mind 8/8" in (await d12.vex("character show")).own


async def test_reveal_takes_the_mind_also_after_a_restart(d12, rolled):
    await d12.restart()
    await d12.gm.tap(rolled, "Reveal")
    assert await mind(d12) == 6


async def test_the_next_session_takes_it_once(d12, rolled):
    await d12.gm("session start")
    assert await mind(d12) == 6
    await d12.gm("reveal")
    assert await mind(d12) == 6


async def test_a_rest_heals_it_and_a_later_reveal_takes_nothing(d12, rolled):
    await d12.gm("rest", length="long")
    await d12.gm("reveal")
    assert await mind(d12) == 8


async def test_an_undone_roll_costs_nothing(d12, rolled):
    await d12.gm("undo")
    await d12.gm("session start")
    assert await mind(d12) == 8


async def test_it_cannot_go_on_a_second_blind_roll(d12, rolled):
    await d12.gm("damage", target="Vex", amount="6", track="mind")
    assert "Mind spent" not in (await roll_blind(d12)).own


async def test_later_blind_rolls_do_not_cancel_the_cost(d12, rolled):
    for _ in range(12):
        await roll_blind(d12, mind=0)
    await d12.gm("session start")
    assert await mind(d12) == 6
