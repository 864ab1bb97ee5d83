"""Importing one character from a file, and exporting it again."""

from datetime import date

import pytest

from tests.formats.helpers import CASES
from tests.formats.workbooks import ods, xlsx

ACTOR = ("actor.json", (CASES / "foundry-whole-actor.json").read_bytes())
STATS = [["STR", 5], ["AGI", 4], ["END", 3], ["Athletics", 10]]


async def test_an_actors_gear_gifts_and_abilities_are_played(d12):
    card = (await d12.tam("character import", file=ACTOR)).own
    assert "Weapons that roll a specialisation: Boat Hook (Boat Hooks)." in card
    await d12.tam("focus", offers="never")
    assert "SN 8 − 1 Reed splints" in (await d12.tam("check", what="Medicine")).table
    assert "Sure Footed" not in (await d12.tam("check", what="Athletics")).table
    assert "− 2 Sure Footed" in (await d12.tam("check", what="Athletics", using="Sure Footed")).table
    assert "2 SPI + 3 WLL" in (await d12.tam("act ability", name="Still Water")).table
    assert "Mind 7/8, Soul 5/7" in (await d12.tam("character show")).own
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
