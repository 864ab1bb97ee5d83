"""Opposed checks and contests."""

from tests.scenes.harness import labels, text


async def test_an_opposing_check_waits_for_the_other_side(t):
    await t.gm("npc add", name="Ogre", sheet="STR 9")
    t.dice.load(50, 40)
    opposed = await t.vex("oppose", what="STR", against="ogre")
    assert "is for Vex and Ogre" in (await t.mara.tap(opposed, "Roll")).refusal
    done = await t.gm.tap(opposed, "Roll")
    assert "Vex wins" in done.table
    assert "9 STR" not in done.table


async def test_a_contest_is_one_card_with_a_rope(t):
    await t.gm("table settings", contests="tug")
    card = await t.vex("contest start", what="Athletics", against="Mara")
    t.dice.load(4, 90, 5, 91)
    assert "hidden for now" in (await t.vex.tap(card, "Roll")).table
    assert "Mara leads by 1" in (await t.mara.tap(card, "Roll")).table
    await t.restart()
    await t.vex("contest roll")
    won = await t.mara.tap(card, "Roll")
    assert "Mara wins" in won.table
    assert "━━━━┃━━━🪢 Mara" in won.table
    assert labels(won.card) == []
    again = await t.vex("contest start", what="STR", against="Mara")
    assert "Mara backs out" in (await t.mara.tap(again, "Withdraw")).table


async def test_a_fall_closes_a_contests_card_and_undo_opens_it_again(either):
    t = either
    card = (await t.vex("contest start", what="STR", against="Mara")).card
    assert "loses the contest to Vex" in (await t.gm("damage", target="Mara", amount="99")).table
    assert "Vex wins: Mara has fallen" in text(t.now(card))
    assert labels(t.now(card)) == []
    undone = await t.gm("undo")
    assert labels(undone.with_button("Withdraw")) == ["Roll", "Withdraw"]


async def test_an_attack_that_ends_a_contest_is_told_once(t):
    await t.fight()
    await t.vex("contest start", what="STR", against="Guard")
    t.dice.load(90, 6, 6, 6)
    seen = await t.gm("attack", character="Vex", target="Guard", weapon="Rifle")
    assert "Guard has fallen, and loses the contest to Vex" in seen.table
    assert seen.table.count("Vex attacks Guard") == 1
