"""Whether a new sheet is merged into an existing one or replaces it."""

from bot.formats import export
from tests.scenes.characters.helpers import WORDS, trait_count, vex_sheet
from tests.scenes.harness import VEX, labels, text

FILE = f"Name: Vex\n{VEX}\ncounter Credits 100\nitem Medkit x3\nweapon Pistol: ranged ammo 6"


async def earn_spend_and_import(t, text):
    await t.vex("character import", file=("vex.txt", FILE.encode()))
    await t.vex("counter", name="Credits", amount=250)
    await t.vex("character set", changes="Medkit -2, item Idol, weapon Pistol: ranged ammo 1/6")
    return await t.vex("character import", file=("vex.txt", text.encode()))


async def test_an_import_lists_what_it_kept(t):
    seen = await earn_spend_and_import(t, FILE.replace("Athletics 10", "Athletics 11"))
    assert "Pistol (1 of 6 shots), Credits (350), Medkit (1) and Idol" in seen.own
    assert "edits Vex: Athletics 10 → 11." in seen.table


async def test_replace_after_an_import_takes_the_file_as_it_is(t):
    seen = await earn_spend_and_import(t, FILE)
    await t.restart()
    await t.vex.tap(seen, "Replace")
    assert await trait_count(t, "Credits") == 100
    await t.gm("undo")
    assert await trait_count(t, "Credits") == 350


async def test_a_late_replace_does_not_wipe_what_was_gained_since(t):
    seen = await earn_spend_and_import(t, FILE)
    await t.gm("counter", name="XP", amount=50, who="Vex")
    late = await t.vex.tap(seen, "Replace")
    assert "sheet has changed since" in late.own
    assert await trait_count(t, "XP") == 50


async def test_a_file_too_long_for_a_card_names_the_mode_option(t):
    notes = "\n".join(f'note "{number} {"long " * 55}"' for number in range(18))
    seen = await earn_spend_and_import(t, f"{FILE}\n{notes}")
    assert "mode option" in seen.own
    assert not any("Replace" in labels(message) for message in seen.private)


async def test_merging_a_short_file_keeps_the_counts(t):
    asked = await earn_spend_and_import(t, "Name: Vex\ncounter Credits 100\nCharm 4")
    await t.vex.tap(asked, "Merge")
    assert await trait_count(t, "Credits") == 350
    assert (await t.character("Vex")).sheet.rank("Charm") == 4


async def test_a_sheet_that_leaves_most_out_can_be_merged(t):
    await t.vex("damage", target="Vex", amount="6")
    asked = await t.vex("character edit", sheet="Stealth 25, STR 6")
    assert labels(asked.card) == ["Merge", "Replace", "Leave it"]
    assert (await t.character("Vex")).sheet.rank("Stealth") == 0
    await t.restart()
    merged = (await t.vex.tap(asked, "Merge")).own
    for part in ("Body 7/13", "Stealth 25", "Athletics 10", "Rifle"):
        assert part in merged


async def test_a_merged_wound_is_counted_against_the_merged_sheet(t):
    assert "Body 7/12" in (await t.vex.tap(await t.vex("character edit", sheet="Body 7/12"), "Merge")).own


async def test_an_empty_form_asks_and_a_replaced_sheet_shows_no_track_below_zero(t):
    await t.vex("damage", target="Vex", amount="6")
    asked = await t.vex.fill(await t.vex("character edit"), "")
    assert (await t.character("Vex")).sheet.stat("STR") == 5
    replaced = (await t.vex.tap(asked, "Replace")).own
    assert "Body 1/1" in replaced
    assert "Body is at least 1" in replaced


async def test_a_file_that_leaves_most_out_asks_too(t):
    asked = await t.vex("character import", file=("Vex.txt", b"STR 9"))
    assert "Athletics 10" in (await t.vex.tap(asked, "Merge")).own
    assert (await t.character("Vex")).sheet.stat("STR") == 9


async def test_merging_files_cannot_grow_a_sheet_past_what_an_export_holds(t):
    for batch in range(2):
        notes = "\n".join(f'note "Day {batch}, hour {hour}"' for hour in range(15))
        seen = await t.vex("character import", file=("Vex.txt", f"Name: Vex\n{notes}".encode()), mode="merge")
    assert "30 notes, and the most is 20" in seen.refusal
    assert len(export.read_table(export.write_table(await t.stored())).characters[0].sheet.notes) == 15


async def test_a_typed_merge_cannot_make_a_sheet_that_an_export_does_not_hold(t):
    await t.vex("character set", changes="stat Luck 3")
    seen = await t.vex.tap(await t.vex("character edit", sheet="Luck 4 INT"), "Merge")
    assert "Two stats or skills are called" in seen.refusal
    assert "Luck" not in export.read_table(export.write_table(await t.stored())).characters[0].sheet.skills


async def test_a_long_import_that_leaves_most_out_saves_nothing_until_it_is_told_how(full):
    t = full
    before = await vex_sheet(full)
    file = ("Vex.txt", "\n".join(f'item Relic {n}: "{WORDS}"' for n in range(19)).encode())
    asked = await t.vex("character import", file=file)
    assert "mode option" in asked.refusal
    assert await vex_sheet(t) == before
    await t.vex("character import", file=("Vex.txt", b"STR 9"), mode="merge")
    assert (await vex_sheet(t)).stat("STR") == 9
    assert (await vex_sheet(t)).abilities == before.abilities
    assert "replaces the sheet" in text(
        (await t.vex("character import", file=file, mode="replace")).private[0]
    )
    assert len((await vex_sheet(t)).all_traits) == 19
