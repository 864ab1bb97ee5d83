"""Adding, numbering, revealing and removing NPCs."""

import pytest

from bot.rules.campaign import characters, npcs
from bot.rules.combat import encounters, surprise, turn_taking
from bot.rules.health import harm
from bot.rules.model.events import SheetKept
from bot.rules.model.facts.characters import NpcsAdded, NpcsRemoved, NpcsRevealed, SavedSheetRemoved
from bot.rules.model.names import command
from tests.rules.game import GM, THREAD, T, V, refused
from tests.rules.helpers import DOG, found, npc_names, start_prepared


def names(g, hidden=False):
    return [c.name for c in g.table.characters.values() if c.npc and c.hidden is hidden]


def test_the_table_is_not_told_of_a_new_npc(g):
    assert g.npc().heard_by(V) == ""
    assert len(g.reported(NpcsAdded)) == 1


def test_an_initiative_needs_an_encounter(g):
    with refused("there is no initiative"):
        g.npc(initiative=3)
    assert g.gather().npc(initiative=3).combatant("Guard").initiative == 3


def test_adding_an_idle_npc_by_name_brings_it_in_and_makes_no_copy(g):
    g.npc().npc("Dog").gather().do(GM, npcs.add, "guard", initiative=2)
    assert names(g) == ["Guard", "Dog"]
    assert g.combatant("Guard").initiative == 2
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
    assert g.play(GM).find("Guard (hidden)").npc is True
    assert g.play(GM).find("Guard").npc is False
    assert names(g.do(GM, npcs.reveal, "Guard")) == ["Guard 3"]
    assert names(g, hidden=True) == ["Guard 2"]


def test_removing_by_a_sheets_name_takes_its_copies_and_then_the_sheet(g):
    g.npc(count=2).do(GM, npcs.add, "Guard", count=2, hidden=True).npc("Dog").do(GM, npcs.remove, "guard")
    assert names(g) == ["Dog"]
    assert names(g, hidden=True) == []
    assert g.reported(SheetKept) == [SheetKept("Guard")]
    assert len(g.reported(NpcsRemoved)) == 2
    assert "Guard 1" in g.heard_by(V)
    assert "Guard 3" not in g.heard_by(V)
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


@pytest.mark.parametrize("fighting", [False, True])
def test_one_more_of_a_group_is_numbered_and_joins_it(g, fighting):
    if fighting:
        g.gather()
    g.npc(count=3, together=True).do(GM, npcs.add, "Guard")
    assert g["Guard 4"].group == g["Guard 1"].group
    assert found(g, "Guard") == ["Guard 1", "Guard 2", "Guard 3", "Guard 4"]


def test_a_newcomer_shares_its_groups_initiative(g):
    g.gather().npc(count=3, together=True, initiative=2).do(GM, npcs.add, "Guard")
    assert g.combatant("Guard 4").slot == g.combatant("Guard 1").slot


@pytest.mark.parametrize("option", [{"initiative": 3}, {"side": "players"}, {"hidden": True}])
def test_a_newcomer_that_differs_from_the_group_stays_apart(g, option):
    g.gather().npc(count=3, together=True).do(GM, npcs.add, "Guard", **option)
    assert g["Guard 4"].group is None


def test_a_newcomer_does_not_join_the_group_of_an_earlier_fight(g):
    g.npc(count=3, together=True).gather().do(GM, npcs.add, "Guard")
    assert g["Guard 4"].group is None


def test_a_number_does_not_tell_of_a_hidden_twin(g):
    g.do(GM, npcs.save, "Raider", DOG)
    assert npc_names(start_prepared(g, "Raider hidden, Raider")) == ["Raider", "Raider 2"]


def test_freed_numbers_are_used_again(g):
    g.npc(count=4).do(GM, npcs.remove, "Guard 1-3").do(GM, npcs.add, "Guard").do(
        GM, npcs.add, "Guard", count=2
    )
    assert npc_names(g) == ["Guard 4", "Guard 1", "Guard 2", "Guard 3"]


def test_removing_in_a_fight_leaves_the_copies_outside_it_and_their_sheet(ambush):
    assert npc_names(ambush.do(GM, npcs.remove, "Guard")) == ["Guard", "Sniper", "Sniper 2"]
    assert ambush.reported(SheetKept) == []


def test_one_player_character_in_a_list_stops_a_removal(g):
    with refused("Vex is a player's character"):
        g.npc().do(GM, npcs.remove, "Guard, Vex")


def test_the_deletion_of_a_list_does_not_name_its_hidden_npcs(g):
    g.npc(count=2).npc("Ghost", hidden=True).do(GM, characters.delete, "npcs")
    assert g.heard_by(V) == f"Guard 1 and Guard 2 are deleted. {command('undo')} brings them back."


def test_a_full_table_of_players_leaves_room_for_npcs(g):
    for number in range(248):
        g.pc(1000 + number // 25, f"Extra {number}", "STR 1")
    assert len(npc_names(g.npc(count=150))) == 150
    with refused("no room for more NPCs"):
        g.do(GM, npcs.add, "Guard")


def test_only_the_gm_is_told_that_a_revealed_npc_took_a_number(g):
    g.npc("Wolf", hidden=True).npc("Wolf").do(GM, npcs.reveal, "Wolf")
    assert "already called Wolf, so this one is now Wolf 2" in g.notes
    assert g.heard_by(V) == "Wolf 2 is revealed!"


def test_g4_an_npc_on_the_players_side_counts_for_surprise_menus_and_the_end(g):
    g.gather().npc("Guide", "AGI 1, END 5", side="players").npc().do(GM, surprise.roll, "players", dice=[99])
    assert g.check.seats[0].who.name == "Guide"
    assert g.encounter.surprised == "npcs"
    g.do(GM, turn_taking.begin).do(GM, harm.damage, "Guard", "Body", 99)
    assert g.turn_card().advice == "Every foe is down."
    assert g.facts("Guide")[-1] == "ally"


def test_adding_an_npc_never_takes_the_one_who_is_fighting_in_another_thread(f):
    f.at(THREAD).do(GM, encounters.start).do(GM, npcs.add, "Guard")
    assert [f.table.characters[key].name for key in f.encounter.combatants] == ["Guard 2"]
