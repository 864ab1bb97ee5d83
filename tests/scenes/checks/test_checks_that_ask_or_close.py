"""A difficulty that is asked about, an amount below 0, and a contest that is cut short."""

import pytest

from bot.demo.reading import labels
from tests.scenes.harness import text


@pytest.mark.parametrize("command", ["ask", "check", "odds"])
async def test_a_d100_number_in_d12_is_asked_about_in_private(d12, command):
    question = await d12.gm(command, what="Athletics", difficulty=50)
    assert "looks like a d100 number" in question.refusal
    done = await d12.gm.tap(question, "Use 50 anyway")
    assert "Athletics" in done.table + done.own


async def test_dice_that_come_to_less_than_nothing_do_no_damage(t):
    t.dice.load(1)
    assert "1d4 [1] − 3" in (await t.gm("damage", target="Vex", amount="1d4-3")).table
    assert (await t.character("Vex")).wounds == {}


async def test_a_fall_closes_a_contests_card_and_undo_opens_it_again(either):
    t = either
    card = (await t.vex("contest start", what="STR", against="Mara")).card
    assert "loses the contest to Vex" in (await t.gm("damage", target="Mara", amount="99")).table
    assert "Vex wins: Mara has fallen" in text(t.now(card))
    assert labels(t.now(card)) == []
    undone = await t.gm("undo")
    assert labels(undone.with_button("Withdraw")) == ["Roll", "Withdraw"]
