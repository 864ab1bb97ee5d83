"""The party's stash (T8)."""

from collections.abc import Sequence

from bot.rules.model import limits
from bot.rules.model.sheet import Sheet, Weapon
from bot.rules.model.traits import Trait
from bot.rules.model.values import RuleError, Value

MAX_STASHED = 100
MAX_STASH_SIZE = 12_000  # As `limits.size` counts. The stash is written with every move, so it stays small.


class Stash(Value, frozen=True):
    """Items, counters and weapons that belong to the whole party.

    Unlike on a sheet, several may have one name, and something with no count may stand more than once.
    """

    traits: tuple[Trait, ...] = ()
    weapons: tuple[Weapon, ...] = ()

    @property
    def entries(self) -> list[Trait | Weapon]:
        return [*self.traits, *self.weapons]

    @classmethod
    def of(cls, entries: Sequence[Trait | Weapon]) -> "Stash":
        traits = tuple(entry for entry in entries if isinstance(entry, Trait))
        return cls(traits, tuple(entry for entry in entries if isinstance(entry, Weapon)))

    def require_within_limits(self) -> None:
        if len(self.entries) > MAX_STASHED:
            raise RuleError(f"The stash holds {MAX_STASHED} things at most. Take something out first.")
        if limits.size(Sheet(weapons=self.weapons, other_traits=self.traits)) > MAX_STASH_SIZE:
            raise RuleError(
                f"The stash holds {MAX_STASH_SIZE:,} characters of names and text at most. "
                "Take something out first."
            )
