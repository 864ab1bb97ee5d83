"""Making a character or an NPC from a typed sheet, and correcting one that is refused."""

import tomllib

from tests.formats.helpers import CASES
from tests.formats.test_casts import ADVENTURE
from tests.scenes.harness import GUARD

DICE, SHEETS = (
    tomllib.loads((CASES / name).read_text(encoding="utf-8")) for name in ("dice.toml", "sheets.toml")
)
SALT_ROAD = ("salt-road.db", ADVENTURE)


async def test_gear_is_read_without_a_colon(t):
    typed = "STR 5, weapon Long Rifle ranged 3d6, weapon Axe (melee 2d6), talent Calm stress -5"
    card = (await t.tam("character new", name="Tam", sheet=typed)).own
    assert "Long Rifle · Ranged Weapons · 3d6 damage\nAxe · Melee Weapons · 2d6 damage" in card
    assert "Calm · 5 less stress" in card


async def test_three_typos_are_named_at_once_and_mended_in_one_go(t):
    typed = "AGI 3, STR five, Athletcis 10\nweapon Rifle: rangd 3d6"
    refused = await t.tam("character new", name="Tam", sheet=typed)
    wanted = ["Line 1: STR five\nSTR needs a number", "Did you mean Athletics?", "Line 2: ", "“rangd”"]
    assert all(words in refused.refusal for words in wanted)
    form = await t.tam.tap(refused, "Mend it")
    mended = await t.tam.fill(form, "STR 5, Athletics 10\nweapon Rifle: ranged 3d6")
    assert "Rifle · Ranged Weapons · 3d6" in mended.own


async def test_a_sheet_full_of_faults_still_fits_a_card_and_can_be_mended(t):
    typed = "\n".join(f"Stelth {rank}" for rank in range(100))
    refused = await t.gm("npc add", name="Guard", sheet=typed)
    assert "Line 5: " in refused.refusal
    assert "Line 9: " not in refused.refusal
    form = await t.gm.tap(refused, "Mend it")
    assert form.result.modal["components"][0]["component"]["value"] == typed


async def test_sheets_as_people_type_or_upload_them(empty):
    for number, sheet in enumerate(SHEETS["same"]):
        typed = await empty.vex("character new", name=f"Typed {number}", sheet=sheet)
        uploaded = await empty.vex("character import", file=(f"file{number}.csv", sheet.encode("utf-16")))
        for seen in (typed, uploaded):
            assert "STR 5    AGI 4    END 0" in seen.own
            assert "SKILLS\nAthletics 10, Ranged Weapons 12" in seen.own
    for case in SHEETS["refused"]:
        assert case["names"] in (await empty.mara("character new", name="Bad", sheet=case["text"])).refusal
    assert "Bad" not in (await empty.mara("character list")).own


async def test_a_refused_sheet_comes_back_for_mending(t):
    typed = "- **STR**: 5\nAthletcis 10\n\n# Gear"
    refused = await t.tam("character new", name="Tam: the 2nd", sheet=typed, kind="machine")
    await t.restart()
    form = await t.tam.tap(refused, "Mend it")
    assert form.result.modal["components"][0]["component"]["value"] == typed
    assert "Tam: the 2nd\n" + t.tam.mention + " · machine" in (await t.tam.fill(form, "Athletics 10")).own


async def test_the_options_of_an_npc_outlast_its_mend_form(d12):
    options = {"count": 2, "hidden": True, "together": True, "side": "players", "pools": True}
    refused = await d12.gm("npc add", name="Rat", sheet="STR 4, Atletics 6", **options)
    mended = await d12.gm.fill(await d12.gm.tap(refused, "Mend it"), "STR 4, Athletics 6")
    assert "Athletics 6 is rank 2" in mended.own
    one = await d12.character("Rat 1")
    two = await d12.character("Rat 2")
    assert one.hidden
    assert one.ally
    assert one.sheet.rank("Athletics") == 2
    assert one.group == two.group is not None
    await d12.gm("npc import", file=("Eel.txt", b"STR 4, Athletics 7"), pools=True)
    assert (await d12.stored()).saved["Eel"].sheet.rank("Athletics") == 3
    assert "A Foundry file holds skill ranks" in (await d12.gm("npc import", file=SALT_ROAD, pools=True)).own


async def test_a_companion_is_made_in_a_form_and_marked(t):
    form = await t.vex("character new", name="Dog", kind="animal", companion=True)
    refused = await t.vex.fill(form, "STR 5000")
    assert "animal · companion" in (await t.vex.fill(await t.vex.tap(refused, "Mend it"), "STR 2")).own
    assert "companion" in (await t.mara("character list")).own
    assert "Dog" not in (await t.gm("ask", what="STR", difficulty=50)).table
    assert "Dog" in (await t.gm("ask", what="STR", difficulty=50, who="Dog")).table


async def test_a_taken_name_is_mended_with_a_name_line(t):
    refused = await t.tam("character new", name="Vex", sheet="STR 3")
    assert "Juno" in (await t.tam.fill(await t.tam.tap(refused, "Mend it"), "Name: Juno\nSTR 3")).own
    refused = await t.tam("character import", file=("Mara.txt", b"STR 4"))
    await t.tam.fill(await t.tam.tap(refused, "Mend it"), "Name: Kit\nSTR 4")
    refused = await t.tam("character new", name="n" * 99, sheet="STR 5")
    await t.tam.fill(await t.tam.tap(refused, "Mend it"), "Name: Nim\nSTR 5")
    assert [(await t.character(name)).sheet.stat("STR") for name in ("Juno", "Kit", "Nim")] == [3, 4, 5]


async def test_mending_an_npc_leaves_out_the_option_that_was_refused(t):
    refused = await t.gm("npc add", name="Guard", sheet=GUARD, initiative=5)
    assert "Added Guard" in (await t.gm.fill(await t.gm.tap(refused, "Mend it"), GUARD)).own


async def test_only_those_who_can_be_hurt_are_said_to_lack_a_body(t):
    assert "has no Body" not in (await t.gm("npc add", name="Shade", sheet="SPI 5", kind="spirit")).own
    assert "has no Body" in (await t.tam("character new", name="Tam", sheet="INT 5", kind="machine")).own
    await t.gm("encounter start")
    assert "has no Body" in (await t.tam("encounter join")).own


async def test_an_empty_form_says_that_a_body_is_at_least_1(t):
    seen = await t.tam.fill(await t.tam("character new", name="Tam"), "")
    assert "A person's Body is at least 1" in seen.own
