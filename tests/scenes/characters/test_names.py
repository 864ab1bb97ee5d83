"""Saving sheets, the manual's ambush, and commands that take a list of names."""

import pytest

from bot.demo.reading import labels
from bot.rules.campaign import characters
from bot.store import documents
from tests.scenes.harness import GUARD, VEX


async def npcs(t):
    return [who.name for who in (await t.stored()).characters.values() if who.npc]


async def test_the_manuals_ambush_leaves_nobody_over(either):
    t = either
    saved = await t.gm("npc save", name="Guard", sheet=t.sheet(GUARD))
    assert "Baton" in saved.refusal
    await t.gm("npc save", name="Sniper", sheet=t.sheet(VEX))
    await t.gm("encounter prepare", name="Gate ambush", npcs="4 Guard together at 2, Sniper hidden at 4")
    await t.gm("encounter start", prepared="Gate ambush")
    assert await npcs(t) == ["Guard 1", "Guard 2", "Guard 3", "Guard 4", "Sniper"]
    assert "Sniper is revealed" in (await t.gm("npc reveal", name="Sniper")).table


async def test_saving_over_a_sheet_asks_and_the_answer_outlives_a_restart(t):
    await t.gm("npc save", name="Guard", sheet=GUARD)
    question = await t.gm("npc save", name="Guard", sheet=VEX)
    assert labels(question.card) == ["Replace it", "No, leave it"]
    await t.restart()
    assert "Rifle" in (await t.gm.tap(question, "Replace it")).own
    await t.gm("undo")
    assert (await t.stored()).saved["Guard"].sheet.weapons[0].name == "Baton"


async def test_a_mended_sheet_is_saved_and_still_makes_no_npc(t):
    refused = await t.gm("npc save", name="Guard", sheet="STR four")
    await t.gm.fill(await t.gm.tap(refused, "Mend it"), GUARD)
    assert list((await t.stored()).saved) == ["Guard"]
    assert await npcs(t) == []


async def test_a_player_cannot_save_a_sheet(t):
    assert "Only the GM" in (await t.vex("npc save", name="Guard", sheet=GUARD)).refusal


async def test_a_near_miss_of_a_character_has_a_button(t):
    question = await t.vex("character show", character="Mraa")
    assert "Axe" in (await t.vex.tap(question, "Mara")).own


async def test_a_near_miss_of_a_prepared_encounter_has_a_button(t):
    question = await t.gm("encounter start", prepared="Scrapyrd Toll")
    await t.gm.tap(question, "Scrapyard Toll")
    assert len(await npcs(t)) == 2


async def test_a_removal_suggests_each_name_of_its_list(t):
    await t.gm("npc add", name="Guard", sheet=GUARD, count=4)
    await t.gm("npc add", name="Dog", sheet=GUARD)
    assert (await t.gm.suggest("npc remove", "name", "Guard 1-3, D"))[0].startswith("Guard 1-3, Dog")
    await t.gm("npc remove", name="Guard 1-3, Dog")
    assert await npcs(t) == ["Guard 4"]


async def test_the_gm_deletes_all_of_a_persons_characters_and_one_undo_brings_them_back(t):
    await t.mara("character new", name="Rook", sheet=GUARD)
    question = await t.gm("character delete", character=t.mara.mention, all_theirs=True)
    assert "Mara and Rook are deleted" in (await t.gm.tap(question, "Delete them")).table
    await t.gm("undo")
    assert len((await t.stored()).characters) == 3


async def test_an_upgrade_numbers_a_character_called_party_and_tells_the_gm_once(empty, monkeypatch):
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(documents, "UPGRADES", documents.UPGRADES[:1])
        earlier_release.setattr(characters, "free_name", lambda play, name: name)
        t = await empty.seat()
        await t.tam("character new", name="party", sheet=GUARD)
        await t.gm("damage", target="Vex", amount="1")
    await t.restart()
    assert "renamed" not in (await t.tam("character list")).own
    assert "renamed a character to party 2" in (await t.gm("character list")).own
    await t.gm("undo")
    listed = (await t.gm("character list")).own
    assert "party 2" in listed
    assert "renamed" not in listed
    assert "Mara" in (await t.gm("damage", target="party", amount="1")).table


async def test_the_builder_refuses_a_word_for_several(t):
    assert "Nobody can be called" in (await t.tam("character build", name="npcs")).refusal


async def test_a_blank_looking_name_is_refused(t):
    assert "visible character" in (await t.gm("npc add", name="\u3164\u2800")).refusal
    assert "visible character" in (await t.tam("character new", name="\u3164", sheet=GUARD)).refusal


async def fight_without_mara(t):
    await t.gm("encounter start")
    await t.vex("encounter join")
    await t.gm("encounter begin")


async def test_an_award_to_the_party_reaches_whoever_is_not_in_the_fight(t):
    await fight_without_mara(t)
    seen = await t.gm("counter", name="XP", amount=10, who="party")
    assert "Vex's XP: 0 → 10" in seen.table
    assert "Mara's XP: 0 → 10" in seen.table


async def test_a_rest_of_the_party_is_taken_by_whoever_is_not_in_the_fight(t):
    await t.gm("damage", target="Mara", amount="3")
    await fight_without_mara(t)
    await t.gm("rest", length="long", who="party")
    assert not (await t.character("Mara")).wounds


async def test_damage_to_the_party_spares_whoever_is_not_in_the_fight(t):
    await fight_without_mara(t)
    await t.gm("damage", target="party", amount="3")
    assert not (await t.character("Mara")).wounds


async def test_a_question_about_an_award_names_who_lacks_the_counter(t):
    await t.gm("counter", name="Gold", amount=3, who="Vex")
    await t.mara("character set", changes="item Golden key")
    assert "Mara has no Gold yet." in (await t.gm("counter", name="Gold", amount=3, who="party")).refusal


@pytest.mark.parametrize("amount", ["3", "full"])
async def test_healing_the_party_reaches_whoever_is_not_in_the_fight(t, amount):
    await t.gm("damage", target="Mara", amount="3")
    await fight_without_mara(t)
    await t.gm("heal", target="party", amount=amount)
    assert not (await t.character("Mara")).wounds


async def test_the_gm_is_told_in_private_that_a_revealed_npc_took_a_number(t):
    await t.gm("npc add", name="Wolf", sheet=GUARD, hidden=True)
    await t.gm("npc add", name="Wolf")
    seen = await t.gm("npc reveal", name="Wolf")
    assert "this one is now Wolf 2" in seen.own
    assert seen.table == "Wolf 2 is revealed!"
