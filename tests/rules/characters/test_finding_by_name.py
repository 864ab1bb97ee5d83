"""Whom a typed name finds: those in the fight first, lists and ranges, and near misses."""

import pytest

from bot.rules.campaign import characters, editing, npcs
from bot.rules.combat import encounters, joining, movement
from bot.rules.engine import lookup, targets
from bot.rules.health import harm
from bot.rules.model.names import command
from bot.rules.model.sheet import Profile
from bot.rules.model.table import MAX_CHARACTERS
from tests.rules.game import CHANNEL, GM, THREAD, M, T, V, refused
from tests.rules.helpers import DOG, found, npc_names, squad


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


def test_g2_a_list_is_names_families_party_or_npcs(g):
    g.npc(count=2).npc("Lurker", hidden=True).npc(hidden=True).pc(T, '"Tam, the Bold"', "STR 1")

    def found(text, user=V):
        return [who.name for who in targets.find(g.play(user), text)]

    assert found("guard, Mara,") == ["Guard 1", "Guard 2", "Mara"]
    assert found("npcs") == ["Guard 1", "Guard 2"]
    assert found("NPCs", GM) == ["Guard 1", "Guard 2", "Lurker", "Guard 3"]
    assert found(f"tam, the bold, <@{M}> vex, party") == ["Tam, the Bold", "Mara", "Vex"]
    with refused("no character called “Lurker”"):
        found("Vex, Lurker")
    with refused("Nobody can be called “Party”"):
        g.pc(T, "Party", "STR 1")


def test_g2_one_wrong_name_changes_nothing_and_an_amount_is_for_all():
    g = squad()
    for move, *args in ((harm.damage, "Body", 2), (movement.place, 2), (encounters.remove,)):
        with refused("no character called “Gaurd 9”"):
            g.do(GM, move, "Vex, Gaurd 9", *args)
    assert g.do(GM, movement.place, "npcs", 2).notes == "Guard ×3 is placed at position 2."


def test_a_list_has_no_more_entries_than_a_table_has_characters(g):
    assert targets.find(g.play(V), "v," * MAX_CHARACTERS) == [g["Vex"]]
    with refused(f"{MAX_CHARACTERS} names"):
        targets.find(g.play(V), "v," * (MAX_CHARACTERS + 1))
