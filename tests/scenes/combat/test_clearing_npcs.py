"""The Clear NPCs button on the card that ends an encounter."""

from tests.scenes.harness import GUARD, labels
from tests.scenes.helpers import npc_names


async def fought(t):
    """End a fight with two of three guards down, and an ally and a hidden sniper down too."""
    await t.gm("npc add", name="Innkeeper", sheet=t.sheet(GUARD))
    await t.fight(count=3)
    await t.gm("npc add", name="Guide", sheet=t.sheet(GUARD), side="players")
    await t.gm("npc add", name="Sniper", sheet=t.sheet(GUARD), hidden=True)
    await t.gm("damage", target="Guard 1, Guard 2, Guide, Sniper", amount="99")
    return (await t.gm("encounter end")).with_button("Clear NPCs")


async def clear(t, end_card):
    """Tap Clear NPCs, and give up the fallen guards' batons."""
    return await t.gm.tap(await t.gm.tap(end_card, "Clear NPCs"), "Clear anyway")


async def test_it_removes_and_names_this_fights_fallen_foes_and_offers_the_survivors(either):
    t = either
    end_card = await fought(t)
    await t.restart()
    cleared = await clear(t, end_card)
    assert "Removed from the table: Guard 1 and Guard 2." in cleared.table
    assert "Still standing: Guard 3." in cleared.own
    assert await npc_names(t) == ["Innkeeper", "Guard 3", "Guide", "Sniper"]
    await t.gm.tap(cleared, "Clear them")
    assert await npc_names(t) == ["Innkeeper", "Guide", "Sniper"]
    assert "Guard" in (await t.stored()).saved
    assert "Clear NPCs" not in labels(t.now(end_card))


async def test_the_next_fight_uses_the_freed_numbers(t):
    await t.gm.tap(await clear(t, await fought(t)), "Clear them")
    await t.gm("npc add", name="Guard", count=2)
    assert (await npc_names(t))[-2:] == ["Guard 1", "Guard 2"]


async def test_only_a_gm_clears(t):
    assert "Only the GM" in (await t.vex.tap(await fought(t), "Clear NPCs")).refusal


async def test_undo_brings_them_back(t):
    end_card = await fought(t)
    before = await npc_names(t)
    await clear(t, end_card)
    await t.gm("undo")
    assert await npc_names(t) == before


async def test_a_foe_who_is_in_a_new_fight_stays(t):
    end_card = await fought(t)
    await t.gm("encounter start")
    await t.gm("encounter join", character="Guard 1")
    await clear(t, end_card)
    assert "Guard 1" in await npc_names(t)


async def test_a_fight_with_only_a_hidden_foe_offers_nothing_to_clear(t):
    await t.fight(hidden=True)
    assert "Clear NPCs" not in labels((await t.gm("encounter end")).card)


async def test_an_object_such_as_a_stash_is_never_cleared(t):
    await t.fight()
    await t.gm("npc add", name="Stash", sheet="Body 5, item Crown", kind="object")
    await t.gm.tap(await t.gm.tap(await t.gm("encounter end"), "Clear NPCs"), "Clear them")
    assert await npc_names(t) == ["Stash"]
