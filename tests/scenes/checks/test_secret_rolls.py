"""Reveal shows the roll that was meant, and no other."""

from bot.demo.reading import labels
from tests.scenes.harness import text


async def test_reveal_asks_which_and_the_answer_outlives_a_restart(either):
    t = either
    await t.vex("check", what="Stealth", blind=True)
    ask = await t.gm("ask", what="Athletics", difficulty=13, secret=True)
    question = await t.gm("reveal")
    assert not question.public
    await t.restart()
    assert "Vex · Stealth" in (await t.gm.tap(question, "2. Stealth")).table
    assert "is secret" in text(t.now(ask.public[0]))


async def test_each_notice_of_a_blind_roll_has_its_own_reveal(t):
    await t.vex("check", what="Stealth", blind=True)
    await t.mara("roll", dice="d20 luck", blind=True)
    await t.mara("roll", dice="d6 mine", private=True)
    notices = [m for m in (await t.gm("help")).private if "Meanwhile" in text(m)]
    assert [labels(notice) for notice in notices] == [[], ["Reveal"], ["Reveal"]]
    shown = (await t.gm.tap(notices[1], "Reveal")).table
    assert "Vex · Stealth" in shown
    assert "luck" not in shown
    assert "Reveal" not in labels(t.now(notices[1]))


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
