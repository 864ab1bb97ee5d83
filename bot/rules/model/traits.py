"""Traits, and the terms that they and effects add to a roll (T1 to T4)."""

from collections.abc import Container, Iterable
from enum import StrEnum

from bot.rules.model.abilities import Use
from bot.rules.model.modifiers import Modifier as Modifier
from bot.rules.model.rolls import Term
from bot.rules.model.values import Value

CHECKS = "checks"
STRESS = "stress"
SN = "SN"
MAX_COUNT = 999_999_999


class TraitKind(StrEnum):
    """What a trait is. Armour and technology are items."""

    TALENT = "talent"
    AUGMENTATION = "augmentation"
    GIFT = "gift"
    BURDEN = "burden"
    ITEM = "item"
    COUNTER = "counter"


class Refill(StrEnum):
    """When a count goes back to its maximum."""

    REST = "rest"
    ENCOUNTER = "encounter"
    SESSION = "session"
    LONG_REST = "long rest"


class Trait(Value, frozen=True):
    """A named line on a sheet."""

    name: str
    kind: TraitKind
    modifiers: tuple[Modifier, ...] = ()
    when: str | None = None  # Its condition, such as "at heights". Only a roll that names it then has it.
    count: int | None = None  # None is one that is not counted. A counter always has a count.
    maximum: int | None = None
    per: Refill | None = None  # Only with a maximum.
    stowed: bool = False  # Only an item can be.
    text: str = ""
    use: Use | None = None  # Only an item has one.

    @property
    def in_force(self) -> bool:
        """Tell whether its modifiers can count: it is neither stowed nor used up."""
        return bool(self.modifiers) and not self.stowed and self.count != 0

    @property
    def label(self) -> str:
        """Name it on a card, with any condition, so that the table can object."""
        return f"{self.name} ({self.when})" if self.when else self.name


class Source(Value, frozen=True):
    """A trait or an effect that counts now. An item's dice are `gear`."""

    label: str
    modifiers: tuple[Modifier, ...]
    gear: bool = False


def terms(sources: Iterable[Source], what: Container[str], on: Container[str] = ()) -> tuple[Term, ...]:
    """Give a named term for each source that changes any of `what`: in general, or for any of `on`."""
    found = []
    for source in sources:
        amount = 0
        for modifier in source.modifiers:
            if modifier.what in what and (modifier.on is None or modifier.on in on):
                amount += modifier.amount
        if amount:
            found.append(Term(source.label, amount))
    return tuple(found)
