"""Preparing an encounter out of the players' sight, and starting it."""

from bot.rules.rulesets import RULESETS
from tests.scenes.harness import GUARD, VEX, labels, text
from tests.scenes.helpers import npc_names
from tests.scenes.toy_ruleset import Bare

LINE_UP = "2 Guards together at 2, Sniper hidden at 4 initiative 3"


async def prepare(t, name="Betrayal", npcs=LINE_UP):
    for each in ("Guard", "Sniper"):
        await t.gm("npc add", name=each, sheet=t.sheet(GUARD), count=2, hidden=True)
        await t.gm("npc remove", name=each)
    return await t.gm("encounter prepare", name=name, npcs=npcs)


async def test_a_line_up_starts_in_a_thread_and_players_learn_only_who_is_in_sight(either):
    t = either
    saved = await prepare(t)
    assert not saved.public
    assert "2 × Guard · as a group · at position 2" in saved.own
    assert "Verdict:" in saved.own
    assert "hits it" not in saved.own
    chances = await t.gm.tap(saved, "Chances")
    assert "hits it" in chances.own
    assert "Verdict:" in (await t.gm.tap(chances, "Back")).own
    await t.restart()
    thread = await t.thread("cellar")
    started = await t.gm.at(thread)("encounter start", prepared="betr")
    assert started.result.response.ephemeral
    assert list(map(text, started.private)) == ["Betrayal opens with 3 NPCs. Hidden: Sniper."]
    assert "Guard" in text(t.turn_card(thread))
    table = await t.stored()
    placed = {table.characters[k].name: c for k, c in table.encounters[thread.id].combatants.items()}
    assert {name: c.position for name, c in placed.items()} == {"Guard 1": 2, "Guard 2": 2, "Sniper": 4}
    assert placed["Sniper"].initiative == 3
    assert "Betrayal" in (await t.gm("log")).own
    await t.vex("log")
    await t.gm.at(thread)("undo")
    table = await t.stored()
    assert not table.encounters
    assert [c.name for c in table.characters.values()] == ["Vex", "Mara"]
    for secret in ("Betrayal", "Sniper"):
        assert secret not in t.everything(t.vex) + t.everything(t.vex, thread)


async def test_one_wrong_entry_saves_nothing_and_gives_the_text_back(t):
    refusal = (await prepare(t, npcs="2 Guard, Snipr hidden")).refusal
    assert "In “Snipr hidden”" in refusal
    assert "You typed: 2 Guard, Snipr hidden" in refusal
    assert "name option" in (await t.gm("encounter prepare", npcs="Guard")).refusal
    assert not (await t.stored()).prepared


async def test_a_removed_sheet_refuses_the_start_and_the_card_still_removes_the_line_up(t):
    saved = await prepare(t)
    await t.gm.tap(await t.gm("npc remove", name="Sniper"), "Remove the sheet")
    before = await t.stored()
    assert "needs a saved sheet for Sniper" in (await t.gm.tap(saved, "Start it here")).refusal
    assert await t.stored() == before
    shown = await t.gm("encounter prepare", name="Betrayal")
    assert labels(shown.card) == ["List", "Remove"]
    assert "is removed" in (await t.gm.tap(shown, "Remove")).own
    assert "no longer prepared" in (await t.gm.tap(saved, "Start it here")).refusal
    await t.gm("undo")
    assert list((await t.stored()).prepared) == ["Betrayal"]


async def test_the_list_leads_to_a_start_by_taps(t):
    await prepare(t, name="**Act 2:** a, b")
    shown = await t.gm.pick(await t.gm("encounter prepare"), "**Act 2")
    assert "Guard" in (await t.gm.tap(shown, "Start it here")).table
    await t.gm("encounter end")
    await t.gm.tap(await t.gm("encounter prepare"), "Start empty")
    assert not (await t.stored()).encounters[t.channel.id].combatants


async def test_our_encounter_needs_no_preparation(either):
    t = either
    await t.gm.tap(await t.gm("encounter prepare"), "Start Scrapyard Toll")
    assert "Scrapyard Toll\n> Scavengers block the road" in text(t.turn_card())
    await t.vex.tap(t.turn_card(), "Join")
    await t.gm.tap(t.turn_card(), "Begin")
    assert "Scavenger 1" in (await t.vex("attack", target="Scavenger 1")).table


async def test_only_a_gm_is_offered_names(t):
    await prepare(t)
    assert await t.gm.suggest("encounter start", "prepared") == ["Betrayal", "Scrapyard Toll"]
    assert await t.gm.suggest("encounter prepare", "npcs", "Guard at 2, 3 sn") == ["Guard at 2, 3 Sniper"]
    assert not await t.vex.suggest("encounter start", "prepared")
    assert not await t.vex.suggest("encounter prepare", "npcs")
    assert "Only the GM" in (await t.vex("encounter start", prepared="Betrayel")).refusal
    assert "Only the GM" in (await t.vex("encounter prepare", name="x", npcs="Snipr")).refusal


async def test_a_long_line_up_has_one_verdict_and_pages_of_chances(t):
    saved = await prepare(t, npcs=", ".join(f"Guard at {at}" for at in range(20)))
    assert "Verdict: deadly" in saved.own
    turned = await t.gm.tap(await t.gm.tap(saved, "Chances"), "Next")
    assert "Page 2 of 7" in turned.own


async def test_a_ruleset_with_damage_of_its_own_gets_chances_and_no_verdict(empty, monkeypatch):
    monkeypatch.setitem(RULESETS, "d6", Bare())
    await empty.restart()
    await empty.gm("table setup", ruleset="d6")
    shown = await empty.gm("encounter prepare", name="Scrap")
    assert "No verdict" in shown.own
    assert "%" in (await empty.gm.tap(shown, "Chances")).own


async def test_the_list_reaches_past_one_menu(t):
    await prepare(t)
    for number in range(25):
        await t.gm("encounter prepare", name=f"Room {number}", npcs="Guard")
    assert (await t.gm.pick(await t.gm("encounter prepare"), "Room 24")).own.startswith("Room 24")


async def test_the_manuals_ambush_leaves_nobody_over(either):
    t = either
    saved = await t.gm("npc save", name="Guard", sheet=t.sheet(GUARD))
    assert "Baton" in saved.refusal
    await t.gm("npc save", name="Sniper", sheet=t.sheet(VEX))
    await t.gm("encounter prepare", name="Gate ambush", npcs="4 Guard together at 2, Sniper hidden at 4")
    await t.gm("encounter start", prepared="Gate ambush")
    assert await npc_names(t) == ["Guard 1", "Guard 2", "Guard 3", "Guard 4", "Sniper"]
    assert "Sniper is revealed" in (await t.gm("npc reveal", name="Sniper")).table


async def test_a_near_miss_of_a_prepared_encounter_has_a_button(t):
    question = await t.gm("encounter start", prepared="Scrapyrd Toll")
    await t.gm.tap(question, "Scrapyard Toll")
    assert len(await npc_names(t)) == 2
