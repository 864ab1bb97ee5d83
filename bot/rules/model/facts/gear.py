"""What happens to items, counters and weapons. Each is as it stands afterwards."""

from typing import TypeAlias

from bot.rules.model.abilities import Ability
from bot.rules.model.character import Character
from bot.rules.model.facts.audiences import ForCaller, ForTable
from bot.rules.model.sheet import Weapon
from bot.rules.model.traits import Trait


class Counted(ForTable, frozen=True):
    """`amount` was added to a count that `was` something, as far as its maximum allows."""

    who: Character
    entry: Trait | Weapon
    was: int
    amount: int


class Refilled(ForTable, frozen=True):
    """Counts went back to their maximum."""

    who: Character
    traits: tuple[Trait, ...]


class Given(ForTable, frozen=True):
    """Something changed hands: whole, or a `count` of it. With no `giver`, it is the GM's gift."""

    giver: Character | None
    taker: Character
    entry: Trait | Weapon
    count: int | None


class Equipped(ForTable, frozen=True):
    """An item or a weapon was put to use, or stowed."""

    who: Character
    entry: Trait | Weapon


class Reloaded(ForTable, frozen=True):
    """A weapon was filled."""

    who: Character
    weapon: Weapon


class Dropped(ForCaller, frozen=True):
    """An addition or an import took something off a sheet: whole entries, or parts of those it replaced."""

    names: tuple[str, ...]
    parts: tuple[Weapon | Trait | Ability, ...]  # Each holds only what the entry of its name has lost.


GearFact: TypeAlias = Counted | Refilled | Given | Equipped | Reloaded | Dropped
