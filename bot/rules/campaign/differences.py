"""What an edit changed, entry by entry."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from bot.rules.model.abilities import Ability
from bot.rules.model.character import Character
from bot.rules.model.facts.characters import Change, Changed, Held
from bot.rules.model.names import fold
from bot.rules.model.sheet import Sheet, Weapon
from bot.rules.model.stats import DERIVED, TRACKS
from bot.rules.model.traits import Trait
from bot.rules.model.values import replace


def between(old: Character, new: Character) -> tuple[Change, ...]:
    """List what an edit changed, with the changes that affect the rules before those to text."""
    changes = [*_numbers(old.sheet, new.sheet), *_entries(old.sheet, new.sheet)]
    changes += [
        Change(Changed.WOUNDS, track, old.wounds.get(track, 0), new.wounds.get(track, 0))
        for track in TRACKS
        if old.wounds.get(track) != new.wounds.get(track)
    ]
    if old.kind != new.kind:
        changes.append(Change(Changed.KIND, "Kind", old.kind, new.kind))
    changes += _paired(Changed.ROLL, old.sheet.rolls.items(), new.sheet.rolls.items())
    if set(old.sheet.notes) != set(new.sheet.notes):
        changes.append(Change(Changed.NOTES, "", len(old.sheet.notes), len(new.sheet.notes)))
    return tuple(sorted(changes, key=lambda change: not change.counts))


def beyond(file: Sheet, sheet: Sheet) -> list[Weapon | Trait]:
    """List the weapons and traits of a sheet that a file lacks, or has in another form."""
    return [change.after for change in _entries(file, sheet) if isinstance(change.after, Weapon | Trait)]


def _numbers(old: Sheet, new: Sheet) -> Iterator[Change]:
    for name in old.stats | new.stats:
        if old.stat(name) != new.stat(name) or old.is_stat(name) != new.is_stat(name):
            before, after = (sheet.stat(name) if sheet.is_stat(name) else None for sheet in (old, new))
            yield Change(Changed.NUMBER, name, before, after)
    yield from _paired(Changed.SKILL, old.skills.items(), new.skills.items())
    for name in DERIVED:
        if old.tweaks.get(name) != new.tweaks.get(name):
            yield Change(Changed.NUMBER, name, old.derived(name), new.derived(name))
    if old.legendary != new.legendary:
        yield Change(Changed.NUMBER, "Legendary", old.legendary, new.legendary)


def _entries(old: Sheet, new: Sheet) -> Iterator[Change]:
    for had, has in (
        (old.weapons, new.weapons),
        (old.all_traits, new.all_traits),
        (old.abilities, new.abilities),
    ):
        for change in _paired(Changed.ENTRY, ((e.name, e) for e in had), ((e.name, e) for e in has)):
            reworded = _wordless(change.before) == _wordless(change.after)
            yield replace(change, what=Changed.TEXT) if reworded else change


def _wordless(held: Held | None) -> Held | None:
    return replace(held, name="", text="") if isinstance(held, Weapon | Trait | Ability) else held


def _paired(
    what: Changed, old: Iterable[tuple[str, Held]], new: Iterable[tuple[str, Held]]
) -> Iterator[Change]:
    """Compare entries by name. A stored sheet may have two talents of one name."""
    sides: dict[str, tuple[str, list[Held], list[Held]]] = {}
    for name, held in old:
        sides.setdefault(fold(name), (name, [], []))[1].append(held)
    for name, held in new:
        sides.setdefault(fold(name), (name, [], []))[2].append(held)
    for name, had, has in sides.values():
        yield from (Change(what, name, was, now) for was, now in zip_longest(had, has) if was != now)
