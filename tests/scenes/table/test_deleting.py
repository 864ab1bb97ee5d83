"""Erasing a whole table."""

from tests.scenes.harness import labels, text
from tests.scenes.helpers import on_disk


async def test_deleting_a_table_asks_once_and_erases_it(t):
    card = await t.gm("ask", what="STR", difficulty=5)
    assert "Only the GM" in (await t.vex("table delete")).refusal
    assert "erased this table" in (await t.gm.tap(await t.gm("table delete"), "Erase the table")).table
    assert text(t.now(card.card)) == "This roll was closed before it was finished."
    assert labels(t.now(card.card)) == []
    assert await t.stored() is None
    assert b"Mara" not in on_disk(t)


async def test_erasing_the_table_leaves_no_live_card(t):
    await t.fight()
    await t.gm("ask", what="STR", difficulty=40)
    await t.vex("killswitch set", phrase="once and for all")
    await t.vex("killswitch say", phrase="once and for all")
    await t.gm.tap(await t.gm("table delete"), "Erase the table")
    buttons = {label for card in t.channel.history(viewer=t.tam.actor) for label in labels(card)}
    assert not buttons & {"End turn", "Roll", "Finish"}
