"""Importing one character from a file, and exporting it again."""

from datetime import date

import pytest

from tests.formats.helpers import CASES
from tests.formats.workbooks import ods, xlsx
from tests.scenes.harness import D12, VEX, labels

ACTOR = ("actor.json", (CASES / "foundry-whole-actor.json").read_bytes())
STATS = [["STR", 5], ["AGI", 4], ["END", 3], ["Athletics", 10]]
FRAIL = D12[VEX].replace("STR 5", "STR -1").encode()


async def mended(person, seen):
    form = await person.tap(seen, "Mend it")
    typed = form.result.modal["components"][0]["component"]["value"]
    return await person.fill(form, typed.replace("STR -1", "STR 1"))


async def test_an_actors_gear_gifts_and_abilities_are_played(d12):
    card = (await d12.tam("character import", file=ACTOR)).own
    assert "Weapons that roll a specialisation: Boat Hook (Boat Hooks)." in card
    await d12.tam("focus", offers="never")
    assert "difficulty 8 − 1 Reed splints" in (await d12.tam("check", what="Medicine")).table
    assert "Sure Footed" not in (await d12.tam("check", what="Athletics")).table
    named = await d12.tam("check", what="Athletics", using="Sure Footed")
    assert "· difficulty 8" in named.table
    assert "2 SPI + 3 WLL" in (await d12.tam("act ability", name="Still Water")).table
    assert "Mind 7/8\n▰▰▰▰▱ Soul 5/7" in (await d12.tam("character show")).own
    assert "Wealth: 4 → 3" in (await d12.tam("counter", name="Wealth", amount=-1)).table


async def test_an_imported_actor_is_exported_and_imported_as_the_same(either):
    await either.tam("character import", file=ACTOR)
    first = await (await either.tam("character export")).card.attachments[0].read()
    elsewhere = either.tam.at(either.guild.create_text_channel("other"))
    await elsewhere("character import", file=("orla.txt", first))
    assert await (await elsewhere("character export")).card.attachments[0].read() == first
    assert b"ability Still Water" in first


@pytest.mark.parametrize("save", [xlsx, ods])
async def test_a_workbook_is_refused_privately_until_it_is_mended(t, save):
    name = f"Orla_Fenn.{save.__name__}"
    dated = save({"Stats": STATS, "Wounds": [["Body", date(2025, 7, 12)]]})
    told = (await t.tam("character import", file=(name, dated))).refusal
    assert "Row 1 of “Wounds”" in told
    assert "a date in B1" in told
    assert "Orla" not in (await t.tam("character list")).own
    mended = save({"Stats": STATS, "Wounds": [["Body", "7/12"]]})
    card = (await t.tam("character import", file=(name, mended))).own
    assert "Orla Fenn" in card
    assert "Body 7/12" in card
    assert "10 Athletics" in (await t.tam("check", what="Athletics")).table


async def test_export_then_import_gives_the_same_character(t):
    await t.vex(
        "character edit",
        sheet="STR 5, END 2, Xeno 3 INT, PD +2, talent Calm: stress -3, weapon Bow: ranged 2d6",
    )
    await t.vex("damage", target="Vex", amount="3")
    before = (await t.vex("character show")).own
    file = (await t.vex("character export")).card.attachments[0]
    elsewhere = t.vex.at(t.guild.create_text_channel("other"))
    assert (await elsewhere("character import", file=(file.filename, await file.read()))).own == before


async def test_an_oversized_file_is_refused_before_it_is_downloaded(t, monkeypatch):
    monkeypatch.delattr("discord.Attachment.read")
    assert "the limit is" in (await t.vex("character import", file=("big.txt", b" " * 3_000_000))).refusal


async def test_a_foundry_actor_is_imported_and_rolls_its_pools(d12):
    card = (
        await d12.tam("character import", file=("actor.json", (CASES / "foundry-actor.json").read_bytes()))
    ).own
    assert "Body 7/9\n▰▰▰▰▰ Mind 8/8\n▰▰▰▰▰ Soul 7/7" in card
    assert "Physical 8 (base 7) · Mental 5 · Mystical 5\nInitiative 11" in card
    offered = [await d12.tam.suggest("check", "what", start) for start in ("ranged", "sling", "stealth")]
    assert offered == [["Ranged Weapons 7d12"], ["Slings 8d12"], ["Stealth 3d12"]]
    assert "JSON" in (await d12.tam("character import", file=("actor.json", b"[" * 9999))).refusal


async def test_importing_ones_own_name_replaces_that_sheet(t):
    file = ("Vex.txt", VEX.replace("STR 5, AGI 4", "STR 9").encode())
    assert "Dropped from the sheet: AGI" in (await t.vex("character import", file=file)).own
    (sheet,) = [c.sheet for c in (await t.stored()).characters.values() if c.player == t.vex.id]
    assert sheet.stat("STR") == 9
    assert sheet.stat("AGI") == 0


async def test_a_mended_file_replaces_ones_own_character_or_makes_a_new_one(d12):
    for name in ("Vex", "Kit"):
        await mended(d12.vex, await d12.vex("character import", file=(f"{name}.txt", FRAIL)))
    held = [(c.name, c.sheet.stat("STR")) for c in (await d12.stored()).characters.values()]
    assert held == [("Vex", 1), ("Mara", 3), ("Kit", 1)]


async def test_a_refused_merge_offers_no_form_that_would_replace_the_sheet(d12):
    seen = await d12.vex("character import", file=("Vex.txt", FRAIL), mode="merge")
    assert "cannot be below 0" in seen.refusal
    assert labels(seen.card) == []
