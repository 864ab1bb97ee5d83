"""What happens to items, counters and weapons. Each is as it stands afterwards."""

from typing import TypeAlias

from bot.rules.model.abilities import Ability
from bot.rules.model.character import Character
from bot.rules.model.facts.audiences import ForCaller, ForTable
from bot.rules.model.sheet import Tweak, Weapon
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


class KeptApart(ForTable, frozen=True):
    """Something arrived beside a different thing of its `name`, and so got a number."""

    who: Character
    name: str
    new_name: str


class Equipped(ForTable, frozen=True):
    """An item or a weapon was put to use, or stowed."""

    who: Character
    entry: Trait | Weapon


class Reloaded(ForTable, frozen=True):
    """A weapon was filled."""

    who: Character
    weapon: Weapon
    spares: int | None = None  # What is left of its supply, if one of that was spent.


class Stashed(ForTable, frozen=True):
    """Something went into the stash. With no `giver`, it is new."""

    giver: Character | None
    name: str
    count: int


class Unstashed(ForTable, frozen=True):
    """Something left the stash. With no `taker`, it was spent."""

    taker: Character | None
    name: str
    count: int
    stowed: bool = False


class Looted(ForTable, frozen=True):
    """Things went from fallen foes to the stash, each as its name and how many."""

    things: tuple[tuple[str, int], ...]


class Split(ForTable, frozen=True):
    """A `total` was split evenly. If `stashed`, the stash has any remainder."""

    name: str
    total: int
    ways: int
    stashed: bool


class Dropped(ForCaller, frozen=True):
    """An addition or an import took something off a sheet: whole entries, or parts of those it replaced."""

    names: tuple[str, ...]
    parts: tuple[Weapon | Trait | Ability, ...]  # Each holds only what the entry of its name has lost.
    tweaks: dict[str, Tweak]  # Of the derived numbers that follow the stats again.


GearFact: TypeAlias = (
    Counted
    | Refilled
    | Given
    | KeptApart
    | Equipped
    | Reloaded
    | Stashed
    | Unstashed
    | Looted
    | Split
    | Dropped
)
