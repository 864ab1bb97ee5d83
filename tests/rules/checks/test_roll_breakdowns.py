"""How each ruleset writes out a roll, its odds, and the numbers that it does not use."""

from fractions import Fraction

import pytest

from bot.formats.sheets import read_text
from bot.rules.model.rolls import Attempt, Term
from bot.rules.rulesets import RULESETS
from tests.dice import Loaded
from tests.rules.game import refused

D100 = RULESETS["d100"]
D12 = RULESETS["d12"]
TERMS = (Term("Art", 4), Term("SPI", 0), Term("bonus", -1))
MIXED = "STR 1, Legendary 1, weapon Sling: ranged 2d6 +2 -1/0/X, talent Calm: stress -5"


def rolled(ruleset, faces, mind=0, **attempt):
    dice = Loaded()
    dice.load(*faces)
    return ruleset.roll(Attempt(TERMS, **attempt), dice, mind)


def test_d100_writes_the_whole_sum_and_hides_help_when_blind():
    roll = rolled(D100, [40], difficulty=60, aid=2)
    assert D100.describe(roll, blind=False) == ["🎲 40 + 4 Art − 1 bonus + 20 help = 63"]
    assert D100.describe(roll, blind=True) == ["🎲 40 + 4 Art − 1 bonus = 43"]
    assert D100.brief(roll) == "40 + 23 = 63"
    assert D100.reason(roll) == ""
    assert D100.rating(TERMS) == "+3"


def test_d100_explains_an_automatic_result():
    sure = rolled(D100, [], difficulty=3)
    failed = rolled(D100, [7], difficulty=3, stress=7)
    assert D100.describe(sure, blind=False) == ["4 Art − 1 bonus = 3"]
    assert [D100.reason(sure), D100.reason(failed)] == ["no die needed", "a die of 7 or less fails"]


def test_d12_marks_each_die_and_each_critical_die():
    roll = rolled(D12, [1, 8, 12, 7, 12, 8], aid=1)
    assert D12.describe(roll, blind=False) == [
        "🎲 12★ 8✓ 7 1✗, Critical dice 12 (+2), 8 (+2) = 5 successes",
        "4 dice from 4 Art − 1 bonus + 1 help",
    ]
    assert D12.brief(roll) == "5 successes on 4 dice"
    assert D12.result(roll) == "Success ×5"
    assert D12.reason(roll) == ""
    assert D12.rating(TERMS) == "3d12"


def test_d12_shows_no_mark_net_or_helpers_die_when_blind():
    roll = rolled(D12, [1, 8, 12, 9, 3], aid=1, blind=True)
    assert D12.describe(roll, blind=True) == ["🎲 12 8 1", "3 dice from 4 Art − 1 bonus"]


def test_p3_each_offer_says_what_moves_and_what_it_gains():
    roll = rolled(D12, [11, 7, 1], mind=2)
    assert D12.scored(roll) == "0 successes"
    assert [choice.label for choice in D12.choices(roll, 2)] == [
        "Spend 1 Mind: 1+ successes (11 → 12)",
        "Spend 2 Mind: 2+ successes (11 → 12, 7 → 8)",
    ]
    assert D12.describe(D12.settle(roll, Loaded(), 1, "7>8"), blind=False) == [
        "🎲 11✓ 7→8✓ 1✗ = 1 success",
        "3 dice from 4 Art − 1 bonus",
        "1 Mind spent",
    ]


def test_p3_legendary_steps_pay_for_a_move_by_hand_before_mind():
    roll = rolled(D12, [6, 6, 2], mind=2, legendary=2)
    assert [D12.settle(roll, Loaded(), 1, typed).mind for typed in ("6>7", "6>8", "6>9")] == [0, 0, 1]


def test_p2_the_success_number_is_at_least_two():
    assert D12.faced(rolled(D12, [2, 2, 1], difficulty=0).attempt) == 2


def test_a_pool_holds_sixty_dice():
    assert len(D12.roll(Attempt((Term("STR", 60),)), Loaded(), 0).dice) == 60
    with refused("more than 60 dice"):
        D12.roll(Attempt((Term("STR", 61),)), Loaded(), 0)


def test_p8_the_odds_weigh_a_helpers_die_by_their_chance():
    none = Attempt(())
    one = Attempt((Term("STR", 1),))
    odds = D12.odds(none, [one])
    assert odds.success == Fraction(25, 144)
    assert odds.others == (("Failure", Fraction(114, 144)), ("Critical failure", Fraction(5, 144)))


@pytest.mark.parametrize("ruleset", [D100, D12])
def test_k4_the_odds_are_certain(ruleset):
    assert ruleset.odds(Attempt((), 200, fated=True), []).success == 1


@pytest.mark.parametrize(
    ("ruleset", "counted", "remarks"),
    [
        (D100, "STR 1, weapon Sling: ranged 2d6 0/0/X, talent Calm: stress -5", 3),
        (D12, "STR 1, Legendary 1, weapon Sling: ranged 2d6 +2 -1/0/X", 2),
    ],
)
def test_a_ruleset_leaves_out_and_names_what_it_does_not_read(ruleset, counted, remarks):
    sheet = read_text(MIXED).sheet
    assert ruleset.counted(sheet) == read_text(counted).sheet
    assert len(ruleset.unused(sheet)) == remarks
