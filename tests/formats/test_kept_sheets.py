"""Sheets as people keep them: from a forum, a phone's notes, a PDF, a spreadsheet or another bot."""

from random import Random

import pytest

from bot.formats.changes import changed
from bot.formats.sheets import read, read_text, read_upload, write
from bot.rules.model.names import fold
from tests.formats.helpers import CASES, cases, refusal

SOURCES = cases("sheets/sources")
KINDS = cases("sheets/kinds")
FILES = sorted(path for path in (CASES / "sheets").glob("*/*"))
ODD_LINES = [
    *("{}", "{} 7", "{}: 7", "7 {}", "{} x2", "{} 2d6", "{}: 2d8+1", "{} +1", "{} +1 STR", "{} 3/4"),
    *("# {}", "**{}**", "{}:", "- {}", "> {}", "~~{}~~", "({})", "[b]{}[/b]", "🔥 {}", '"{}', "{} ..... 4"),
    *("Gear: {}", "Notes: {}", "Home: {}", "weapon {}", "talent {}: +x", "ability {}: cost 9", "{}: none"),
    *(
        "{},7",
        "{}\t7",
        "{}\t\t{}",
        "| {} | 7 |",
        "{};7;8",
        ",,,,{}",
        "Name\t{}",
        "Stealth 3 {}",
        "{} Stealth",
    ),
    *(
        "She lost her {} in the war.",
        "{} - once a day, reroll 1 die",
        "Tracking 2 ({})",
        "{}. It is 5 ft long.",
    ),
]


def uploaded(path):
    return read_upload(path.name, path.read_bytes())


def singular(name):
    return fold(name).rstrip("s")


@pytest.mark.parametrize("name", KINDS)
def test_each_kind_of_sheet_gives_its_right_result(name):
    reading = uploaded(CASES / "sheets" / "kinds" / name)
    assert write(reading.profile) == KINDS[name]["sheet"].strip()
    assert [fault.text[:30] for fault in reading.unread] == KINDS[name].get("unread", [])


@pytest.mark.parametrize("name", SOURCES)
def test_every_stat_skill_and_weapon_is_read_right_or_named_as_unread(name):
    wanted = SOURCES[name]
    unread = wanted.get("unread", [])
    reading = uploaded(CASES / "sheets" / "sources" / name)
    sheet = reading.profile.sheet

    assert all(any(each in fault.text for fault in reading.unread) for each in unread)
    if "name" in wanted:
        assert fold(reading.profile.name) == fold(wanted["name"])
    assert {stat: sheet.stat(stat) for stat in sheet.stats} == wanted["stats"]
    ranks = {fold(skill): each.rank for skill, each in sheet.skills.items() if each.rank}
    assert ranks == {fold(skill): rank for skill, rank in wanted["skills"].items() if skill not in unread}

    weapons = {singular(weapon.name): weapon for weapon in sheet.weapons}
    labels = {singular(each["name"]): each for each in wanted["weapons"] if each["name"] not in unread}
    assert weapons.keys() == labels.keys()
    for called, weapon in weapons.items():
        label = labels[called]
        assert (weapon.damage_dice, weapon.damage_bonus) == (label.get("dice", 1), label.get("bonus", 0))
        assert (weapon.gear, weapon.ammo) == (label.get("gear", 0), label.get("ammo"))
        assert sheet.general(weapon.skill).lower().startswith(label.get("kind", ""))


def all_that_is_shown(reading):
    unread = [fault.text for fault in reading.unread]
    return " ".join([write(reading.profile), reading.title or "", *reading.profile.remarks, *unread])


@pytest.mark.parametrize("seed", range(4))
def test_an_odd_line_refuses_no_sheet_and_is_never_dropped_in_silence(seed):
    dice = Random(seed)
    for path in dice.sample(FILES, 25):
        lines = path.read_text(encoding="utf-8").splitlines()
        odd = dice.choice(ODD_LINES).replace("{}", "Zorvaq")
        lines.insert(dice.randrange(len(lines) + 1), odd)
        assert "zorvaq" in all_that_is_shown(read("\n".join(lines))).lower(), (path.name, odd)


def test_saving_keeps_each_unread_line_as_a_note():
    reading = read("STR 4\nStelth 3\nAGI 2\nwho knows?")
    assert [(fault.place.line, fault.text) for fault in reading.unread] == [
        (2, "Stelth 3"),
        (4, "who knows?"),
    ]
    assert write(reading.with_unread_as_notes()) == 'STR 4, AGI 2\nnote "Stelth 3"\nnote "who knows?"'


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Talents\nIron Grip +1 STR", "talent Iron Grip: +1 STR"),
        ("Weapons\nKnife +1 melee", "weapon Knife: melee +1"),
        ("Armor Repair 4 Crafting", '"Armor Repair" 4 Crafting'),
        (
            "PD 8\nBody 12\narmor Vest: PD +2\naugmentation Plating: Body +2",
            "item Vest: PD +2\naugmentation Plating: Body +2",
        ),
        ("item Key", "item Key"),
        ("Languages: 4 INT", "Languages 4 INT"),
        ("Skills - Charm 1 (Flattery 3)", "Charm 1, Flattery 3 Charm"),
        ("Gear\n- 1,250 credits", "counter Credits 1250"),
        ("Gear\nRope\nUse !help for more", "item Rope"),
        ("Weapons\nAxe 2d6 +3 damage", "weapon Axe: melee 2d6+3"),
        ("Weapons\nKnife +1 (crit: Bleeding)", "weapon Knife: melee +1 critical Bleeding"),
        ("Weapons\nBow 2d6, range 10/20/40", 'weapon Bow: ranged 2d6 "range 10/20/40"'),
        ("Weapons\nBow 2d6, 10/20/40 m", 'weapon Bow: ranged 2d6 "10/20/40 m"'),
        ("Weapon,Skill,Short,Medium,Long\nBow,ranged,10,20,40", 'weapon Bow: ranged 1d6 "range 10/20/40"'),
        ("Stealth,Weapon,Damage,Ammo\n2,Rifle,3d6,5", "Stealth 2\nweapon Rifle: ranged 3d6 ammo 5"),
        ("Abilities\nHalt! Once a day, stop a foe.", 'ability "Halt!": primary "Once a day, stop a foe."'),
        (
            "Talents\nCalm. She is steady when using\nMedicine in the field.",
            'talent Calm: "She is steady when using Medicine in the field."',
        ),
        ("```ansi\n\x1b[1;32mStealth\x1b[0m 2\0\n```", "Stealth 2"),
        (
            "Gear\nRope\nGoal: find my 2 sisters\nThanks for reading",
            'item Rope\nnote "Goal: find my 2 sisters"',
        ),
        ("Charm;Art;Notes\n4;3;likes beer", 'Charm 4, Art 3\nnote "likes beer"'),
        ("Notes: owes the guild", 'note "owes the guild"'),
        ("Gear: Flak vest (armor 2)", 'item Flak vest: "armor 2"'),
        ("**Skills** Ceremony 2", "Ceremony 2"),
        ("Defenses: Physical 10, Mental 11", "PD 10, MD 11"),
        (
            f"| Skill{' ' * 500}| Rank |\n|{'-' * 500}|-|\n" + f"| Stealth{' ' * 500}| 2 |\n" * 150,
            "Stealth 2",
        ),
    ],
    ids=lambda text: text[:24],
)
def test_a_line_beside_the_stats_is_read_as_it_was_meant(typed, meant):
    stats = "STR 4, AGI 3, END 3"
    assert write(read_text(f"{stats}\n{typed}")) == f"{stats}\n{meant}"


@pytest.mark.parametrize(
    ("typed", "skill", "said"),
    [
        ("weapon Rifle: 3d6", "Ranged Weapons", "Taken as ranged, by the words used: Rifle."),
        ("Weapons: Frying pan 1d6", "Melee Weapons", "Taken as melee, by the words used: Frying pan."),
        ("Zapper 2d6, ammo 4", "Ranged Weapons", "Taken as ranged, by the words used: Zapper."),
    ],
)
def test_a_weapons_skill_is_guessed_from_its_words_and_the_guess_is_said(typed, skill, said):
    profile = read_text(typed)
    assert [weapon.skill for weapon in profile.sheet.weapons] == [skill]
    assert profile.remarks == (said,)


def test_a_first_line_names_the_character_unless_a_name_is_given():
    assert read_upload("a.txt", b"Otto the Bold\nSTR 4").profile.name == "Otto the Bold"
    renamed = read("Otto the Bold\nSTR 4").titled("Otto").profile
    assert renamed.name is None
    assert renamed.remarks == ("Skipped as a title: “Otto the Bold”.",)


def test_several_characters_with_no_name_column_are_asked_for_one():
    assert "add a Name column" in refusal(read, "STR,AGI\n3,4\n5,6")


def test_a_number_that_is_set_to_its_own_total_stays_set_through_an_export():
    sheet = changed("PD = 6", read_text("STR 4, AGI 3, END 3").sheet)
    assert sheet.sheet.tweaks["PD"].fixed
    assert read_text(write(sheet)).sheet == sheet.sheet


def test_an_export_that_does_not_mark_its_set_numbers_reads_back_as_it_was():
    exported = b"Name: Vex\nSTR 4, AGI 3, END 3\nPD 8\nitem Vest: PD +2"
    assert read_upload("Vex.txt", exported).profile.sheet.derived("PD") == 10


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("augmentation Cyber Eye +5 Perception", "Athletics 1\naugmentation Cyber Eye: +5 PER"),
        (
            "augmentation Legs: +2 STR, Athletics +5",
            "Athletics 1\naugmentation Legs: +2 STR and +5 Athletics",
        ),
        ("item Rope, Athletics +5", "Athletics 6\nitem Rope"),
        ("Armor Repair 4 Crafting", 'Athletics 1, "Armor Repair" 4 Crafting'),
    ],
)
def test_a_change_is_read_as_the_same_line_on_a_sheet_is(typed, meant):
    assert write(changed(typed, read_text("Athletics 1").sheet)) == meant


def test_a_first_line_of_mistyped_numbers_is_no_title():
    reading = read("STR five, Athletcis 10\nAGI 3")
    assert reading.title is None
    assert [fault.text for fault in reading.unread] == ["STR five", "Athletcis 10"]


@pytest.mark.parametrize(
    "odd",
    [
        *("Body 3/99999", "Gold: 2k", "Weapons\nShotgun 3d", "Weapons\nRifle 2d6x2"),
        *("Gear\n???", "Gear\n1,5 gold", "Talents\n4/5", "word " * 2000 + "end"),
    ],
    ids=lambda text: text[:24],
)
def test_an_odd_line_is_unread_and_changes_nothing_else(odd):
    reading = read(f"STR 4\n{odd}")
    assert write(reading.profile) == "STR 4"
    assert [fault.text for fault in reading.unread] == odd.splitlines()[-1:]


@pytest.mark.parametrize(
    ("table", "second"), [("STR,AGI\n3,4\n+1,0", "+1, 0"), ("Body,Mind\n9,8\n7,8", "7, 8")]
)
def test_a_second_row_that_is_no_other_character_is_unread(table, second):
    assert [fault.text for fault in read(table).unread] == [second]


def test_another_games_stat_with_its_modifier_costs_no_other_stat():
    reading = read("STR: 4 (+0) DEX: 5 (+1) CON: 4 (+0)")
    assert reading.profile.sheet.stats == {"STR": 4, "AGI": 5}
    assert [fault.text for fault in reading.unread] == ["CON 4"]


def test_an_unread_line_leaves_no_piece_of_itself_as_a_note():
    assert read("AGI 3\nSTR 4 (was 3) 2d6").profile.sheet.notes == ()


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Weapons: Rifle 3d6 +2", "Taken as gear dice, and not as damage: the +2 of Rifle."),
        ("Weapons: Knife, 2 dice", "Kept as text, which changes no number: a part of Knife."),
        ("Armor: Leather (2)", "Taken as a count: the 2 of Leather."),
    ],
)
def test_a_number_that_could_mean_something_else_is_named(typed, said):
    assert said in read_text(typed).remarks


@pytest.mark.parametrize(
    "first", ["Name Vex", "Kind machine", "kind=animal", "Weapon Knife melee", "Talent Calm"]
)
def test_a_first_line_in_the_notation_is_no_title(first):
    assert read_upload("a.txt", f"{first}\nSTR 3".encode()) == read_upload(
        "a.txt", f"STR 3\n{first}".encode()
    )


def test_a_spreadsheet_may_call_itself_a_character_sheet():
    assert read_text("Character Sheet,,,,\nName,Dara Quill,,Player,Sam\nSTR,3,,,").name == "Dara Quill"


@pytest.mark.parametrize(
    "table",
    [
        "Name,Oda\tQuill\nSTR,3\nAGI,4",
        "Name,STR,AGI\nOda\tQuill,3,4",
        "Name;STR;AGI\nOda\tQuill;3;4",
        'Name,STR,AGI,Notes\nOda Quill,3,4,"born\tat sea\nin a storm"',
        "| Name | Oda\tQuill |\n| STR | 3 |\n| AGI | 4 |",
        "Name\tOda Quill\nSTR\t3\nAGI\t4\nGear\tRope,Lamp",
        "Name,Oda Quill\nSTR,3\nAGI\t4",
    ],
)
def test_a_tab_inside_a_cell_divides_nothing(table):
    profile = read_text(table)
    assert (profile.name, profile.sheet.stats) == ("Oda Quill", {"STR": 3, "AGI": 4})


@pytest.mark.parametrize("sheet", ["STR 3\nGear\nRope\nLamp\n{}", "STR,3\nItem,Qty\nRope,\nLamp,\n{},"])
@pytest.mark.parametrize(
    "footer",
    [
        *("© 2024 Salt Games", "(c) Salt Games 2024", "Copyright 2024 Salt Games. All rights reserved."),
        *("Permission granted to photocopy for personal use.", "www.example.com", "Salt Road Core Rules 12"),
        *("Generated by SheetMaker", "Made with SheetMaker v2.1", "Exported 2025-03-04", "Sheet v1.2"),
        *("Printed on 04/03/2025", "Last saved 2025-03-04", "End of sheet", "Total: 3 rows", "(3 rows)"),
    ],
)
def test_a_footer_is_no_item(sheet, footer):
    profile = read_text(sheet.format(footer))
    assert write(profile) == "STR 3\nitem Rope\nitem Lamp"
    assert profile.remarks == (f"Skipped as a part of the page or the post: “{footer}”.",)


@pytest.mark.parametrize("item", ["Printed map", "Exported wine", "Permission slip", "Printed on silk"])
def test_an_item_that_begins_like_a_footer_is_kept(item):
    assert read_text(f"STR 3\nGear\nRope\n{item}").sheet.other_traits[-1].name == item


@pytest.mark.parametrize(
    "note",
    [
        "(c) kill the duke",
        "Permission granted to carry arms in the city",
        "Created at Vault 13, she fled.",
        "Made with Love by her mother",
        "Last saved by a stranger",
    ],
)
def test_a_note_that_begins_like_a_footer_is_kept(note):
    assert read_text(f"STR 3\nNotes\n{note}").sheet.notes == (note,)


def test_a_counted_rulebook_is_no_page_number():
    assert write(read_text("STR 3\nGear\nRulebook 2\nRope")) == "STR 3\nitem Rulebook x2\nitem Rope"


def test_a_sheet_that_opens_with_a_wiki_link_is_no_json():
    assert read_upload("Oda.md", b"[[Party]]\nSTR 3").profile.sheet.stats == {"STR": 3}
