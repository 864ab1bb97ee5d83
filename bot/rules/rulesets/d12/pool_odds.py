"""The exact odds of a pool of d12s, with exploding Critical dice and no moving."""

from fractions import Fraction
from functools import lru_cache
from math import comb

from bot.rules.model.values import Value
from bot.rules.rulesets.d12.pool import SIDES, critical_mean, threshold, twelves_needed


class PoolOdds(Value, frozen=True):
    """The chance of each verdict (P5), which add up to 1, and the mean net."""

    success: Fraction
    failure: Fraction
    critical_failure: Fraction
    mean: Fraction


@lru_cache(maxsize=1024)
def odds(size: int, sn: int) -> PoolOdds:
    """Give the odds of a pool.

    Critical dice can add any amount, but a pool only fails when its 1s cancel what they add. So the
    failures are a finite sum, over the number of twelves, and success is the rest.
    """
    if size <= 0:
        return PoolOdds(Fraction(0), Fraction(1), Fraction(0), Fraction(0))
    lowest = threshold(sn)
    needed = twelves_needed(sn)
    plain = _plain_ways(size, lowest)
    added = [SIDES**size] + [0] * size  # The weight of each amount that the twelves add.
    level = below = criticals = 0
    for twelves in range(size + 1):
        others = size - twelves
        orders = comb(size, twelves)
        criticals += orders * (SIDES - 1) ** others * (twelves // needed)
        if twelves and twelves % needed == 0:
            added = _with_one_more(added[: others + 1], lowest)
        worse = 0
        for amount in range(others, 2 * (twelves // needed) - 1, -1):
            cancelling = plain[others][others - amount]
            level += orders * added[amount] * cancelling
            below += orders * added[amount] * worse
            worse += cancelling
    failure = Fraction(level, SIDES ** (2 * size))
    critical_failure = Fraction(below, SIDES ** (2 * size))
    mean = Fraction(size * (SIDES - lowest - 1), SIDES)
    mean += Fraction(criticals, SIDES**size) * (1 + critical_mean(sn))
    return PoolOdds(1 - failure - critical_failure, failure, critical_failure, mean)


def _plain_ways(size: int, lowest: int) -> list[list[int]]:
    """Count, as `ways[n][i]`, the ways in which n dice with no 12 give a net of i − n."""
    blanks = lowest - 2
    passes = SIDES - lowest
    ways = [[1] + [0] * size]
    for _ in range(size):
        last = ways[-1]
        shifted = zip(last, [0, *last], [0, 0, *last], strict=False)
        ways.append([one + blanks * blank + passes * passed for one, blank, passed in shifted])
    return ways


def _with_one_more(added: list[int], lowest: int) -> list[int]:
    """Add one success and its Critical die, which gives +1, +2, or +2 and another die.

    The weights start as 12 to the power of the pool's size, so the division is exact.
    """
    old = [0, *added]
    new = [0] * len(added)
    for amount in range(2, len(added)):
        low = old[amount - 1] * (lowest - 1)
        high = old[amount - 2] * (SIDES - lowest)
        new[amount] = (low + high + new[amount - 2]) // SIDES
    return new
