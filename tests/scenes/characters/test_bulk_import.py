"""Importing an adventure's NPCs and pregens from one file."""

import pytest

from tests.formats.test_casts import ADVENTURE
from tests.scenes.characters.helpers import strengths
from tests.scenes.harness import GUARD, labels

SALT_ROAD = ("salt-road.db", ADVENTURE)
CAST = ("cast.txt", b"Name: Guard\nSTR 9\n\nName: Rat\nSTR 1\n\nName: Wren (pregen)\nSTR 2")
NEWER_CAST = ("cast.txt", CAST[1].replace(b"STR 2", b"STR 3"))


async def import_over_guard(t):
    await t.gm("npc add", name="Guard", sheet=GUARD)
    return await t.gm("npc import", file=CAST)


async def test_an_adventure_becomes_private_sheets_and_pregens_that_players_pick(either):
    t = either
    seen = await t.gm("npc import", file=SALT_ROAD)
    assert "Saved 2 NPC sheets\nToll Guard and Eel\nSaved 1 pregen\nWren" in seen.refusal
    assert b"Boat Hook" in await seen.card.attachments[0].read()
    posted = await t.gm.tap(seen, "Post the pregens")
    assert "Wren\nBest at" in posted.table
    await t.restart()
    assert "Still Water" in (await t.tam.tap(posted.card, "Wren")).own + str(await t.character("Wren"))
    assert (await t.character("Wren")).player == t.tam.id
    assert "Wren · taken" in (await t.gm("character pregens")).refusal
    for command in ("log", "npc list", "character list"):
        await t.vex(command)
    assert "Toll" not in t.everything(t.vex)
    assert await t.vex.suggest("npc add", "name") == []
    assert "Toll Guard" in (await t.gm("log")).own
    assert "Added Eel 1 and Eel 2" in (await t.gm("npc add", name="Eel", count=2)).own


async def test_an_import_undoes_as_one_and_a_faulty_one_saves_nothing(t):
    assert "Only the GM" in (await t.vex("npc import", file=SALT_ROAD)).refusal
    assert "/npc import" in (await t.vex("character import", file=SALT_ROAD)).refusal
    await t.gm("npc import", file=SALT_ROAD)
    before = await t.stored()
    faulty = ("cast.txt", b"Name: Eel\nSTR 1\nName: Rat\nStelth 2")
    assert "“Rat”: Line 4" in (await t.gm("npc import", file=faulty)).refusal
    assert await t.stored() == before
    assert (
        "Replaced: Eel"
        in (await t.gm.tap(await t.gm("npc import", file=("Eel.txt", b"STR 1")), "Replace")).refusal
    )
    await t.gm("undo")
    assert (await t.stored()).saved == before.saved
    await t.gm("undo")
    assert (await t.stored()).saved == (await t.stored()).pregens == {}
    assert "Eel" not in t.everything(t.vex)


async def test_the_largest_cast_fits_its_cards(t):
    names = [f"{n} {'*_' * 10}{'🐍' * 22}" for n in range(120)]
    sheet = f"STR 1, weapon {'Long' * 12}: melee 1d6, ability {'Wide' * 12}: primary"
    text = "\n".join(f'Name: "{name}"\n{sheet}' + "\nPregens" * (n == 99) for n, name in enumerate(names))
    seen = await t.gm("npc import", file=("cast.txt", text.encode()))
    assert "Saved 100 NPC sheets" in seen.own
    assert names[99].encode() in await seen.card.attachments[0].read()
    assert names[119] in (await t.gm("character pregens")).own
    assert names[119] in (await t.gm("character pregens", post=True)).table
    await t.tam.pick(await t.tam("character ready"), "119")
    assert (await t.character(names[119])).player == t.tam.id


async def test_pregens_lead_the_ready_made_until_the_gm_removes_them(t):
    await t.gm("npc import", file=SALT_ROAD)
    assert (await t.tam("character ready")).own.startswith("Pick a character\nWren\n")
    assert "Only the GM" in (await t.tam("character pregens", post=True)).refusal
    assert "No longer offered: Wren" in (await t.gm("character pregens", remove="all")).refusal
    assert "Wren" not in (await t.tam("character ready")).own
    assert "/npc import" in (await t.gm("character pregens")).refusal


async def test_pools_are_refused_where_they_mean_nothing(t):
    assert (
        "Leave the pools option out" in (await t.gm("npc add", name="Rat", sheet=GUARD, pools=True)).refusal
    )
    assert "Leave the pools option out" in (await t.gm("npc import", file=SALT_ROAD, pools=True)).refusal
    assert "Give the sheet" in (await t.gm("npc add", name="Rat", pools=True)).refusal


async def test_an_npc_import_saves_the_new_sheets_and_leaves_the_old_until_it_is_answered(t):
    asked = await import_over_guard(t)
    assert not asked.public
    assert labels(asked.with_button("Replace")) == ["Replace", "Keep both", "No, leave it"]
    assert await strengths(t) == {"Guard": 4, "Rat": 1}


@pytest.mark.parametrize(
    ("answer", "saved"),
    [
        ("Replace", {"Guard": 9, "Rat": 1}),
        ("Keep both", {"Guard": 4, "Rat": 1, "Guard 2": 9}),
        ("No, leave it", {"Guard": 4, "Rat": 1}),
    ],
)
async def test_the_answer_to_an_npc_import_outlives_a_restart(t, answer, saved):
    card = (await import_over_guard(t)).with_button(answer)
    await t.restart()
    assert not (await t.gm.tap(card, answer)).public
    assert await strengths(t) == saved
    assert labels(t.now(card)) == []
    assert (await t.stored()).staged is None


async def test_undo_brings_a_replaced_sheet_back(t):
    await t.gm.tap(await import_over_guard(t), "Replace")
    await t.gm("undo")
    assert await strengths(t) == {"Guard": 4, "Rat": 1}


async def test_a_pregen_that_differs_is_asked_about_and_an_identical_sheet_is_not(t):
    await t.gm("npc import", file=CAST)
    asked = await t.gm("npc import", file=NEWER_CAST)
    assert "Wren differs from" in asked.own
    await t.gm.tap(asked, "Keep both")
    assert await strengths(t, "pregens") == {"Wren": 2, "Wren 2": 3}
    assert await strengths(t) == {"Guard": 9, "Rat": 1}


async def test_a_question_whose_file_no_longer_waits_changes_nothing(t):
    first = await import_over_guard(t)
    await t.gm("npc import", file=("Rat.txt", b"STR 7"))
    assert "no longer waiting" in (await t.gm.tap(first, "Replace")).refusal
    assert await strengths(t) == {"Guard": 4, "Rat": 1}
