"""`/odds` against every way that the dice of the real check can fall, under random traits."""

import random
from fractions import Fraction
from itertools import product

import pytest

from bot.cards.checks.views import odds
from bot.rules import checks
from bot.rules.engine.play import Play
from bot.rules.model.events import CheckChanged
from tests.dice import Loaded
from tests.rules.game import CHANNEL, Game, V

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
    what, level = pick.choice(["Climbing", "Athletics", "STR"]), pick.randint(0, 90)
    stress, using = pick.choice([None, True]), pick.choice([None, "wet"])
    passes = sum(rolled(g, [face], what, level, stress=stress, using=using).passed for face in range(1, 101))
    assert odds.view(g.play(V), what, level, 0, stress, None, using).rows[0].odds[level].success == Fraction(
        passes, 100
    )


@pytest.mark.parametrize("seed", range(20))
def test_d12_odds_count_the_pools_that_pass(seed):
    pick = random.Random(seed)
    g = Game("d12", vex=random_sheet(pick, 2))
    what, level = pick.choice(["Climbing", "Athletics", "STR"]), pick.randint(3, 10)
    options = {"using": pick.choice([None, "wet"]), "mind": 0}
    options["bonus"] = 2 - sum(term.amount for term in rolled(g, [], what, level, **options).attempt.terms)
    # A Critical die adds at least 1, so with two dice its own face never changes the verdict.
    passes = sum(rolled(g, pool, what, level, **options).passed for pool in product(range(1, 13), repeat=2))
    view = odds.view(g.play(V), what, level, options["bonus"], None, None, options["using"])
    assert (view.rows[0].rating, view.rows[0].odds[level].success) == ("2d12", Fraction(passes, 144))
