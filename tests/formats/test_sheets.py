import csv
import io

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from bot.formats.sheets import MAX_FILE_BYTES, read_file, read_text, validate, write, write_line
from bot.formats.sheets.vocabulary import known
from bot.rules.model.names import clean, fold
from bot.rules.model.sheet import Profile, Sheet, Skill, Talent, Tweak, Weapon
from bot.rules.model.stats import DERIVED, SKILLS, STATS, TRACKS
from bot.rules.model.values import RuleError
from tests.formats.helpers import cases, refusal, seeded

CASES = cases("sheets")
PLAIN = Sheet({"STR": 5, "AGI": 4}, {"Athletics": Skill(10), "Ranged Weapons": Skill(12)})
FULL = """STR 5, AGI 4, END 3
Athletics 10 END, Xenobiology 8 INT, Acrobatics 4 Athletics
Initiative 9, PD +2, Body 7/12, Legendary 1
weapon Rifle: ranged 3d6+1
weapon Sling: ranged +2 -1/0/X
talent Steady Hands: stress -5 Ranged Weapons"""
TABLES = [
    "Sheet saved 2024-01-02\n\nStat,Value\nSTR,5\n,\nAGI,4\nAthletics,10.0\nStealth,\nRanged Weapons,12",
    'sep=;\n"STR";"AGI";"Athletics";"Ranged Weapons";Weight\n"5";"4";"10";"12";80',
    "Vex\n\tSTR\tAGI\tAthletics\tRanged Weapons\nValue\t5\t4\t10\t12",
    'Stat,Value,Notes\nSTR,5,"big,\n""very"" big"\nAGI,4,\nAthletics,10,\nRanged Weapons,12,+1 at dusk',
    "Value,Stat\nVex,Name\n5,STR\n4,AGI\n10,Athletics\n12,Ranged Weapons",
    ",Stat,Value\n0,STR,5\n1,AGI,4\n2,Athletics,10\n3,Ranged Weapons,12",
    "| STR | AGI |\n|:-:|:-:|\n| 5 | 4 |\n\n| Skill | Rank |\n|-|-|\n| **Athletics** | 10 |\n| Ranged | 12 |",
    "Vex the Bold\r1. Strength (STR) - 5\r2. ＡＧＩ：４\rSkills: Athl 10 and Ranged Weapons 12.",
]


@pytest.mark.parametrize("text", CASES["same"] + TABLES)
def test_one_sheet_reads_the_same_however_it_is_laid_out(text):
    assert read_text(text).sheet == PLAIN


@pytest.mark.parametrize(
    ("text", "cause"),
    [(case["text"], case["names"]) for case in CASES["refused"]]
    + [
        ("STR 5\n\nlucky\nAGI 4", "Line 3"),
        ("STR,AGI\nfive,4", "five"),
        ("Name,STR\nVex,5\nTam,4", "one character"),
        ("STR,5,4", "one number"),
        ("Body,12-Jul", "12-Jul"),
        ("STR 2,5", "whole numbers"),
        ("STR 1,000", "whole numbers"),
        ("STR -1000", "smallest value"),
        ("STR 5/6", "Only Body"),
        ("PD - 2", "minus"),
        ("Body 9, Body 7/12", "twice"),
        ("Kind: robot", "machine"),
        ("weapon Rifle: ranged 3d8", "d6"),
        ("talent Calm: stress -5 Athletcis", "Athletics"),
        ("sneaky", "I cannot read “sneaky”"),
        ("Vex\nSkills", "no entries"),
        ("milk\neggs\nbread", "no stat, skill or gear"),
        ("STR 3\nGold: -5", "below 0"),
        ("stats," * 3000, "too long"),
        ("STR 5\n" * 401, "400 entries"),
        ("Skills\n" * 601, "600 lines"),
        (", ".join(f"weapon W{n}: melee" for n in range(31)), "the most is 30"),
    ],
    ids=lambda text: text[:24],
)
def test_a_refusal_names_the_cause(text, cause):
    assert cause in refusal(read_text, text)


def test_a_full_sheet_is_understood_and_written_back():
    profile = read_text(FULL)
    assert profile.sheet.skills["Acrobatics"] == Skill(4, parent="Athletics")
    assert profile.sheet.tweaks == {"Initiative": Tweak(9, fixed=True), "PD": Tweak(2)}
    assert profile.sheet.weapons == (
        Weapon("Rifle", "Ranged Weapons", 3, 1),
        Weapon("Sling", "Ranged Weapons", gear=2, ranges=(-1, 0, None)),
    )
    assert profile.sheet.talents == (Talent("Steady Hands", 5, "Ranged Weapons"),)
    assert (write(profile), profile.current, profile.remarks) == (FULL, {"Body": 7}, ())


@pytest.mark.parametrize("between", [", ", "; ", " "])
def test_gear_can_share_one_line(between):
    text = FULL.replace("-1/0/X", "-1/0/X 1d6").replace(", ", "\n").replace("\n", between)
    assert read_text(text) == read_text(FULL)


def test_gear_under_a_heading_needs_no_keyword():
    profile = read_text("## Weapons\n- Rifle: ranged 3d6\n\nTalent,Effect\nCalm,stress -2")
    assert write(profile) == "weapon Rifle: ranged 3d6\ntalent Calm: stress -2"


def test_what_is_skipped_or_guessed_is_remarked_on():
    remarks = read_text("Vex\nNotes: tall, shy\nStelth 4 AGI\nweapon Axe: melee 2d6 +1").remarks
    assert remarks == (
        "Skipped as a title: “Vex”.",
        "“Stelth” is read as a skill of your own, not as Stealth.",
    )


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("weapon Rifle ranged 3d6", "weapon Rifle: ranged 3d6"),
        ("weapon Rifle – ranged – 3d6", "weapon Rifle: ranged 3d6"),
        ("weapon Rifle (ranged 3d6)", "weapon Rifle: ranged 3d6"),
        ("weapon Rifle [Ranged Weapons] 3d6", "weapon Rifle: ranged 3d6"),
        ("weapon Rifle 3d6 ranged", "weapon Rifle: ranged 3d6"),
        ("weapon Rifle ranged: 3d6", "weapon Rifle: ranged 3d6"),
        ("weapon Rifle, ranged, 3d6", "weapon Rifle: ranged 3d6"),
        ("weapon Axe melee, Melee +4", "weapon Axe: melee, Melee Weapons 4"),
        ("weapon Old Melee Stick melee", "weapon Old Melee Stick: melee"),
        ("weapon AK-47 (worn) ranged -1 0/0/X", "weapon AK-47 (worn): ranged -1 0/0/X"),
        ('weapon "Axe, melee" melee', 'weapon "Axe, melee": melee'),
        ("Slings 2 AGI, weapon Cord Slings +2", "Slings 2 AGI, weapon Cord: Slings +2"),
        ("weapon Rock Athletics 1d6", "weapon Rock: Athletics"),
        ("talent Calm stress -5", "talent Calm: stress -5"),
        ("talent Calm stress: -5", "talent Calm: stress -5"),
        ("talent Calm -5 stress", "talent Calm: stress -5"),
        ("talent Calm [stress -5]", "talent Calm: stress -5"),
        ("talent No Stress 2 Go: stress -5", 'talent "No Stress 2 Go": stress -5'),
        ("talent Stress Eater - stress -5 for Piloting", "talent Stress Eater: stress -5 Piloting"),
        ("talent Rank 2 stress -5", "talent Rank 2: stress -5"),
        ("weapon Axe (melee 2d6) talent Calm (stress -5)", "weapon Axe: melee 2d6, talent Calm: stress -5"),
    ],
)
def test_gear_needs_no_colon(typed, meant):
    assert read_text(typed) == read_text(meant)


@pytest.mark.parametrize("text", ["Weapon Repair 4 Crafting", "weapon Axe melee weapon Bow ranged"])
def test_a_gear_name_is_not_guessed(text):
    assert "weapon Rifle: ranged 3d6" in refusal(read_text, text)


@pytest.mark.parametrize("text", ["weapon Rifle 3d6 heavy ranged", "weapon Rifle: heavy ranged 3d6"])
def test_a_weapons_other_words_are_its_text(text):
    assert write(read_text(text)) == 'weapon Rifle: ranged 3d6 "heavy"'


def faults(text):
    with pytest.raises(RuleError) as caught:
        read_text(text)
    assert len(str(caught.value)) < 1400
    return str(caught.value).splitlines()


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("weapon Axe: mele3\nSTR five\nAthletcis 10", ["Line 1: “mele3”", "Line 2: STR", "Line 3: I do"]),
        ("Athletcis 10 AGI 4 Stelth 3 STR 1000 END", ["Athletics?", "Stealth?", "too high"]),
        ("weapon Axe: mellee 2d8, talent Calm: stress +5", ["2d8", "lowers"]),
        ("Stelth 3, talent Calm: stress -5 Stelth", ["I do not know", "is not a skill"]),
        ("Slings 4, talent Aim stress -1 Slings", ["a stat for Slings", "“Slings” is not"]),
        ("Xenobiology 8 IMT", ["a stat for Xenobiology"]),
        ("Slings four AGI, weapon Cord Slings +2", ["Slings four"]),
        ("STR x, Body 7/12, weapon Axe: mellee, weapon Axe: melee", ["STR needs", "Melee?"]),
    ],
)
def test_each_entry_that_cannot_be_read_has_one_line(text, named):
    assert all(words in line for words, line in zip(named, faults(text), strict=True))


def test_many_faults_are_cut_short():
    assert faults("\n".join(["STR five"] * 11))[8:] == ["…and 3 more."]
    *shown, last = faults("\n".join([f"{'Lore' * 12} 1"] * 11))
    assert last == f"…and {11 - len(shown)} more."


def test_a_weapons_line_always_shows_an_x_and_leaves_out_dice_that_were_not_given():
    sheet = read_text("weapon Bow: ranged 3d6+1 0/0/X, weapon Axe: melee +2, weapon Club: melee").sheet
    written = [write_line(each).partition(": ")[2] for each in sheet.weapons]
    assert written == ["ranged 0/0/X 3d6+1", "melee +2", "melee 1d6"]


@pytest.mark.parametrize("name", ["STR5", "kind’s", "weapon's edge", 'a", "b', "**Vex**", "Name: Vex"])
def test_a_name_that_looks_like_an_entry_is_written_safely(name):
    profile = Profile(Sheet(skills={f"{name} lore": Skill(1, "INT")}), name)
    assert read_text(write(profile)) == profile


def test_empty_text_is_an_empty_sheet():
    assert read_text(" \n") == Profile(Sheet())


def test_a_maximum_is_set_only_where_the_stats_give_another():
    assert read_text("STR 12, Body -3/12").sheet.tweaks == {}
    assert read_text("STR 11, Body 15/12").sheet.tweaks == {"Body": Tweak(12, fixed=True)}


def test_editing_a_stat_moves_the_maximum_and_keeps_the_wound():
    edited = read_text("STR 13, Body 7/12", editing=Sheet({"STR": 12}))
    assert (edited.sheet.tweaks, edited.current) == ({}, {"Body": 8})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "cp1252"])
def test_a_file_reads_the_same_in_any_usual_encoding(encoding):
    profile = read_file("x.csv", "Name;Zoë, the Bold\r\nSTR;5\r\n".encode(encoding))
    assert profile == Profile(Sheet({"STR": 5}), "Zoë, the Bold")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Мирослава", "cp1251"),
        ("João", "cp1252"),
        ("Åsa", "cp1252"),
        ("Иван", "utf-8"),
        ("Greta 🔧", "utf-8"),
    ],
)
def test_a_short_sheet_keeps_the_letters_of_its_name(name, encoding):
    assert read_file("x.txt", f"Name: {name}\nSTR 3, AGI 4, END 2\nAthletics 3".encode(encoding)).name == name


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_what_a_spreadsheet_quotes_stays_in_its_cell(delimiter, quoting):
    file = io.StringIO()
    rows = [("Stat", "Value", "Notes"), ("Name", 'Vex; "Bold", 2nd', ""), ("STR", 5, "a,\nAGI 4\n\nb;")]
    csv.writer(file, delimiter=delimiter, quoting=quoting).writerows(rows)
    profile = read_file("x.csv", file.getvalue().encode())
    assert (profile.name, profile.sheet) == ('Vex; "Bold", 2nd', Sheet({"STR": 5}))
    assert "Line 7" in refusal(read_text, f"{file.getvalue()}AGI{delimiter}four")


def test_a_file_with_no_name_is_named_after_itself():
    assert read_file("Old_Tam.txt", b"STR 5").name == "Old Tam"
    assert read_file("a" * 99 + ".md", b"STR 5").name == "a" * 48


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04", "workbook"),
        (b"\x81\x00\x01" * 9, "not text"),
        (b"\x89PNG\r\n\x1a\n", "a picture"),
        (b"%PDF-1.4", "a PDF"),
        (b"{\\rtf1 STR 5}", "rich text"),
        (b"\n", "empty"),
        (b" " * (MAX_FILE_BYTES + 1), "512 KB"),
    ],
    ids=["workbook", "binary", "picture", "pdf", "rtf", "empty", "large"],
)
def test_a_file_that_is_no_sheet_is_refused(data, cause):
    assert cause in refusal(read_file, "x.csv", data)


@pytest.mark.parametrize(
    "sheet",
    [
        Sheet({"Strength": 1}),
        Sheet(skills={"Lore": Skill(1)}),
        Sheet(skills={"athletics": Skill(1, "STR")}),
        Sheet(skills={"Lore": Skill(1, parent="Lore")}),
        Sheet(tweaks={"PD": Tweak(-1, fixed=True)}),
        Sheet(weapons=(Weapon("Axe", "Chopping"),)),
        Sheet(weapons=(Weapon("A\x02xe", "Art"),)),
        Sheet(notes=tuple(chr(0x4E00 + n) * 3000 for n in range(20)), stats={"STR": 1}),
    ],
)
def test_a_sheet_that_could_not_be_typed_is_invalid(sheet):
    assert refusal(validate, Profile(sheet))


WORDS = [
    *'"“”,;:|*_`#-+=()/ 5é💀',
    "STR",
    "weapon",
    "Name",
    "kind",
    "3d6",
    "stress",
    "Art",
    "Ranged",
    "x",
    " ",
    "Vex",
]
names = (
    (st.text(st.characters(), max_size=48) | st.lists(st.sampled_from(WORDS), max_size=6).map("".join))
    .map(clean)
    .filter(bool)
)
small = st.integers(-3, 3)


@st.composite
def profiles(draw):
    stat = st.sampled_from(list(STATS))
    listed = st.sampled_from(list(SKILLS))
    skills = draw(
        st.dictionaries(listed, st.builds(Skill, st.integers(0, 999), st.none() | stat), max_size=2)
    )
    for name in draw(st.lists(names, max_size=2, unique_by=fold)):
        assume(not known(name))
        skills[name] = Skill(4, *draw(st.sampled_from([("INT", None), (None, "Art"), ("AGI", "Athletics")])))
    skill = st.sampled_from([*skills, "Ranged Weapons"])
    reach = st.none() | small
    weapon = st.builds(Weapon, names, skill, st.integers(1, 3), small, small, st.tuples(reach, reach, reach))
    tweak = st.builds(Tweak, small) | st.builds(Tweak, st.integers(0, 3), st.just(True))
    sheet = Sheet(
        draw(st.dictionaries(stat, st.integers(0, 2), max_size=3)),
        skills,
        draw(st.dictionaries(st.sampled_from(list(DERIVED)), tweak, max_size=3)),
        draw(st.integers(0, 1)),
        tuple(draw(st.lists(weapon, max_size=2, unique_by=lambda weapon: fold(weapon.name)))),
        tuple(draw(st.lists(st.builds(Talent, names, st.integers(0, 9), st.none() | skill), max_size=2))),
    )
    current = draw(st.dictionaries(st.sampled_from(TRACKS), small))
    return Profile(sheet, draw(names), draw(st.sampled_from([None, "vehicle"])), current)


@pytest.mark.slow
@seeded(60)
@given(profiles())
def test_any_character_survives_export_and_import(profile):
    back = read_file("x.txt", write(profile).encode())
    assert Profile(back.sheet, back.name, back.kind, back.current) == profile


@seeded(200)
@given(
    st.lists(
        st.sampled_from([*WORDS, "\n", "\t", "Body", "Value", "Skills", "Notes", " 5", ","]), max_size=14
    )
)
def test_any_text_is_refused_or_gives_a_sheet_that_reads_back(pieces):
    try:
        profile = read_text("".join(pieces))
    except RuleError:
        return
    assert read_text(write(profile)).sheet == profile.sheet
