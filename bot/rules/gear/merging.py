"""Adding entries to a sheet that may already have some of their names (T4).

`/character set`, Merge and an import over a character all combine entries here. An entry that the new sheet
does not name is never removed.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias, TypeVar

from msgspec import structs

from bot.rules.model.abilities import Ability
from bot.rules.model.names import fold
from bot.rules.model.sheet import Sheet, Skill, Weapon
from bot.rules.model.traits import Trait, TraitKind
from bot.rules.model.values import replace

Entry: TypeAlias = Weapon | Trait | Ability
_Entry = TypeVar("_Entry", Weapon, Trait, Ability)

_NOT_LOST = ("stowed", "fired", "general", "activation")  # States and choices, which always have a value.


def extended(old: Trait, new: Trait) -> Trait:
    """Give a trait with the parts that a new line gives, and the rest as it was."""
    given = {(modifier.what, modifier.on) for modifier in new.modifiers}
    others = (modifier for modifier in old.modifiers if (modifier.what, modifier.on) not in given)
    return replace(
        new,
        name=old.name,
        modifiers=(*others, *new.modifiers),
        when=new.when or old.when,
        count=old.count if new.count is None else new.count,
        maximum=new.maximum or old.maximum,
        per=new.per or old.per,
        stowed=(new.stowed or old.stowed) and new.kind is TraitKind.ITEM,
        text=new.text or old.text,
        use=(new.use or old.use) if new.kind is TraitKind.ITEM else None,
    )


def replaced(old: Trait, new: Trait) -> Trait:
    """Give a new trait in an old one's place. If it gives no count, the old count stays."""
    if new.count is not None:
        return new
    return replace(new, count=old.count, maximum=old.maximum, per=old.per)


def _extended_or_replaced(old: Trait, new: Trait) -> Trait:
    """Combine a trait from a whole sheet. With modifiers it replaces the old one, and else adds to it."""
    return replaced(old, new) if new.modifiers else extended(old, new)


def _replaced_weapon(old: Weapon, new: Weapon) -> Weapon:
    if new.count is not None or new.ammo is not None:
        return new
    return replace(new, count=old.count, ammo=old.ammo, fired=old.fired, supply=old.supply)


def _replaced_ability(old: Ability, new: Ability) -> Ability:
    return old if new == Ability(new.name) else new


def added(sheet: Sheet, new: Sheet, join: Callable[[Trait, Trait], Trait] = _extended_or_replaced) -> Sheet:
    """Give a sheet with another's entries added. `join` makes one trait of an old and a new."""
    skills = {name: _ranked(sheet, name, skill) for name, skill in new.skills.items()}
    return sheet.merged(replace(_joined(sheet, new, join), skills=skills))


def as_played(sheet: Sheet, file: Sheet) -> Sheet:
    """Return a file's entries with the counts, ammunition and stowing that they have on `sheet`."""
    new = _joined(sheet, file, _extended_or_replaced)
    new = replace(new, weapons=_each_joined(sheet.weapons, new.weapons, _weapon_as_played))
    return new.with_traits(_each_joined(sheet.all_traits, new.all_traits, _trait_as_played))


def imported(sheet: Sheet, file: Sheet) -> Sheet:
    """Return a file's sheet with the old one's counts and ammunition, and any gear that the file lacks."""
    new = as_played(sheet, file)
    lacking = only_in_play(sheet, file)
    new = replace(new, weapons=(*new.weapons, *lacking.weapons))
    return _with_skills_for_gear(new.with_traits([*new.all_traits, *lacking.all_traits]), sheet)


def only_in_play(sheet: Sheet, file: Sheet) -> Sheet:
    """Give what an import keeps though its file lacks it: gear, and any trait with a count or a modifier."""
    in_file = file.entries()
    weapons = tuple(weapon for weapon in sheet.weapons if ("weapon", fold(weapon.name)) not in in_file)
    return Sheet(weapons=weapons).with_traits(
        trait
        for trait in sheet.all_traits
        if ("trait", fold(trait.name)) not in in_file
        and (trait.kind is TraitKind.ITEM or trait.count is not None or trait.modifiers)
    )


def _joined(sheet: Sheet, new: Sheet, join: Callable[[Trait, Trait], Trait]) -> Sheet:
    """Give the new entries, each joined to the sheet's entry of its name."""
    traits: list[Trait] = []
    for trait in new.all_traits:
        namesakes = [old for old in sheet.all_traits if fold(old.name) == fold(trait.name)]
        # Talents that only lower stress may share a name, and a line with no modifier replaces none of them.
        traits += [join(old, trait) for old in (namesakes[:1] if trait.modifiers else namesakes)] or [trait]
    return replace(
        new.with_traits(traits),
        weapons=_each_joined(sheet.weapons, new.weapons, _replaced_weapon),
        abilities=_each_joined(sheet.abilities, new.abilities, _replaced_ability),
    )


def _each_joined(
    old: Iterable[_Entry], new: Iterable[_Entry], join: Callable[[_Entry, _Entry], _Entry]
) -> tuple[_Entry, ...]:
    by_name = {fold(entry.name): entry for entry in old}
    return tuple(join(by_name[fold(each.name)], each) if fold(each.name) in by_name else each for each in new)


def _ranked(sheet: Sheet, name: str, new: Skill) -> Skill:
    """Give a skill that keeps its stat and the skill that it specialises, unless others are given."""
    old = sheet.skills.get(sheet.own_skill(name) or name, new)
    return Skill(new.rank, new.stat or old.stat, new.parent or old.parent)


def _trait_as_played(old: Trait, new: Trait) -> Trait:
    count = new.count if old.count is None else old.count
    if old.count is None and old.kind is TraitKind.ITEM and new.count == 0:
        count = 1  # An item with no count is one.
    if new.maximum is None:
        new = replace(new, maximum=old.maximum, per=old.per)
    return replace(new, count=count, stowed=old.stowed and new.kind is TraitKind.ITEM)


def _weapon_as_played(old: Weapon, new: Weapon) -> Weapon:
    if old.count is not None and new.count is not None:
        new = replace(new, count=old.count)
    if old.ammo and new.ammo:
        shots_left = old.ammo - old.fired
        new = replace(new, fired=max(0, new.ammo - shots_left) if old.fired else 0)
    return replace(new, stowed=old.stowed)


def _with_skills_for_gear(new: Sheet, old: Sheet) -> Sheet:
    """Keep those of the old sheet's own skills and stats that the new one's weapons and traits need."""
    needed = {weapon.skill for weapon in new.weapons if not weapon.general}
    needed |= {m.on or m.what for trait in new.all_traits for m in trait.modifiers if not m.general}
    for use in filter(None, (trait.use for trait in new.other_traits)):
        needed |= {m.on or m.what for m in (use.gives.modifiers if use.gives else ())}
        needed |= {use.resist} if use.resist else set()
    known = set(new.rollable())
    skills = {name: skill for name, skill in old.skills.items() if name in needed - known}
    needed |= {skill.stat for skill in skills.values() if skill.stat}
    stats = {name: value for name, value in old.stats.items() if name in needed - known}
    return replace(new, stats=new.stats | stats, skills=new.skills | skills)


def parts_dropped(old: Sheet, new: Sheet) -> tuple[Entry, ...]:
    """List the entries that have lost a part, each with only those parts. A new value is no loss."""
    return (
        *_parts_dropped(old.weapons, new.weapons, lambda weapon: Weapon(weapon.name, weapon.skill)),
        *_parts_dropped(old.all_traits, new.all_traits, lambda trait: Trait(trait.name, trait.kind)),
        *_parts_dropped(old.abilities, new.abilities, lambda ability: Ability(ability.name)),
    )


def _parts_dropped(
    old: Sequence[_Entry], new: Sequence[_Entry], bare: Callable[[_Entry], _Entry]
) -> list[_Entry]:
    by_name = {fold(entry.name): entry for entry in new}
    found = []
    for was in old:
        now = by_name.get(fold(was.name))
        if now is None or was in new:
            continue
        blank = bare(was)
        parts = (part for part in was.__struct_fields__ if part not in _NOT_LOST)
        lost = {part: getattr(was, part) for part in parts if getattr(now, part) == getattr(blank, part)}
        if isinstance(was, Trait) and isinstance(now, Trait):
            changed = {(modifier.what, modifier.on) for modifier in now.modifiers}
            lost["modifiers"] = tuple(each for each in was.modifiers if (each.what, each.on) not in changed)
        if (dropped := structs.replace(blank, **lost)) != blank:
            found.append(dropped)
    return found
