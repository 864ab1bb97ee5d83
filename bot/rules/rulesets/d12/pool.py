"""The arithmetic of a pool of d12s: successes, Critical dice and moving dice (P2 to P6)."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate

from bot.rules.model.names import clean, normalized, quote
from bot.rules.model.rolls import Attempt, total
from bot.rules.model.values import Dice, RuleError, Value

SIDES = 12
USUAL_SN = 8
MAX_CHAIN = 20  # Fair dice reach this once in 10**20 times; loaded ones must still stop.

_ARROW = r"\s*(?:[-=–—]*>|[→⇒➔➡]\ufe0f?|to)\s*"
_PAIR = re.compile(rf"(?<![0-9])([0-9]{{1,4}}){_ARROW}([0-9]{{1,4}})(?![0-9])")
_FILLER = re.compile(r"[\s,;\[\]()&]|and")


class Offer(Value, frozen=True):
    """The best pool for an amount of Mind, and what it gains over spending none.

    One gain can be negative, where the free steps are better used on another die.
    """

    mind: int
    moved: tuple[int, ...]
    successes: int
    criticals: int


def success_number(attempt: Attempt) -> int:
    """Give what an attempt's dice must reach, after whatever shifts that (P2, T2)."""
    usual = USUAL_SN if attempt.difficulty is None else max(2, attempt.difficulty)
    return max(2, usual + total(attempt.shifts))


def threshold(sn: int) -> int:
    """Give the lowest face that can count as a success."""
    return max(2, min(sn, SIDES))


def twelves_needed(sn: int) -> int:
    """Count the twelves that earn one Critical die (P2, P6)."""
    return max(1, sn - 11)


def critical_mean(sn: int) -> Fraction:
    """Give what one Critical die adds on average, with those that it earns."""
    lowest = threshold(sn)
    return Fraction((lowest - 1) + 2 * (SIDES + 1 - lowest), SIDES - 1)


def earned(dice: Sequence[int], sn: int) -> int:
    """Count the Critical dice that a pool earns, before any of them earns another."""
    return dice.count(SIDES) // twelves_needed(sn)


def net(dice: Sequence[int], critical: Sequence[int], sn: int) -> int:
    """Count the net successes of a settled pool and its Critical dice."""
    lowest = threshold(sn)
    successes = earned(dice, sn) + sum(lowest <= die < SIDES for die in dice)
    return successes - dice.count(1) + sum(2 if die >= lowest else 1 for die in critical)


def roll_critical(dice: Sequence[int], sn: int, source: Dice) -> tuple[int, ...]:
    """Roll the Critical dice of a settled pool. A 12 on one earns another (P4)."""
    critical = []
    for _ in range(earned(dice, sn)):
        for _ in range(MAX_CHAIN):
            critical.append(source.randint(1, SIDES))
            if critical[-1] != SIDES:
                break
    return tuple(critical)


def offers(dice: Sequence[int], sn: int, legendary: int, mind: int) -> list[Offer]:
    """List the best use of no Mind, then of each amount that beats every smaller one (P3)."""
    movable = sorted((at for at, die in enumerate(dice) if 1 < die < SIDES), key=lambda at: -dice[at])
    pools: dict[int, tuple[int, ...]] = {}
    best = -1
    for steps, loss, passing, twelves in sorted(_plans(dice, movable, sn)):
        price = max(0, steps - max(0, legendary))
        if price > max(0, mind):
            break
        if -loss > best:
            best = -loss
            moved = list(dice)
            for place, at in enumerate(movable[:passing]):
                moved[at] = SIDES if place < twelves else max(dice[at], threshold(sn))
            pools[price] = tuple(moved)
    successes = net(pools[0], (), sn)
    criticals = earned(pools[0], sn)
    return [
        Offer(price, pool, net(pool, (), sn) - successes, earned(pool, sn) - criticals)
        for price, pool in pools.items()
    ]


def _plans(dice: Sequence[int], movable: list[int], sn: int) -> Iterator[tuple[int, int, int, int]]:
    """Yield each way to move dice that is worth trying, cheapest first once sorted.

    A plan is (steps, minus its worth, dice that pass, dice that reach 12). The highest dice are the cheapest
    to raise, so a plan only has to say how many go how far.
    """
    lowest = threshold(sn)
    needed = twelves_needed(sn)
    rolled = dice.count(SIDES)
    success = critical_mean(sn).denominator
    critical = critical_mean(sn).numerator
    to_pass = [0, *accumulate(max(0, lowest - dice[at]) for at in movable)]
    to_twelve = [0, *accumulate(SIDES - max(lowest, dice[at]) for at in movable)]
    for passing in range(sum(dice[at] >= lowest for at in movable), len(movable) + 1):
        for twelves in range(passing if lowest == SIDES else 0, passing + 1):
            criticals = (rolled + twelves) // needed
            worth = (passing - twelves + criticals) * success + criticals * critical
            yield to_pass[passing] + to_twelve[twelves], -worth, passing, twelves


def cost(dice: Sequence[int], moved: Sequence[int]) -> int:
    """Count the steps that turn the rolled pool into the moved one."""
    if len(moved) != len(dice):
        raise RuleError(
            f"The pool has {len(dice)} dice, not {len(moved)}. List them all, or type changes such as 7>9."
        )
    for before, after in zip(dice, moved, strict=True):
        if after > SIDES:
            raise RuleError(f"A die stops at 12, so it cannot be moved to {after}.")
        if after < before:
            raise RuleError(f"Dice only move up, so a {before} cannot become {after}.")
        if before == 1 and after != 1:
            raise RuleError("A 1 cannot be moved. Pick another die.")
    return sum(moved) - sum(dice)


def read_moves(dice: Sequence[int], text: str) -> tuple[int, ...]:
    """Read moves typed by hand, as pairs or as the whole pool, into the pool's rolled order."""
    typed = normalized("NFKC", clean(text)).lower()
    pairs = [(int(before), int(after)) for before, after in _PAIR.findall(typed)]
    rest = _FILLER.sub(" ", _PAIR.sub(" ", typed)).split()
    if pairs and not rest:
        moved = _apply(dice, pairs)
    elif rest and not pairs and all(re.fullmatch("[0-9]{1,4}", word) for word in rest):
        moved = _align(dice, [int(word) for word in rest])
    else:
        raise RuleError(f"I cannot read {quote(text)}. Type moves like 7>9, 10>12, or the whole pool.")
    cost(dice, moved)
    return tuple(moved)


def _apply(dice: Sequence[int], pairs: list[tuple[int, int]]) -> list[int]:
    """Make each move on a die not yet moved, or else on one moved to that face."""
    moved = list(dice)
    for before, after in pairs:
        showing = [at for at, die in enumerate(moved) if die == before]
        if not showing:
            raise RuleError(f"No die is left showing {before}. Pick one of the dice on the card.")
        cost([before], [after])
        moved[min(showing, key=lambda at: moved[at] != dice[at])] = after
    return moved


def _align(dice: Sequence[int], faces: list[int]) -> list[int]:
    """Put a whole pool into the rolled order, moving as few dice as possible."""
    if len(faces) != len(dice) or all(a == b or 1 < a < b for a, b in zip(dice, faces, strict=True)):
        return faces
    gone = Counter(dice) - Counter(faces)
    new = Counter(faces) - Counter(dice)
    return _apply(dice, list(zip(sorted(gone.elements()), sorted(new.elements()), strict=True)))
