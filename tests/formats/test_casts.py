"""Files of many characters."""

import json
import re
from datetime import date

import pytest

from bot.formats.sheets import read_text, write
from bot.formats.sheets.bulk_import import MAX_CAST_BYTES, read_cast, read_lone
from bot.rules.model.values import replace
from tests.formats.helpers import CASES
from tests.formats.workbooks import ods, xlsx
from tests.rules.game import refused

ACTOR = json.loads((CASES / "foundry-whole-actor.json").read_bytes())


def actor(name, kind="npc", **more):
    return ACTOR | {"_id": name, "name": name, "type": kind} | more


def packed(*documents):
    return "".join(f"{json.dumps(each)}\n" for each in documents).encode()


def names(cast):
    return [each.name for each in cast.npcs], [each.name for each in cast.pregens]


ACTORS = [actor("Toll Guard"), actor("Eel"), actor("Wren", "character")]
ADVENTURE = packed({"name": "The Salt Road", "actors": ACTORS, "journal": [{"name": "Secrets"}]})
WANTED = {"Toll Guard": "STR 4, AGI 3, Stealth 2", "Eel": "STR 1, AGI 5", "Wren": "STR 2, AGI 4, Stealth 3"}
ROWS = [
    ["Name", "STR", "AGI", "Stealth", "Pregen"],
    ["Toll Guard", 4, 3, 2, ""],
    ["Eel", 1, 5, "", "no"],
    ["Wren", 2, 4, 3, "yes"],
]
COLUMNS = [list(column) for column in zip(*ROWS, strict=True)]


def table(rows, separator=","):
    return "\n".join(separator.join(map(str, row)) for row in rows)


TEXTS = [
    "Name: Toll Guard\n{0}\n\nName: Eel\n{1}\n\nName: Wren (pregen)\n{2}",
    "Name: Toll Guard, {0}\nName: Eel, {1}\nPregens\nName: Wren, {2}",
    "Player characters:\nName: Wren\n{2}\n---\nNPCs:\nName: Toll Guard\n{0}\n---\nName: Eel\n{1}",
    "# The Salt Road\nA ford, at dusk.\n## Toll Guard\n### Stats\n{0}\n## Eel\n{1}\n# Pregens\n## Wren\n{2}",
    "## Guard\n**Name:** Toll Guard\n{0}\n\n## Eel\n- Name: Eel\n{1}\n## Wren (PC)\nName: Wren\n{2}",
    "Toll Guard\n{0}\n\nEel\n{1}\n\nWren (pregen)\n{2}",
    table(ROWS),
    table([*ROWS, ["Total", 7, 12, 5]]),
    table([*COLUMNS, ["Total", 9, 6, 9]]),
    "The Salt Road;;\n\n" + table(ROWS, ";"),
    table(COLUMNS, "\t"),
    "| | Toll Guard | Eel | Wren (pregen) |\n|-|-|-|-|\n|STR|4|1|2|\n|AGI|3|5|4|\n|Stealth|2|-|3|",
    "STR,AGI,Name,Type,Stealth\n4,3,Toll Guard,NPC,2\n1,5,Eel,NPC\n2,4,Wren,PC,3",
    "Name,STR,AGI,Stealth\nToll Guard,4,3,2\nEel,1,5,\nPregens,,,\nName,AGI,STR,Stealth\nWren,4,2,3",
    "Name,Toll Guard\nSTR,4\nAGI,3\nStealth,2\n\nName,Eel\nSTR,1\nAGI,5\n\n"
    "Name,Wren (pregen)\nSTR,2\nAGI,4\nStealth,3",
]


def check_wanted(cast):
    assert names(cast) == (["Toll Guard", "Eel"], ["Wren"])
    for each in (*cast.npcs, *cast.pregens):
        assert each.sheet == read_text(WANTED[each.name]).sheet


@pytest.mark.parametrize("text", TEXTS)
def test_a_text_or_table_of_several_sheets_is_read_however_it_is_laid_out_and_saved(text):
    text = text.format(*WANTED.values())
    check_wanted(read_cast("cast.txt", text.encode()))
    check_wanted(read_cast("cast.txt", text.replace("\n", "\r\n").encode("utf-16")))


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_workbook_has_a_worksheet_a_row_or_a_column_for_each(save):
    down = {name: [entry.split() for entry in text.split(", ")] for name, text in WANTED.items()}
    down["Wren (pregen)"] = down.pop("Wren")
    cast = read_cast("cast", save({"Plot": [["They meet at the ford."]], **down}))
    check_wanted(cast)
    assert cast.left_out == ("the worksheet “Plot”",)
    check_wanted(read_cast("cast", save({"Sheet1": COLUMNS})))
    rows = [row[:-1] for row in ROWS]
    check_wanted(read_cast("cast", save({"NPCs": rows[:3], "Pregens": [rows[0], rows[3]]})))


def test_one_character_may_lie_over_several_worksheets():
    book = xlsx({"Stats": [["STR", 4]], "Skills": [["Stealth", 2]], "Wounds": [["Body", "3/4"]]})
    (only,) = read_cast("Toll_Guard.xlsx", book).npcs
    assert (only.name, only.sheet) == ("Toll Guard", read_text("STR 4, Stealth 2").sheet)


@pytest.mark.parametrize(
    "data",
    [
        ADVENTURE,
        packed(*ACTORS),
        json.dumps(ACTORS, indent=2).encode("utf-16"),
        json.dumps({"actors": ACTORS}, indent=2).encode("utf-8-sig"),
        packed(actor("Toll Guard", items=[]), *ACTORS, actor("Gone"), {"_id": "Gone", "$$deleted": True}),
    ],
    ids=["adventure", "pack", "array", "exported", "edited pack"],
)
def test_foundrys_actors_are_read_as_each_would_be_alone(data):
    cast = read_cast("salt.db", data)
    assert names(cast) == (["Toll Guard", "Eel"], ["Wren"])
    assert cast.npcs[0] == read_lone("guard.json", packed(ACTORS[0])).profile


def test_a_lone_actor_or_sheet_is_a_cast_of_one():
    assert names(read_cast("a.json", packed(ACTORS[2]))) == ([], ["Wren"])
    assert names(read_cast("Old_Eel.txt", b"STR 1")) == (["Old Eel"], [])
    assert names(read_cast("a.txt", b"STR 1\nName: Eel")) == (["Eel"], [])
    assert names(read_cast("a.csv", b"Name,STR,Pregen\nWren,1,yes")) == ([], ["Wren"])
    assert names(read_cast("a", xlsx({"Cast": [["Name", "STR"], ["Eel", 1]]}))) == (["Eel"], [])
    assert names(read_cast("a.csv", b"Name,STR,AGI\nEel,1,5")) == (["Eel"], [])


def test_exported_sheets_pasted_together_come_back_the_same():
    sheets = read_cast("salt.db", ADVENTURE).npcs
    again = read_cast("all.txt", "\n".join(map(write, sheets)).encode()).npcs
    assert [replace(each, remarks=()) for each in again] == [read_text(write(each)) for each in sheets]


def test_what_is_no_character_is_named_and_a_repeated_name_is_numbered():
    actors = [actor("Eel"), actor("Eel", _id="other"), actor("Barge", "vehicle")]
    cast = read_cast("salt.db", packed({"actors": actors}, {"name": "Rope", "type": "item"}, 7))
    assert names(cast) == (["Eel", "Eel 2"], [])
    assert cast.left_out == ("“Barge” (no character or NPC)", "2 documents that are no actors")
    assert cast.remarks == ("Numbered, as the name repeats: Eel 2.",)


@pytest.mark.parametrize(
    ("data", "saying"),
    [
        (b"Name: Eel\nSTR 5000\nName: Rat\nSTR 6000", "(?s)“Eel”: Line 2.*“Rat”: Line 4"),
        (b"STR 1\nName: Eel\nSTR 2\nName: Rat\nSTR 3", "The sheet at line 1: It has no name"),
        (b"Name: Eel\nName: Rat\nSTR 3", "“Eel”: It has no stats"),
        (b"Name,STR,AGI\nEel,1,5\nRat,1,2,3", "Line 3: It has more values"),
        (b"Name,STR,AGI\nEel,1,5\n,1,2", "Row 3: It has no name"),
        (b"Name,Eel,Rat\nSTR,1,5000", "“Rat”: Line 2: STR is too high"),
        (packed(actor("Eel"), actor("Rat", system={})), "“Rat”: That JSON is not a Coyote"),
        (packed(actor("Eel", img="x" * 600_000), actor("Rat")), "“Eel”: An actor may be 512 KB"),
        (packed(*ACTORS)[:-9], "broken at line 3"),
        (ADVENTURE[:-9], "broken at line 1"),
        (packed({"format": "lastword-table"}), "/table import"),
        (packed({"actors": []}), "no character"),
        (b"They meet at the ford.", "no character"),
        (b"", "empty"),
        (b"[" * 100_000, "nested too deeply"),
        (b"[{}" + b",{}" * 2_000 + b"]", "over 1,000 documents"),
        (b"{}\n" * 2_000, "over 1,000 documents"),
        (b"Name: Rat, STR 1\n" * 121, "over 120 characters"),
        (b"STR 1\n" * 10_001, "10,000 lines"),
        (b" " * (MAX_CAST_BYTES + 1), "over the limit of 4,096 KB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_names_its_sheet_and_its_cause(data, saying):
    with refused(saying):
        read_cast("cast", data)


@pytest.mark.parametrize(
    "data",
    [ADVENTURE, packed(*ACTORS), *(text.format(*WANTED.values()).encode() for text in TEXTS)],
    ids=lambda _: "",
)
def test_a_players_import_of_several_points_to_the_gms(data):
    with refused("holds 3 characters.*`/npc import`"):
        read_lone("cast", data)


@pytest.mark.parametrize("name", ["Spirit", "Max", "Will"])
@pytest.mark.parametrize(
    "text",
    [
        "Name: {}\nSTR 2\nName: Eel\nAGI 3",
        "# {}\n\nSTR 2\n# Eel\nAGI 3",
        "Name,STR,AGI\n{},2,\nEel,,3",
    ],
)
def test_a_character_may_be_called_by_a_word_of_the_game(name, text):
    cast = read_cast("cast.txt", text.format(name).encode())
    assert [(each.name, each.sheet.stats) for each in cast.npcs] == [(name, {"STR": 2}), ("Eel", {"AGI": 3})]


@pytest.mark.parametrize(
    ("data", "saying"),
    [
        (b"Name: Eel\nSTR 1\n\nName: Rat\nAGI 2\nStelth 4", "^Line 6: .*Stealth"),
        (b"Name,STR,AGI\nEel,1,5\nRat,5000,2", "^Line 3: STR is too high"),
        (xlsx({"Eel": [["STR", 1]], "Rat": [["STR", 1], ["Body", date(2025, 7, 12)]]}), "^Row 2.*date in B2"),
    ],
    ids=["text", "table", "workbook"],
)
def test_what_cannot_be_read_on_a_sheet_is_a_note_and_is_named(data, saying):
    cast = read_cast("cast", data)
    assert list(cast.unread) == ["Rat"]
    assert re.search(saying, cast.unread["Rat"][0])
    assert [len(each.sheet.notes) for each in cast.npcs] == [0, 1]


def test_a_row_that_is_longer_than_any_sheet_is_named():
    text = "Name,STR,AGI\n" + "Eel,1,2\n" * 12 + "s " * 90_000
    with refused("Line 14: That line is too long"):
        read_cast("cast.csv", text.encode())


def test_a_damage_column_belongs_to_the_weapon_before_it():
    cast = read_cast("cast.csv", b"Name,STR,AGI,Weapon,Damage\nRat,1,4,Bite,1d4\nThug,4,2,Club,2d6")
    rat, thug = cast.npcs
    assert [(weapon.name, weapon.damage_dice) for weapon in thug.sheet.weapons] == [("Club", 2)]
    assert not rat.sheet.weapons
    assert "d6" in cast.unread["Rat"][0]
