"""Dying under the house rule: its saves, death's door and Fortitude (H5)."""

import pytest

from bot.formats.changes import changed
from bot.rules import killswitch
from bot.rules.campaign import characters, editing, sessions, tables, waiting
from bot.rules.checks import focus, saves
from bot.rules.combat import actions, attacks, care, encounters, stances, turn_taking
from bot.rules.health import conditions, dying, harm
from bot.rules.model.events import ConsentAsked
from tests.rules.game import GM, Game, M, V, refused
from tests.rules.helpers import owed_saves
from tests.rules.situations import PHRASE


def hurt(body, ruleset="d100", **house):
    """Vex has 12 Body and 3 END."""
    g = Game(ruleset, dying=True, **house).do(GM, harm.damage, "Vex", "Body", 12 - body)
    return g.do(V, focus.choose_offers, "never") if ruleset == "d12" else g


def test_h5_only_a_players_character_goes_below_0_and_only_under_the_house_rule():
    g = hurt(-2).npc().do(GM, harm.damage, "Guard", "Body", 99)
    assert g["Vex"].track("Body") == -2
    assert g["Vex"].health == "dying"
    assert g["Guard"].track("Body") == 0
    g.do(GM, tables.configure, {"dying": False})
    assert g["Vex"].track("Body") == 0
    assert g["Vex"].health == "down"
    assert g.do(GM, harm.heal, "Vex", "Body", 1)["Vex"].track("Body") == 1


def test_h5_at_0_a_wll_save_each_turn_keeps_them_awake_with_secondary_actions_only():
    g = hurt(0).fight()
    assert g.turn == "Vex"
    assert owed_saves(g) == ["Awake"]
    assert g.do(V, saves.roll, dice=[48]).terms == [("WLL", 2)]
    for move, *args in ((attacks.attack, "Guard"), (actions.delay, "later")):
        with refused("only move and take other quick actions"):
            g.do(V, move, *args)
    assert owed_saves(g.do(V, stances.dodge, "Short").next(3)) == ["Awake"]


def test_h5_the_unconscious_have_no_stats_in_their_defences_until_every_track_is_1():
    g = hurt(0).do(GM, harm.damage, "Vex", "Mind", 8).fight().do(V, saves.roll, dice=[47])
    assert g.do(GM, attacks.attack, "Vex", character="Guard", dice=[1]).check.difficulty == 50
    assert "Vex" not in g.next().order(4)
    assert g.do(GM, harm.heal, "Vex", "Body", 5)["Vex"].unconscious
    assert g.do(GM, harm.heal, "Vex", "Mind", 1).table.able(g["Vex"])


@pytest.mark.parametrize(
    ("ruleset", "dice", "body", "stable"),
    [
        ("d100", [10], -3, True),
        ("d100", [11], -2, False),
        ("d100", [76], -1, False),
        ("d100", [77], -1, True),
        ("d12", [1, 2, 2], -3, True),
        ("d12", [2, 2, 2], -2, False),
        ("d12", [12, 2, 2, 7], -1, False),
        ("d12", [12, 2, 2, 8], -1, True),
    ],
)
def test_h5_a_dying_save_loses_2_or_1_or_nothing_or_makes_the_track_stable(ruleset, dice, body, stable):
    g = hurt(-1, ruleset).fight().do(V, saves.roll, stake="Body", dice=dice)
    assert g.terms == [("END", 3)]
    assert g["Vex"].track("Body") == body
    assert (not g["Vex"].failing) == stable


def test_h5_each_track_has_its_save_and_a_stable_one_needs_none_until_it_is_hurt_again():
    g = hurt(-1).do(GM, harm.damage, "Vex", "Mind", 9).fight()
    assert owed_saves(g) == ["Awake", "Body", "Mind"]
    g.do(V, saves.roll, dice=[1]).do(V, saves.roll, dice=[99]).do(V, saves.roll, dice=[50])
    assert owed_saves(g.next(3)) == ["Mind"]
    g.do(V, saves.roll, dice=[50]).do(GM, harm.damage, "Vex", "Body", 1)
    assert owed_saves(g) == []
    assert owed_saves(g.next(3)) == ["Body", "Mind"]


@pytest.mark.parametrize(("track", "lowest"), [("Body", -3), ("Mind", -2), ("Soul", -1)])
def test_h5_death_is_at_minus_a_stat_and_only_its_player_is_asked_once(track, lowest):
    g = Game(vex="STR 5, END 3, WIS 2, CHA 4", dying=True).do(GM, harm.damage, "Vex", track, 99)
    assert g["Vex"].track(track) == lowest
    assert g["Vex"].dead is False
    assert len(g.reported(ConsentAsked)) == 1
    assert not g.do(GM, harm.damage, "Vex", track, 1).reported(ConsentAsked)
    for other in (GM, M):
        with refused("Only Vex's player"):
            g.do(other, dying.answer, "Vex", True)
    assert g.do(V, dying.answer, "Vex", True)["Vex"].dead


def test_h5_until_they_agree_the_character_is_unconscious_and_stable_and_play_goes_on():
    g = hurt(-9).do(GM, conditions.add, "Vex", "bleeding").fight()
    assert g.order(3) == ["Mara", "Guard", "Mara"]
    assert "Vex lives" in g.do(GM, waiting.skip).do(V, characters.fate, "Vex", False).notes
    assert g["Vex"].track("Body") == -3
    assert g.turn_card().undecided == ()
    g.do(GM, harm.heal, "Vex", "Body", 1)
    assert g["Vex"].unconscious is True
    assert g["Vex"].failing == ()
    with refused("Only the GM"):
        g.do(V, characters.fate, "Vex", True)
    assert g.do(GM, harm.damage, "Vex", "Body", 1).reported(ConsentAsked)
    assert g.do(V, characters.fate, "Vex", True)["Vex"].dead


def test_h5_fortitude_moves_body_damage_to_soul_until_the_next_turn_begins():
    g = Game(dying=True).fight().do(GM, harm.damage, "Vex", "Body", 9).do(GM, harm.damage, "Vex", "Body", 4)
    g.do(V, dying.fortitude, 3)
    assert g.notes == "Vex moves 3 damage to Soul: Body 2/12, Soul 3/6."
    assert g["Vex"].dying is None
    with refused("from 1 to 5 points"):
        g.do(V, dying.fortitude, 6)
    with refused("only until the next turn begins"):
        g.next().do(V, dying.fortitude, 1)
    with refused("house rule dying"):
        Game().do(GM, harm.damage, "Vex", "Body", 2).do(V, dying.fortitude, 1)


def test_h5_fortitude_first_makes_up_what_went_past_deaths_door():
    g = hurt(-5)
    with refused("from 3 to 8 points"):
        g.do(V, dying.fortitude, 2)
    vex = g.do(V, dying.fortitude, 3)["Vex"]
    assert vex.track("Body") == -2
    assert vex.unconscious is False
    assert vex.failing == ("Body",)
    assert vex.dying.asked is False


def test_h7_the_end_of_an_encounter_makes_the_dying_stable():
    g = hurt(-1).fight().do(GM, encounters.end)
    assert g.notes.endswith("Vex is stable.")
    assert g["Vex"].failing == ()
    assert g["Vex"].track("Body") == -1


def test_h7_saying_the_kill_switch_is_consent_and_works_at_deaths_door():
    g = hurt(-1).do(V, killswitch.choose, PHRASE).fight()
    assert "Your Kill Switch still works." in g.turn_card().mover.told
    g.do(V, killswitch.say, PHRASE).do(GM, harm.damage, "Vex", "Body", 99)
    assert g.reported(ConsentAsked) == []
    assert owed_saves(g) == []
    assert g.do(V, attacks.attack, "Guard").roll.passed
    in_scene = g.table
    assert g.do(GM, killswitch.finish, answer="Finish anyway")["Vex"].dead
    g.table = in_scene
    assert g.do(GM, killswitch.cancel).reported(ConsentAsked)


def test_focus_on_a_dying_save_takes_them_back_from_the_door():
    g = hurt(-1, combat_base=9).fight()
    g.do(GM, sessions.set_stress, True).do(V, saves.roll, stake="Body", dice=[8])
    assert g["Vex"].at_deaths_door
    vex = g.do(M, focus.focus, V)["Vex"]
    assert vex.track("Body") == -1
    assert vex.unconscious is False
    assert vex.failing == ("Body",)


def test_an_encounter_of_the_unconscious_waits_and_goes_on_when_one_is_healed():
    g = Game(dying=True).gather().do(GM, turn_taking.begin).do(GM, harm.damage, "party", "Body", 99).next()
    assert g.encounter.turn is None
    assert g.do(GM, harm.heal_fully, "Mara").turn == "Mara"


def test_the_table_is_told_once_that_a_player_keeps_their_character_alive():
    g = Game(dying=True).do(GM, harm.damage, "Vex", "Body", 99)
    assert g.do(V, dying.answer, "Vex", False).heard_by(M) == "Vex lives, by their player's choice."
    assert g.do(V, dying.answer, "Vex", False).notes == ""


def test_fortitude_does_not_wake_someone_who_has_passed_out_since_the_damage():
    g = Game(dying=True).do(GM, harm.damage, "Vex", "Body", 12).do(GM, conditions.add, "Vex", "bleeding")
    g.fight().do(V, saves.roll, dice=[20]).do(V, saves.roll, dice=[20])
    vex = g.do(V, dying.fortitude, 1)["Vex"]
    assert vex.track("Body") == 0
    assert vex.unconscious is True


def test_fortitude_back_from_the_door_does_not_wake_someone_who_had_passed_out_before_it():
    g = Game(dying=True).do(GM, harm.damage, "Vex", "Body", 13).do(GM, conditions.add, "Vex", "bleeding")
    g.fight().do(V, saves.roll, dice=[20]).do(V, saves.roll, dice=[20]).do(V, saves.roll, dice=[20])
    assert g["Vex"].at_deaths_door
    vex = g.do(V, dying.fortitude, 2)["Vex"]
    assert vex.track("Body") == -1
    assert vex.unconscious is True


def test_fortitude_keeps_a_track_that_was_made_stable_since_the_damage():
    g = Game(dying=True).fight().do(GM, harm.damage, "Mara", "Body", 14).do(V, care.aid, "Mara", dice=[90])
    mara = g.do(M, dying.fortitude, 1)["Mara"]
    assert mara.track("Body") == -2
    assert mara.failing == ()


def test_fortitude_does_not_ask_again_at_another_tracks_door():
    g = Game(dying=True).do(GM, harm.damage, "Mara", "Body", 2).do(GM, harm.damage, "Mara", "Mind", 99)
    assert g.do(M, dying.answer, "Mara", False).do(M, dying.fortitude, 1)["Mara"].dying.declined


def test_focus_on_a_save_to_stay_awake_wakes_them():
    g = Game(dying=True, combat_base=9).do(GM, harm.damage, "Vex", "Body", 12).fight()
    assert g.do(GM, sessions.set_stress, True).do(V, saves.roll, dice=[9])["Vex"].unconscious
    assert not g.do(V, focus.focus)["Vex"].unconscious


def change(g, actor, text):
    return g.do(actor, editing.change, "Vex", lambda sheet: changed(text, sheet))


@pytest.mark.parametrize("text", ["Body +2", "STR +1", "item Rig: +2 Body", "Kind: object"])
def test_h5_a_players_edit_does_not_ease_their_dying(text):
    g = Game(dying=True).do(GM, harm.damage, "Vex", "Body", 14)
    with refused("an edit cannot bring them back up"):
        change(g, V, text)
    assert change(g, V, "Charm +5, Mind +1, item Rope")["Vex"].track("Body") == -2
    assert change(g, GM, text)["Vex"].track("Body") > -2
