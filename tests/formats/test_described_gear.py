"""Items that are described in plain words: those that heal, and those with a modifier and no heading."""

import pytest

from bot.formats.changes import changed
from bot.formats.sheets import read, read_file, read_text, write
from tests.formats.helpers import refusal
from tests.formats.workbooks import xlsx


def written(typed):
    """Give a text in the notation, having checked that this reads back as the same."""
    profile = read_text(typed)
    again = read_text(write(profile))
    assert (again.sheet, again.remarks) == (profile.sheet, ())
    return write(profile)


def said(typed):
    return " ".join(read_text(typed).remarks)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("healing potion x2 (heals 1d6)", "item healing potion: x2 use heals Body 1d6"),
        ("2 potions (heal 1d6 each)", "item potions: x2 use heals Body 1d6"),
        ("Tonic: restores 2d4 Mind", "item Tonic: use heals Mind 2d4"),
        ("Tonic x2, restores 2d4 Mind", "item Tonic: x2 use heals Mind 2d4"),
        ("Potion of healing (2d4 + 2)", "item Potion of healing: use heals Body 2d4+2"),
        ("Gear: Salve heal 5 Body", "item Salve: use heals Body 5"),
        ("Gear: Salve - heals 5", "item Salve: use heals Body 5"),
        ("Gear: Salve, heals d6 HP, rope", "item Salve: use heals Body 1d6\nitem rope"),
        ("Gear: a salve that heals 1d6", "item salve: use heals Body 1d6"),
        ("Gear\n- Salve (x2, heals 1d6+1)", "item Salve: x2 use heals Body 1d6+1"),
        ("Gear\n- Salve (heals 1d6 when applied) x3", "item Salve: x3 use heals Body 1d6"),
        ("Gear\n- Salves (3): Restores 5 points of Soul.", "item Salves: x3 use heals Soul 5"),
        ("Gear\n- Salve (3 doses, 1d6 healing)", "item Salve: x3 use heals Body 1d6"),
        ("Gear\n- Salve: 2/3 per rest, heals 1d6", "item Salve: 2/3 per rest use heals Body 1d6"),
        ("Gear\n- Salve (+1 Medicine, heals 1d6)", "item Salve: +1 Medicine use heals Body 1d6"),
        ("Gear\n- Salve (heals 1d6, smells foul)", 'item Salve: use heals Body 1d6 "smells foul"'),
        ("Item\tQty\tEffect\nSalve\t2\tRestores 5 Mind", "item Salve: x2 use heals Mind 5"),
        ("Gear: Salve (use: heals 1d6)", "item Salve: use heals Body 1d6"),
        ("Tonic: heals 5 Mind", "item Tonic: use heals Mind 5"),
        ("Gear: Healing potion (restores 2d4)", "item Healing potion: use heals Body 2d4"),
        ("Gear: Potion of Soul Healing (2d4)", "item Potion of Soul Healing: use heals Soul 2d4"),
        ("Item\tEffect\nMind tonic\theals 1d6", "item Mind tonic: use heals Mind 1d6"),
        ("Gear: Mind tonic (heals 1d6 Body)", "item Mind tonic: use heals Body 1d6"),
        ("Gear: Circlet (+2 Mind, heals 1d6)", "item Circlet: Mind +2 use heals Body 1d6"),
        ("Gear: Salve (heals 1d6) smells foul", 'item Salve: use heals Body 1d6 "smells foul"'),
        ("Gear: Healing potion x2 (+5 HP)", "item Healing potion: x2 use heals Body 5"),
        ("Potion of healing +5 HP", "item Potion of healing: use heals Body 5"),
        ("Gear: 2 mana potions (Mind +3)", "item mana potions: x2 use heals Mind 3"),
        ("Gear: Stimpack (+1d6 HP when used)", "item Stimpack: use heals Body 1d6"),
        ("Gear: Healing potion (2d4 + 2 HP)", "item Healing potion: use heals Body 2d4+2"),
        ("Item,Qty,Effect\nBandages,3,+2 HP", "item Bandages: x3 use heals Body 2"),
        ("Item,Qty,Effect\nPotion of healing,3,2d4+2", "item Potion of healing: x3 use heals Body 2d4+2"),
        ("item Salve, heals 5", "item Salve: use heals Body 5"),
        ("item Salve x2 (heals 1d6)", "item Salve: x2 use heals Body 1d6"),
        ("item Salve: x2, heals Mind 1d6", "item Salve: x2 use heals Mind 1d6"),
        ('item Salve: heals 1d6 "Once a day"', 'item Salve: use heals Body 1d6 "Once a day"'),
        (
            "Gear: Salve (heals 1d6), Salve (heals 2d6)",
            'item Salve: use heals Body 1d6\nitem "Salve (heals 2d6 Body)": use heals Body 2d6',
        ),
    ],
)
def test_healing_in_plain_words_is_the_items_use(typed, meant):
    assert written(typed) == meant
    assert "Taken as what using one does" in said(typed)
    assert "Kept as text" not in said(typed)


def test_the_answer_says_what_is_healed():
    assert said("healing potion x2 (heals 1d6)") == (
        "Taken as an item: healing potion. Taken as what using one does: healing potion (heals 1d6 Body)."
    )


@pytest.mark.parametrize(
    "words",
    [
        "heals 1d6 per hour",
        "once a day, heals 1d6",
        "heals 1d6, but only animals",
        "the wearer never heals 1d6",
        "heals 1d6 Body and 1d4 Mind",
        "heals 1d6, restores 2 Mind",
        "heals 1d6+WIS",
        "heals 1-6",
        "heals 500d6",
        "restores 5 ammo",
        "restores 30",
        "stress: recover 2",
        "1d6, prevents healing",
        "heals 1d6, weekly",
        "heals 1d6, on a successful Medicine check",
        "reusable, heals 1d6",
        "1d4",
        "2d4 damage, blocks healing",
    ],
)
def test_healing_that_is_not_plain_stays_text(words):
    typed = f"Gear: Amulet x2 ({words})"
    (item,) = read_text(typed).sheet.all_traits
    assert (item.use, item.text) == (None, words)
    assert "Kept as text" in said(typed)


@pytest.mark.parametrize(
    "typed",
    ["Salve (heals 1d6), once a day", "Salve that never restores 1d6 Mind", "Anti-healing dart (2d6)"],
)
def test_a_limit_outside_the_brackets_keeps_it_text_too(typed):
    (item,) = read_text(f"Gear: {typed}").sheet.all_traits
    assert item.use is None


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ('item Salve: x2 "heals 1d6"', 'item Salve: x2 "heals 1d6"'),
        ('Gear: Salve: "heals 1d6"', 'item Salve: "heals 1d6"'),
        ("item Scroll of Heal 5", 'item "Scroll of Heal" x5'),
        ("Gear: Scroll of Heal 5", 'item "Scroll of Heal" x5'),
        ("item Salve heals 5 HP", 'item "Salve heals 5 HP"'),
        ("item Kit: +1 Medicine when it heals 5", 'item Kit: +1 Medicine when "it heals 5"'),
        ("Talents: Regrowth (heals 1d6)", 'talent Regrowth: "heals 1d6"'),
        ("Lockpicks (+5 Stealth)", "Lockpicks 5 Stealth"),
        ("Xenobiology +8 INT", "Xenobiology 8 INT"),
        ("Gear: Salve (heals 1d6) 50 gp", 'item Salve: "(heals 1d6) 50 gp"'),
        ("Rest: recover 3", 'note "Rest: recover 3"'),
    ],
)
def test_what_the_notation_reads_keeps_its_meaning(typed, meant):
    assert written(typed) == meant


@pytest.mark.parametrize("typed", ["item Salve heals 5 HP", "item Salve heals 5", "Gear: Salve heals 5"])
def test_healing_that_is_read_as_part_of_a_name_is_pointed_out(typed):
    assert "If it heals, write it like item Salve: heals 1d6." in said(typed)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Leather jacket (+1 PD)", "item Leather jacket: PD +1"),
        ("Chain (+2 PD, worn)", "item Chain: PD +2"),
        ("Chain (worn, +2 PD, -1 Stealth)", "item Chain: PD +2 and -1 Stealth"),
        ("Chain (+2 PD) (equipped)", "item Chain: PD +2"),
        ("Chain (+2 PD while worn)", "item Chain: PD +2"),
        ("Leather jacket [PD +1]", "item Leather jacket: PD +1"),
        ("Leather jacket +1 PD", "item Leather jacket: PD +1"),
        ("Leather jacket PD +1", "item Leather jacket: PD +1"),
        ("Leather jacket - +2 to Body", "item Leather jacket: Body +2"),
        ("Shield (+1 PD while raised)", "item Shield: PD +1 when while raised"),
        ("Heavy boots (-1 Stealth)", "item Heavy boots: -1 Stealth"),
        ("Mail (+2 PD, -1 Stealth)", "item Mail: PD +2 and -1 Stealth"),
        ("Cloak: +1 PD, Stealth +2", "item Cloak: PD +1 and +2 Stealth"),
        ("AGI 3, Cloak (+1 PD), Stealth +2", "AGI 3\nStealth 2\nitem Cloak: PD +1"),
    ],
)
def test_a_name_with_a_modifier_that_makes_no_skill_is_an_item(typed, meant):
    assert written(typed) == meant
    assert "Taken as an item" in said(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "Urban Survival +3",
        "Stelth +1 PD",
        "Stealth (+1 PD)",
        "Jacket (PD 1)",
        "She heals 2 Body.",
        "Damage taken: -3 Body",
        "Climbing (-1 STR)",
        "Medic, Heal 3",
        "heals 1d6",
    ],
)
def test_no_item_is_made_of_what_may_be_something_else(typed):
    reading = read(f"STR 3\n{typed}")
    assert reading.unread
    assert reading.profile.sheet.all_traits == ()


@pytest.mark.parametrize("item", ["item Rope", "Rope x2", "Gear: Rope"])
def test_a_rank_in_heal_is_no_part_of_the_item_before_it(item):
    rope = read(f"{item}, Heal 3").profile.sheet.all_traits[0]
    assert (rope.name, rope.use) == ("Rope", None)


def test_an_unknown_name_is_offered_as_an_item_too():
    assert "For gear, write item before it." in refusal(read_text, "Leather jacket (+1 armor)")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Mail (+2 PD, -1 Stealth)", "Stealth 3\nitem Mail: PD +2 and -1 Stealth"),
        ("Mail: +2 PD, -1 Stealth", "Stealth 3\nitem Mail: PD +2 and -1 Stealth"),
        ("Mail (+2 PD), Stealth -1", "Stealth 2\nitem Mail: PD +2"),
        ("Salve (x2, heals 1d6), Stealth +1", "Stealth 4\nitem Salve: x2 use heals Body 1d6"),
        ("Salve x2, heals 1d6", "Stealth 3\nitem Salve: x2 use heals Body 1d6"),
        ("item Salve x2, heals 1d6", "Stealth 3\nitem Salve: x2 use heals Body 1d6"),
    ],
)
def test_a_change_reads_an_item_as_a_sheet_does(typed, meant):
    assert write(changed(typed, read_text("Stealth 3").sheet)) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Strength potion x2 (+2 STR)", 'item Strength potion: x2 "+2 STR"'),
        ("Gear: Elixir of life (+3 max HP)", 'item Elixir of life: "+3 Body"'),
        ("Gear: Elixir (+5 HP, +1 STR)", 'item Elixir: use heals Body 5 "+1 STR"'),
        ("Gear: Strength potion (+2 STR)", 'item Strength potion: "+2 STR"'),
        ("Gear: Poison vial (-5 HP)", 'item Poison vial: "-5 Body"'),
        ('Gear: Combat stims: +1 AGI "Bitter"', 'item Combat stims: "+1 AGI, Bitter"'),
        ("Gear: Tonic (+5 HP, once a day)", 'item Tonic: "+5 HP, once a day"'),
        ("Item,Qty,Effect\nStim,3,+2 STR", 'item Stim: x3 "+2 STR"'),
        ("Gear: Chain (+2 PD, not worn)", 'item Chain: "+2 PD, not worn"'),
        ("Gear: Chain (+2 PD, worn out)", 'item Chain: "+2 PD, worn out"'),
        ("Armor: Leather +1", 'item Leather: "+1"'),
    ],
)
def test_a_bonus_that_may_not_count_all_the_time_is_text(typed, meant):
    assert written(typed) == meant
    assert "Kept as text" in said(typed)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Gear: Potion belt (+1 PD)", "item Potion belt: PD +1"),
        ("Gear: Worn boots (+1 Stealth)", "item Worn boots: +1 Stealth"),
        ("Gear: Ring of healing (+5 HP)", "item Ring of healing: Body +5"),
        ("Gear: Medkit x2 (+1 Medicine)", "item Medkit: +1 Medicine x2"),
        ("Gear: Stim (+2 AGI when injected)", "item Stim: +2 AGI when injected"),
        ("Augmentations: Super serum (+2 Body)", "augmentation Super serum: Body +2"),
    ],
)
def test_other_things_keep_their_modifiers(typed, meant):
    assert written(typed) == meant


@pytest.mark.parametrize("typed", ["item Potion: Body +5 x2", "item Potion x2 (+5 HP)"])
def test_a_potions_bonus_in_the_notation_stands_and_is_pointed_out(typed):
    assert write(read_text(typed)) == "item Potion: Body +5 x2"
    assert "counts for as long as it is carried" in said(typed)


@pytest.mark.parametrize(
    "cell",
    [
        "Potion of healing (2d4+2)",
        "Potion (heals 1d6)",
        "Potion (+5 HP)",
        "Strength potion (+2 STR)",
        "Salve - heals 1d6",
        "Leather (+1 PD)",
        "Leather +1 PD",
        "Chain (+2 PD, worn)",
    ],
)
def test_a_cell_reads_as_the_pasted_line(cell):
    pasted = read_text(f"Name: Zed\nSTR 0\nGear: {cell} x2")
    (item,) = pasted.sheet.all_traits
    assert item.modifiers or item.use or item.text
    assert read_text(f"Name: Zed\nSTR 0\n| Item | Qty |\n|---|---|\n| {cell} | 2 |") == pasted
    assert read_file("a.csv", f'Name,Zed\nSTR,0\nGear\n"{cell}",2'.encode()) == pasted
    assert (
        read_file("a.xlsx", xlsx({"Sheet1": [["Name", "Zed"], ["STR", 0], ["Item", "Qty"], [cell, 2]]}))
        == pasted
    )


@pytest.mark.parametrize(
    ("rows", "meant", "remark"),
    [
        ("Leather (+1 PD),1,smells bad", 'item Leather: PD +1 x1 "smells bad"', ""),
        ("Leather (+1 PD),1,-1 Stealth", "item Leather: PD +1 and -1 Stealth x1", ""),
        ("Leather (+1 PD),1,stowed", "item Leather: PD +1 x1 stowed", ""),
        ("Wand (2/3 per rest),1,", "item Wand 2/3 per rest", ""),
        ("Rope (50 ft),2,", 'item "Rope (50 ft)" x2', ""),
        ("Salve (3 doses; heals 1d6),1,", "item Salve: x3 use heals Body 1d6", "what using one does"),
        ("Salve (3 doses; heals 1d6),2,", 'item "Salve (3 doses; heals 1d6)" x2', "Kept as text"),
        ("Salve (heals 1d6),2,once a day", 'item "Salve (heals 1d6)": x2 "once a day"', "Kept as text"),
        ("Cloak (+1),1,+1 PD", 'item "Cloak (+1)": PD +1 x1', "the “+1” of Cloak"),
        (
            "Ring (+1 PD),1,\nRing (+1 MD),1,",
            'item Ring: PD +1 x1\nitem "Ring (+1 MD)": MD +1 x1',
            "",
        ),
    ],
)
def test_a_name_cell_is_read_with_the_cells_beside_it(rows, meant, remark):
    typed = f"Item,Qty,Notes\n{rows}"
    assert written(typed) == meant
    assert remark in said(typed) if remark else not said(typed)


def test_items_with_brackets_may_follow_their_label_in_a_row():
    row = read_file("a.csv", b"Name,Zed\nSTR,3\nGear,Potion (+5 HP),Leather (+1 PD)")
    assert row == read_text("Name: Zed\nSTR 3\nGear: Potion (+5 HP), Leather (+1 PD)")


@pytest.mark.parametrize("bonus", ["+1d6 Body damage", "+3 HP damage"])
def test_a_bonus_to_damage_is_no_healing(bonus):
    assert "heals" not in written(f"Gear: Poison vial ({bonus})")


def test_a_bracket_in_an_abilitys_name_cell_is_pointed_out():
    remark = "Kept as text, which changes no number: the “costs 2 Mind” of Mend."
    assert said("Ability,Effect\nMend (costs 2 Mind),Closes wounds") == remark
    assert not said("Ability,Effect\nMend (minor),Closes wounds")
