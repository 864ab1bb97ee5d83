"""Finding and changing one weapon or trait of a sheet in play."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.names import command, find, fold, one_letter_off, unnumbered
from bot.rules.model.sheet import Profile, Sheet, Weapon
from bot.rules.model.traits import Trait, TraitKind
from bot.rules.model.values import RuleError, replace

Holding: TypeAlias = Trait | Weapon
Vet: TypeAlias = Callable[[Profile], object]
"""It refuses a sheet that has outgrown its limits, or that could no longer be read back."""

_SHORTEST_START = 3


def of(sheet: Sheet) -> list[Holding]:
    """List every trait, then every weapon."""
    return [*sheet.all_traits, *sheet.weapons]


def carried(sheet: Sheet) -> list[Holding]:
    """List what can change hands: items, counters and weapons."""
    kinds = (TraitKind.ITEM, TraitKind.COUNTER)
    return [*(trait for trait in sheet.other_traits if trait.kind in kinds), *sheet.weapons]


def called(sheet: Sheet, name: str) -> Holding | None:
    """Give the trait, or else the weapon, of just this name."""
    return next((entry for entry in of(sheet) if fold(entry.name) == fold(name)), None)


def pick(who: Character, name: str) -> Holding:
    """Find something that a character carries."""
    choices = {entry.name: entry for entry in reversed(carried(who.sheet))}
    return find(name, choices, f"item of {who.name}'s", f"See {command('character show')}.")


def near_miss(text: str, names: Iterable[str]) -> str | None:
    """Return the name that `text` may be a typo for: one letter off, cut short, or in the plural.

    A number after a name tells two things apart, so Axe is no typo for Axe 2.
    """
    key = fold(text)
    names = list(names)
    if any(key in (fold(name), fold(unnumbered(name))) for name in names):
        return None
    begun = (name for name in names if len(key) >= _SHORTEST_START and fold(name).startswith(key))
    singular = (name for name in names if key in (f"{fold(name)}s", f"{fold(name)}es"))
    return one_letter_off(text, names) or next(begun, None) or next(singular, None)


def swap(play: Play, who: Character, old: Holding | None, new: Holding | None) -> Character:
    """Put one line of a sheet in another's place. With no `old` it is added, and with no `new` removed."""
    entries: list[Holding | None] = [*of(who.sheet), None]
    entries[entries.index(old)] = new
    sheet = replace(who.sheet, weapons=tuple(entry for entry in entries if isinstance(entry, Weapon)))
    changed = play.put(replace(who, sheet=sheet.with_traits(e for e in entries if isinstance(e, Trait))))
    if who.down and not changed.down and not play.is_gm:
        raise RuleError(
            f"{who.name} is {who.down_word}, and gear cannot bring them back up. "
            f"Ask the {play.ruleset.gm} to."
        )
    return changed
