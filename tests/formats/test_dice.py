import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats.dice import MAX_LENGTH, amount, roll
from bot.rules.model.sheet import Sheet, Skill
from bot.rules.model.values import RuleError
from tests.formats.helpers import Loaded, cases, refusal, seeded

CASES = cases("dice")
SHEET = Sheet(
    {"STR": 5, "AGI": 4},
    {"Athletics": Skill(10), "Ranged Weapons": Skill(12), "Zero-G Lore": Skill(3, "INT")},
)


@pytest.mark.parametrize("case", CASES["rolls"], ids=lambda case: case["text"])
def test_known_rolls_give_their_totals(case):
    dice = Loaded(*case["faces"])
    rolled = roll(case["text"], dice, SHEET)
    assert (dice.sides, list(rolled.totals)) == (case["sides"], case["totals"])
    assert (rolled.label, rolled.verdict) == (case.get("label"), case.get("verdict"))


@pytest.mark.parametrize(
    ("text", "faces", "line"),
    [
        ("4d6 dl", [1, 4, 5, 6], "4d6dl1 [(1), 4, 5, 6] = 15"),
        ("3d6dh1", [1, 6, 5], "3d6dh1 [1, (6), 5] = 6"),
        ("2d6!", [6, 2, 6, 1], "2d6! [6!, 2, 6!, 1] = 15"),
        ("3d10≥7 vs 2", [7, 2, 10], "3d10≥7 [7✓, 2, 10✓] = 2 hits vs 2 · Success"),
        ("2d20kh>=15", [3, 15], "2d20kh1 [(3), 15] = 15 vs 15 · Success"),
        ("d100 <= 40", [41], "1d100 [41] = 41 ≤ 40 · Failure"),
        ("(2d6)>7", [3, 4], "(2d6 [3, 4]) = 7 > 7 · Failure"),
        ("ｄ２０\u00a0＋\u200b５ VS. ADR 9", [4], "1d20 [4] + 5 = 9 vs 9 · Success"),
        ("/roll d20 + -1", [4], "1d20 [4] − 1 = 3"),
        ("-d6+2*3", [1], "−1d6 [1] + 2 × 3 = 5"),
        ("d6x10/4", [3], "1d6 [3] × 10 ÷ 4 = 7"),
        ("d6+strength-AGI", [1], "1d6 [1] + 5 STR − 4 AGI = 2"),
        ("d6+ranged+zero-g lore aim", [1], "1d6 [1] + 12 Ranged Weapons + 3 Zero-G Lore = 16"),
    ],
)
def test_a_line_shows_every_die_and_term(text, faces, line):
    assert roll(text, Loaded(*faces), SHEET).lines == (line,)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("d20 shoot guard 2", "shoot guard 2"),
        ("d20: Sneak, half-hearted", "Sneak, half-hearted"),
        ("d20 vs goblin", "vs goblin"),
        ("d20 kick", "kick"),
        ("d20 # climb +10; fast", "climb +10; fast"),
        ("d20 🗡️ שלום", "🗡️ שלום"),
    ],
)
def test_a_label_is_kept_as_typed(text, label):
    assert roll(text, Loaded(1)).label == label


def test_several_rolls_keep_their_own_labels():
    rolled = roll("d100 vs 50 attack, 2d6 damage", Loaded(50, 1, 2))
    assert (rolled.expression, rolled.label, rolled.verdict) == ("1d100 vs 50; 2d6", None, None)
    assert rolled.lines == ("attack: 1d100 [50] = 50 vs 50 · Success", "damage: 2d6 [1, 2] = 3")


MISREADINGS = """
    2d6 2d8|d20 adv|4d6 keep highest 3|d100 climb vs 60|d100 climb +STR|d20 hit plus 5|d20 (+5)|4d6r|2d6!!
    d6*1.5|d1,000|2d6>=7|d6)|d100 vs 50+10|d6^2|d6**2|2(d6)|20|0x2d6|d6d8|d6+Athletcis|d6; 5|[[d6|d6 2
"""
PAST_LIMITS = [
    "d6 " + "a" * MAX_LENGTH,
    "(" * 11 + "d6" + ")" * 11,
    "21x1d6",
    "20x501d6",
    "501d6!",
    "501d6ro1",
    "501d12 SN 8",
    "d1000001",
    "d6" + "+1" * 140,
]


@pytest.mark.parametrize(
    "text", [*CASES["refused"], *MISREADINGS.strip().replace("\n    ", "|").split("|"), *PAST_LIMITS]
)
def test_a_refused_roll_throws_no_die(text):
    dice = Loaded()
    assert refusal(roll, text, dice, SHEET)
    assert dice.sides == []


@pytest.mark.parametrize(
    ("text", "faces", "cause"),
    [("d6/(d2-1)", [3, 1], "zero"), ("d2!", [2] * 1001, "exploded"), ("d6" + "*1000000" * 3, [1], "total")],
)
def test_dice_that_run_away_are_stopped(text, faces, cause):
    assert cause in refusal(roll, text, Loaded(*faces))


def test_a_name_without_a_sheet_points_to_making_a_character():
    assert "`/character new`" in refusal(roll, "d100+STR", Loaded())


@pytest.mark.parametrize("text", [*CASES["long"], "20x" + "+".join(["9d999999"] * 25) + "*9999 vs 1000000"])
def test_a_long_roll_is_cut_short_and_keeps_every_total(text):
    rolled = roll(text, random.Random(1))
    assert len("\n".join(rolled.lines)) <= 1500
    assert all(f"= {total}" in line for total, line in zip(rolled.totals, rolled.lines, strict=True))


PIECES = [*"d6012 +-*/()x#!;,%<>=k", "d6", "2d10", "4d6", "kh", "dl", " vs ", "STR", "[[", "]]", "500", "é"]
PIECES += ["r1", "rr", "e", "t", "f1", "s", "dF", "[fire]", " SN 8", " under ", "PD", " plus ", "//"]


@seeded(200)
@given(
    st.text(st.characters(), max_size=40)
    | st.lists(st.sampled_from(PIECES), max_size=8).map(lambda p: "2d6" + "".join(p))
)
def test_any_text_is_refused_or_rolls_as_its_expression_says(text):
    try:
        rolled = roll(text, random.Random(1), SHEET)
    except RuleError:
        return
    assert len("\n".join(rolled.lines)) <= 1500
    assert roll(rolled.expression, random.Random(1), SHEET).totals == rolled.totals


def test_an_amount_is_a_number_or_dice():
    assert amount(" 12 ", Loaded()) == amount("+12", Loaded()) == (12, "")
    assert amount("2D6+1", Loaded(3, 4)) == (8, "2d6 [3, 4] + 1")


@pytest.mark.parametrize(
    "text", ["", "lots", "2.5", "2d6 fire", "2d6 vs 7", "2x1d6", "d6; d6", "4d6>3", "d6[mind]", "4d12 SN 8"]
)
def test_an_amount_takes_no_label_target_or_repeat(text):
    assert refusal(amount, text, Loaded())


@pytest.mark.parametrize(
    ("text", "expression"),
    [
        ("2d6 under 5", "(2d6) < 5"),
        ("2d6 at most 9", "(2d6) ≤ 9"),
        ("4d6t4+2d6 over 5", "(4d6t4 + 2d6) > 5"),
        ("d6+2d6 under 9", "1d6 + 2d6 < 9"),
        ("d100 under 45", "1d100 < 45"),
    ],
)
def test_a_total_with_a_target_is_never_written_as_a_count_of_hits(text, expression):
    first, again = (roll(each, random.Random(1)) for each in (text, expression))
    assert (first.expression, first.totals, first.verdict) == (expression, again.totals, again.verdict)


@pytest.mark.parametrize(
    ("text", "cause"), [("(STR)d6", "number of dice"), ("(3+2)d12", "number of dice"), ("d6*-1", "brackets")]
)
def test_arithmetic_that_is_not_rolled_is_named(text, cause):
    assert cause in refusal(roll, text, Loaded(), SHEET)


@pytest.mark.parametrize("text", ["d100 climb + Athletics", "d100 under STR+Athletics"])
def test_a_skill_that_is_added_inside_a_label_is_pointed_out(text):
    rolled = roll(text, Loaded(40), SHEET)
    assert rolled.totals == (40,)
    assert "Athletics does not count" in rolled.hints[0]
    assert not roll(text.replace(" ", " # ", 1), Loaded(40), SHEET).hints
