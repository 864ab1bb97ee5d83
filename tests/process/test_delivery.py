"""Cards reach the table whole and once, whatever Discord limits, hides, repeats or refuses."""

import asyncio
from collections import Counter

import pytest

from bot.host import health
from tests.loopback import Process
from tests.loopback.payloads import APPLICATION
from tests.loopback.places import CONNECT, EMBED_LINKS, READ_HISTORY, VIEW_CHANNEL, VOICE
from tests.process.matching import REPEAT
from tests.process.table import PHRASE, begin_fight, logged, sit_down
from tests.store.moves import eventually

pytestmark = pytest.mark.slow


def turn_cards(discord, seat):
    return [card for card in discord.channels.showing(seat.channel) if "End turn" in card.buttons]


async def next_turn_card(discord, seat, old):
    """Wait until the only turn card is another than this one."""
    await discord.until(lambda: len(cards := turn_cards(discord, seat)) == 1 and cards[0].id != old.id)
    return turn_cards(discord, seat)[0]


async def outbox_empties(store):
    async def all_paid():
        return not await store.messages.tables_with_outbox()

    await eventually(all_paid)


async def told(discord, exchange, words):
    """Wait for a message with these words among the answers to an interaction."""
    return (await discord.until(lambda: [sent for sent in exchange.sent if words in sent.text]))[0]


async def test_health_fails_during_a_long_global_limit_and_cards_flow_when_it_ends(
    discord, tmp_path, sqlite_url
):
    gm, vex = discord.seats(2)
    heartbeat = tmp_path / "heartbeat"
    settings = {"database_url": sqlite_url, "health_file": heartbeat}

    def complaint():
        return asyncio.to_thread(health.complaint, heartbeat)

    async def healthy():
        return await complaint() is None

    async with Process(discord, tmp_path, "tests.process.impatient", "run", **settings) as bot:
        await bot.connected()
        await sit_down(discord, gm, vex)
        await discord.slash(vex, "killswitch set", phrase=PHRASE)
        await eventually(healthy)

        discord.conditions.limit_globally(3)
        await discord.say(vex, PHRASE)
        assert "cards" in await eventually(complaint)
        await discord.seen(vex.channel, "Vex has said")
        await eventually(healthy)
        assert discord.conditions.throttled == 1, "a request was sent though the limit was known"
        assert "Traceback" not in bot.output


async def test_a_short_global_limit_only_delays_a_card(discord, launch):
    gm, vex = discord.seats(2)
    await launch()
    await sit_down(discord, gm, vex)
    await discord.slash(vex, "killswitch set", phrase=PHRASE)
    discord.conditions.limit_globally(0.5)
    await discord.say(vex, PHRASE)
    assert REPEAT not in (await discord.seen(vex.channel, PHRASE)).text


async def test_no_public_card_replies_to_a_deleted_or_private_message(discord, launch):
    gm, vex, mara = discord.seats(3)
    await launch()
    await sit_down(discord, gm, vex, mara)
    card = await begin_fight(discord, gm, vex, mara)
    for _ in range(2):
        await (await discord.press(gm, card, "End turn")).answer()
        card = await next_turn_card(discord, gm, card)
    sheet = await discord.slash(vex, "character show")
    skill = next(label for label in sheet.buttons if "Athletics" in label)
    await (await discord.press(vex, sheet, skill)).answer()
    await discord.seen(vex.channel, "Athletics")
    assert [card.text for card in discord.channels.broken_replies(gm.channel)] == []


async def test_without_view_channel_a_fight_has_one_turn_card_and_the_gm_is_told(discord, launch):
    gm, vex, mara = discord.seats(3)
    discord.places[gm.channel].deny[APPLICATION] = VIEW_CHANNEL
    await launch()
    await discord.slash(vex, "status")
    advice = await told(discord, await discord.start(gm, "table setup"), "let me in")
    assert "View Channel" in advice.text
    await sit_down(discord, gm, vex, mara)
    card = await begin_fight(discord, gm, vex, mara)
    for _ in range(2):
        await discord.press(gm, card, "End turn")
        card = await next_turn_card(discord, gm, card)
    await discord.start(gm, "encounter next")
    await next_turn_card(discord, gm, card)
    assert discord.forbidden == []
    assert [card.text for card in discord.channels.broken_replies(gm.channel)] == []


async def test_a_follow_up_that_arrives_despite_a_503_leaves_one_turn_card_and_no_unmarked_repeat(
    discord, launch, store
):
    gm, vex, mara = discord.seats(3)
    await launch()
    await sit_down(discord, gm, vex, mara)
    await begin_fight(discord, gm, vex, mara)
    await outbox_empties(store)

    discord.fail("POST */webhooks/*", 503, late=True)
    await discord.slash(gm, "skip")
    await outbox_empties(store)
    assert len(turn_cards(discord, gm)) == 1

    discord.conditions.faults.clear()
    await discord.slash(gm, "table settings", dying=True)
    discord.fail("POST */webhooks/*", 503, late=True)
    await discord.slash(gm, "damage", target="Vex", amount="99")
    await outbox_empties(store)
    assert not discord.conditions.faults, "the move sent no follow-up"
    copies = Counter(card.text for card in discord.channels.showing(gm.channel))
    assert max(copies.values()) == 1
    assert sum(REPEAT in text for text in copies) == 1


async def test_a_card_that_discord_made_private_or_blocked_is_posted_or_explained(discord, launch):
    gm, vex = discord.seats(2)
    await launch()
    await sit_down(discord, gm, vex)

    discord.channels.blocked["grog"] = 200000
    blocked = await discord.start(vex, "roll", dice="d20 grog")
    assert "AutoMod" in (await blocked.answer()).text

    discord.forces_private = True
    await discord.start(vex, "check", what="athletics", difficulty=41)
    assert (await discord.seen(vex.channel, "difficulty 41")).kind == "message"
    await told(discord, await discord.start(vex.dm, "roll", dice="d20"), "Use External Apps")


async def test_one_notice_counts_the_rolls_that_an_outage_left_only_in_the_log(
    discord, launch, store, sqlite_url
):
    gm, vex = discord.seats(2)
    bot = await launch()
    await sit_down(discord, gm, vex)
    discord.fail("POST */channels/*/messages", 503, times=10_000)

    async def roll(numbers):
        async def all_logged():
            return len(await logged(sqlite_url, vex, "throw")) == numbers.stop

        for number in numbers:
            await discord.say(vex, f"<@{APPLICATION}> d20 throw{number}")
        await eventually(all_logged)

    async def backlog_cut():
        return len(await store.messages.outbox(vex.channel, [0])) <= 51

    await roll(range(60))
    await eventually(backlog_cut)
    await roll(range(60, 70))
    await bot.stop()
    discord.conditions.faults.clear()
    await launch()
    await outbox_empties(store)
    shown = [card.text for card in discord.channels.showing(vex.channel)]
    assert sum("throw" in text for text in shown) == 50
    assert [text.split()[0] for text in shown if "could not be posted" in text] == ["20"]


async def test_setup_and_a_complaint_name_the_permissions_that_a_voice_channel_lacks(discord, launch):
    (gm,) = discord.seats(1)
    denied = {APPLICATION: EMBED_LINKS | READ_HISTORY | CONNECT}
    voice = await discord.create(gm.guild, kind=VOICE, deny=denied)
    await launch()
    welcome = await discord.slash(voice.seat(gm), "table setup")
    assert "**Connect, Embed Links, Read Message History**" in welcome.text

    await discord.say(voice.seat(gm), f"<@{APPLICATION}> d20")
    complaint = await discord.seen(gm.dm.channel, "could not post")
    assert "Connect" in complaint.text
    assert "View Channel" not in complaint.text
