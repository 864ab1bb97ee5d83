"""Editing a sheet, and what the log and the table are told of an edit."""

from functools import partial

import pytest

from bot.formats.changes import changed
from bot.formats.sheets import read_text
from bot.rules.campaign import editing
from bot.rules.combat import vehicles
from bot.rules.health import harm
from bot.rules.model.events import SheetOrigin, SheetRead
from bot.rules.model.facts.characters import CharacterEdited
from bot.rules.model.log import Note
from bot.rules.model.values import replace
from tests.rules.game import AS_GM, GM, MARA, VEX, Game, M, T, V, refused
from tests.rules.helpers import active_name

LINES = [
    "STR 4, AGI 3, END 3, PD +2, MD 9, Charm 20, Athletics 10 END, Xeno 8 INT, Parkour 4 Athletics",
    "stat Luck 3",
    "weapon Probe: Xeno 2d6",
    "talent Lucky: +1 Luck",
    "item Rope",
    "item Medkit x3",
    "counter Charges 2/3",
    "ability Zap: cost 1 Charges",
    "roll Fireball: 6d6",
    'note "Owes the dock guild, twice"',
]
TEXT = "\n".join(LINES)


def change(g, actor, text, who=None):
    return g.do(actor, editing.change, who, partial(changed, text))


def posted(g):
    return [e.text for e in g.outcome.events if isinstance(e, Note) and not e.silent]


@pytest.mark.parametrize(
    ("typed", "old", "new"),
    [
        ("Charm +5", "Charm 20", "Charm 25"),
        ("charm: − 5", "Charm 20", "Charm 15"),
        ("+5 Charm", "Charm 20", "Charm 25"),
        ("Charm += 5", "Charm 20", "Charm 25"),
        ("Charm +5; Charm +5", "Charm 20", "Charm 30"),
        ("Charm 25", "Charm 20", "Charm 25"),
        ("Charm = +5", "Charm 20", "Charm 5"),
        ("Strength -1", "STR 4", "STR 3"),
        ("STR = -2", "STR 4", "STR -2"),
        ("DEX +1", "AGI 3", "AGI 4"),
        ("HP +2", "MD 9", "MD 9, Body +2"),
        ("PD +1", "PD +2", "PD +3"),
        ("PD -2", "PD +2, ", ""),
        ("PD 9", "PD +2", "PD 9"),
        ("MD +1", "MD 9", "MD 10"),
        ("Legendary +1", "MD 9", "MD 9, Legendary 1"),
        ("Stealth +5", "MD 9", "MD 9, Stealth 5"),
        ("ath 12", "Athletics 10", "Athletics 12"),
        ("xeno 9", "Xeno 8", "Xeno 9"),
        ("Xeno +1 WIS", "Xeno 8 INT", "Xeno 9 WIS"),
        ("Parkour 6", "Parkour 4", "Parkour 6"),
        ("Lore 2 WIS, Lore +1", "MD 9", "MD 9, Lore 3 WIS"),
        ("Luck +1", "Luck 3", "Luck 4"),
        ("stat Luck +1", "Luck 3", "Luck 4"),
        ("Medkit -1", "x3", "x2"),
        ("counter Charges +1", "2/3", "3/3"),
        ("weapon Probe: Xeno, 3d6", "2d6", "3d6"),
        ("talent Lucky: +2 Luck and +1 Xeno", "+1 Luck", "+2 Luck and +1 Xeno"),
        ('item Rope "Silk, 10 m; STR +1"', "Rope", 'Rope "Silk, 10 m; STR +1"'),
        ("ability Zap: secondary cost 2 Charges", "cost 1", "secondary cost 2"),
        ("roll Fireball: 7d6+Luck", "6d6", "7d6+Luck"),
        ('note "Paid"', 'twice"', 'twice"\nnote "Paid"'),
        ("remove Rope", "item Rope\n", ""),
        ("Remove item rope", "item Rope\n", ""),
        ("remove Charm, remove Physical Defence", "PD +2, MD 9, Charm 20", "MD 9"),
        ("remove Strength", "STR 4, ", ""),
        ("remove Probe", "weapon Probe: Xeno 2d6\n", ""),
        ("remove Luck, remove Lucky", "stat Luck 3\nweapon Probe: Xeno 2d6\ntalent Lucky: +1 Luck", LINES[2]),
        ("remove Zap, remove Fireball", "ability Zap: cost 1 Charges\nroll Fireball: 6d6\n", ""),
        ("remove note Owes", LINES[-1], ""),
    ],
)
def test_a_change_changes_only_what_it_names(typed, old, new):
    assert old in TEXT
    assert changed(typed, read_text(TEXT).sheet).sheet == read_text(TEXT.replace(old, new)).sheet


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" , ", "names no change"),
        ("Chram +5", "Did you mean Charm"),
        ("Charm", "cannot read “Charm” as a change"),
        ("Charm -21", "Charm is too low"),
        ("Charm +1.5", "whole numbers"),
        ("STR 5 AGI +1", "Put a comma"),
        ("Lore 2 WIS AGI +1", "put the change to AGI between commas"),
        ("Body 7/12", "/damage"),
        ("Medkit -4", "Medkit"),
        ("Charges +2", "Charges"),
        ("remove", "Say what to remove"),
        ("remove Ropes", "Did you mean Rope"),
        ("remove Stealth", "no entry for Stealth"),
        ("remove Xeno", "needed by Probe"),
        ("remove Luck", "needed by Lucky"),
        ("remove Lucky, roll Flip: 2d6+Luck, remove Luck", "needed by Flip"),
        ("remove Charges", "needed by Zap"),
        ("weapon Rope: melee, remove Rope", "remove weapon “Rope” or remove trait “Rope”"),
        ("Chram +5, STR +1, remove Hat", "(?s)Chram.*Hat"),
        ("STR +1," * 26, "over 25 changes"),
        ("x" * 6001, "over 6,000 characters"),
    ],
    ids=lambda each: each[:30],
)
def test_a_faulty_change_is_refused_with_its_cause(typed, cause):
    with refused(cause):
        changed(typed, read_text(TEXT).sheet)


def test_changes_apply_to_the_sheet_as_the_move_finds_it(g):
    more = partial(changed, "Charm +5")
    assert (
        g.do(M, editing.change, None, more).do(M, editing.change, None, more)["Mara"].sheet.rank("Charm")
        == 30
    )


def test_a_change_may_rename_and_keeps_wounds(g):
    change(g.do(GM, harm.damage, "Vex", "Body", 5), V, "Name: Juno, END +2")
    assert g["Juno"].track("Body") == 9
    assert g["Juno"].maximum("Body") == 14
    with refused("cannot bring them back up"):
        change(g.do(GM, harm.damage, "Juno", "Body", 9), V, "Body +5")


def test_t6_a_stat_is_never_newly_below_zero_in_d12():
    assert change(Game(), V, "STR -7")["Vex"].sheet.stat("STR") == -2
    g = Game("d12")
    with refused("cannot be below 0 in d12: STR -2. Make it 0 or more"):
        change(g, V, "STR -7")
    with refused("cannot be below 0"):
        g.do(V, editing.merge, "Vex", read_text("AGI -1"))


def test_t6_a_negative_stat_from_before_a_change_of_ruleset_blocks_no_other_edit():
    g = change(Game(), V, "STR = -2")
    g.table = replace(g.table, house=Game("d12").table.house)
    assert change(g, V, "AGI +1, STR +1")["Vex"].sheet.stat("STR") == -1
    with refused("cannot be below 0"):
        change(g, V, "STR -1")


@pytest.mark.parametrize(
    ("typed", "logged", "told"),
    [
        ("Charm +5", "Charm 20 → 25", True),
        ("Stealth 3, STR -1", "STR 4 → 3, Stealth 0 → 3", True),
        ("PD +1", "Physical Defense 8 → 9", True),
        ("Body +2", "maximum Body 10 → 12", True),
        ("item Lantern, remove Rope", "loses Rope, gains Lantern", True),
        ("Medkit +1", "Medkit (3 left) → (4 left)", True),
        ("weapon Probe: Xeno 3d6", "Probe (2d6 damage) → (3d6 damage)", True),
        ("Kind: machine", "Kind person → machine", True),
        ('item Rope "A secret"', "rewords Rope", False),
        ('note "A secret"', "notes 1 → 2", False),
        ("roll Fireball: 7d6", "Fireball 6d6 → 7d6", False),
    ],
)
def test_the_log_has_before_and_after_and_the_table_hears_of_numbers(g, typed, logged, told):
    change(g.pc(T, "Tam", TEXT), T, typed)
    assert g.heard_by(V).endswith(f" edits Tam: {logged}.")
    assert bool(posted(g)) == told


def test_every_kind_of_edit_is_logged_with_before_and_after(g):
    for rank, move in enumerate((editing.edit, editing.revise, editing.merge), 21):
        g.do(M, move, "Mara", read_text(MARA.replace("Charm 20", f"Charm {rank}")))
        assert posted(g)[0].endswith(f"Charm {rank - 1} → {rank}.")
    g.do(M, editing.load, read_text(f"Name: Mara, {MARA}, Body 8/11"))
    assert posted(g)[0].endswith("Charm 23 → 20, Body lost 0 → 3.")


def test_a_gms_edit_is_only_logged_and_an_npcs_is_the_gms_alone(g):
    assert posted(change(g, GM, "Charm +5", "Mara")) == []
    assert "20 → 25" in g.heard_by(V)
    change(g.npc(), GM, "STR +1", "Guard")
    assert posted(g) == []
    assert g.heard_by(V) == ""
    assert "STR 4 → 5" in g.outcome.entry.read_by(AS_GM)


def test_a_long_edits_line_is_bounded_and_has_the_numbers_first(g):
    skills = ", ".join(f"{'Lore' * 8} {first}{second} 1 INT" for first in "abcde" for second in "abcdefghij")
    (line,) = posted(g.do(M, editing.merge, "Mara", read_text(f'note "Hello"\n{skills}, STR 9')))
    assert len(line) < 1000
    assert "Mara: STR 3 → 9, gains" in line
    assert line.endswith(" more.")


def test_an_edit_keeps_wounds_and_a_player_can_only_deepen_them(g):
    def body(actor, typed):
        return g.do(actor, editing.edit, "Vex", read_text(f"{VEX}{typed}"))["Vex"].track("Body")

    g.do(GM, harm.damage, "Vex", "Body", 5)
    assert body(V, ", Body +2") == 9
    assert len(g.reported(CharacterEdited)) == 1
    assert body(V, ", Body 10/12") == 7
    assert g.reported(SheetRead)[0].unhealed == ("Body",)
    assert body(V, ", Body 4/12") == 4
    assert g.reported(SheetRead)[0].unhealed == ()
    assert body(V, ", Body 6/14") == 6
    assert g.reported(SheetRead)[0].unhealed == ()
    assert body(GM, ", Body 12/12") == 12
    assert g["Vex"].wounds == {}


def test_a_wound_left_as_the_form_showed_it_does_not_undo_healing_since(g):
    g.do(V, editing.edit, "Vex", read_text(f"{VEX}, Body 7/12"), {"Body": 5})
    assert g["Vex"].track("Body") == 12


@pytest.mark.parametrize("typed", ["Body +5", "Body 3/12"])
def test_c4_a_players_edit_does_not_bring_the_down_back_up(g, typed):
    g.do(GM, harm.damage, "Vex", "Body", 12).do(V, editing.edit, "Vex", read_text(f"{VEX}, Art 1"))
    with refused("an edit cannot bring them back up"):
        g.do(V, editing.edit, "Vex", read_text(f"{VEX}, {typed}"))
    assert not g.do(GM, editing.edit, "Vex", read_text(f"{VEX}, {typed}"))["Vex"].down


def test_a_rename_may_change_case_but_not_take_anothers_name(g):
    assert active_name(g.do(V, editing.edit, "Vex", read_text(f"Name: VEX, {VEX}")), V) == "VEX"
    with refused("already a mara"):
        g.do(V, editing.edit, "Vex", read_text(f"Name: mara, {VEX}"))


def test_an_edit_that_drops_more_than_half_of_a_sheet_asks_first(g):
    g.pc(T, "Tam", "STR 1, Art 1, Legendary 1, weapon Axe: melee")
    with pytest.raises(editing.SheetLossError, match="Art, Axe and Legendary") as asked:
        g.do(T, editing.revise, "Tam", read_text("STR 2"))
    assert asked.value.character == g["Tam"].id
    with refused("leaves out most"):
        g.do(T, editing.load, read_text("Name: Tam, STR 2"))
    assert g.do(T, editing.revise, "Tam", read_text("STR 2, Art 3"))["Tam"].sheet.weapons == ()


def test_a_defence_that_an_edit_would_drop_is_named_in_full(g):
    g.pc(T, "Tam", "Body 9, PD 14")
    with refused("Body and Physical Defense"):
        g.do(T, editing.revise, "Tam", read_text("STR 2"))


def test_a_merge_changes_only_the_entries_given(g):
    g.pc(T, "Tam", "STR 4, END 4, Legendary 1, Art 1, weapon Axe: melee, talent Calm: stress -2")
    typed = "STR 6, Music 2, weapon axe: melee 2d6, talent calm: stress -3"
    expected = read_text(f"END 4, Legendary 1, Art 1, {typed}").sheet
    assert g.do(T, editing.merge, "Tam", read_text(typed))["Tam"].sheet == expected
    assert g.do(T, editing.merge, "Tam", read_text("Body 7/10"))["Tam"].track("Body") == 7


def test_a_file_replaces_ones_own_character_of_its_name_and_makes_it_active(g):
    assert active_name(g.do(V, editing.load, read_text("Name: Kit, STR 1"), "replace"), V) == "Kit"
    assert active_name(g.do(V, editing.load, read_text("Name: Vex, STR 9"), "replace"), V) == "Vex"
    assert g["Vex"].sheet.stats == {"STR": 9}
    assert g.reported(SheetRead)[0].origin == SheetOrigin.REPLACED_OWN


def test_a_change_of_kind_settles_who_is_aboard_and_who_is_played(g):
    def become(name, kind):
        return g.do(GM, editing.merge, name, read_text(f"Kind: {kind}, STR 3"))

    g.npc("Truck", "Body 9", kind="vehicle").do(V, vehicles.board, "Truck").do(M, vehicles.board, "Truck")
    assert active_name(become("Vex", "vehicle"), V) is None
    assert g["Vex"].aboard is None
    assert active_name(become("Vex", "animal"), V) == "Vex"
    assert become("Mara", "machine")["Mara"].aboard == g["Truck"].id
    assert become("Truck", "object")["Mara"].aboard is None
