"""Adding to a sheet removes nothing that it does not name, and a near miss is asked about."""

import pytest

from bot.formats import sheets
from bot.formats.changes import changed
from bot.rules.campaign import editing
from bot.rules.combat import attacks
from bot.rules.gear import counts
from tests.rules.game import GM, VEX, V, asked, equipped, refused
from tests.rules.helpers import PACK, sheet_line


def set_some(play, text):
    editing.change(play, None, lambda sheet: changed(text, sheet, play.choose))


def merge(play, text):
    editing.merge(play, None, sheets.read_text(text, play.own(None).sheet), vet=sheets.validate)


def load(play, *lines, mode=None):
    editing.load(play, sheets.read_text("\n".join(["Name: Vex", *lines])), mode, vet=sheets.validate)


@pytest.fixture
def g(packed):
    return packed


@pytest.mark.parametrize(
    ("typed", "name", "result"),
    [
        ("item Medkit, item Rope", "Medkit", "item Medkit x4"),
        ("item Medkit, item Rope", "Rope", 'item Rope: +10 Athletics x2 "Frayed"'),
        ("item: medkit", "Medkit", "item Medkit x4"),
        ("item Medkit x2", "Medkit", "item Medkit x2"),
        ("item Rope x5", "Rope", 'item Rope: +10 Athletics x5 "Frayed"'),
        ("item Rope stowed", "Rope", 'item Rope: +10 Athletics stowed "Frayed"'),
        ("item Rope PD +1", "Rope", 'item Rope: +10 Athletics and PD +1 "Frayed"'),
        ("item Wand", "Wand", "item Wand 3/3 per rest"),
        ("item Wand x1", "Wand", "item Wand 1/3 per rest"),
        ("counter Credits", "Credits", "counter Credits 501"),
        ("counter Credits 500", "Credits", "counter Credits 500"),
        ("counter Credits 0", "Credits", "counter Credits 0"),
        ("item Credits", "Credits", "counter Credits 501"),
        ("weapon Dart", "Dart", "weapon Dart: ranged 1d6 x5"),
        ("weapon dart x2", "Dart", "weapon Dart: ranged 1d6 x2"),
        ("talent Calm", "Calm", "talent Calm: stress -5"),
    ],
)
def test_a_line_with_no_colon_keeps_the_rest_of_its_entry(g, typed, name, result):
    assert sheet_line(g.do(V, set_some, typed), name) == result
    assert "Dropped" not in g.asides


@pytest.mark.parametrize(
    ("typed", "name", "result", "dropped"),
    [
        ("item Medkit: +5 Medicine", "Medkit", "item Medkit: +5 Medicine x3", ""),
        (
            "item Rope: +5 Stealth",
            "Rope",
            "item Rope: +5 Stealth",
            "Dropped from Rope: +10 to Athletics and its text.",
        ),
        ("item Wand: +1 INT", "Wand", "item Wand: +1 INT 2/3 per rest", ""),
        (
            "item Wand: x7",
            "Wand",
            "item Wand x7",
            "Dropped from Wand: its maximum of 3 and its refill per rest.",
        ),
        ('counter Credits: "Scrip"', "Credits", 'counter Credits: 500 "Scrip"', ""),
        ("weapon Dart: ranged 2d6", "Dart", "weapon Dart: ranged 2d6 x4", ""),
        (
            "weapon Pistol: ranged 2d6",
            "Pistol",
            "weapon Pistol: ranged 2d6 ammo 2/6",
            "Dropped from Pistol: +5 to hit.",
        ),
    ],
)
def test_a_line_with_a_colon_replaces_all_but_the_count_and_names_the_loss(g, typed, name, result, dropped):
    assert sheet_line(g.do(V, set_some, typed), name) == result
    assert g.asides == dropped


def test_two_ropes_give_their_bonus_once(g):
    (rope,) = [source for source in g.do(V, set_some, "item Rope")["Vex"].sources() if source.gear]
    assert [modifier.amount for modifier in rope.modifiers] == [10]


def test_a_bare_ability_stays_as_it_was(g):
    before = g["Vex"].sheet
    assert g.do(V, set_some, "ability Ward")["Vex"].sheet == before


def test_a_replaced_ability_names_its_loss(g):
    assert g.do(V, set_some, "ability Ward: cost 2 Mind").asides == "Dropped from Ward: the effect Warded."


def test_a_bare_name_keeps_both_talents_of_that_name():
    g = equipped("talent Calm: stress -5 Art", "talent Calm: stress -2 Charm")
    assert len(g.do(V, set_some, "talent Calm")["Vex"].sheet.talents) == 2


def test_a_weapon_that_is_not_counted_is_not_added_twice(g):
    with refused("already has Pistol.*another name"):
        g.do(V, set_some, "weapon Pistol")


def test_a_count_does_not_pass_its_maximum(g):
    with refused("Wand holds 3 at most"):
        g.do(V, set_some, "item Wand, item Wand")


def test_a_merge_keeps_what_its_lines_leave_out(g):
    before = g["Vex"].sheet
    g.do(V, merge, "item Medkit\nitem Rope\ncounter Credits\nweapon Dart: ranged\nability Ward")
    assert g["Vex"].sheet == before


def test_a_merge_sets_a_count_that_is_typed(g):
    assert sheet_line(g.do(V, merge, "item Medkit x1"), "Medkit") == "item Medkit x1"


def test_a_merged_rank_keeps_the_skills_own_stat():
    assert equipped("Stealth 3 END").do(V, merge, "Stealth 9")["Vex"].sheet.skills["Stealth"].stat == "END"


def played(g):
    """Have Vex earn, spend, shoot and loot."""
    g.do(V, counts.change, "Credits", 250).do(V, counts.change, "Medkit", -2).npc(sheet="Body 900")
    g.do(V, attacks.attack, "Guard", "Pistol").do(V, attacks.attack, "Guard", "Dart")
    return g.do(V, set_some, "item Idol: +1 SPI, Bows 4 Ranged Weapons, weapon Longbow: Bows, counter XP 9")


@pytest.mark.parametrize("mode", [None, "merge"])
def test_importing_the_same_sheet_changes_only_the_rank_that_was_raised(g, mode):
    before = played(g)["Vex"].sheet
    after = g.do(V, load, VEX.replace("Athletics 10", "Athletics 11"), *PACK, mode=mode)["Vex"].sheet
    assert after.rank("Athletics") == 11
    assert set(after.weapons) == set(before.weapons)
    assert set(after.all_traits) == set(before.all_traits)
    assert after.skills["Bows"] == before.skills["Bows"]


def test_replace_takes_the_file_as_it_is(g):
    fresh = g["Vex"].sheet
    assert played(g).do(V, load, VEX, *PACK, mode="replace")["Vex"].sheet == fresh


def test_an_import_takes_a_files_new_numbers_and_keeps_the_shots_that_are_left(g):
    g.do(V, load, VEX, "weapon Pistol: ranged 2d6 hit +5 ammo 8", "item Rope: +15 Athletics", PACK[-1])
    assert sheet_line(g, "Pistol") == "weapon Pistol: ranged 2d6 hit +5 ammo 2/8"
    assert sheet_line(g, "Rope") == "item Rope: +15 Athletics"


def test_an_import_names_the_entries_that_it_drops(g):
    assert g.do(V, load, VEX, *PACK[:-1]).asides == "Dropped from the sheet: Ward."


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ("Body +2", "Dropped from Body: its adjustment of +2."),
        ("PD 20", "Dropped from Physical Defense: its fixed value of 20."),
    ],
)
def test_an_import_says_that_it_drops_only_an_adjustment(g, change, told):
    body = g["Vex"].maximum("Body")
    assert g.do(V, set_some, change).do(V, load, VEX, *PACK, f"Body 2/{body}").asides == told


def test_a_file_of_gear_alone_asks_however_much_gear_is_kept():
    g = equipped(*(f"item Thing{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"))
    with refused("leaves out most of Vex's sheet"):
        g.do(V, load, "item Rope")


def test_an_import_that_leaves_no_room_for_what_is_kept_says_the_way_out():
    g = equipped(
        *(f"item Old {number}x{letter}: +1 Art" for number in "12" for letter in "abcdefghijklmnopqrst")
    )
    with refused("most is 60.*replace"):
        g.do(V, load, VEX, *(f"item New{a}{b}" for a in "ab" for b in "abcdefghijklmno"))


@pytest.mark.parametrize(
    ("typed", "meant", "result"),
    [
        ("item Medkt", "Medkit", "item Medkit x4"),
        ("item Medkits x9", "Medkit", "item Medkit x9"),
        ("counter Credit 7", "Credits", "counter Credits 7"),
        ("Credit +7", "Credits", "counter Credits 507"),
        ("weapon Drat: ranged 2d6", "Dart", "weapon Dart: ranged 2d6 x4"),
    ],
)
def test_a_near_miss_in_a_change_is_asked_about(g, typed, meant, result):
    entries = g["Vex"].sheet.entries()
    assert sheet_line(g.do(V, set_some, typed, answer=meant), meant) == result
    assert g["Vex"].sheet.entries() == entries


def test_a_near_miss_in_a_change_can_be_meant(g):
    assert g.do(V, set_some, "item Robe", answer="New item Robe").holding("Vex", "Robe")


def test_other_numbers_and_names_from_one_command_are_no_near_misses(g):
    g.do(V, set_some, "item Medkit 2: +1 Medicine, item Red key, item Red keg")
    assert g.holding("Vex", "Red keg")


def test_a_counter_that_is_nearly_named_is_asked_about(g):
    with asked("Did you mean Credits") as question:
        g.do(V, counts.change, "Credit", 5)
    assert list(question.value.answers) == ["Credits", "New counter Credit"]
    assert g.do(V, counts.change, "Credit", 5, answer="Credits").holding("Vex", "Credits").count == 505
    assert (
        g.do(V, counts.change, "Credit", 5, answer="New counter Credit").holding("Vex", "Credit").count == 5
    )


def test_one_answer_serves_the_whole_party(g):
    g.do(GM, counts.change, "Credit", 5, "party", answer="Credits")
    assert g.notes == "Vex's Credits: 500 → 505. Mara's Credits: 0 → 5."


def test_a_counter_named_for_a_track_offers_damage_or_healing(g):
    assert g.do(V, counts.change, "body", -3, answer="3 damage to Body")["Vex"].wounds == {"Body": 3}
    assert g.do(V, counts.change, "HP", 2, answer="Heal 2 Body")["Vex"].wounds == {"Body": 1}
    assert g.holding("Vex", "Body") is None
    assert g.do(V, counts.change, "Body", 2, answer="New counter Body").holding("Vex", "Body").count == 2


def test_a_counter_named_for_a_skill_is_asked_about(g):
    with asked("Athletics is a skill or a stat.*/character set"):
        g.do(V, counts.change, "athletics", 1)


def test_a_gm_with_no_character_is_told_the_option_that_counter_has(g):
    with refused("in the who option"):
        g.do(GM, counts.change, "Credits", 5)
