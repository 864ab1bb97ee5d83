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

    def met(self, value: int) -> bool:
        """Tell whether a value meets the goal."""
        return bool(COMPARISONS[self.sign](value, self.number))


class Selection(Value, frozen=True):
    """Which dice of a group count. `mode` is kh, kl, dh or dl: keep or drop, highest or lowest."""

    mode: str
    count: int


class Number(Value, frozen=True):
    """A number, typed or taken by `name` from a sheet."""

    value: int
    name: str | None = None


class Group(Value, frozen=True):
    """Dice of one size. With `hit`, its value is the number of dice that meet that goal."""

    count: int
    sides: int
    explode: bool = False
    selection: Selection | None = None
    hit: Goal | None = None


class Chain(Value, frozen=True):
    """A sum or a product: terms worked from left to right, each after its sign. The first has + or −."""

    terms: tuple[tuple[str, "Node"], ...]


class Brackets(Value, frozen=True):
    """A sum in brackets."""

    inner: "Node"


Node: TypeAlias = Number | Group | Chain | Brackets


class Part(Value, frozen=True):
    """One of the rolls in a text, made `times` times."""

    node: Node
    times: int = 1
    target: Goal | None = None
    label: str | None = None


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


def named(node: Node) -> bool:
    """Tell whether any number in a sum was taken from a sheet."""
    match node:
        case Number():
            return node.name is not None
        case Brackets():
            return named(node.inner)
        case Chain():
            return any(named(term) for _, term in node.terms)
    return False
