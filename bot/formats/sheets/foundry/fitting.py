"""Cutting an actor down to what a sheet holds, and naming what was cut."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import TypeVar

from bot.formats.sheets.foundry.remarks import Remarks, Told
from bot.rules.model.abilities import Ability
from bot.rules.model.limits import MAX_ABILITIES, MAX_PROSE, MAX_TRAITS, MAX_WEAPONS, check_counts
from bot.rules.model.names import clean
from bot.rules.model.sheet import Sheet, Weapon
from bot.rules.model.traits import Trait, TraitKind
from bot.rules.model.values import RuleError, replace

_Entry = TypeVar("_Entry", Weapon, Trait, Ability)


def fitted(sheet: Sheet, remarks: Remarks) -> Sheet:
    """Give a sheet without the entries and the ends of texts for which there is no room."""
    plain_last = sorted(sheet.all_traits, key=lambda t: t.kind is TraitKind.ITEM and not t.modifiers)
    kept = _first(plain_last, MAX_TRAITS, remarks)
    whole = replace(
        sheet.with_traits(trait for trait in sheet.all_traits if trait in kept),
        weapons=_first(sheet.weapons, MAX_WEAPONS, remarks),
        abilities=_first(sheet.abilities, MAX_ABILITIES, remarks),
    )
    length = _longest_that_fits(whole)
    entries: list[Ability | Trait | Weapon] = [*whole.abilities, *whole.other_traits, *whole.weapons]
    texts = [(each.name, each.text) for each in entries] + [(n.partition(":")[0], n) for n in whole.notes]
    for name, text in texts:
        if len(text) > length:
            remarks.add(Told.TOO_LONG if length == MAX_PROSE else Told.SHORTENED, name)
    return _with_texts_cut(whole, length)


def _longest_that_fits(sheet: Sheet) -> int:
    """Find the length to cut texts to. The longest lose their ends first, and the others stay whole."""

    def overflows(length: int) -> bool:
        try:
            check_counts(_with_texts_cut(sheet, length))
        except RuleError:
            return True
        return False

    if not overflows(MAX_PROSE):
        return MAX_PROSE
    return max(0, bisect_left(range(MAX_PROSE), True, key=overflows) - 1)


def _with_texts_cut(sheet: Sheet, length: int) -> Sheet:
    notes = (_cut(note, length) for note in sheet.notes)
    return replace(
        sheet,
        abilities=_cut_each(sheet.abilities, length),
        other_traits=_cut_each(sheet.other_traits, length),
        weapons=_cut_each(sheet.weapons, length),
        notes=tuple(dict.fromkeys(filter(None, notes))),
    )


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
