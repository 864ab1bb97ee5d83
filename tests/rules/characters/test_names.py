"""Cleaning, comparing and finding names."""

import pytest

from bot.rules.engine import lookup
from bot.rules.model import names
from tests.rules.game import refused


def test_text_is_put_on_one_line_and_cannot_forge_a_mention():
    assert names.clean(f" a\n\u202eb\u200dc {names.mention(7)}\u200d") == "a b\u200dc 7"


def test_a_long_run_of_accents_is_normalised_in_pieces_and_none_is_lost():
    text = "e\u0301" + "\u0301\u0316" * 3000
    assert names.clean(text) == "é" + "".join(
        "\u0316" * count + "\u0301" * count for count in (249, *[250] * 11, 1)
    )
    assert names.words(f"{text} Zoë") == ["e", "zoe"]


def test_a_name_has_one_to_forty_eight_characters():
    assert names.checked("x" * 48) == "x" * 48
    with refused("has 49 characters"):
        names.checked("x" * 49)
    with refused("is empty"):
        names.checked(" \u200b ")


def test_a_numbered_name_is_the_first_free_and_still_fits():
    assert lookup.numbered("Guard", {"guard 1", "guard 3"}) == "Guard 2"
    assert lookup.numbered("x" * 48, set(), 250) == "x" * 44 + " 250"


def test_text_is_cut_to_its_limit_with_a_mark():
    assert [names.shorten(text, 4) for text in ("abcd", "abcde")] == ["abcd", "abc…"]


def test_names_compare_without_case_accents_or_punctuation():
    assert [names.fold(name) for name in ("Søren O’Héa-2", "?!")] == ["soren ohea 2", "?!"]


@pytest.mark.parametrize(
    ("items", "written"),
    [
        ("", ""),
        ("a", "a"),
        ("ab", "a and b"),
        ("abcdefgh", "a, b, c, d, e, f, g and h"),
        ("abcdefghi", "a, b, c, d, e, f, g and 2 more"),
    ],
)
def test_a_list_reads_as_a_sentence(items, written):
    assert names.listed(items) == written


def test_a_count_takes_its_plural():
    assert [names.counted(0, "round"), names.counted(1, "die", "dice")] == ["0 rounds", "1 die"]


def test_a_name_is_found_whole_or_by_a_unique_start_and_never_by_a_guess():
    choices = {"Mar": 1, "Mara": 2, "Marrow": 3}
    assert [names.find(text, choices, "one") for text in ("mar", "MARA", "marr")] == [1, 2, 3]
    for text, saying in (("ma", "Mar, Mara or Marrow"), ("Morrow", "mean Marrow"), ("", "from the list")):
        with refused(saying):
            names.find(text, choices, "one")


@pytest.mark.parametrize(
    "blank",
    ["\u3164", "\u2800", "\u115f\u1160", "\uffa0 \u3164", "\u034f", "\ufe0f", "\u2800\u200d\u2800", "\u2065"],
)
def test_a_name_of_blank_looking_letters_is_refused(blank):
    with refused("at least one visible character"):
        names.checked(blank)


@pytest.mark.parametrize("name", ["⠁⠀⠃", "한", "❤️", "?", "\U0001faff"])
def test_one_visible_character_makes_a_name(name):
    assert names.checked(name) == name


def test_a_blank_looking_letter_does_not_tell_two_names_apart():
    assert names.fold("Vex\u3164") == names.fold("Vex")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Gaurd", "Guard"),
        ("Guards", "Guard"),
        ("guard", None),
        ("Wolf 2", None),
        ("Bat", None),
        ("Gourds", None),
    ],
)
def test_a_slip_is_one_letter_off_and_never_another_number(typed, meant):
    assert names.one_letter_off(typed, ["Guard", "Wolf 1", "Rat"]) == meant
