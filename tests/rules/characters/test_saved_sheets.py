"""The NPC sheets that a GM saves for reuse."""

import pytest

from bot.formats.sheets import read_text
from bot.rules.campaign import npcs
from bot.rules.model.events import SheetOrigin, SheetRead
from tests.rules.game import GM, GUARD, V, asked, refused
from tests.rules.helpers import DOG, npc_names


def test_saving_a_sheet_makes_no_npc_and_tells_no_player(g):
    g.gather().do(GM, npcs.save, "Dog", DOG)
    assert list(g.table.saved) == ["Dog"]
    assert npc_names(g) == []
    assert g.heard_by(V) == ""


@pytest.mark.parametrize("move", [npcs.save, npcs.add])
def test_saving_over_a_different_sheet_asks(g, move):
    g.npc()
    with asked("A different sheet is saved as Guard"):
        g.do(GM, move, "guard", DOG)
    g.do(GM, move, "Guard", DOG, answer="Replace it")
    assert g.table.saved["Guard"].sheet == DOG.sheet


def test_saving_the_same_sheet_again_asks_nothing(g):
    assert list(g.npc().do(GM, npcs.save, "Guard", read_text(GUARD)).table.saved) == ["Guard"]


def test_an_npc_can_have_a_sheet_of_its_own_beside_the_saved_one(g):
    g.npc().do(GM, npcs.add, "Guard", DOG, answer="Keep the saved one")
    assert g["Guard 2"].sheet == DOG.sheet
    assert g.table.saved["Guard"].sheet == g["Guard"].sheet


@pytest.mark.parametrize(("answer", "made"), [("Guard", "Guard 2"), ("New NPC Gaurd", "Gaurd")])
def test_a_near_miss_of_a_saved_sheet_has_both_meanings(g, answer, made):
    assert npc_names(g.npc().do(GM, npcs.add, "Gaurd", answer=answer)) == ["Guard", made]


def test_a_near_miss_of_an_npc_with_no_sheet_brings_that_one_in(g):
    g.do(GM, npcs.add, "Innkeeper").gather().do(GM, npcs.add, "Inkeeper", answer="Innkeeper")
    assert npc_names(g) == ["Innkeeper"]
    assert g["Innkeeper"].id in g.encounter.combatants


def test_a_near_miss_saves_no_second_sheet_unasked(g):
    with asked("Did you mean Guard"):
        g.npc().do(GM, npcs.save, "Gaurd", DOG)
    assert list(g.do(GM, npcs.save, "Gaurd", DOG, answer="New sheet Gaurd").table.saved) == ["Guard", "Gaurd"]


def test_a_near_miss_of_a_sheet_is_asked_about_before_it_is_removed(g):
    g.do(GM, npcs.save, "Raider", DOG)
    assert g.do(GM, npcs.remove, "Raidr", answer="Remove the sheet").table.saved == {}


def test_removing_a_name_again_asks_before_its_sheet_goes(g):
    g.npc(count=2).do(GM, npcs.remove, "Guard")
    with asked("Remove the saved sheet Guard"):
        g.do(GM, npcs.remove, "Guard")


def origin(g):
    return g.reported(SheetRead)[0].origin


def test_the_gm_is_told_when_a_saved_sheet_is_replaced_or_a_blank_one_used(g):
    assert [origin(g.npc("Dog", sheet)) for sheet in ("STR 1", "STR 1")] == [None, None]
    assert origin(g.npc("Cat", "STR 5")) is None
    assert origin(g.npc("dog", "STR 2", answer="Replace it")) is SheetOrigin.REPLACED_SAVED
    assert origin(g.do(GM, npcs.add, "Innkeeper")) is SheetOrigin.BLANK
    assert list(g.table.saved) == ["Cat", "dog"]


def test_a_slip_for_a_saved_sheet_is_pointed_out(g):
    g.npc()
    with refused("Did you mean Guard"):
        g.do(GM, npcs.add, "Guarrd")


def test_a_saved_sheet_keeps_its_kind_unless_another_is_given(g):
    g.npc("Dog", "STR 1", kind="animal").do(GM, npcs.add, "Dog").do(GM, npcs.add, "Dog", kind="spirit")
    assert [g[name].kind for name in ("Dog", "Dog 2", "Dog 3")] == ["animal", "animal", "spirit"]


def test_a_table_saves_a_hundred_sheets(g):
    for number in range(100):
        g.npc(f"Dog {number}", "STR 1")
    with refused("100 saved sheets"):
        g.npc("Cat", "STR 1")


def test_a_saved_sheet_is_reused_by_name_and_copies_are_numbered(g):
    g.npc(count=2).do(GM, npcs.add, "guard", count=2)
    assert g["Guard 4"].sheet == g["Guard 1"].sheet
    with refused("Did you mean Guard"):
        g.do(GM, npcs.add, "Gaurd")
    assert len(g.do(GM, npcs.remove, "Guard").table.characters) == 2
