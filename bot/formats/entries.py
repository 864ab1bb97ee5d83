"""A sheet as a list of named entries, some of which can be picked out or taken away."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from bot.formats.sheets import validate
from bot.formats.sheets.vocabulary import LEGENDARY
from bot.rules.model.names import command, fold, listed
from bot.rules.model.sheet import Profile, Sheet
from bot.rules.model.stats import DERIVED, SKILLS, STATS
from bot.rules.model.traits import Modifier
from bot.rules.model.values import RuleError


class Key(NamedTuple):
    """What tells an entry from the others. A note's name is its text."""

    kind: str
    name: str

    @property
    def folded(self) -> "Key":
        """Give the form in which keys are compared."""
        return self if self.kind == "note" else Key(self.kind, fold(self.name))


def keys(sheet: Sheet) -> list[Key]:
    """List a sheet's entries, in the order of its text."""
    named: dict[str, Iterable[str]] = {
        "stat": sheet.stats,
        "number": [*sheet.tweaks, *([LEGENDARY] if sheet.legendary else [])],
        "skill": sheet.skills,
        "weapon": (weapon.name for weapon in sheet.weapons),
        "trait": (trait.name for trait in sheet.all_traits),
        "ability": (ability.name for ability in sheet.abilities),
        "roll": sheet.rolls,
        "note": sheet.notes,
    }
    found = (Key(kind, name) for kind, names in named.items() for name in names)
    return list({key.folded: key for key in found}.values())


def only(sheet: Sheet, chosen: Iterable[Key]) -> Sheet:
    """Give a sheet of just these entries."""
    folded = {key.folded for key in chosen}
    return _filtered(sheet, lambda kind, name: Key(kind, name).folded in folded)


def without(sheet: Sheet, chosen: Iterable[Key]) -> Sheet:
    """Give a sheet without these entries."""
    folded = {key.folded for key in chosen}
    return _filtered(sheet, lambda kind, name: Key(kind, name).folded not in folded)


def _filtered(sheet: Sheet, keep: Callable[[str, str], bool]) -> Sheet:
    return Sheet(
        stats={name: value for name, value in sheet.stats.items() if keep("stat", name)},
        skills={name: skill for name, skill in sheet.skills.items() if keep("skill", name)},
        tweaks={name: tweak for name, tweak in sheet.tweaks.items() if keep("number", name)},
        legendary=sheet.legendary if keep("number", LEGENDARY) else 0,
        weapons=tuple(weapon for weapon in sheet.weapons if keep("weapon", weapon.name)),
        abilities=tuple(ability for ability in sheet.abilities if keep("ability", ability.name)),
        rolls={name: dice for name, dice in sheet.rolls.items() if keep("roll", name)},
        notes=tuple(note for note in sheet.notes if keep("note", note)),
    ).with_traits(trait for trait in sheet.all_traits if keep("trait", trait.name))


def require_no_wounds(typed: Profile) -> None:
    """Refuse `Body 7/12` in a text that is only a piece of a sheet, where its maximum cannot be judged."""
    for track in typed.current:
        raise RuleError(
            f"Wounds change with {command('damage')} and {command('heal')}. "
            f"To set the maximum, give one number, like {track} 12."
        )


def vetted(old: Sheet, new: Profile) -> Profile:
    """Refuse a changed sheet that has lost something which it still needs, or that is otherwise unsound."""
    left = {key.folded for key in keys(new.sheet)}
    for key in keys(old):
        own = key.kind in ("stat", "skill", "trait") and key.name not in (*STATS, *SKILLS, *DERIVED)
        if own and key.folded not in left and (users := _needing(new.sheet, key)):
            raise RuleError(
                f"{key.name} cannot be removed, as it is needed by {listed(users, most=5)}. "
                f"Change or remove {'that' if len(users) == 1 else 'those'} too."
            )
    validate(new)
    return new


def _needing(sheet: Sheet, key: Key) -> Collection[str]:
    """Name the entries that refer to a stat, a skill or a counter."""
    if key.kind == "trait":
        return [a.name for a in sheet.abilities if any(cost.what == key.name for cost in a.costs)]
    uses: list[tuple[str, Collection[str | None]]] = [
        *((name, [skill.stat]) for name, skill in sheet.skills.items()),
        *((weapon.name, [weapon.skill]) for weapon in sheet.weapons if not weapon.general),
        *((trait.name, _modified(trait.modifiers)) for trait in sheet.all_traits),
        *(
            (a.name, [*a.roll, a.resist, *_modified(a.gives.modifiers if a.gives else ())])
            for a in sheet.abilities
        ),
    ]
    rolls = [
        name
        for name, dice in sheet.rolls.items()
        if f" {fold(key.name)} " in f" {fold(dice.partition('#')[0])} "
    ]
    return [name for name, used in uses if key.name in used] + rolls


def _modified(modifiers: Iterable[Modifier]) -> list[str | None]:
    return [name for modifier in modifiers if not modifier.general for name in (modifier.what, modifier.on)]
