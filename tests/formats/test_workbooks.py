import random
import struct
import subprocess
import sys
import tracemalloc
from datetime import date

import pytest

from bot.formats.sheets import as_adjustment, read_file, read_text, read_upload, write
from bot.formats.workbooks import read_workbook
from bot.formats.workbooks.package import MAX_UNPACKED, unpack
from bot.rules.model.sheet import Tweak
from bot.rules.model.values import RuleError
from tests.formats.helpers import refusal
from tests.formats.workbooks import MAIN, Formula, ods, xlsx, zipped

STATS = [["Name", "Vex"], ["STR", 5], ["AGI", 4.0], ["END", 3], ["Athletics", 10]]
TYPED = "Name: Vex, STR 5, AGI 4, END 3, Athletics 10"
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504)
ONE = '<table:table-cell office:value-type="float" office:value="1" {}/>'


@pytest.fixture(params=[xlsx, ods])
def save(request):
    return request.param


def read(data):
    return read_file("book.xlsx", data)


def ods_row(cells, repeats=1):
    return f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'


def test_a_workbook_reads_as_the_typed_sheet(save):
    assert read(save({"Sheet1": STATS, "Sheet2": []})) == read_text(TYPED)


def test_a_table_may_run_across_and_start_anywhere(save):
    across = [[], [], *([None, None, *row] for row in zip(*STATS, strict=True))]
    assert read(save({"Sheet1": across})) == read_text(TYPED)


def test_a_column_of_typed_lines_reads_as_typed(save):
    lines = ['Name: "Vex, the Bold"', "STR 5, AGI 4", "weapon Rifle: ranged 3d6"]
    assert read(save({"Sheet1": [[line] for line in lines]})) == read_text("\n".join(lines))


def test_a_cell_keeps_its_commas_quotes_and_lines(save):
    assert (
        read(save({"Sheet1": [["Name", 'Vex, "the\nBold"; 2nd'], ["STR", 5]]})).name == 'Vex, "the Bold"; 2nd'
    )


def test_a_formula_gives_its_saved_result(save):
    assert read(save({"Sheet1": [["STR", Formula("0.1*30", 3.0000000000000004)]]})).sheet.stats == {"STR": 3}


@pytest.mark.parametrize("cell", ['<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', "<c><f>1+1</f><v/></c>"])
def test_a_formula_with_no_result_is_named(cell):
    rows = "".join(
        f'<row><c t="str"><v>{name}</v></c>{value}</row>'
        for name, value in [("STR", "<c><f>2+3</f><v>5</v></c>"), ("AGI", cell)]
    )
    profile = read(xlsx({"Sheet1": rows}))
    assert profile.sheet.stats == {"STR": 5}
    assert "no saved result: B2." in profile.remarks[0]


def test_a_track_that_became_a_date_is_refused_with_its_cell(save):
    told = refusal(read, save({"Sheet1": [*STATS, [], ["Body", date(2025, 7, 12)]]}))
    assert told.startswith("Row 7: ")
    assert "a date in B7" in told
    assert "format the cell as text" in told


def test_a_count_that_became_a_date_is_refused_with_its_cell(save):
    rows = [[], [], [None, None, "STR", 5], [None, None, "counter Charges", date(2025, 2, 3)]]
    assert "a date in D4" in refusal(read, save({"Sheet1": rows}))


def test_a_date_among_notes_does_no_harm(save):
    rows = [["Stat", "Value", "Notes"], ["STR", 5, date(2025, 7, 12)]]
    assert read(save({"Sheet1": rows})).sheet.stats == {"STR": 5}


def test_cells_formatted_as_text_keep_their_sign_and_slash(save):
    profile = read(save({"Sheet1": [*STATS, ["PD", "+2"], ["Body", "7/12"]]}))
    assert profile == read_text(f"{TYPED}, PD +2, Body 7/12")


def test_a_number_that_may_have_lost_its_sign_is_in_doubt(save):
    reading = read_upload("book", save({"Sheet1": [*STATS, ["PD", 2], ["Body", 14]]}))
    assert reading.doubts == ("PD",)
    assert reading.profile.sheet.tweaks["PD"] == Tweak(2, fixed=True)
    assert as_adjustment(reading.profile, "PD").sheet.tweaks["PD"] == Tweak(2)


def test_a_weapons_bare_number_is_not_guessed_at(save):
    assert "has a bare 2" in refusal(read, save({"Sheet1": [*STATS, ["Weapon", "Sling", "ranged", 2]]}))


def test_a_fraction_is_refused(save):
    assert "whole numbers" in refusal(read, save({"Sheet1": [["STR", 5.5]]}))


def test_several_worksheets_make_one_character(save):
    weapons = [["Name", "Skill", "Damage"], ["Rifle", "ranged", "3d6"]]
    book = {"Weapons": weapons, "Stats": STATS, "More": [["Stealth", 6]]}
    assert read(save(book)).sheet == read_text(f"{TYPED}, Stealth 6, weapon Rifle: ranged 3d6").sheet


def test_a_fault_names_its_worksheet_and_row(save):
    told = refusal(read, save({"Stats": STATS, "Skills": [["Charm", 2], [], ["Stelth", 6]]}))
    assert told.startswith("Row 3 of “Skills”: ")
    assert "sign" not in told


def test_hidden_worksheets_and_prose_are_named_as_left_out(save):
    prose = [["Fill in the 2 blue columns."], ["Ask the GM before you change the 3 grey ones."]]
    profile = read(save({"Read me": prose, "Vex": STATS, "Old": [["STR", 1]]}, hidden=["Old"]))
    assert profile.sheet == read_text(TYPED).sheet
    assert profile.remarks == ("Hidden, so left out: “Old”.", "Left out, as no part of a sheet: “Read me”.")


@pytest.mark.parametrize("other", [[["STR", 5], ["Charm", 2]], [["Name", "Ash"], ["Charm", 2]]])
def test_several_characters_are_refused_with_the_way_out(save, other):
    book = {"Vex": STATS, "Ash": other}
    assert "“Vex” and “Ash” each hold a character" in refusal(read, save(book))
    assert read(save(book, hidden=["Ash"])).name == "Vex"


def test_each_worksheet_is_given_as_rows_by_name(save):
    book = read_workbook(save({"A": [[], ["STR", None, 5]], "Empty": [], "B": [["AGI 4"]]}), 100)
    texts = {
        name: {number: [cell.text for cell in cells] for number, cells in worksheet.rows.items()}
        for name, worksheet in book.worksheets.items()
    }
    assert texts == {"A": {2: ["STR", "5"]}, "B": {1: ["AGI 4"]}}


def test_formatting_that_runs_to_the_last_cell_costs_nothing():
    blank = '<table:table-cell table:number-columns-repeated="16384"/>'
    typed = '<table:table-cell office:value-type="string"><text:p>STR 5</text:p></table:table-cell>'
    styled = '<row><c t="str"><v>STR 5</v></c></row><row r="1048576"><c r="XFD1048576" s="1"/></row>'
    for data in (ods({"A": ods_row(typed) + ods_row(blank, 1_048_575)}), xlsx({"A": styled})):
        assert read(data).sheet.stats == {"STR": 5}


def understated():
    """Give an archive whose directory says that a part of 20 MB has 100 bytes."""
    data = xlsx({"A": STATS}, extra={"xl/sharedStrings.xml": " " * 20_000_000})
    size = data.rindex(b"PK\x01\x02") + 24
    return data[:size] + struct.pack("<I", 100) + data[size + 4 :]


def shared(text, count=1):
    return {"xl/sharedStrings.xml": f'<sst {MAIN} uniqueCount="{count}"><si><t>{text}</t></si></sst>'}


SPACES = '<table:table-cell office:value-type="string"><text:s text:c="9000000000"/></table:table-cell>'
ENTITIES = '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'
REFUSED = {
    "last cell": (
        lambda: xlsx({"A": '<row><c><v>1</v></c><c r="XFD1048576"><v>1</v></c></row>'}),
        "as far as cell XFD1048576",
    ),
    "last row": (lambda: xlsx({"A": '<row r="1048576"><c><v>1</v></c></row>'}), "100,000 cells"),
    "repeated rows": (lambda: ods({"A": ods_row(ONE.format(""), 1_000_000)}), "as far as cell A1000000"),
    "repeated cells": (
        lambda: ods({"A": ods_row(ONE.format('table:number-columns-repeated="16384"'), 5_000)}),
        "100,000 cells",
    ),
    "in all": (lambda: ods({name: ods_row(ONE.format(""), 40_000) for name in "ABC"}), "100,000 cells"),
    "repeated spaces": (lambda: ods({"A": ods_row(SPACES)}), "too much text"),
    "repeated text": (
        lambda: xlsx({"A": '<row><c t="s"><v>0</v></c></row>' * 2_000}, extra=shared("a" * 500_000)),
        "too much text",
    ),
    "promised text": (lambda: xlsx({"A": STATS}, extra=shared("a", 10**12)), "too much text"),
    "long worksheet": (lambda: xlsx({"Lore": [["word " * 200]] * 200}), "With “Lore”, "),
    "many worksheets": (lambda: xlsx({f"A{n}": [] for n in range(31)}), "over 30 worksheets"),
    "bomb": (lambda: xlsx({"A": " " * MAX_UNPACKED}), "limit of 4 MB"),
    "understated bomb": (understated, "damaged"),
    "entities": (lambda: xlsx({"A": STATS}, extra={"xl/theme.xml": ENTITIES}), "damaged"),
    "cut short": (lambda: xlsx({"A": STATS})[:-40], "damaged"),
    "broken XML": (lambda: xlsx({"A": "<row>"}), "damaged"),
    "no date": (lambda: xlsx({"A": '<row><c s="1"><v>-1e15</v></c></row>'}), "damaged"),
    "empty": (lambda: xlsx({"A": []}), "shows no character"),
    "all hidden": (lambda: ods({"A": STATS}, hidden=["A"]), "Hidden, so left out: “A”"),
    "xls": (lambda: OLD_OFFICE, "Save it as .xlsx"),
    "locked xlsx": (lambda: OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "password"),
    "locked ods": (
        lambda: ods(
            {}, extra={"META-INF/manifest.xml": "<manifest:encryption-data/>", "content.xml": b"\x9c"}
        ),
        "password",
    ),
    "document": (lambda: zipped({"word/document.xml": "<a/>"}), "an archive or a document"),
}


@pytest.mark.parametrize(("make", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_workbook_that_cannot_be_read_is_refused_with_its_cause(make, cause):
    assert cause in refusal(read, make())


def test_an_archive_that_understates_its_size_is_not_unpacked():
    data = understated()
    tracemalloc.start()
    refusal(read, data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < MAX_UNPACKED


def test_a_damaged_workbook_is_read_or_refused(save):
    whole = save({"A": [*STATS, ["Notes", date(2025, 1, 2)]]})
    rng = random.Random(1)
    refused = 0
    for turn in range(200):
        parts = unpack(whole) if turn % 2 else {"": whole}
        name = rng.choice(list(parts))
        at = rng.randrange(len(parts[name]))
        parts[name] = parts[name][:at] + bytes([rng.choice(b"09-e\xff\0")]) + parts[name][at + 1 :]
        try:
            assert read(zipped(parts) if turn % 2 else parts[""]).sheet.stats
        except RuleError:
            refused += 1
    assert 50 < refused < 200


def test_no_large_library_is_loaded_until_it_is_needed():
    code = "from bot.formats import changes, dice, export, journals, lineups, parts, roll_tables, sheets"
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    loaded = set(subprocess.run(command, check=True, capture_output=True, text=True).stdout.split())
    for_tables = {"python_calamine", "zipfile", "pyexpat", "csv"}
    for_text = {"chardet", "difflib", "rapidfuzz", "bs4", "jinja2", "markupsafe", "markdown_it"}
    assert loaded & {*for_tables, *for_text, "PIL"} == set()


@pytest.mark.parametrize("save", [xlsx, ods])
def test_each_line_of_a_cell_of_equipment_is_an_item(save):
    rows = [["Name", "Vex\nthe Bold"], ["Ranged\nWeapons", 2], ["Equipment", "Rope\n\nTorch x2"]]
    profile = read_file("a", save({"Vex": rows}))
    assert write(profile) == "Name: Vex the Bold\nRanged Weapons 2\nitem Rope\nitem Torch x2"
