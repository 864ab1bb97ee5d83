"""Asking for a roll, answering one, and which skill each sheet rolls."""

import pytest

from bot.rules import checks
from bot.rules.campaign import characters, sessions, waiting
from bot.rules.checks import contests
from bot.rules.model.checks import PlainCheck
from bot.rules.model.facts.checks import Asked
from bot.rules.model.names import mention
from tests.rules.game import GM, THREAD, M, T, V, equipped, refused


def asked(g, who=None):
    return [roller.name for roller in g.do(GM, checks.ask, "STR", 50, who).reported(Asked)[0].rollers]


@pytest.mark.parametrize(
    ("who", "names"),
    [
        ("Everyone", ["Vex", "Mara"]),
        ("mara and guard; Mara", ["Mara", "Guard"]),
        ("Salt and Pepper", ["Salt and Pepper"]),
        (f"<@{M}> <@{T}> Guard", ["Mara", mention(T), "Guard"]),
    ],
)
def test_an_ask_takes_names_and_mentions(g, who, names):
    assert asked(g.npc().npc("Salt and Pepper"), who) == names


def test_an_ask_for_everyone_leaves_out_the_away_and_the_dead(g):
    assert asked(g.do(V, waiting.set_away)) == ["Mara"]
    with refused("nobody to ask"):
        asked(g.do(GM, characters.fate, "Mara", True))


def test_a_card_holds_twenty_rollers(g):
    users = [f"<@{user}>" for user in range(10, 31)]
    assert len(asked(g, " ".join(users[:20]))) == 20
    with refused("holds 20 rollers"):
        asked(g, " ".join(users))


def test_forty_cards_wait_at_most(g):
    g.do(GM, checks.ask, "STR", 50, "Vex", secret=True).do(V, checks.answer, g.check.id)
    for _ in range(40):
        asked(g)
    with refused("40 checks are waiting"):
        asked(g)
    with refused("40 checks are waiting"):
        g.do(V, contests.oppose, "STR", "Mara")


def test_each_character_rolls_once_and_the_card_goes_when_all_have(g):
    card = g.do(GM, checks.ask, "STR", 50).check.id
    g.do(V, checks.answer, card)
    with refused("already been made"):
        g.do(V, checks.answer, card)
    assert g.do(M, checks.answer, card).table.checks == {}


def test_the_gms_tap_rolls_for_an_npc_before_a_player(g):
    g.npc().do(GM, checks.ask, "STR", 50, "Vex, Guard").do(GM, checks.answer, g.check.id)
    assert [seat.waiting for seat in g.check.seats] == [True, False]


@pytest.mark.parametrize(
    ("options", "answers"),
    [
        ({}, True),
        ({"difficulty": 60}, True),
        ({"stress": False}, True),
        ({"difficulty": 61}, False),
        ({"stress": True}, False),
        ({"private": True}, False),
    ],
)
def test_a_check_answers_a_card_that_waits_for_just_that_roll(g, options, answers):
    card = g.do(GM, checks.ask, "Athletics", 60).check.id
    g.do(V, checks.check, "athl", bonus=2, stat="AGI", dice=[40], **options)
    assert (g.check.id == card) == answers
    assert g.roll.score == 56


def test_a_check_answers_no_card_of_another_skill_thread_or_session(g):
    g.do(GM, checks.ask, "AGI", 60).do(GM, sessions.start).do(GM, checks.ask, "STR", 60)
    assert isinstance(g.do(V, checks.check, "END").check, PlainCheck)
    assert isinstance(g.do(V, checks.check, "AGI").check, PlainCheck)
    assert isinstance(g.at(THREAD).do(V, checks.check, "STR").check, PlainCheck)


def test_a_check_cannot_guess_a_secret_adr(g):
    g.do(GM, checks.ask, "STR", 60, secret=True)
    assert isinstance(g.do(V, checks.check, "STR", 60).check, PlainCheck)


def test_a_check_answers_for_any_of_ones_characters_unless_one_is_named(g):
    card = g.pc(V, "Kit", "STR 1").do(GM, checks.ask, "STR", 60, "Vex").check.id
    assert g.do(V, checks.check, "STR", character="Kit").check.id != card
    assert g.do(V, checks.check, "STR").check.id == card


def test_the_stat_option_needs_a_sheet_and_a_skill(g):
    with refused("no sheet here"):
        g.do(T, checks.check, "Athletics", stat="STR")
    with refused("STR is a stat"):
        g.do(V, checks.check, "STR", stat="AGI")
    g.do(GM, checks.ask, "STR", 50)
    with refused("STR is a stat"):
        g.do(V, checks.check, "STR", stat="AGI")


@pytest.mark.parametrize(
    ("skill", "rolled"),
    [
        ("Acrobatics", ["Athletics", "Athletics", "Acrobatics"]),
        ("Xenobiology", ["INT", "INT", "Xenobiology"]),
    ],
)
def test_c3_without_anothers_own_skill_one_rolls_its_general_skill_or_its_stat(g, skill, rolled):
    g.pc(T, "Tam", "STR 2, Acrobatics 4 Athletics, Xenobiology 9 INT")
    assert g.do(V, checks.check, skill.lower()).check.seats[0].what == rolled[0]
    assert [seat.what for seat in g.do(GM, checks.ask, skill, 50).check.seats] == rolled
    assert g.do(V, checks.check, skill).check.topic == skill


def test_on_ones_turn_a_check_is_the_acting_characters_and_answers_for_no_other(f):
    f.pc(V, "Kit", "STR 1").do(GM, checks.ask, "STR", 60, "Kit")
    assert f.do(V, checks.check, "STR").check.seats[0].who.name == "Vex"


def test_g5_of_a_choice_of_skills_each_takes_their_best_and_one_tap_rolls_every_npc(g):
    g.npc(count=2).npc("Lurker", hidden=True).do(GM, checks.ask, "athletics or charm", 50, "party and npcs")
    assert [seat.what for seat in g.check.seats] == ["Athletics", "Charm", "Athletics", "Athletics"]
    assert [seat.waiting for seat in g.do(GM, checks.answer, g.check.id).check.seats] == [
        True,
        True,
        False,
        False,
    ]
    assert g.do(M, checks.check, "Athletics").check.seats[1].done


def test_the_stat_option_is_refused_on_a_stat_of_the_sheets_own():
    with refused("Luck is a stat"):
        equipped("stat Luck 7").do(V, checks.check, "Luck", stat="STR")
