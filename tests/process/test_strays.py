"""Orders of failure that could leave a card live for good, each of which random play meets only seldom."""

import signal

import pytest

from tests.process.matching import settled

pytestmark = pytest.mark.slow


async def ask_two(discord, party):
    """Give the card of an ask of Vex and Mara, which the table drops once both have rolled."""
    await discord.slash(party.gm, "table settings", focus_per_session=0)
    await discord.start(party.gm, "ask", what="athletics", difficulty=50, who="Vex, Mara")
    return (await discord.until(lambda: party.cards("roll:")))[0]


async def test_a_card_that_arrived_behind_a_503_is_closed_before_the_retry(discord, fighting, store):
    party, _ = await fighting()
    vex = party.players[0]
    discord.fail("POST */messages", 503, late=True)
    await discord.say(vex, (await party.table(store)).phrases[vex.user].text)
    await discord.until(lambda: party.cards("finish:"))
    await discord.slash(party.gm, "killswitch cancel")
    await settled(store, [party])
    assert party.cards("finish:") == []


async def test_a_slow_answer_to_one_roll_does_not_draw_over_the_finished_card(discord, fighting, store):
    party, _ = await fighting()
    (vex, mara, _) = party.players
    ask = await ask_two(discord, party)
    discord.conditions.expiring = False
    with discord.hanging("POST */callback") as hang:
        first = await discord.press(vex, ask, "Roll")
        await hang.came.wait()
        await (await discord.press(mara, ask, "Roll")).answer()
    await first.answer()
    await settled(store, [party])
    assert party.cards("roll:") == []


async def test_a_restart_does_not_bring_back_an_earlier_state_of_a_finished_card(
    discord, fighting, launch, store
):
    party, bot = await fighting()
    (vex, mara, _) = party.players
    ask = await ask_two(discord, party)
    discord.fail("POST */callback", 404, code=10062)
    discord.fail("PATCH */channels/*", 503)
    discord.fail("GET */messages", 503, times=9)  # No retry gets as far as the edit.
    await discord.press(vex, ask, "Roll")
    await discord.until(lambda: len(discord.conditions.faults) <= 9)
    await discord.press(mara, ask, "Roll")
    await discord.until(lambda: not party.cards("roll:"))
    await discord.slash(vex, "check", what="athletics", difficulty=51)
    await discord.slash(vex, "check", what="athletics", difficulty=52)
    await bot.stop(signal.SIGKILL)
    discord.conditions.faults.clear()
    await launch()
    await settled(store, [party])
    assert party.cards("roll:") == []
