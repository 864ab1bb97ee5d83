"""Making, choosing and deleting a player's characters."""

import pytest

from bot.rules import checks, killswitch
from bot.rules.campaign import characters
from bot.rules.campaign.readymade import ready_made
from bot.rules.checks import contests
from bot.rules.combat import attacks, joining
from bot.rules.engine import lookup
from bot.rules.model.events import SheetRead
from bot.rules.model.facts.characters import CharacterChosen, CharacterDeleted, CharacterMade
from bot.rules.rulesets import RULESETS
from tests.rules.game import GM, M, T, V, asked, refused
from tests.rules.helpers import active_name
from tests.rules.situations import PHRASE


def test_a_new_character_becomes_active_unless_it_takes_no_turn(g):
    assert active_name(g.pc(V, "Kit", "STR 4, Body 1/4"), V) == "Kit"
    assert g["Kit"].track("Body") == 1
    assert len(g.reported(CharacterMade)) == 1
    assert len(g.reported(SheetRead)) == 1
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
        assert sum(sheet.stats.values()) in (27, 28)
        assert max(ranks) == 4 * scale
        assert ruleset.unused(sheet) == []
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

    assert f.pc(V, "Kit", "STR 1").turn == "Vex"
    assert roller() == "Vex"
    assert f.next().turn == "Mara"
    assert roller() == "Vex"
    assert f.do(V, joining.join).turn == "Mara"
    assert roller() == "Kit"


def test_a_mention_names_that_players_character(g):
    assert g.play(V).find(f"<@{M}>").name == "Mara"
    with refused("has no character here"):
        g.play(V).find(f"<@{T}>")


def test_deleting_several_player_characters_asks_first(g):
    g.pc(V, "Rook", "STR 1").pc(V, "Juno", "STR 1")
    with asked("Delete Rook and Juno"):
        g.do(V, characters.delete, "Rook, Juno")
    g.do(V, characters.delete, "Rook, Juno", answer="Delete them")
    assert lookup.active(g.table, V).name == "Vex"


def test_a_player_cannot_delete_anothers_character_in_a_list(g):
    with refused("Mara is not your character"):
        g.do(V, characters.delete, "Vex, Mara")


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
