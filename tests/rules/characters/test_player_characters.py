"""Making, choosing, editing and deleting a player's characters."""

import pytest

from bot.formats.sheets import read_text
from bot.rules import checks
from bot.rules.campaign import characters, editing
from bot.rules.campaign.readymade import ready_made
from bot.rules.checks import contests
from bot.rules.combat import attacks, joining, vehicles
from bot.rules.health import harm
from bot.rules.model.events import SheetOrigin, SheetRead
from bot.rules.model.facts.characters import CharacterChosen, CharacterDeleted, CharacterEdited, CharacterMade
from bot.rules.rulesets import RULESETS
from tests.rules.game import GM, VEX, M, T, V, refused
from tests.rules.helpers import active_name


def test_a_new_character_becomes_active_unless_it_takes_no_turn(g):
    assert active_name(g.pc(V, "Kit", "STR 4, Body 1/4"), V) == "Kit"
    assert (g["Kit"].track("Body"), len(g.reported(CharacterMade)), len(g.reported(SheetRead))) == (1, 1, 1)
    assert active_name(g.pc(V, "Bike", "Kind: vehicle, Body 4"), V) == "Kit"
    assert active_name(g.do(V, characters.use, "Vex"), V) == "Vex"
    assert len(g.reported(CharacterChosen)) == 1


def test_a_player_has_twenty_five_characters_at_most(g):
    for number in range(24):
        g.pc(V, f"Kit {number}", "STR 1")
    with refused("You have 25 characters"):
        g.pc(V, "Last", "STR 1")


def test_a_table_holds_two_hundred_and_fifty_characters(g):
    g.npc(count=247).pc(T, "Tam", "STR 1")
    with refused("holds 250 characters"):
        g.pc(T, "Kit", "STR 1")
    with refused("holds 250 characters"):
        g.npc("Dog")


def test_ready_made_characters_are_each_taken_once_and_then_numbered(g):
    names = [active_name(g.do(player, characters.adopt), player) for player in range(10, 15)]
    assert names == ["Sable Quill", "Brannock Tull", "Iri Vantongue", "Doc Marrow", "Iri Vantongue 2"]
    assert active_name(g.do(GM, characters.fate, "Vex", True).do(V, characters.adopt), V) == "Doc Marrow 2"


@pytest.mark.parametrize(("name", "scale"), [("d100", 5), ("d12", 1)])
def test_ready_made_characters_are_evenly_matched_and_have_no_idle_number(name, scale):
    ruleset = RULESETS[name]
    for sheet in (profile.sheet for profile in ready_made(ruleset)):
        ranks = [skill.rank for skill in sheet.skills.values()]
        assert (sum(sheet.stats.values()), max(ranks), ruleset.unused(sheet)) in [
            (points, 4 * scale, []) for points in (27, 28)
        ]
        assert sheet.rank(sheet.weapons[0].skill) > 0


def test_deleting_the_active_character_goes_back_to_the_newest_other(g):
    g.pc(V, "Kit", "STR 1").pc(V, "Lux", "STR 1").pc(V, "Nim", "STR 1").pc(V, "Oz", "STR 1")
    assert active_name(g.do(V, characters.delete, "Oz"), V) == "Nim"
    assert len(g.reported(CharacterDeleted)) == 1
    assert active_name(g.do(V, characters.use, "Vex").do(V, characters.delete, "Kit"), V) == "Vex"
    assert active_name(g.do(M, characters.delete, "Mara"), M) is None


def test_deleting_a_character_takes_its_seat_off_an_ask_and_drops_its_other_cards(g):
    g.do(GM, checks.ask, "STR", 50).do(GM, checks.ask, "STR", 50, "Mara")
    g.do(V, contests.start, "STR", "Mara").do(V, attacks.attack, "Mara", stress=True, dice=[1])
    (card,) = g.do(M, characters.delete, "Mara").table.checks.values()
    assert [seat.who.name for seat in card.seats] == ["Vex"]


def test_in_an_encounter_a_player_plays_whoever_of_theirs_is_there(f):
    def roller():
        return f.do(V, checks.check, "STR").check.seats[0].who.name

    assert (f.pc(V, "Kit", "STR 1").turn, roller()) == ("Vex", "Vex")
    assert (f.next().turn, roller()) == ("Mara", "Vex")
    assert (f.do(V, joining.join).turn, roller()) == ("Mara", "Kit")


def test_a_mention_names_that_players_character(g):
    assert g.play(V).find(f"<@{M}>").name == "Mara"
    with refused("has no character here"):
        g.play(V).find(f"<@{T}>")


def test_an_edit_keeps_wounds_and_a_player_can_only_deepen_them(g):
    def body(actor, typed):
        return g.do(actor, editing.edit, "Vex", read_text(f"{VEX}{typed}"))["Vex"].track("Body")

    g.do(GM, harm.damage, "Vex", "Body", 5)
    assert (body(V, ", Body +2"), len(g.reported(CharacterEdited))) == (9, 1)
    assert (body(V, ", Body 10/12"), g.reported(SheetRead)[0].unhealed) == (7, ("Body",))
    assert (body(V, ", Body 4/12"), g.reported(SheetRead)[0].unhealed) == (4, ())
    assert (body(V, ", Body 6/14"), g.reported(SheetRead)[0].unhealed) == (6, ())
    assert (body(GM, ", Body 12/12"), g["Vex"].wounds) == (12, {})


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


def test_a_merge_changes_only_the_entries_given(g):
    g.pc(T, "Tam", "STR 4, END 4, Legendary 1, Art 1, weapon Axe: melee, talent Calm: stress -2")
    typed = "STR 6, Music 2, weapon axe: melee 2d6, talent calm: stress -3"
    expected = read_text(f"END 4, Legendary 1, Art 1, {typed}").sheet
    assert g.do(T, editing.merge, "Tam", read_text(typed))["Tam"].sheet == expected
    assert g.do(T, editing.merge, "Tam", read_text("Body 7/10"))["Tam"].track("Body") == 7


def test_a_file_replaces_ones_own_character_of_its_name_and_makes_it_active(g):
    assert active_name(g.do(V, editing.load, read_text("Name: Kit, STR 1"), "replace"), V) == "Kit"
    assert active_name(g.do(V, editing.load, read_text("Name: Vex, STR 9"), "replace"), V) == "Vex"
    assert (g["Vex"].sheet.stats, g.reported(SheetRead)[0].origin) == ({"STR": 9}, SheetOrigin.REPLACED_OWN)


def test_a_change_of_kind_settles_who_is_aboard_and_who_is_played(g):
    def become(name, kind):
        return g.do(GM, editing.merge, name, read_text(f"Kind: {kind}, STR 3"))

    g.npc("Truck", "Body 9", kind="vehicle").do(V, vehicles.board, "Truck").do(M, vehicles.board, "Truck")
    assert (active_name(become("Vex", "vehicle"), V), g["Vex"].aboard) == (None, None)
    assert active_name(become("Vex", "animal"), V) == "Vex"
    assert become("Mara", "machine")["Mara"].aboard == g["Truck"].id
    assert become("Truck", "object")["Mara"].aboard is None
