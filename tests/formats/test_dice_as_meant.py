"""Dice are read as they were meant, or get a hint or a refusal that names the cause."""

import random

import pytest

from bot.formats.dice import amount, roll
from bot.rules.model.sheet import Sheet, Skill
from tests.formats.helpers import Loaded, refusal

SHEET = Sheet({"STR": 5}, {"Athletics": Skill(10), "K9": Skill(2, "STR")})


def rolled(text):
    return roll(text, random.Random(1), SHEET)


def test_a_spaced_exclamation_mark_explodes_nothing():
    plain = roll("3d6 !", Loaded(6, 6, 6))
    assert plain.lines == ("3d6 [6, 6, 6] = 18",)
    assert plain.label is None


@pytest.mark.parametrize(
    ("text", "expression", "hint"),
    [
        ("3d6 ! +2", "3d6", "leave out the space"),
        ("4d6 !kh3", "4d6", "leave out the space"),
        ("4d6 e6", "4d6!", "only once"),
        ("4d6e", "4d6!", "only once"),
        ("4d6--2", "4d6 + 2", "each die"),
        ("4d6++2", "4d6 + 2", "each die"),
        ("10d10 sorted", "10d10", "10d10s"),
        ("10d10 sort descending", "10d10", "10d10sd"),
    ],
)
def test_what_other_bots_read_differently_is_rolled_with_a_hint(text, expression, hint):
    assert rolled(text).expression == expression
    assert hint in rolled(text).hints[0]


@pytest.mark.parametrize(
    "text",
    ["4d6!", "4d6 ie6", "4d6e=6", "4d6 - -2", "d20--2", "d20 sort the mail", "10d10 # sorted", "d6 ! run"],
)
def test_what_every_bot_reads_alike_gets_no_hint(text):
    assert rolled(text).hints == ()


@pytest.mark.parametrize("text", ["[Climb] d100+5", "[Climb]d100+5", "[[[Climb] d100+5]]"])
def test_a_label_may_come_first_in_square_brackets(text):
    assert rolled(text).expression == "1d100 + 5"
    assert rolled(text).label == "Climb"


def test_each_of_several_rolls_may_have_such_a_label():
    lines = roll("[Hit] d20, [Harm] STR+d6", Loaded(9, 2), SHEET).lines
    assert lines == ("Hit: 1d20 [9] = 9", "Harm: 5 STR + 1d6 [2] = 7")


@pytest.mark.parametrize(
    ("text", "written"),
    [("2к6", "2d6"), ("2Д6+1", "2d6"), ("3W20", "3d20"), ("W20", "d20"), ("d6+2k6", "2d6"), ("1T20", "1d20")],
)
@pytest.mark.parametrize("sheet", [SHEET, None])
def test_another_languages_letter_for_dice_is_refused_with_ours(text, written, sheet):
    assert f"Write d for dice, like {written}." in refusal(roll, text, Loaded(), sheet)


def test_a_skill_that_looks_like_such_dice_is_still_a_skill():
    assert rolled("d6+K9").expression == "1d6 + K9"


@pytest.mark.parametrize("text", ["(1d4, 2d6)kh1", "(1d4,2d6)", "(d4; d6)kl1", "[1d4, 2d6]kh1"])
def test_a_set_of_rolls_is_refused_as_one(text):
    assert "a set of rolls" in refusal(roll, text, Loaded(), SHEET)


@pytest.mark.parametrize(
    ("text", "bare"),
    [("d100+Athletics", ("Athletics",)), ("d100+STR+Athletics", ()), ("d100+PD", ()), ("d100+5", ())],
)
def test_a_skill_that_is_added_without_a_stat_is_noted(text, bare):
    assert rolled(text).bare_skills == bare


def test_dice_that_come_to_less_than_nothing_are_an_amount_of_0():
    assert amount("1d4-3", Loaded(1)) == (0, "1d4 [1] − 3")


@pytest.mark.parametrize(("text", "faces"), [("-2", []), ("1-3", []), ("-1d4", [2])])
def test_an_amount_that_was_typed_as_negative_stays_so(text, faces):
    assert amount(text, Loaded(*faces))[0] == -2
