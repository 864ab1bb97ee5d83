"""The shape of a parsed roll."""

import operator
from collections.abc import Iterator
from typing import TypeAlias

from bot.rules.model.values import Value

COMPARISONS = {"≥": operator.ge, ">": operator.gt, "≤": operator.le, "<": operator.lt, "=": operator.eq}


class Goal(Value, frozen=True):
    """A comparison with a number: the target of a total, or what makes one die a hit."""

    sign: str
    number: int
    name: str | None = None  # What the number is called, if it was taken from a sheet.

    def met(self, value: int) -> bool:
        """Tell whether a value meets the goal."""
        return bool(COMPARISONS[self.sign](value, self.number))


class Selection(Value, frozen=True):
    """Which dice of a group count. `mode` is kh, kl, dh or dl: keep or drop, highest or lowest."""

    mode: str
    count: int


class Reroll(Value, frozen=True):
    """The faces that are rolled anew: once, or `again` until the die shows another."""

    faces: Goal
    again: bool


class Number(Value, frozen=True):
    """A number, typed or taken by `name` from a sheet."""

    value: int
    name: str | None = None
    note: str | None = None


class Group(Value, frozen=True):
    """Dice of one size. With `hit`, its value is the number of dice that meet that goal."""

    count: int
    sides: int
    fate: bool = False  # Its three sides are −1, 0 and +1.
    reroll: Reroll | None = None
    explode: Goal | None = None
    selection: Selection | None = None
    hit: Goal | None = None
    lettered: bool = False  # The hit was typed with t or tl, which count wherever they stand.
    miss: Goal | None = None  # Each die that meets it takes a hit away.
    pool: int | None = None  # The Success Number, if its value is the net successes of a d12 pool.
    order: str = ""  # "s" shows the dice rising, and "sd" falling.
    note: str | None = None

    @property
    def kept(self) -> int:
        """Count the dice that will count, before any explodes."""
        if self.selection is None:
            return self.count
        return self.selection.count if self.selection.mode[0] == "k" else self.count - self.selection.count

    @property
    def counts(self) -> bool:
        """Tell whether its value is a count of dice, and not their sum."""
        return self.hit is not None or self.pool is not None

    @property
    def grows(self) -> bool:
        """Tell whether it may roll more dice than it names."""
        return bool(self.explode or self.reroll) or self.pool is not None


class Chain(Value, frozen=True):
    """A sum or a product: terms worked from left to right, each after its sign. The first has + or −."""

    terms: tuple[tuple[str, "Node"], ...]


class Brackets(Value, frozen=True):
    """A sum in brackets."""

    inner: "Node"
    note: str | None = None


Node: TypeAlias = Number | Group | Chain | Brackets


class Part(Value, frozen=True):
    """One of the rolls in a text, made `times` times."""

    node: Node
    times: int = 1
    target: Goal | None = None
    label: str | None = None
    hints: tuple[str, ...] = ()  # Where another dice bot would read it differently.


def groups(node: Node) -> Iterator[Group]:
    """Yield the groups of dice, from left to right."""
    match node:
        case Group():
            yield node
        case Brackets(inner):
            yield from groups(inner)
        case Chain(terms):
            for _, term in terms:
                yield from groups(term)


def names(node: Node) -> list[str]:
    """List the names of the numbers in a sum that were taken from a sheet."""
    match node:
        case Number():
            return [node.name] if node.name else []
        case Brackets():
            return names(node.inner)
        case Chain():
            return [name for _, term in node.terms for name in names(term)]
    return []
