"""Answering an ask: in one tap, by typing, and late."""

import pytest

from tests.scenes.harness import VEX, labels, text


async def test_roll_is_one_tap_and_with_holds_the_trait_that_the_rollers_line_names(t):
    sheet = f"{VEX}, talent Sure Feet: Athletics +5 when climbing"
    await t.tam("character new", name="Kestrel", sheet=sheet)
    await t.gm("npc add", name="Guard", sheet=sheet)
    asked = await t.gm("ask", what="Athletics", difficulty=60, who="Kestrel, Guard")
    assert "Kestrel\nWith… can add Sure Feet (climbing)\n" in asked.table
    assert asked.table.count("Sure Feet") == 1
    t.dice.load(40)
    assert "Kestrel: Failure\n🎲" in (await t.tam.tap(asked, "Roll")).table
    asked = await t.gm("ask", what="Athletics", difficulty=60, who="Kestrel")
    t.dice.load(40)
    rolled = await t.tam.tap(await t.tam.tap(asked, "With…"), "With Sure Feet")
    assert "Kestrel: Success\n🎲" in rolled.table


async def test_a_typed_answer_is_told_where_it_was_typed_and_a_slow_ask_calls_the_gm_once(t):
    quick = await t.gm("ask", what="Athletics", difficulty=60, who="Vex")
    assert (await t.vex.tap(quick, "Roll")).pinged == []
    asked = await t.gm("ask", what="Athletics", difficulty=77, stress=True, secret=True)
    t.env.backend.advance_clock(3600)
    await t.restart()
    t.dice.load(50, 3)
    first = await t.vex("check", what="Athletics")
    (answer,) = [text(card) for card in first.public if card.id != asked.card.id]
    assert answer == "🎲 Rolled\nVex · Athletics\n🎲 50 + 10 Athletics + 5 STR = 65"
    assert first.pinged == []
    last = await t.mara.say(f"{t.env.bot.user.mention} athletics")
    assert "Mara · Athletics\n🎲 3 + 5 Athletics + 3 STR = 11" in last.table
    assert "The rolls are in: Athletics · secret difficulty" in last.table
    assert last.pinged == [t.gm.id]
    assert (await t.mara.tap(asked.card, "Focus: Mara")).pinged == []
    assert "difficulty 77" not in t.everything(t.mara)


async def test_a_card_keeps_to_six_buttons_and_says_how_else_to_focus(t):
    asked = await t.gm(
        "ask", what="STR", difficulty=5, stress=True, secret=True, who=f"party, {t.tam.mention}"
    )
    t.dice.load(2, 2)
    await t.vex.tap(asked, "Roll")
    card = (await t.mara.tap(asked, "Roll")).card
    assert labels(card) == ["Roll", "Assist", "With…", "Focus: Vex", "GM view", "Reveal"]
    assert "has no button, use `/focus`" in text(card)


async def test_an_asked_d12_roll_pauses_only_if_mind_could_change_what_it_earns(d12):
    async def pauses(dice, **options):
        asked = await d12.gm("ask", what="INT", difficulty=8, who="Vex", **options)
        d12.dice.load(*dice)
        paused = bool((await d12.vex.tap(asked, "Roll")).private)
        if paused:
            await d12.vex("focus", mind=0)
        return paused

    assert not await pauses([9, 7])
    assert await pauses([7, 7])
    assert await pauses([9, 7], needs=2)
    assert await pauses([9, 7], goal=9)
    await d12.vex("focus", offers="always")
    assert await pauses([9, 7])


@pytest.mark.parametrize("offers", [None, "failing"])
async def test_a_pause_and_its_offers_are_the_same_whatever_the_secret_difficulty(d12, offers):
    if offers:
        await d12.vex("focus", offers=offers)
    shown = set()
    for difficulty, needs in ((4, 1), (11, 1), (8, 2), (8, 9)):
        asked = await d12.gm("ask", what="INT", difficulty=difficulty, needs=needs, who="Vex", secret=True)
        d12.dice.load(9, 7)
        (card,) = (await d12.vex.tap(asked, "Roll")).private
        shown.add((text(card), *labels(card)))
        await d12.vex("focus", mind=0)
    (only,) = shown
    assert only[1] == "Spend 1 Mind: 7 → 8"


@pytest.mark.parametrize("mention", ["<@0>", f"<@{2**63}>", f"<@{'9' * 20}>"])
async def test_a_mention_that_can_be_no_user_asks_nobody(t, mention):
    asked = await t.gm("ask", what="STR", difficulty=50, who=mention)
    assert "There is no character called" in asked.refusal
