"""Making a character or an NPC from a typed sheet, and correcting one that is refused."""


async def test_gear_is_read_without_a_colon(t):
    typed = "STR 5, weapon Long Rifle ranged 3d6, weapon Axe (melee 2d6), talent Calm stress -5"
    card = (await t.tam("character new", name="Tam", sheet=typed)).own
    assert "Weapons Long Rifle (ranged 3d6), Axe (melee 2d6)\nTalents Calm (stress -5)" in card


async def test_three_typos_are_named_at_once_and_mended_in_one_go(t):
    typed = "STR five, Athletcis 10\nweapon Rifle: rangd 3d6"
    refused = await t.tam("character new", name="Tam", sheet=typed)
    named = [line for line in refused.refusal.splitlines() if "Line " in line]
    wanted = ["Line 1: STR needs a number", "Did you mean Athletics?", "Line 2: “rangd”"]
    assert all(words in line for words, line in zip(wanted, named, strict=True))
    form = await t.tam.tap(refused, "Mend it")
    mended = await t.tam.fill(form, "STR 5, Athletics 10\nweapon Rifle: ranged 3d6")
    assert "Rifle (ranged 3d6)" in mended.own


async def test_a_sheet_full_of_faults_still_fits_a_card_and_can_be_mended(t):
    typed = "\n".join(f"Stelth {rank}" for rank in range(150))
    refused = await t.gm("npc add", name="Guard", sheet=typed)
    assert "Line 5: " in refused.refusal
    assert "Line 9: " not in refused.refusal
    form = await t.gm.tap(refused, "Mend it")
    assert form.result.modal["components"][0]["component"]["value"] == typed
