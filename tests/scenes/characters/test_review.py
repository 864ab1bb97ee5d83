"""A sheet with lines that cannot be read: its review, Save and Mend it."""

from pathlib import Path

from bot.demo.reading import labels, parts
from bot.formats import export
from tests.scenes.characters.helpers import FULL, vex_sheet

SAMPLES = Path(__file__).parents[2] / "cases" / "sheets" / "kinds"
ODD = "STR 4, AGI 3, END 3\nStealth ???\nGear: rope"


def held(seen):
    return seen.result.modal["components"][0]["component"]["value"]


def button(seen, label):
    return next(p.custom_id for p in parts(seen.card) if getattr(p, "label", None) == label)


async def test_an_odd_line_waits_privately_through_a_restart_and_is_saved_once_as_a_note(either):
    t = either
    review = await t.tam("character new", name="Otto", sheet=ODD, companion=True)
    assert all(part in review.refusal for part in ("Otto", "STR 4", "Line 2: Stealth ???", "needs a number"))
    assert labels(review.card) == ["Save", "Mend it", "Leave it"]
    assert len((await t.stored()).characters) == 2
    assert "Stealth" not in await t.gm.whole_log()
    assert b"Stealth" not in export.write_table(await t.stored())
    save = button(review, "Save")
    await t.restart()
    assert "Otto" in (await t.tam.tap(review, "Save")).own
    otto = await t.character("Otto")
    assert (otto.sheet.notes, otto.sheet.stat("STR"), otto.companion) == (("Stealth ???",), 4, True)
    await t.tam.tap(await t.tam("undo"), "Undo it")
    assert "no longer waiting" in (await t.tam.press_id(review.card, save)).refusal
    assert (len((await t.stored()).characters), (await t.stored()).reviews) == (2, {})


async def test_mend_it_opens_the_text_and_a_late_form_hands_it_back(t):
    form = await t.tam("character new", name="Otto")
    assert "Paste what you have" in str(form.result.modal)
    review = await t.tam.fill(form, ODD)
    form = await t.tam.tap(review, "Mend it")
    late = await t.tam.tap(review, "Mend it")
    assert held(form) == ODD
    review = await t.tam.fill(form, ODD.replace("???", "lots"))
    assert "Stealth lots" in review.refusal
    refused = (await t.tam.fill(late, "STR 9")).refusal
    assert "no longer waiting" in refused
    assert "STR 9" in refused
    await t.tam.fill(await t.tam.tap(review, "Mend it"), ODD.replace("???", "2"))
    sheet = (await t.character("Otto")).sheet
    assert (sheet.rank("Stealth"), sheet.notes, (await t.stored()).reviews) == (2, (), {})


async def test_a_long_file_is_mended_by_its_unread_lines_alone(t):
    odd = [f"Stelth {n}" for n in range(40)]
    review = await t.tam("character import", file=("Otto.txt", "\n".join([FULL, *odd]).encode()))
    assert "Not read: 40 entries" in review.refusal
    assert "The file has all of this in full." in review.refusal
    assert b"Stelth 39" in await review.card.attachments[0].read()
    form = await t.tam.tap(review, "Mend it")
    assert held(form).splitlines() == odd
    await t.tam.fill(form, "Stealth 7")
    sheet = (await t.character("Otto")).sheet
    assert (sheet.rank("Stealth"), sheet.rank("Athletics"), len(sheet.abilities)) == (7, 10, 10)


async def test_a_spreadsheets_number_is_asked_about(t):
    rows = b"STR,4\nAGI,3\nEND,3\nINT,3\nPER,3\nWIS,3\nPD,2\nMD,1\n"
    asked = await t.tam("character import", file=("Otto.csv", rows))
    assert "Is Physical Defense 2, or +2?" in asked.refusal
    await t.tam.tap(await t.tam.tap(asked, "Add +2"), "It is 1")
    tweaks = (await t.character("Otto")).sheet.tweaks
    assert [(each.amount, each.fixed) for each in tweaks.values()] == [(2, False), (1, True)]


async def test_a_late_save_overwrites_nothing(t):
    text = f"{held(await t.vex('character edit'))}\nStealth ???"
    edit = await t.vex("character edit", sheet=text)
    upload = await t.vex("character import", file=("Vex.txt", text.encode()))
    orphan = await t.vex("character edit", sheet=text)
    await t.gm("character set", character="Vex", changes="STR 9")
    assert "has changed since" in (await t.vex.tap(edit, "Save")).refusal
    assert "has changed since" in (await t.vex.tap(upload, "Save")).refusal
    assert ((await vex_sheet(t)).stat("STR"), (await vex_sheet(t)).notes) == (9, ())
    await t.vex("character delete", character="Vex")
    assert "Nothing was saved" in (await t.vex.tap(orphan, "Save")).refusal
    await t.vex.tap(await t.vex("forget"), "Erase")
    assert (await t.stored()).reviews == {}


async def test_a_part_and_the_builder_are_reviewed_too(full):
    t = full
    form = await t.vex.pick(await t.vex("character edit"), "Skills")
    await t.vex.tap(await t.vex.fill(form, f"{held(form)}\nCharm 3\nStealth ???"), "Save")
    sheet = await vex_sheet(t)
    assert (sheet.rank("Charm"), sheet.notes[-1], len(sheet.abilities)) == (3, "Stealth ???", 10)
    form = await t.tam.tap(await t.tam("character build"), "Type")
    await t.tam.tap(await t.tam.fill(form, f"Otto the Bold\n{ODD}"), "Save")
    assert (await t.character("Otto the Bold")).player == t.tam.id
    assert (await t.stored()).drafts == {}


async def test_an_npc_keeps_its_options_and_needs_a_gm_to_the_end(either):
    t = either
    block = (SAMPLES / "stat-block.txt").read_text()
    review = await t.gm("npc add", name="Hound", sheet=block, count=2, hidden=True)
    assert "Medium construct, hostile" in review.refusal
    assert not (await t.gm.tap(review, "Save")).public
    hound = await t.character("Hound 2")
    assert (hound.hidden, hound.sheet.derived("Body")) == (True, 22)
    assert "No NPC was made" in (await t.gm.tap(await t.gm("npc save", name="Rat", sheet=ODD), "Save")).own
    left = await t.gm.tap(await t.gm("npc save", name="Bat", sheet=ODD), "Leave it")
    assert left.own == "Nothing was saved."
    many = await t.gm("npc import", file=("a.txt", f"Name: Cat\n{ODD}\nName: Dog\nSTR 2".encode()))
    assert "Not read whole, so check\nCat" in many.own
    review = await t.gm("npc save", name="Owl", sheet=ODD)
    await t.gm("table gm", player=t.mara)
    await t.mara("table gm", player=t.gm, action="remove")
    assert "Only the" in (await t.gm.tap(review, "Save")).refusal
    assert {"Rat", "Bat", "Owl"} & set((await t.stored()).saved) == {"Rat"}


async def test_a_sheet_that_is_read_whole_is_saved_at_once_with_its_guesses_in_private(either):
    t = either
    seen = await t.tam("character import", file=("a.txt", (SAMPLES / "from-a-pdf.txt").read_bytes()))
    assert (await t.character("River Bandit")).player == t.tam.id
    assert "Taken as ranged" in seen.own
    assert not seen.public
    await t.tam("character new", name="Jo", sheet=(SAMPLES / "struck-out.txt").read_text())
    assert (await t.character("Jo")).sheet.stat("STR") == 4
    prose = await t.tam("character new", name="Maku", sheet=(SAMPLES / "prose.txt").read_text())
    assert "I read no stat, skill or gear." in prose.refusal
