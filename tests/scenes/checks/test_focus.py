"""Spending Focus on a roll that has been made."""

import pytest

from tests.scenes.harness import labels, text


@pytest.mark.parametrize("command", ["oppose", "contest start"])
async def test_focus_is_kept_when_the_opposing_roll_wins_anyway(t, command):
    await t.gm("stress", on=True)
    t.dice.load(4, 90)
    card = await t.vex(command, what="Athletics", against="Mara")
    if command != "oppose":
        await t.vex.tap(card, "Roll")
    assert "Focus: Vex" not in labels((await t.mara.tap(card, "Roll")).card)
    assert "You keep your Focus" in (await t.vex("focus")).refusal
    assert (await t.stored()).focus_left(t.vex.id) == 1


async def test_helping_a_friend_does_not_end_ones_own_chance_to_focus(t):
    t.dice.load(3, 50, 50)
    failed = await t.vex("check", what="Athletics", difficulty=15, stress=True)
    await t.vex("assist", player=t.mara)
    await t.mara("check", what="Athletics", difficulty=40)
    assert "Success" in (await t.vex.tap(failed, "Focus")).table


async def test_focus_on_a_shared_card_names_whose_roll_it_is(t):
    asked = await t.gm("ask", what="Athletics", difficulty=15, stress=True, secret=True)
    t.dice.load(3, 60)
    await t.vex.tap(asked.card, "Roll")
    card = (await t.mara.tap(asked.card, "Roll")).card
    assert [label for label in labels(card) if "Focus" in label] == ["Focus: Vex"]
    assert text(card).count(": rolled") == 2


async def test_focus_by_command_redraws_the_card_and_says_so(t):
    t.dice.load(3)
    failed = await t.vex("check", what="Athletics", difficulty=15, stress=True)
    saved = await t.vex("focus")
    assert saved.card.id == failed.card.id
    assert labels(saved.card) == []
    assert "Success" in text(saved.result.response.message)
    assert "Focus left: " + t.mara.mention in (await t.vex("status")).own
