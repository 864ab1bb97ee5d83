"""Cutting an actor down to what a sheet holds, and naming what was cut."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TypeVar

from bot.formats.sheets.foundry.remarks import Remarks, Told
from bot.rules.model.abilities import Ability
from bot.rules.model.limits import MAX_ABILITIES, MAX_PROSE, MAX_TRAITS, MAX_WEAPONS, check_counts
from bot.rules.model.names import clean
from bot.rules.model.sheet import Sheet, Weapon
from bot.rules.model.traits import Trait, TraitKind
from bot.rules.model.values import RuleError, replace

_Entry = TypeVar("_Entry", Weapon, Trait, Ability)

_LENGTHS = (MAX_PROSE, 240, 180, 120, 80, 40, 0)  # Each text is cut to the first at which the whole fits.


def fitted(sheet: Sheet, remarks: Remarks) -> Sheet:
    """Give a sheet without the entries and the ends of texts for which there is no room."""
    plain_last = sorted(sheet.all_traits, key=lambda t: t.kind is TraitKind.ITEM and not t.modifiers)
    kept = _first(plain_last, MAX_TRAITS, remarks)
    whole = replace(
        sheet.with_traits(trait for trait in sheet.all_traits if trait in kept),
        weapons=_first(sheet.weapons, MAX_WEAPONS, remarks),
        abilities=_first(sheet.abilities, MAX_ABILITIES, remarks),
    )
    for length in _LENGTHS:
        sheet = replace(
            whole,
            abilities=_cut_each(whole.abilities, length),
            other_traits=_cut_each(whole.other_traits, length),
            weapons=_cut_each(whole.weapons, length),
            notes=tuple(dict.fromkeys(filter(None, (_cut(note, length) for note in whole.notes)))),
        )
        with suppress(RuleError):
            check_counts(sheet)
            break
    entries: list[Ability | Trait | Weapon] = [*whole.abilities, *whole.other_traits, *whole.weapons]
    texts = [(each.name, each.text) for each in entries] + [(n.partition(":")[0], n) for n in whole.notes]
    for name, text in texts:
        if len(text) > length:
            remarks.add(Told.SHORTENED, name)
    return sheet


def _first(entries: Sequence[_Entry], most: int, remarks: Remarks) -> tuple[_Entry, ...]:
    for entry in entries[most:]:
        remarks.add(Told.NO_ROOM, entry.name)
    return tuple(entries[:most])


def _cut_each(entries: Sequence[_Entry], length: int) -> tuple[_Entry, ...]:
    return tuple(replace(entry, text=_cut(entry.text, length)) for entry in entries)


def _cut(text: str, length: int) -> str:
    """Cut a text after a word, unless it has no spaces to speak of."""
    if len(text) <= length or not length:
        return text[:length]
    words = text[:length].rpartition(" ")[0]
    return clean(words if len(words) > length // 2 else text[: length - 1]).rstrip(",;:.") + "…"
