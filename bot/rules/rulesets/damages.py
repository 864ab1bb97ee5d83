"""How likely each amount of damage is, and how many attacks it takes to add up."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf
from operator import mul
from typing import NamedTuple, Protocol

from bot.rules.model.rolls import Attempt, Roll
from bot.rules.model.sheet import Weapon
from bot.rules.model.values import Dice


class DamageRules(Protocol):
    """The part of a ruleset that turns an attack into damage."""

    def roll(self, attempt: Attempt, dice: Dice, mind: int) -> Roll:
        """Roll a check."""

    def damage(self, roll: Roll, weapon: Weapon, dice: Dice) -> tuple[int, str]:
        """Give a hit's damage, and how it came about."""


class Spread(NamedTuple):
    """What one attack deals."""

    harms: float  # The chance that it deals anything.
    amounts: Sequence[float]  # The chance of exactly 1, of exactly 2, and so on, as far as was asked.


class Damages:
    """The odds of damage for a hit that rolls the weapon's dice, as in `d100`. Other rulesets subclass it."""

    def spread(
        self, attempt: Attempt, hit: float, weapon: Weapon, ruleset: DamageRules, most: int
    ) -> Spread | None:
        """Return the chance of each amount of damage up to `most`, for an attack with the chance `hit`.

        It is None if the ruleset's damage is not the weapon's d6s plus its bonus.
        """
        lowest = weapon.damage_dice + weapon.damage_bonus
        highest = 6 * weapon.damage_dice + weapon.damage_bonus
        roll = ruleset.roll(attempt, _Extreme(highest=True), 0)
        least_dealt, _ = ruleset.damage(roll, weapon, _Extreme(highest=False))
        most_dealt, _ = ruleset.damage(roll, weapon, _Extreme(highest=True))
        if least_dealt != max(0, lowest) or most_dealt != max(0, highest):
            return None
        harmless_sums = max(0, 1 - lowest)
        amounts = [0.0] * (lowest - 1)
        amounts += [hit * chance for chance in _sums(weapon.damage_dice)[harmless_sums:]]
        return Spread(sum(amounts), amounts[:most])


def attacks_needed(spread: Spread, track: int) -> float:
    """Give the mean number of attacks that empty a track. Misses count, and so does damage that is wasted."""
    if not spread.harms:
        return inf
    needed: list[float] = []  # For each smaller track, the largest first.
    for _ in range(track):
        needed.insert(0, (1 + sum(map(mul, spread.amounts, needed))) / spread.harms)
    return needed[0]


@lru_cache(maxsize=128)
def _sums(count: int) -> tuple[float, ...]:
    """Give the chance of each sum of some d6, from the lowest."""
    if count <= 0:
        return (1.0,)
    fewer = _sums(count - 1)
    return tuple(sum(fewer[max(0, at - 5) : at + 1]) / 6 for at in range(len(fewer) + 5))


class _Extreme(NamedTuple):
    """Dice that all show their lowest face, or their highest."""

    highest: bool

    def randint(self, a: int, b: int, /) -> int:
        return b if self.highest else a
