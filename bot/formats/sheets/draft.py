"""Gathering entries into a profile."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar, get_args

from msgspec.structs import replace

from bot.formats.sheets.faults import Faults
from bot.formats.sheets.gear import OwnSkills, read_talent, read_weapon
from bot.formats.sheets.layout import Entry
from bot.formats.sheets.limits import MAX_SMALL, MAX_VALUE, check_range
from bot.formats.sheets.numbers import Reading, read_numbers
from bot.formats.sheets.quoting import unquote
from bot.formats.sheets.validation import (
    check_counts,
    check_skill,
    check_talent,
    check_track,
    check_tweak,
    check_weapon,
)
from bot.formats.sheets.vocabulary import DETAIL, GEAR, LEGENDARY, misspelt
from bot.rules.base import RuleError
from bot.rules.names import checked, find, fold, listed, quote
from bot.rules.sheet import DERIVED, SKILLS, STATS, TRACKS, Kind, Profile, Sheet, Skill, Talent, Tweak, Weapon

T = TypeVar("T")

_KINDS: dict[str, Kind] = {kind: kind for kind in get_args(Kind)}
_MOST_REMARKS = 6


def _put(values: dict[str, T], name: str, value: T) -> None:
    """Store a value, unless the sheet has already given another."""
    name = next((other for other in values if fold(other) == fold(name)), name)
    if values.setdefault(name, value) != value:
        raise RuleError(f"{name} is given twice, with different values. Keep one.")


class Draft:
    """A profile being read. Gear and tracks wait until the end, as they lean on skills and stats."""

    def __init__(self) -> None:
        self._details: dict[str, str] = {}
        self._numbers: dict[str, int] = {}
        self._skills: dict[str, Skill] = {}
        self._tweaks: dict[str, Tweak] = {}
        self._tracks: dict[str, tuple[int, int]] = {}
        self._gear: list[tuple[str, str, Entry, int]] = []
        self._faults = Faults()
        self._unread: list[str] = []
        self._count = 0
        self._remarks: list[str] = []

    def add(self, entry: Entry) -> None:
        """Take in one entry."""
        self._count += 1
        with self._at(entry, self._count) as faults:
            if found := GEAR.match(entry.text):
                self._gear.append((found[1].lower(), entry.text[found.end() :], entry, self._count))
            elif found := DETAIL.match(entry.text):
                self._add_detail((found[1] or "name").lower(), unquote(entry.text[found.end() :].strip()))
            else:
                for reading in read_numbers(entry.text, faults):
                    with faults.caught():
                        self._add_number(reading)
        if any(faults):
            self._unread.append(entry.text)

    def finish(self, editing: Sheet | None) -> Profile:
        """Give the profile that the entries describe."""
        stats = {name: value for name, value in self._numbers.items() if name in STATS}
        sheet = Sheet(stats, self._skills, self._tweaks, self._numbers.get(LEGENDARY, 0), *self._read_gear())
        current = {}
        with self._at(Entry("", ""), self._count + 1) as faults:
            for track in self._tracks:
                with faults.caught():
                    sheet, current[track] = self._settle(track, sheet, editing)
            check_counts(sheet)
        self._faults.refuse()
        kind = _KINDS.get(self._details.get("Kind", ""))
        return Profile(sheet, self._details.get("Name"), kind, current, tuple(self._remarks[:_MOST_REMARKS]))

    @contextmanager
    def _at(self, entry: Entry, order: int) -> Iterator[Faults]:
        """Gather an entry's faults, and say which line they are about."""
        faults = Faults()
        with faults.caught():
            yield faults
        for fault in faults:
            self._faults.add(f"{entry.place}{fault}", order)

    def _add_detail(self, what: str, text: str) -> None:
        if what == "name":
            _put(self._details, "Name", checked(text))
        else:
            _put(self._details, "Kind", find(text, _KINDS, "kind", f"Pick {listed(_KINDS, 'or')}."))

    def _add_number(self, reading: Reading) -> None:
        name, value = reading.name, reading.value
        if (reading.stat or reading.parent) and (name in STATS or name in DERIVED or name == LEGENDARY):
            raise RuleError(f"{name} is not a skill, so it takes only a number, like {name} 5.")
        if reading.top is not None:
            if name not in TRACKS:
                raise RuleError(f"Only Body, Mind and Soul have a maximum. Give {name} one number.")
            check_track(name, value, reading.top)
            _put(self._tracks, name, (value, reading.top))
        elif name in DERIVED:
            _put(self._tweaks, name, check_tweak(name, Tweak(value, fixed=not reading.signed)))
        elif name in STATS or name == LEGENDARY:
            _put(self._numbers, name, check_range(name, value, 0, MAX_VALUE if name in STATS else MAX_SMALL))
        else:
            _put(self._skills, name, check_skill(name, Skill(value, reading.stat, reading.parent)))
            if name not in SKILLS and not reading.parent and (guess := misspelt(name)):
                self._remarks.append(f"{quote(name)} is read as a skill of your own, not as {guess}.")

    def _read_gear(self) -> tuple[tuple[Weapon, ...], tuple[Talent, ...]]:
        weapons: dict[str, Weapon] = {}
        talents: list[Talent] = []
        own = OwnSkills(self._skills, self._unread)
        for what, text, entry, order in self._gear:
            with self._at(entry, order) as faults:
                if what == "talent":
                    talents.append(check_talent(read_talent(text, own, faults)))
                    continue
                weapon = check_weapon(read_weapon(text, own, faults))
                if not any(faults):
                    _put(weapons, weapon.name, weapon)
        return tuple(weapons.values()), tuple(talents)

    def _settle(self, track: str, sheet: Sheet, editing: Sheet | None) -> tuple[Sheet, int]:
        """Give the sheet and the present value for `Body 7/12`, which sets a maximum only if it must."""
        now, top = self._tracks[track]
        derived = sheet.derived(track)
        if top == derived:
            return sheet, now
        if (
            editing
            and top == editing.derived(track)
            and (track in sheet.tweaks or not _fixed(editing, track))
        ):
            return sheet, derived - (top - now)
        if _fixed(sheet, track):
            raise RuleError(f"{track} is given twice, with a maximum of {derived} and of {top}. Keep one.")
        if sheet.stats and not (editing and _fixed(editing, track)):
            self._remarks.append(f"{track}'s maximum is set to {top}; the rest of the sheet gives {derived}.")
        return replace(sheet, tweaks=sheet.tweaks | {track: Tweak(top, fixed=True)}), now


def _fixed(sheet: Sheet, name: str) -> bool:
    return name in sheet.tweaks and sheet.tweaks[name].fixed
