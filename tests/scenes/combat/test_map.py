"""The map of an encounter, as it is sent."""

from tests.scenes.helpers import alt_text


async def test_the_map_is_private_and_its_button_redraws_it(either):
    t = either
    assert "no encounter" in (await t.vex("encounter map")).refusal.lower()
    await t.fight()
    await t.gm("npc add", name="Lurker", hidden=True)
    await t.gm("encounter place", character="Guard", position=2)
    shown = await t.mara("encounter map")
    assert "Round 1 · Vex's turn" in shown.refusal
    assert "At 2, Medium: Guard (foe, unhurt)." in alt_text(shown.card)
    assert "Lurker" not in alt_text(shown.card)
    assert "Lurker (foe, hidden" in alt_text((await t.gm("encounter map")).card)
    await t.gm("undo")
    await t.restart()
    again = await t.mara.tap(shown, "Refresh")
    assert again.card.id == shown.card.id
    assert "At 2" not in alt_text(again.card)
    assert len(again.card.attachments) == 1
    await t.gm("encounter end")
    over = await t.mara.tap(again, "Refresh")
    assert "over" in over.own


async def test_a_threads_map_is_its_own_and_may_be_empty(t):
    await t.fight()
    thread = await t.thread("cellar")
    await t.gm.at(thread)("encounter start")
    assert "Nobody is on the map yet" in (await t.vex.at(thread)("encounter map")).own


async def test_long_names_stay_within_the_limit_of_alt_text(t):
    await t.fight()
    await t.gm("npc add", name="🐉" * 40, count=20)
    shown = await t.vex("encounter map")
    assert alt_text(shown.card).endswith("…")
    assert f"`#20`\u00a0{'🐉' * 40} 20" in shown.own
