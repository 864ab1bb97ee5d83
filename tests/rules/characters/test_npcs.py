"""Adding, revealing and removing NPCs, and their saved sheets."""

from bot.rules.campaign import npcs
from bot.rules.health import harm
from bot.rules.model.events import SheetKept, SheetOrigin, SheetRead
from bot.rules.model.facts.characters import NpcsAdded, NpcsRemoved, NpcsRevealed, SavedSheetRemoved
from tests.rules.game import GM, T, V, refused


def names(g, hidden=False):
    return [c.name for c in g.table.characters.values() if c.npc and c.hidden is hidden]


def origin(g):
    return g.reported(SheetRead)[0].origin


def test_the_table_is_not_told_of_a_new_npc(g):
    assert (g.npc().heard_by(V), len(g.reported(NpcsAdded))) == ("", 1)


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


def test_an_initiative_needs_an_encounter(g):
    with refused("there is no initiative"):
        g.npc(initiative=3)
    assert g.gather().npc(initiative=3).combatant("Guard").initiative == 3


def test_adding_an_idle_npc_by_name_brings_it_in_and_makes_no_copy(g):
    g.npc().npc("Dog").gather().do(GM, npcs.add, "guard", initiative=2)
    assert (names(g), g.combatant("Guard").initiative) == (["Guard", "Dog"], 2)
    assert names(g.do(GM, npcs.add, "Guard")) == ["Guard", "Dog", "Guard 2"]
    assert names(g.do(GM, npcs.add, "Dog", hidden=True), hidden=True) == ["Dog 2"]


def test_only_npcs_who_can_act_and_are_not_in_the_encounter_are_idle(g):
    g.npc().npc("Dog").npc("Drunk").do(GM, harm.damage, "Drunk", "Body", 99).pc(T, "Tam", "STR 1")
    assert [c.name for c in npcs.idle(g.gather().do(GM, npcs.bring_in, ["Dog"]).play(GM))] == ["Guard"]


def test_npcs_are_revealed_singly_or_by_their_shared_name(g):
    g.npc(count=3, hidden=True).npc("Dog", hidden=True)
    assert names(g.do(GM, npcs.reveal, "guard 2")) == ["Guard 2"]
    assert names(g.do(GM, npcs.reveal, "guard"), hidden=True) == ["Dog"]
    assert len(g.reported(NpcsRevealed)) == 1
    with refused("Guard 2 is not hidden"):
        g.do(GM, npcs.reveal, "Guard 2")


def test_a_revealed_npc_gives_way_to_a_player_who_took_its_name(g):
    g.npc(hidden=True).do(GM, npcs.add, "Guard", hidden=True).pc(T, "Guard", "STR 1")
    assert (g.play(GM).find("Guard (hidden)").npc, g.play(GM).find("Guard").npc) == (True, False)
    assert (names(g.do(GM, npcs.reveal, "Guard")), names(g, hidden=True)) == (["Guard 3"], ["Guard 2"])


def test_removing_by_a_sheets_name_takes_its_copies_and_then_the_sheet(g):
    g.npc(count=2).do(GM, npcs.add, "Guard", count=2, hidden=True).npc("Dog").do(GM, npcs.remove, "guard")
    assert (names(g), names(g, hidden=True), g.reported(SheetKept)) == (["Dog"], [], [SheetKept("Guard")])
    assert len(g.reported(NpcsRemoved)) == 2
    assert ("Guard 1" in g.heard_by(V), "Guard 3" in g.heard_by(V)) == (True, False)
    assert list(g.do(GM, npcs.remove, "guard", answer="Remove the sheet").table.saved) == ["Dog"]
    assert g.reported(SavedSheetRemoved) == [SavedSheetRemoved("Guard")]
    with refused("No sheet is saved as Guard"):
        g.do(GM, npcs.remove_sheet, "Guard")


def test_a_players_character_is_not_removed_as_an_npc(g):
    with refused("Vex is a player's character"):
        g.do(GM, npcs.remove, "Vex")


def test_an_npc_removed_while_hidden_is_not_among_the_fallen(g):
    g.npc().npc("Ghost", hidden=True)
    for name in ("Guard", "Ghost"):
        g.do(GM, harm.damage, name, "Body", 99).do(GM, npcs.remove, name)
    assert [who.name for who in g.table.session.fallen] == ["Guard"]
