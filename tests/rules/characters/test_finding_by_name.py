"""Whom a typed name finds: those in the fight first, ranges in lists, and a question after a near miss."""

import pytest

from bot.formats import lineups as notation
from bot.formats.sheets import read_text
from bot.rules import killswitch
from bot.rules.campaign import characters, editing, lineups, npcs
from bot.rules.combat import encounters, joining
from bot.rules.engine import lookup
from bot.rules.health import harm
from bot.rules.model.events import SheetKept
from bot.rules.model.names import command
from bot.rules.model.sheet import Profile
from tests.rules.game import CHANNEL, GM, GUARD, THREAD, M, T, V, asked, refused
from tests.rules.helpers import DOG, found, npc_names, start_prepared
from tests.rules.situations import PHRASE


def hurt(g):
    return [who.name for who in g.table.characters.values() if who.wounds]


def test_damage_by_a_shared_name_hurts_those_in_the_fight(ambush):
    ambush.do(GM, harm.damage, "Guard", "Body", 1)
    assert hurt(ambush) == ["Guard 1", "Guard 2", "Guard 3", "Guard 4"]


def test_a_reveal_by_name_shows_the_one_in_the_fight(ambush):
    assert ambush.do(GM, npcs.reveal, "Sniper").heard_by(V) == "Sniper 2 is revealed!"
    assert ambush["Sniper"].hidden


def test_a_reveal_never_falls_back_on_a_leftover(ambush):
    with refused("not hidden"):
        ambush.do(GM, npcs.reveal, "Guard")


def test_an_option_for_one_character_finds_the_one_in_the_fight(ambush):
    assert ambush.play(GM).find("sniper").name == "Sniper 2"
    with refused("could be Guard 1, Guard 2, Guard 3 or Guard 4"):
        ambush.play(GM).find("Guard")


def test_a_leftover_is_reached_by_its_label(ambush):
    assert "Guard (elsewhere)" in lookup.known(ambush.table, ambush.play(GM).viewer)
    assert found(ambush, "Guard (elsewhere)") == ["Guard"]


def test_a_name_does_not_pass_to_a_leftover_when_the_fighters_are_dead(g):
    g.npc(count=2).gather().do(GM, npcs.add, "Guard", count=2)
    g.do(GM, characters.fate, "Guard 3", True).do(GM, characters.fate, "Guard 4", True)
    assert found(g, "Guard") == ["Guard 3", "Guard 4"]


def test_the_start_of_a_name_means_the_one_in_the_fight(g):
    g.npc("Gull").fight()
    assert found(g, "Gu") == ["Guard"]


def test_a_hidden_fighter_changes_nothing_that_a_player_finds(g):
    g.npc().gather().npc(hidden=True)
    assert list(lookup.known(g.table, g.play(V).viewer)) == ["Vex", "Mara", "Guard"]


def test_a_players_own_name_always_finds_their_character(g):
    g.pc(T, "Guard", "STR 1").gather().npc(count=2)
    assert found(g, "Guard", T) == ["Guard"]
    assert found(g, "Guard", V) == ["Guard 2", "Guard 3"]


def test_the_words_for_several_mean_only_those_in_the_fight(g):
    g.npc().do(GM, encounters.start).do(V, joining.join)
    assert found(g, "party") == ["Vex"]
    with refused("Nobody is in “npcs” here"):
        found(g, "npcs")


def test_a_shared_name_leaves_out_those_who_fight_in_another_thread(g):
    g.npc(count=2).at(THREAD).do(GM, encounters.start).npc(count=2).at(CHANNEL)
    assert npc_names(g.do(GM, npcs.remove, "Guard")) == ["Guard 3", "Guard 4"]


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


def test_a_line_up_that_repeats_a_sheet_numbers_them_all(g):
    g.do(GM, npcs.save, "Raider", DOG)
    assert npc_names(start_prepared(g, "Raider, Raider at 2, Raider at 3")) == [
        "Raider 1",
        "Raider 2",
        "Raider 3",
    ]


def test_a_number_does_not_tell_of_a_hidden_twin(g):
    g.do(GM, npcs.save, "Raider", DOG)
    assert npc_names(start_prepared(g, "Raider hidden, Raider")) == ["Raider", "Raider 2"]


def test_freed_numbers_are_used_again(g):
    g.npc(count=4).do(GM, npcs.remove, "Guard 1-3").do(GM, npcs.add, "Guard").do(
        GM, npcs.add, "Guard", count=2
    )
    assert npc_names(g) == ["Guard 4", "Guard 1", "Guard 2", "Guard 3"]


@pytest.mark.parametrize("typed", ["Guard 2-4", "guard 2 - 4", "Guard 2–4", "Guard 4-2"])
def test_a_range_is_a_list_and_passes_over_a_gap(g, typed):
    g.npc(count=5).do(GM, npcs.remove, "Guard 3")
    assert found(g, f"Vex, {typed}") == ["Vex", "Guard 2", "Guard 4"]


def test_a_range_that_holds_nobody_is_refused(g):
    g.npc(count=2)
    with refused("Nobody is numbered from 7 to 9"):
        found(g, "Guard 7-9")


def test_a_players_range_holds_no_hidden_npc(g):
    g.npc(count=2).npc(hidden=True)
    assert found(g, "Guard 1-3", V) == ["Guard 1", "Guard 2"]


def test_a_name_that_looks_like_a_range_is_a_name(g):
    g.npc(count=3).npc("Guard 1-3", "STR 1")
    assert found(g, "Guard 1-3") == ["Guard 1-3"]


def test_several_npcs_are_revealed_by_a_list(g):
    g.npc(count=3, hidden=True).npc("Dog", hidden=True).do(GM, npcs.reveal, "Guard 1-2, Dog")
    assert g.heard_by(V) == "Guard 1, Guard 2 and Dog are revealed!"


@pytest.mark.parametrize("move", [npcs.remove, characters.delete])
def test_a_list_removes_the_dead_too(g, move):
    g.npc(count=4).npc("Dog").do(GM, characters.fate, "Guard 2", True)
    assert npc_names(g.do(GM, move, "Guard 1-3, Dog")) == ["Guard 4"]


def test_removing_in_a_fight_leaves_the_copies_outside_it_and_their_sheet(ambush):
    assert npc_names(ambush.do(GM, npcs.remove, "Guard")) == ["Guard", "Sniper", "Sniper 2"]
    assert ambush.reported(SheetKept) == []


def test_one_player_character_in_a_list_stops_a_removal(g):
    with refused("Vex is a player's character"):
        g.npc().do(GM, npcs.remove, "Guard, Vex")


def test_deleting_several_player_characters_asks_first(g):
    g.pc(V, "Rook", "STR 1").pc(V, "Juno", "STR 1")
    with asked("Delete Rook and Juno"):
        g.do(V, characters.delete, "Rook, Juno")
    g.do(V, characters.delete, "Rook, Juno", answer="Delete them")
    assert lookup.active(g.table, V).name == "Vex"


def test_a_player_cannot_delete_anothers_character_in_a_list(g):
    with refused("Mara is not your character"):
        g.do(V, characters.delete, "Vex, Mara")


def test_the_deletion_of_a_list_does_not_name_its_hidden_npcs(g):
    g.npc(count=2).npc("Ghost", hidden=True).do(GM, characters.delete, "npcs")
    assert g.heard_by(V) == f"Guard 1 and Guard 2 are deleted. {command('undo')} brings them back."


def test_a_full_table_of_players_leaves_room_for_npcs(g):
    for number in range(248):
        g.pc(1000 + number // 25, f"Extra {number}", "STR 1")
    assert len(npc_names(g.npc(count=150))) == 150
    with refused("no room for more NPCs"):
        g.do(GM, npcs.add, "Guard")


def test_the_gm_deletes_all_of_one_persons_characters(g):
    g.pc(M, "Rook", "STR 1").do(GM, characters.fate, "Rook", True)
    with asked("Mara and Rook"):
        g.do(GM, characters.delete, "Rook", all_theirs=True)
    g.do(GM, characters.delete, "Rook", all_theirs=True, answer="Delete them")
    assert [who.name for who in g.table.characters.values()] == ["Vex"]
    assert M not in g.table.active


def test_all_theirs_is_refused_for_an_npc(g):
    with refused("Guard is an NPC, and has no player"):
        g.npc().do(GM, characters.delete, "Guard", all_theirs=True)


def test_a_deletion_of_several_spares_them_all_during_ones_kill_switch_scene(g):
    g.pc(V, "Rook", "STR 1").do(V, killswitch.choose, PHRASE).do(V, killswitch.say, PHRASE)
    with refused("Kill Switch"):
        g.do(GM, characters.delete, "Vex", all_theirs=True)


@pytest.mark.parametrize("name", ["party", "NPCs", "Party!", "party\u3164"])
def test_a_word_for_several_is_refused_as_a_name(g, name):
    for user, move, *args in (
        (T, characters.create, Profile(DOG.sheet, name)),
        (V, editing.edit, "Vex", Profile(g["Vex"].sheet, name)),
        (GM, npcs.add, name),
        (GM, npcs.save, name, DOG),
    ):
        with refused("Nobody can be called"):
            g.do(user, move, *args)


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


def test_saving_over_a_different_line_up_asks(g):
    start_prepared(g.npc(), "Guard")
    other = notation.read("2 Guard", g.table.saved)
    with asked("A different line-up is prepared as Fight"):
        g.do(GM, lineups.prepare, "fight", other)
    assert g.do(GM, lineups.prepare, "Fight", other, answer="Replace it").table.prepared == {"Fight": other}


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


@pytest.mark.parametrize(
    ("typed", "meant", "hit"),
    [
        ("Mraa", "Mara", ["Mara"]),
        ("Gaurd", "Guard", ["Guard 1", "Guard 2", "Guard 3"]),
        ("Gaurd 2", "Guard 2", ["Guard 2"]),
        ("Gaurd 1-2", "Guard 1-2", ["Guard 1", "Guard 2"]),
        ("prty", "party", ["Vex", "Mara"]),
    ],
)
def test_a_near_miss_in_a_list_is_asked_about(g, typed, meant, hit):
    assert hurt(g.npc(count=3).do(GM, harm.damage, typed, "Body", 1, answer=meant)) == hit


def test_a_near_miss_suggests_the_fighter_and_not_the_leftover(ambush):
    assert hurt(ambush.do(GM, harm.damage, "Snipr", "Body", 1, answer="Sniper")) == ["Sniper 2"]


def test_a_players_near_miss_never_suggests_a_hidden_npc(g):
    with refused(f"See {command('character list')}"):
        found(g.npc("Sniper", hidden=True), "Snipr", V)


def test_a_range_holds_those_outside_the_fight_too(g):
    g.npc(count=2).gather().do(GM, npcs.add, "Guard", count=2)
    assert found(g, "Guard 1-4") == ["Guard 1", "Guard 2", "Guard 3", "Guard 4"]


def test_removing_a_name_again_asks_before_its_sheet_goes(g):
    g.npc(count=2).do(GM, npcs.remove, "Guard")
    with asked("Remove the saved sheet Guard"):
        g.do(GM, npcs.remove, "Guard")


def test_only_the_gm_is_told_that_a_revealed_npc_took_a_number(g):
    g.npc("Wolf", hidden=True).npc("Wolf").do(GM, npcs.reveal, "Wolf")
    assert "already called Wolf, so this one is now Wolf 2" in g.notes
    assert g.heard_by(V) == "Wolf 2 is revealed!"
