from fractions import Fraction

import icepool
import pytest

from bot.rules.rulesets.d12.pool_odds import PoolOdds, odds


def oracle(size, sn):
    lowest, needed = min(sn, 12), max(1, sn - 11)
    critical = icepool.Die([1] * (lowest - 1) + [2] * (12 - lowest) + [2 + icepool.Again], again_depth=12)
    die = icepool.d12.map(lambda face: icepool.Vector([(lowest <= face < 12) - (face == 1), int(face == 12)]))
    bonus = [count @ (1 + critical) if count else icepool.Die([0]) for count in range(size + 1)]
    return (size @ die).map(lambda plain, twelves: plain + bonus[twelves // needed], star=True)


@pytest.mark.parametrize("sn", [2, 5, 8, 11, 12, 13, 14, 16])
@pytest.mark.parametrize("size", [1, 2, 5, 9])
def test_odds_agree_with_icepool(size, sn):
    net, found = oracle(size, sn), odds(size, sn)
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
