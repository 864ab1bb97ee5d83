import random

import pytest

from bot.formats.dice import roll
from bot.rules.model.sheet import Sheet
from tests.formats.helpers import Loaded, refusal

SHEET = Sheet({"STR": 5, "AGI": 4}, rolls={"Smite": "2d6r1"})
PD = SHEET.derived("PD")


@pytest.mark.parametrize(
    ("text", "faces", "line"),
    [
        ("2d6rr1", [1, 4, 1, 3], "2d6rr1 [1→1→3, 4] = 7"),
        ("2d6 ir2", [2, 4, 1, 2, 1, 5], "2d6rr≤2 [2→…→5, 4] = 9"),
        ("3d6ro<=2kh2s", [6, 1, 3, 5], "3d6ro≤2kh2s [(3), 1→5, 6] = 11"),
        ("d6ro1!", [1, 6, 1, 2], "1d6ro1! [1→6!, 1→2] = 8"),
        ("2d6e=5", [5, 6, 1], "2d6e=5 [5!, 6, 1] = 12"),
        ("2d6 ie", [6, 1, 2], "2d6! [6!, 1, 2] = 9"),
        ("3d12 tl4", [4, 5, 1], "3d12tl4 [4✓, 5, 1✓] = 2 hits"),
        ("2d10 t8 f1 e10", [10, 1, 8], "2d10!t8f1 [10!✓, 1✗, 8✓] = 1 hit"),
        ("3dF vs 1", [1, 2, 3], "3dF [−, 0, +] = 0 vs 1 · Failure"),
        ("3d10sd", [7, 2, 9], "3d10sd [9, 7, 2] = 18"),
        ("d6 [fire] + STR [grip]", [2], "1d6 [2] fire + 5 STR grip = 7"),
        ("3d12 vs SN 8", [12, 1, 2, 12, 3], "3d12 SN 8 [12✓, 1✗, 2; Critical 12, 3] = 3 net · Success"),
        ("2d12sn8", [1, 7], "2d12 SN 8 [1✗, 7] = −1 net · Critical failure"),
        ("d12 vs PD", [PD - 1], f"1d12 [{PD - 1}] = {PD - 1} vs {PD} PD · Failure"),
        ("d20 under STR", [5], "1d20 [5] = 5 < 5 STR · Failure"),
        ("d100 vs 45 or less", [45], "1d100 [45] = 45 ≤ 45 · Success"),
        ("d20 minus 1 times 2 at least 3", [5], "1d20 [5] − 1 × 2 = 3 vs 3 · Success"),
    ],
)
def test_an_operator_shows_its_work(text, faces, line):
    assert roll(text, Loaded(*faces), SHEET).lines == (line,)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3d6!p", "penetrating"),
        ("3d6!!", "compounding"),
        ("2d12!ns", "explosion"),
        ("2d6 xo", "explosion"),
        ("4d6 i1", "imploding"),
        ("4d6mi2", "least or greatest"),
        ("5d10cs>7", "critical ranges"),
        ("4d10 t7 b1", "botches"),
        ("4d6 u", "unique"),
        ("5d6 km3", "keep or drop"),
        ("2d6 adv1", "advantage"),
        ("d20 % 3", "remainders"),
        ("floor(d6/2)", "functions"),
        ("{d6,d8}kh1", "braces"),
        ("3d6 fitd", "other games"),
        ("8d6r1r2", "second reroll"),
        ("4d10+2 t7", "straight after its dice"),
        ("d100 sneak under 45", "target straight after"),
        ("4d12+2 SN 8", "SN straight after"),
        ("4d10 SN 8", "d12s"),
        ("d6rr<=6", "for ever"),
        ("d6e1", "for ever"),
        ("4d6t7", "No face"),
        ("4d6>3kh1", "comparison last"),
        ("4dF!", "Fate"),
    ],
)
def test_an_operator_that_cannot_be_rolled_is_refused_by_name(text, cause):
    assert cause in refusal(roll, text, Loaded(), SHEET)


@pytest.mark.parametrize(
    "label",
    [
        "I duck",
        "[attack]",
        "vs Strength check",
        "jump over 3 walls",
        "move to e4",
        "odd noise",
        "plush",
        "box2",
    ],
)
def test_words_that_begin_like_an_operator_are_still_a_label(label):
    rolled = roll(f"d20 {label}", Loaded(1), SHEET)
    assert (rolled.expression, rolled.label, rolled.hints) == ("1d20", label, ())


@pytest.mark.parametrize(
    ("text", "expression", "other"),
    [
        ("+d100", "1d100", "2d100kh"),
        ("4 d100+5", "4d100 + 5", "4x"),
        ("8d12!>=11", "8d12!≥11", "8d12e11"),
        ("2d6x6", "2d6 × 6", "e=6"),
        ("4d6r2", "4d6ro2", "ro<=2"),
        ("4d6>4", "4d6>4", ">=4"),
        ("Smite", "2d6ro1", "rr"),
    ],
)
def test_what_other_bots_read_differently_gains_a_hint(text, expression, other):
    rolled = roll(text, random.Random(1), SHEET)
    assert rolled.expression == expression
    assert other in rolled.hints[0]


def test_a_target_by_name_needs_a_sheet_and_counts_as_from_it():
    assert roll("d12 vs PD", Loaded(1), SHEET).from_sheet
    assert "`/character new`" in refusal(roll, "d12 vs PD", Loaded())
