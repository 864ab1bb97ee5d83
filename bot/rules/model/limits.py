"""How much a sheet may hold. Whatever adds to a sheet calls `check_counts`, so it can always be exported."""

import re
from collections.abc import Iterable

from bot.rules.model.abilities import Ability
from bot.rules.model.names import quote
from bot.rules.model.sheet import Sheet, Weapon
from bot.rules.model.stats import STATS
from bot.rules.model.traits import Modifier, Trait
from bot.rules.model.values import RuleError

MAX_SKILLS = 60
MAX_WEAPONS = 30
MAX_TRAITS = 60
MAX_ABILITIES = 20
MAX_ROLLS = 20
MAX_NOTES = 20
MAX_OWN_STATS = 10

MAX_MODIFIERS = 6  # On one line, or in one effect.
MAX_COSTS = 4
MAX_CONDITION = 60
MAX_PROSE = 3_000  # A note, or the text of a trait, a weapon or an ability.

MAX_SIZE = 36_000
MAX_ENTRY_SIZE = 3_600  # With its numbers, the line then fits a form.
MAX_TABLE_SIZE = 4_000_000  # Of all of a table's sheets. Its file then fits an upload, whatever they say.

_PER_ENTRY = 20
_PER_MODIFIER = 10
_DOUBLE = re.compile('["\u0800-\U0010ffff]')  # These take more room when written or stored.
_DOUBLE_IN_A_FORM = re.compile('["\U00010000-\U0010ffff]')


def check_counts(sheet: Sheet) -> None:
    """Refuse a sheet with too many entries of a kind, or too much text."""
    for what, count, most in (
        ("skills", len(sheet.skills), MAX_SKILLS),
        ("weapons", len(sheet.weapons), MAX_WEAPONS),
        ("traits", len(sheet.talents) + len(sheet.other_traits), MAX_TRAITS),
        ("abilities", len(sheet.abilities), MAX_ABILITIES),
        ("saved rolls", len(sheet.rolls), MAX_ROLLS),
        ("notes", len(sheet.notes), MAX_NOTES),
        ("stats of its own", len(sheet.stats.keys() - STATS), MAX_OWN_STATS),
    ):
        if count > most:
            raise RuleError(f"That sheet has {count} {what}, and the most is {most}. Remove some.")
    for entry in _entries(sheet):
        if _entry_size(entry, _DOUBLE_IN_A_FORM) > MAX_ENTRY_SIZE:
            raise RuleError(f"The line of {quote(entry.name)} is too long. Shorten its text or its names.")
    for note in sheet.notes:
        if _length([note], _DOUBLE_IN_A_FORM) > MAX_ENTRY_SIZE:
            raise RuleError(f"The note {quote(note)} is too long. Split it in two.")
    if (length := size(sheet)) > MAX_SIZE:
        raise RuleError(
            f"Written out, that sheet has about {length:,} characters, and the most is {MAX_SIZE:,}. "
            "Shorten some text, or remove some entries."
        )


def size(sheet: Sheet) -> int:
    """Estimate a sheet's length as written. No count, ammunition or stowing changes it."""
    words = [*sheet.stats, *sheet.rolls, *sheet.rolls.values(), *sheet.notes]
    words += [f"{name} {skill.parent or ''} {skill.stat or ''} 99" for name, skill in sheet.skills.items()]
    return _length(words, _DOUBLE) + sum(_entry_size(entry, _DOUBLE) for entry in _entries(sheet))


def _entries(sheet: Sheet) -> list[Trait | Weapon | Ability]:
    return [*sheet.all_traits, *sheet.weapons, *sheet.abilities]


def _entry_size(entry: Trait | Weapon | Ability, double: re.Pattern[str]) -> int:
    words: list[str | None] = [entry.name, entry.text]
    modifiers: tuple[Modifier, ...] = ()
    if isinstance(entry, Weapon):
        words += [entry.skill, entry.general, entry.critical, entry.supply]
    elif isinstance(entry, Trait):
        words.append(entry.when)
        modifiers = entry.modifiers
        if entry.use:
            words.append(entry.use.resist)
        if entry.use and entry.use.gives:
            words.append(entry.use.gives.name)
            modifiers += entry.use.gives.modifiers
    else:
        words += [*entry.roll, entry.resist, *(cost.what for cost in entry.costs)]
        if entry.gives:
            words.append(entry.gives.name)
            modifiers = entry.gives.modifiers
    words += [modifier.on or modifier.what for modifier in modifiers]
    words += [modifier.general for modifier in modifiers]
    return _length(words, double) + _PER_ENTRY + _PER_MODIFIER * len(modifiers)


def _length(words: Iterable[str | None], double: re.Pattern[str]) -> int:
    text = "".join(filter(None, words))
    return len(text) + len(double.findall(text))
