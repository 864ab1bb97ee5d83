"""The odds of a check, compared with every way that the dice can fall."""

import random
from fractions import Fraction
from itertools import product

import pytest

from bot.cards.checks.views import odds
from bot.rules import checks
from bot.rules.checks import assists
from bot.rules.engine.play import Play
from bot.rules.model.events import CheckChanged
from bot.rules.model.rolls import Attempt, Term
from bot.rules.rulesets import RULESETS
from tests.dice import Loaded
from tests.rules.game import CHANNEL, VEX, Game, M, V

CHANGES = (
    "STR",
    "END",
    "Athletics",
    "Climbing",
    "Charm",
    "all checks",
    "SN",
    "SN STR",
    "SN Athletics",
    "stress",
    "stress Athletics",
)


def random_sheet(pick, scale):
    lines = ["STR 1, END 1, Athletics 1, Climbing 2 Athletics"]
    for number in range(pick.randint(1, 5)):
        kind = pick.choice(["augmentation", "gift", "burden", "item"])
        changes = []
        for what in pick.sample(CHANGES, 2):
            first, _, rest = what.partition(" ") if what != "all checks" else (what, "", "")
            changes.append(f"{first} {pick.choice([-1, -1, 1]) * pick.randint(1, scale):+} {rest}")
        ending = pick.choice(["", "", "when wet", "when high up", "stowed" * (kind == "item"), "x0"])
        lines.append(f"{kind} Trait {'ABCDE'[number]}: {' and '.join(changes)} {ending}")
    return "\n".join([*lines, "gift Rain: Charm +1 when wet"])


def rolled(g, faces, *args, **options):
    dice = Loaded()
    dice.queue = list(faces)
    checks.check(play := Play(g.table, V, CHANNEL, 0, dice), *args, **options)
    return next(event for event in play.events if isinstance(event, CheckChanged)).check.seats[0].roll


@pytest.mark.parametrize("seed", range(20))
def test_d100_odds_count_the_faces_that_pass(seed):
    pick = random.Random(seed)
    g = Game(vex=random_sheet(pick, 25))
    what = pick.choice(["Climbing", "Athletics", "STR"])
    level = pick.randint(0, 90)
    stress = pick.choice([None, True])
    using = pick.choice([None, "wet"])
    passes = sum(rolled(g, [face], what, level, stress=stress, using=using).passed for face in range(1, 101))
    assert odds.view(g.play(V), what, level, 0, stress, None, using).rows[0].odds[level].success == Fraction(
        passes, 100
    )


@pytest.mark.parametrize("seed", range(20))
def test_d12_odds_count_the_pools_that_pass(seed):
    pick = random.Random(seed)
    g = Game("d12", vex=random_sheet(pick, 2))
    what = pick.choice(["Climbing", "Athletics", "STR"])
    level = pick.randint(3, 10)
    options = {"using": pick.choice([None, "wet"]), "mind": 0}
    options["bonus"] = 2 - sum(term.amount for term in rolled(g, [], what, level, **options).attempt.terms)
    # A Critical die adds at least 1, so with two dice its own face never changes the verdict.
    passes = sum(rolled(g, pool, what, level, **options).passed for pool in product(range(1, 13), repeat=2))
    view = odds.view(g.play(V), what, level, options["bonus"], None, None, options["using"])
    assert view.rows[0].rating == "2d12"
    assert view.rows[0].odds[level].success == Fraction(passes, 144)


@pytest.mark.parametrize(
    ("adr", "limit", "aid"), list(product([0, 15, 22, 60, 120, 140], [None, 0, 10], [0, 1]))
)
def test_odds_agree_with_trying_every_face(adr, limit, aid):
    d100 = RULESETS["d100"]

    def rolls(modifier, aid=0):
        for face in range(1, 101):
            dice = Loaded()
            dice.load(face)
            yield d100.roll(Attempt((Term("", modifier),), adr, limit, aid), dice, 0)

    helped = Fraction(sum(roll.passed for roll in rolls(8)), 100) if aid else 0
    plain = focused = 0
    for passed, weight in ((0, 1 - helped), (1, helped)):
        for roll in rolls(15, passed):
            plain += Fraction(weight * roll.passed, 100)
            focused += Fraction(weight * (roll.passed or d100.can_rescue(roll)), 100)
    found = d100.odds(Attempt((Term("", 15),), adr, limit), [Attempt((Term("", 8),), adr, limit)] * aid)
    assert found.success == plain
    assert found.with_focus == (None if limit is None else focused)


def test_odds_count_talents_and_declared_help():
    g = Game(vex=f"{VEX}\ntalent Calm: stress -4").do(M, assists.assist, V)
    chance = odds.view(g.play(V), "Athletics", 30, 0, True, None).rows[0].odds[30]
    assert chance.success == Fraction(79 * 94 + 21 * 86, 10_000)
    assert chance.with_focus == Fraction(79 * 96 + 21 * 86, 10_000)
