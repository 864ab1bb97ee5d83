"""The arithmetic of a d12 pool: its net, its odds, and the ways to move its dice."""

import itertools
import random
from fractions import Fraction

import icepool
import pytest

from bot.rules.rulesets.d12 import pool
from bot.rules.rulesets.d12.pool_odds import PoolOdds, odds
from tests.formats.helpers import Loaded, cases, refusal


@pytest.mark.parametrize("case", cases("d12")["pools"])
def test_known_pools_give_their_net(case):
    moved = case.get("moved", case["rolled"])
    dice = Loaded(*case["critical"])
    critical = pool.roll_critical(moved, case["sn"], dice)
    assert list(critical) == case["critical"]
    assert dice.sides == [12] * len(critical)
    assert pool.net(moved, critical, case["sn"]) == case["net"]
    assert pool.cost(case["rolled"], moved) == case.get("legendary", 0) + case.get("mind", 0)


def test_above_twelve_a_success_takes_several_twelves():
    dice = [12, 12, 12, 11]
    assert pool.roll_critical(dice, 13, Loaded(11)) == (11,)
    assert pool.net(dice, [11], 13) == 2
    assert pool.net(dice, [12, 2], 13) == 4
    assert pool.net(dice, [], 15) == 0


def test_a_chain_of_twelves_ends():
    assert len(pool.roll_critical([12], 8, Loaded(*[12] * 99))) == pool.MAX_CHAIN


def expected(dice, sn):
    critical = Fraction(sum(2 if face >= min(sn, 12) else 1 for face in range(1, 13)), 11)
    return pool.net(dice, (), sn) + dice.count(12) // max(1, sn - 11) * critical


@pytest.mark.parametrize("sn", range(2, 16))
def test_offers_match_brute_force(sn):
    rng = random.Random(sn)
    for _ in range(10):
        dice = [rng.choice([1, 3, 6, 7, 8, 9, 10, 11, 11, 12]) for _ in range(rng.randint(1, 5))]
        legendary = rng.randint(0, 3)
        mind = rng.randint(0, 14)
        best = {}
        for moved in itertools.product(*([1] if die == 1 else range(die, 13) for die in dice)):
            price = max(0, sum(moved) - sum(dice) - legendary)
            best[price] = max(best.get(price, -99), expected(moved, sn))
        wanted = [
            (p, best[p]) for p in sorted(best) if p <= mind and all(best[q] < best[p] for q in range(p))
        ]
        offers = pool.offers(dice, sn, legendary, mind)
        assert [(offer.mind, expected(offer.moved, sn)) for offer in offers] == wanted
        assert all(pool.cost(dice, offer.moved) <= offer.mind + legendary for offer in offers)


def test_an_offer_says_what_it_gains_over_the_free_steps():
    assert pool.offers([7, 1, 10], 11, legendary=1, mind=1) == [
        pool.Offer(0, (7, 1, 11), 0, 0),
        pool.Offer(1, (7, 1, 12), 0, 1),
    ]


def test_free_steps_that_gain_nothing_are_not_taken():
    assert pool.offers([3, 9], 8, legendary=2, mind=0) == [pool.Offer(0, (3, 9), 0, 0)]


def test_enough_mind_lifts_the_largest_pool_to_twelves():
    assert pool.offers([2 + at % 10 for at in range(60)], 8, 0, 999)[-1].moved == (12,) * 60


@pytest.mark.parametrize(
    "text",
    ["7>9, 10 → 12", "7 to 9 and 10 TO 12", "7->9 10=>12", "7>8 8>9 10>12", "12 9 3 1", "[1, 9, 12, 3]"],
)
def test_moves_are_read_as_pairs_or_as_the_whole_pool(text):
    assert pool.read_moves([1, 7, 10, 3], text) == (1, 9, 12, 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1>2", "A 1 cannot"),
        ("2 7 10 3", "A 1 cannot"),
        ("7>13", "stops at 12"),
        ("7>6", "only move up"),
        ("8>9", "showing 8"),
        ("7>9, 7>9", "showing 7"),
        ("9 12", "4 dice"),
        ("7>9 10", "cannot read"),
        ("", "cannot read"),
    ],
)
def test_illegal_moves_are_refused(text, cause):
    assert cause in refusal(pool.read_moves, [1, 7, 10, 3], text)


def test_a_move_takes_a_die_not_yet_moved_before_one_moved_to_that_face():
    assert pool.read_moves((6, 7), "6>7, 7>9") == (7, 9)


def oracle(size, sn):
    lowest = min(sn, 12)
    needed = max(1, sn - 11)
    critical = icepool.Die([1] * (lowest - 1) + [2] * (12 - lowest) + [2 + icepool.Again], again_depth=12)
    die = icepool.d12.map(lambda face: icepool.Vector([(lowest <= face < 12) - (face == 1), int(face == 12)]))
    bonus = [count @ (1 + critical) if count else icepool.Die([0]) for count in range(size + 1)]
    return (size @ die).map(lambda plain, twelves: plain + bonus[twelves // needed], star=True)


@pytest.mark.parametrize("sn", [2, 5, 8, 11, 12, 13, 14, 16])
@pytest.mark.parametrize("size", [1, 2, 5, 9])
def test_odds_agree_with_icepool(size, sn):
    net = oracle(size, sn)
    found = odds(size, sn)
    assert found.success == net.probability(">", 0)
    assert found.failure == net.probability(0)
    assert found.critical_failure == net.probability("<", 0)
    assert float(found.mean) == pytest.approx(float(net.mean()), abs=1e-9)


@pytest.mark.parametrize("size", [0, -3])
def test_an_empty_pool_is_a_sure_failure(size):
    assert odds(size, 8) == PoolOdds(Fraction(0), Fraction(1), Fraction(0), Fraction(0))


def test_the_largest_pool_gets_harder_with_each_success_number():
    chances = [odds(60, sn).success for sn in range(2, 17)]
    assert chances == sorted(set(chances), reverse=True)
