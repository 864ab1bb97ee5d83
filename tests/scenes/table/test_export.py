"""Exporting a table to a file, and importing one."""

import pytest

from bot.formats import export
from tests.scenes.harness import GUARD, labels


async def exported(t):
    file = (await t.gm("table export")).card.attachments[0]
    return file.filename, await file.read()


@pytest.fixture
async def asked(t):
    asked = await t.gm("table import", file=("table.json", export.write_table(await t.stored())))
    assert (await t.stored()).staged
    return asked


async def test_a_table_moves_to_another_channel_without_phrases_or_gms(t):
    await t.vex("killswitch set", phrase="never in a file")
    await t.gm("table settings", combat_base=40)
    await t.gm("npc add", name="Spy", sheet=GUARD, hidden=True)
    t.dice.load(3)
    await t.vex.tap(await t.vex("check", what="STR", difficulty=5, stress=True), "Focus")
    assert "Only the GM" in (await t.vex("table export")).refusal
    file = await exported(t)
    assert b"never in a file" not in file[1]

    other = t.guild.create_text_channel("other")
    await t.tam.at(other)("table setup")
    imported = await t.tam.at(other)("table import", file=file)
    assert imported.result.response.ephemeral
    assert "2 player characters" in imported.table
    old = await t.stored()
    new = await t.env.bot.store.get(other.id)
    assert new.gms == (t.tam.id,)
    assert new.phrases == {}
    assert new.house == old.house
    assert new.saved == old.saved
    assert new.focus_left(t.vex.id) == 0
    assert (await t.vex.at(other)("character show")).own == (await t.vex("character show")).own
    assert "Spy" not in (await t.vex.at(other)("npc list")).own


async def test_an_import_asks_before_replacing_and_can_be_undone(t):
    file = await exported(t)
    await t.tam("character new", name="Tam", sheet="STR 1")
    assert "JSON" in (await t.gm("table import", file=("table.json", file[1][:-9]))).refusal
    asked = await t.gm("table import", file=file)
    assert "replaces the 3 characters" in asked.refusal
    await t.restart()
    await t.gm.tap(asked, "Replace them")
    assert "Tam" not in (await t.gm("character list")).own
    await t.gm("undo")
    assert "Tam" in (await t.gm("character list")).own


async def test_a_declined_import_is_dropped(t, asked):
    declined = await t.gm.tap(asked, "No, leave it")
    assert declined.refusal == "Nothing was changed."
    assert labels(declined.card) == []
    assert (await t.stored()).staged is None


async def test_an_unanswered_import_is_dropped_at_an_idle_table(t, asked):
    await t.env.advance_time(3600 + 301)
    assert (await t.stored()).staged is None
