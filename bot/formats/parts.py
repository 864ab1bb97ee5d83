"""A sheet that is too long for one form, as parts that are each edited in their own.

A form's id has no room for the names of its entries. It holds how many there are and a checksum of their
names, which finds them again wherever they have moved to, and a checksum of what they said.
"""

import zlib
from typing import NamedTuple

import msgspec

from bot.formats import entries, sheets
from bot.formats.entries import Key
from bot.rules.model.names import shorten
from bot.rules.model.sheet import Profile, Sheet
from bot.rules.model.traits import TraitKind
from bot.rules.model.values import replace

ROOM = 2_400  # Of a form's 4,000 characters. The rest is for growing, and for a refusal beside the text.

_TOPICS = {
    "stat": "Name and stats",
    "number": "Name and stats",
    "skill": "Skills",
    "weapon": "Weapons",
    "trait": "Traits",
    "item": "Items and counters",
    "ability": "Abilities",
    "roll": "Rolls and notes",
    "note": "Rolls and notes",
}


class Mark(NamedTuple):
    """What a form showed."""

    length: int
    names: str
    said: str


class Part(NamedTuple):
    """Entries that are edited together. The first part also has the character's name and kind."""

    label: str
    keys: list[Key]


def checksum(value: object) -> str:
    """Sum up a sheet, or a list of keys, in eight characters."""
    return f"{zlib.crc32(msgspec.json.encode(value, order='deterministic')):08x}"


def split(sheet: Sheet) -> list[Part]:
    """Divide a sheet by topic, and a long topic further."""
    parts = []
    for topic, keys in _by_topic(sheet).items():
        runs: list[list[Key]] = [[]]
        used = 0
        whole = entries.only(sheet, keys)
        for key in keys:
            needs = len(sheets.write(Profile(entries.only(whole, [key]))).encode("utf-16-le")) // 2 + 2
            if runs[-1] and used + needs > ROOM:
                runs.append([])
                used = 0
            runs[-1].append(key)
            used += needs
        parts += [Part(f"{topic}, from {shorten(r[0].name, 30)}" if runs[1:] else topic, r) for r in runs]
    return parts


def opened(profile: Profile, number: int) -> tuple[str, str, Mark]:
    """Give a part's label, its text and its mark. A number past the end is the last part."""
    parts = split(profile.sheet)
    part = parts[max(0, min(number, len(parts) - 1))]
    shown = entries.only(profile.sheet, part.keys)
    text = sheets.write(replace(profile, sheet=shown, current={}) if part is parts[0] else Profile(shown))
    return part.label, text, Mark(len(part.keys), checksum(part.keys), checksum(shown))


def shown(sheet: Sheet, mark: Mark) -> list[Key] | None:
    """Find the entries that a form showed, unless one has gone since."""
    for keys in _by_topic(sheet).values():
        for start in range(len(keys) - mark.length + 1):
            if checksum(run := keys[start : start + mark.length]) == mark.names:
                return run
    return None


def saved(sheet: Sheet, mark: Mark, typed: Profile) -> Profile:
    """Put a typed part in the place of the entries that its form showed."""
    entries.require_no_wounds(typed)
    kept = {key.folded for key in entries.keys(typed.sheet)}
    gone = [key for key in shown(sheet, mark) or () if key.folded not in kept]
    return entries.vetted(sheet, replace(typed, sheet=entries.without(sheet, gone).merged(typed.sheet)))


def is_current(sheet: Sheet, mark: Mark, typed: Profile) -> bool:
    """Tell whether saving would touch only entries that the form showed, and that are still as it showed."""
    touched = entries.only(sheet, [*(shown(sheet, mark) or ()), *entries.keys(typed.sheet)])
    return mark.said in (checksum(touched), checksum(sheet))


def renewed(sheet: Sheet, mark: Mark) -> Mark:
    """Mark a form whose user has been told what it would do to the sheet as it is now."""
    keys = shown(sheet, mark) or []
    return Mark(len(keys), checksum(keys), checksum(sheet))


def _by_topic(sheet: Sheet) -> dict[str, list[Key]]:
    gear = {t.name for t in sheet.other_traits if t.kind in (TraitKind.ITEM, TraitKind.COUNTER)}
    topics: dict[str, list[Key]] = {_TOPICS["stat"]: []}
    for key in entries.keys(sheet):
        kind = "item" if key.kind == "trait" and key.name in gear else key.kind
        topics.setdefault(_TOPICS[kind], []).append(key)
    return topics
