"""How likely each amount of damage is in `d12`."""

from functools import lru_cache
from math import comb

from bot.rules.model.rolls import Attempt, total
from bot.rules.model.sheet import Weapon
from bot.rules.rulesets.d12.pool import SIDES, success_number, threshold, twelves_needed
from bot.rules.rulesets.damages import DamageRules, Damages, Spread


class D12Damages(Damages):
    """The net successes, with exploding Critical dice and no moving (P7)."""

    def spread(self, attempt: Attempt, hit: float, weapon: Weapon, ruleset: DamageRules, most: int) -> Spread:
        """Give the chance of each net above 0."""
        return Spread(hit, _nets(max(0, total(attempt.terms)), success_number(attempt), most))


@lru_cache(maxsize=128)
def _nets(size: int, sn: int, most: int) -> tuple[float, ...]:
    """Give the chance of each net from 1 to `most`, as a sum over the number of twelves, the most first."""
    lowest = threshold(sn)
    nets = [0.0] * (size + 1 + max(size, most))  # A net stands at its value plus the pool's size.
    plain = [0.0] * len(nets)  # The same for the dice that show no 12, of which there are none at first.
    plain[size] = 1.0
    for twelves in range(size, -1, -1):
        weight = comb(size, twelves) / SIDES**twelves
        nets = [net + weight * each for net, each in zip(nets, plain, strict=True)]
        if twelves and twelves % twelves_needed(sn) == 0:
            nets = _with_critical(nets, lowest)
        plain = _with_plain(plain, lowest)
    return tuple(nets[size + 1 :][:most])


def _with_plain(nets: list[float], lowest: int) -> list[float]:
    """Add a die that shows no 12: a 1, a blank or a success."""
    neighbours = zip([*nets[1:], 0.0], nets, [0.0, *nets], strict=False)
    return [
        (one + (lowest - 2) * same + (SIDES - lowest) * passed) / SIDES for one, same, passed in neighbours
    ]


def _with_critical(nets: list[float], lowest: int) -> list[float]:
    """Add one success and its Critical die, which gives +1, +2, or +2 and another die."""
    old = [0.0, *nets]
    new = [0.0] * len(nets)
    for at in range(2, len(nets)):
        new[at] = ((lowest - 1) * old[at - 1] + (SIDES - lowest) * old[at - 2] + new[at - 2]) / SIDES
    return new
