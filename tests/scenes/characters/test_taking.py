"""Reading, taking and swapping a ready-made character, and the welcome card that lists who has whom."""

import pytest

from tests.scenes.harness import labels, text


async def test_a_sheet_is_read_then_taken_and_swapped_until_it_is_played(empty):
    t = empty
    welcome = (await t.gm("table setup", ruleset="d100")).card
    assert "Kill Switch is your secret phrase" in text(welcome)
    read = await t.vex.pick(await t.vex.tap(welcome, "Ready-made character"), "📖 Sable Quill")
    assert "against the target's Physical Defense" in read.own
    assert not (await t.stored()).characters

    taken = await t.vex.tap(read, "Take")
    assert f"{t.vex.mention} plays Sable Quill." in text(t.now(welcome))
    await t.restart()
    asked = await t.vex.tap(await t.vex.tap(taken, "Swap"), "Doc Marrow")
    await t.vex.tap(asked, "Swap")
    assert [who.name for who in (await t.stored()).characters.values()] == ["Doc Marrow"]
    assert f"{t.vex.mention} plays Doc Marrow." in text(t.now(welcome))
    await t.gm.tap(await t.gm("undo"), "Undo it")
    assert f"{t.vex.mention} plays Sable Quill." in text(t.now(welcome))
    assert "Swap" in labels((await t.vex("character show")).card)

    await t.vex("check", what="Stealth")
    assert "already play Sable Quill" in (await t.vex("character ready", name="Doc Marrow")).refusal
    await t.mara("character ready", name="Doc Marrow")
    await t.mara("character set", changes="item Rope")
    assert "already play Doc Marrow" in (await t.mara("character ready")).refusal

    await t.env.bot.get_channel(t.channel.id).get_partial_message(welcome.id).delete()
    await t.env.settle()
    await t.tam("character ready", name="Iri")
    assert "The table is set" not in t.everything(t.gm)


async def test_a_new_character_takes_its_name_from_the_sheet_or_asks_for_one(empty):
    t = empty
    await t.gm("table setup")
    assert (await t.vex.fill(await t.vex("character new"), "Name: Juno\nSTR 4")).own.startswith("Juno")
    asked = await t.mara("character new", sheet="STR 5, Athletics 3", kind="machine")
    assert "What is your character called?" in asked.own
    await t.mara.fill(await t.mara.tap(asked, "Give a name"), "Rook")
    rook = await t.character("Rook")
    assert (rook.kind, rook.sheet.rank("Athletics"), rook.player) == ("machine", 3, t.mara.id)
    assert not (await t.stored()).reviews


async def test_the_builder_gives_one_talent_that_softens_stress(empty):
    t = empty
    await t.gm("table setup", ruleset="d100")
    home = await t.vex.pick(await t.vex("character build", name="Juno"), "Scout")
    home = await t.vex.pick(await t.vex.pick(home, "Tracking"), "Stealth")
    assert "5 less stress for Stealth" in (await t.vex.tap(home, "Done")).own
    assert [(each.skill, each.relief) for each in (await t.character("Juno")).sheet.talents] == [
        ("Stealth", 5)
    ]


@pytest.mark.parametrize("scene", [{"read_chat": False}], indirect=True)
async def test_the_welcome_still_says_that_the_bot_cannot_read_chat_once_it_is_redrawn(empty):
    t = empty
    welcome = (await t.gm("table setup")).card
    await t.restart()
    await t.vex("character ready", name="Iri")
    assert "plays Iri" in text(t.now(welcome))
    assert "cannot read chat" in text(t.now(welcome))
