"""Many presses at once, repeats and floods."""

import asyncio

import pytest

from tests.process.table import begin_fight, logged, sit_down, stored


async def press_fifty_times(discord, seat, card, label):
    """Check that all presses but one are refused in private."""
    presses = [await discord.press(seat, card, label) for _ in range(50)]
    await discord.until(lambda: all(press.sent and press.sent[-1].kind != "defer" for press in presses))
    refusals = [press for press in presses if all(sent.private for sent in press.sent)]
    assert len(refusals) == 49
    assert all(press.sent[-1].text for press in refusals)


@pytest.mark.slow
async def test_of_fifty_presses_of_roll_focus_or_end_turn_one_counts(discord, launch, sqlite_url):
    gm, vex, mara, tam = discord.seats(4)
    await launch()
    await sit_down(discord, gm, vex, mara, tam)
    await discord.slash(gm, "table settings", stress_limit=100, focus_per_session=5)

    asked = await discord.slash(gm, "ask", what="athletics", difficulty=50, who="Vex", stress=True)
    await press_fifty_times(discord, vex, asked, "Roll")
    assert len(await logged(sqlite_url, vex, "🎲")) == 1

    # The dice are real here. Every one fails under this stress, and reaches this difficulty with Focus.
    failed = await discord.slash(mara, "check", what="athletics", difficulty=16, stress=True)
    await press_fifty_times(
        discord, mara, failed, next(label for label in failed.buttons if "Focus" in label)
    )
    assert (await stored(sqlite_url, mara)).focus_spent == {mara.user: 1}

    await press_fifty_times(discord, gm, await begin_fight(discord, gm, vex, mara, tam), "End turn")
    fight = (await stored(sqlite_url, gm)).encounters[gm.channel]
    assert (fight.round, sum(each.acted for each in fight.combatants.values())) == (1, 2)


@pytest.mark.slow
async def test_of_a_gm_and_a_player_who_end_a_turn_at_once_one_counts(discord, launch, sqlite_url):
    gm, vex, mara, tam = discord.seats(4)
    await launch()
    await sit_down(discord, gm, vex, mara, tam)
    await begin_fight(discord, gm, vex, mara, tam)
    table = await stored(sqlite_url, gm)
    acting = table.characters[table.encounters[gm.channel].turn.character]
    player = next(seat for seat in (vex, mara, tam) if seat.user == acting.player)
    both = [await discord.start(seat, "encounter next") for seat in (player, gm)]
    await discord.until(lambda: all(each.sent and each.sent[-1].kind != "defer" for each in both))
    assert sum("at the same moment" in each.sent[-1].text for each in both) == 1
    assert len(await logged(sqlite_url, gm, "turn ends")) == 1


@pytest.mark.slow
async def test_an_interaction_delivered_twice_applies_once(discord, launch, sqlite_url):
    gm, vex = discord.seats(2)
    bot = await launch()
    await sit_down(discord, gm, vex)
    check = await discord.start(vex, "check", what="athletics", difficulty=50)
    await discord.deliver(check.payload)
    await check.answer()
    await discord.slash(gm, "help")
    assert await bot.stop() == 0
    assert len(await logged(sqlite_url, vex, "🎲")) == 1
    assert len([sent for sent in discord.sent if "difficulty 50" in sent.text]) == 1


@pytest.mark.slow
async def test_a_flood_is_refused_in_private_and_other_tables_do_not_wait_for_it(discord, launch, sqlite_url):
    (flooder,) = discord.seats(1)
    (bystander,) = discord.seats(1)
    await launch(flood_burst=100, flood_per_second=0.001)
    flood = [await discord.start(flooder, "check", what="luck", difficulty=50) for _ in range(150)]
    card = await discord.slash(bystander, "check", what="luck", difficulty=50)
    await asyncio.gather(*(exchange.answer() for exchange in flood))
    await discord.until(lambda: len(discord.public(flooder.channel)) == 100)
    refusals = [exchange.sent[0] for exchange in flood[100:]]
    assert all(sent.private and "Too fast" in sent.text for sent in refusals)
    assert len(await logged(sqlite_url, flooder, "🎲")) == 100
    last = discord.sent.index(discord.public(flooder.channel)[-1])
    assert all(discord.sent.index(sent) < last for sent in (card, *refusals))
