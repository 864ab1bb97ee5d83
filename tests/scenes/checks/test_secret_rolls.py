"""Secret and private rolls, and revealing them."""

import re

import pytest

from tests.scenes.harness import labels, text

VERDICTS = re.compile("Success|Failure|Automatic|Critical failure")


async def test_reveal_asks_which_and_the_answer_outlives_a_restart(either):
    t = either
    await t.vex("check", what="Stealth", blind=True)
    ask = await t.gm("ask", what="Athletics", difficulty=13, secret=True)
    question = await t.gm("reveal")
    assert not question.public
    await t.restart()
    assert "Vex · Stealth" in (await t.gm.tap(question, "2. Stealth")).table
    assert "secret difficulty" in text(t.now(ask.public[0]))


async def test_each_notice_of_a_blind_roll_has_its_own_reveal(t):
    await t.vex("check", what="Stealth", blind=True)
    await t.mara("roll", dice="d20 luck", blind=True)
    await t.mara("roll", dice="d6 mine", private=True)
    notices = [m for m in (await t.gm("help")).private if "Meanwhile" in text(m)]
    assert [labels(notice) for notice in notices] == [[], ["Reveal"], ["Reveal"]]
    shown = (await t.gm.tap(notices[1], "Reveal")).table
    assert "Vex · Stealth" in shown
    assert "luck" not in shown
    assert notices[1].id not in [message.id for message in t.channel.history(viewer=t.gm.actor)]


async def test_the_gm_is_told_of_a_secret_goal_and_its_reveal_closes_the_card(t):
    card = (await t.gm("ask", what="Athletics", difficulty=50, goal=1, secret=True)).public[0]
    t.dice.load(90)
    await t.vex.tap(card, "Roll")
    assert "Roll" in labels(t.now(card))
    notice = next(m for m in (await t.gm("help")).private if "has reached its goal" in text(m))
    await t.gm.tap(notice, "Reveal")
    assert "The goal is reached" in text(t.now(card))
    assert labels(t.now(card)) == []


async def test_the_longest_question_fits_a_card(t):
    for _ in range(6):
        for player in (t.vex, t.mara):
            await player("roll", dice=f"20x9d100 # {'W_' * 130}", blind=True)
    question = (await t.gm("reveal")).card
    assert len(labels(question)) == 11
    assert "2 older" in text(question)


async def test_a_secret_check_gives_nothing_away_until_it_is_revealed(t):
    asked = await t.gm("ask", what="Athletics", difficulty=13, stress=True, secret=True)
    assert asked.result.response.ephemeral
    assert asked.card.interaction_metadata is None
    await t.mara("assist", player=t.vex)
    t.dice.load(50, 4, 2)
    await t.vex.tap(asked.card, "Roll")
    assert {"Focus: Vex", "Focus: Mara"} < set(labels((await t.mara.tap(asked.card, "Roll")).card))
    await t.vex.tap(asked.card, "Focus: Vex")
    assert "Only the GM" in (await t.vex.tap(asked.card, "Reveal")).refusal
    assert "Only the GM" in (await t.vex.tap(asked.card, "GM view")).refusal
    await t.vex("log")
    await t.vex("status")
    seen = re.sub(r"\d{6,}", "", t.everything(t.vex))
    assert not VERDICTS.search(seen)
    assert not re.search("13|10 help", seen)
    assert "Vex: Success" in (await t.gm.tap(asked.card, "GM view")).own
    revealed = (await t.gm.tap(asked.card, "Reveal")).table
    assert "4 + 10 Athletics + 5 STR + 10 help = 29" in revealed
    assert "difficulty 13" in revealed
    assert "Mara: Automatic failure" in revealed


async def test_a_secret_check_always_rolls_the_die(t):
    asked = await t.gm("ask", what="Athletics", difficulty=1, secret=True)
    t.dice.load(33)
    assert "33 + 10" in (await t.vex.tap(asked.card, "Roll")).table


@pytest.mark.parametrize("command", [("check", {"what": "STR"}), ("roll", {"dice": "d100"})])
async def test_a_private_roll_is_for_the_roller_and_the_gm_until_revealed(t, command):
    t.dice.load(87)
    rolled = await t.vex(command[0], private=True, **command[1])
    assert rolled.public == []
    assert "87" in rolled.own
    assert re.search(r"\b87\b", await t.gm.whole_log())
    assert not re.search(r"\b87\b", await t.mara.whole_log())
    await t.restart()
    assert re.search(r"\b87\b", (await t.vex.tap(rolled, "Reveal")).table)
    assert "nothing to reveal" in (await t.vex("reveal")).refusal


async def test_revealing_free_dice_does_not_name_a_hidden_npc(t):
    await t.fight(name="Lurker", hidden=True, initiative=20)
    rolled = await t.gm("roll", dice="d20+STR")
    assert "Lurker" in rolled.own
    await t.gm.tap(rolled, "Reveal")
    await t.gm("npc remove", name="Lurker")
    assert "hidden or gone" in (await t.gm("reveal")).refusal
    assert "Lurker" not in t.everything(t.vex) + await t.vex.whole_log()


async def test_a_gms_roll_with_an_npcs_numbers_is_private(t):
    await t.fight(initiative=99, hidden=True)
    rolled = await t.gm("roll", dice="d6+STR")
    assert "Guard <@" in rolled.refusal
    assert "Guard" not in (await t.gm("roll", dice="d6")).table + await t.vex.whole_log()
