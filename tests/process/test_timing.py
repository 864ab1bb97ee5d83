"""Interactions that come late, clocks that are wrong, taps that come fast and requests that hang."""

import asyncio

import pytest

from tests.loopback.payloads import APPLICATION
from tests.process.matching import matched, settled
from tests.process.table import logged

pytestmark = pytest.mark.slow


async def turn_of(party, store):
    """Give the turn, its player and its card."""
    table = await party.table(store)
    fight = table.encounters[party.channel]
    (card,) = await party.discord.until(lambda: party.cards(f"end_turn:{fight.id}:{fight.turn.id}"))
    return fight.turn, party.seats[table.characters[fight.turn.character].player], card


async def answered(discord, exchange):
    """Wait for an interaction's answer proper, which may follow a defer."""
    return (await discord.until(lambda: [sent for sent in exchange.sent if sent.kind != "defer"]))[0]


@pytest.mark.parametrize("skew", [0, 3600])
async def test_what_expired_in_a_gap_is_not_applied_when_the_gateway_replays_it(
    discord, fighting, store, skew
):
    discord.clock.skew = skew
    party, _ = await fighting()
    before = await party.table(store)
    (_, player, card) = await turn_of(party, store)
    async with discord.gateway.gap():
        late = [
            await discord.start(party.gm, "damage", target="Vex", amount="3"),
            await discord.press(player, card, "End turn"),
        ]
        await asyncio.sleep(5)
    await discord.until(lambda: all(exchange.expired for exchange in late))

    # The GM was told that it failed, and types it again.
    await discord.start(party.gm, "damage", target="Vex", amount="3")
    await discord.seen(party.channel, "Body 9/12")
    await settled(store, [party])
    after = await party.table(store)
    assert [character.track("Body") for character in after.characters.values()] == [9, 12, 12]
    assert after.encounters[party.channel].turn == before.encounters[party.channel].turn
    assert (discord.gateway.identifies, discord.gateway.resumes) == (1, 1)


@pytest.mark.parametrize("skew", [-3600, 3600])
async def test_a_host_clock_that_is_an_hour_wrong_refuses_nothing(discord, fighting, store, sqlite_url, skew):
    """It is wrong from the start, and then jumps to being wrong the other way."""
    discord.clock.skew = skew
    party, _ = await fighting()
    for number, discord.clock.skew in enumerate((skew, -skew), 50):
        _, player, card = await turn_of(party, store)
        await discord.start(player, "check", what="athletics", difficulty=number)
        await discord.seen(party.channel, f"difficulty {number}")
        await answered(discord, await discord.press(player, card, "End turn"))
    await settled(store, [party])
    assert [len(await logged(sqlite_url, party.gm, word)) for word in ("🎲", "turn ends")] == [2, 2]


async def test_end_turn_straight_after_an_attack_is_taken(discord, fighting, store, sqlite_url, request):
    """Each player taps the moment that a button shows, while the attack's cards are still on their way."""
    (party, _) = await fighting()
    turns = 12 if request.config.getoption("--long") else 3
    for _ in range(turns):
        turn, player, card = await turn_of(party, store)
        menu = await answered(discord, await discord.press(player, card, "Attack"))
        target = next(label for label, key in menu.buttons.items() if key.startswith("attack:"))
        receipt = await answered(discord, await discord.press(player, menu, target))
        answer = await answered(discord, await discord.press(player, receipt, "End turn"))
        assert (await turn_of(party, store))[0].id != turn.id, answer.text
    await settled(store, [party])
    assert [len(await logged(sqlite_url, party.gm, word)) for word in ("attacks", "turn ends")] == [turns] * 2


@pytest.mark.parametrize("limit_known", [True, False])
@pytest.mark.parametrize("request_", ["PATCH */channels/*", "POST */channels/*/messages"])
async def test_a_hung_request_loses_no_card_and_delays_none_once_its_rate_limit_is_known(
    discord, fighting, store, request_, limit_known
):
    """While it hangs, in the same channel, an ask is posted, rolled and closed, and a scene opens.

    Until discord.py knows a route's limit it sends one request at a time, so the rest wait for the timeout.
    """
    party, _ = await fighting(restarted=True)
    (vex, mara, _) = party.players
    gm = party.gm
    phrases = (await party.table(store)).phrases
    if limit_known:
        await discord.start(gm, "damage", target="Vex", amount="1")
        await discord.say(mara, f"<@{APPLICATION}> d20 warmup")
        await discord.seen(party.channel, "warmup")
        await settled(store, [party])
    with discord.hanging(request_) as hang:
        if "PATCH" in request_:
            await discord.start(gm, "damage", target="Mara", amount="3")
        else:
            await discord.say(mara, phrases[mara.user].text)
        await asyncio.wait_for(hang.came.wait(), 60)
        await discord.start(gm, "ask", what="athletics", difficulty=77)
        (ask,) = await discord.until(lambda: party.cards("roll:"))
        await discord.press(vex, ask, "Roll")
        await discord.seen(party.channel, "difficulty 77")
        await discord.say(vex, phrases[vex.user].text)
        await discord.until(lambda: party.cards(f"finish:{phrases[vex.user].id}"))
        await discord.seen(party.channel, "Vex has said")
        await discord.start(gm, "skip")
        await discord.until(lambda: not party.cards("roll:"))
        if limit_known:
            assert hang.awaited, "the other cards waited until the bot gave the request up"
            hang.release.set()
        await matched(store, [party])
