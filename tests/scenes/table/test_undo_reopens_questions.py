"""An undo that takes back an answer offers the question's button again."""

from bot.demo.reading import labels
from tests.scenes.harness import GUARD, VEX


def buttons(seen):
    return [label for card in seen.public for label in labels(card)]


async def test_decide_comes_back_when_the_healing_is_undone(either):
    t = either
    await t.gm("table settings", dying=True)
    await t.gm("damage", target="Vex", amount="99")
    await t.gm("heal", target="Vex", amount="full")
    undone = await t.gm("undo")
    assert "Does Vex die here?" in (await t.vex.tap(undone, "Decide")).own


async def test_fortitude_comes_back(t):
    await t.gm("table settings", dying=True)
    await t.gm("damage", target="Vex", amount="2")
    await t.vex("act fortitude", amount=2)
    assert any(label.startswith("Fortitude") for label in buttons(await t.gm("undo")))


async def test_remove_comes_back_for_a_foe_who_had_fled(t):
    await t.fight()
    await t.gm.tap(await t.gm("encounter place", character="Guard", position=5), "Remove Guard")
    await t.gm.tap(await t.gm("undo"), "Remove Guard")
    assert len((await t.stored()).encounters[t.channel.id].combatants) == 2


async def test_a_hidden_foe_who_had_fled_is_not_named(t):
    await t.fight()
    await t.gm("npc add", name="Sniper", sheet=GUARD, hidden=True)
    await t.gm("encounter place", character="Sniper", position=9)
    await t.gm("encounter remove", character="Sniper")
    assert "Sniper" not in str(buttons(await t.gm("undo")))


async def test_clear_npcs_comes_back(t):
    await t.fight()
    await t.gm("damage", target="Guard", amount="99")
    await t.gm.tap(await t.gm("encounter end"), "Clear NPCs")
    await t.gm.tap(await t.gm("undo"), "Clear NPCs")
    assert len((await t.stored()).characters) == 2


async def test_the_rests_come_back_and_go_again(t):
    await t.fight()
    await t.gm("damage", target="Vex", amount="9")
    await t.gm.tap(await t.gm("encounter end"), "Short rest")
    card = (await t.gm("undo")).with_button("Long rest")
    await t.gm.tap(card, "Long rest")
    assert not (await t.character("Vex")).wounds
    assert labels(t.now(card)) == []


async def test_the_offer_of_a_character_comes_back(t):
    await t.gm("character fate", character="Vex", fate="dead")
    await t.vex("character new", name="Wren", sheet=VEX)
    undone = await t.gm.tap(await t.gm("undo"), "Undo it")
    assert "New character" in buttons(undone)


async def test_a_question_that_stood_all_along_is_not_asked_twice(t):
    await t.gm("table settings", dying=True)
    await t.gm("damage", target="Vex", amount="99")
    await t.gm("counter", name="XP", amount=1, who="Mara")
    assert buttons(await t.gm("undo")) == []
