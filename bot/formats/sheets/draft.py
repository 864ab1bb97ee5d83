"""A profile as it is being read."""

import re
from collections.abc import Iterable
from typing import TypeVar

from bot.formats.sheets.faults import Faults
from bot.formats.sheets.tokens import is_one_name, is_quoted, unquote
from bot.formats.sheets.vocabulary import LEGENDARY, abbreviated, borrowed, known, misspelt
from bot.rules.model.abilities import Ability
from bot.rules.model.limits import check_counts
from bot.rules.model.names import fold, nearest, quote
from bot.rules.model.rolls import total
from bot.rules.model.sheet import Profile, Sheet, Skill, Talent, Tweak, Weapon, kind_named
from bot.rules.model.stats import DERIVED, SKILLS, STATS
from bot.rules.model.traits import Trait, terms
from bot.rules.model.values import RuleError, replace

T = TypeVar("T")

_MOST_REMARKS = 6
_WITH_ITS_SKILL = re.compile(r"(?P<name>.+) \((?P<general>[^()]+)\)")


def put(values: dict[str, T], name: str, value: T) -> None:
    """Store a value, unless the sheet has already given another."""
    name = next((other for other in values if fold(other) == fold(name)), name)
    if values.setdefault(name, value) != value:
        raise RuleError(f"{name} is given twice, with different values. Keep one.")


def spelled(text: str, names: Iterable[str]) -> str | None:
    """Give the name that a text spells out, in quotation marks or not."""
    key = fold(unquote(text))
    return next((name for name in names if fold(name) == key), None)


class Draft:
    """What the entries have given so far. Each reader adds to it."""

    def __init__(self, known: Sheet | None = None, editing: Sheet | None = None) -> None:
        self.known = known or Sheet()  # What entries may name without giving it.
        self.changing = editing or self.known  # The sheet that the text is a change to.
        self.details: dict[str, str] = {}  # Name and Kind.
        self.numbers: dict[str, int] = {}  # Legendary.
        self.stats: dict[str, int] = {}
        self.skills: dict[str, Skill] = {}
        self.tweaks: dict[str, Tweak] = {}
        self.tracks: dict[str, tuple[int, int]] = {}  # Now, and the maximum.
        self.totals: dict[str, int] = {}  # The 6 of `PD 5(6)`, which counts the gear.
        self.weapons: dict[str, Weapon] = {}
        self.talents: list[Talent] = []  # These alone may share a name.
        self.traits: dict[str, Trait] = {}
        self._places: dict[str, int] = {}  # The number of each trait's entry, as they are read out of order.
        self.abilities: dict[str, Ability] = {}
        self.rolls: dict[str, str] = {}
        self.notes: list[str] = []
        self.remarks: list[str] = []
        self.faults = Faults()
        self.unread = " "  # The words of the entries of numbers that are at fault, folded.

    @property
    def own_stats(self) -> list[str]:
        """List the stats beyond the nine."""
        return [name for name in (*self.known.stats, *self.stats) if name not in STATS]

    def is_stat(self, name: str | None) -> bool:
        """Tell whether a name is one of the nine stats, or one of the sheet's own."""
        return name in STATS or name in self.stats or name in self.known.stats

    def own_stat(self, text: str) -> str | None:
        """Give the stat of the sheet's own that a text spells out."""
        return spelled(text, self.own_stats)

    def known_skill(self, text: str) -> str | None:
        """Give the skill that a text spells out, of those that need not be given."""
        return spelled(text, self.known.skills)

    def own_skill(self, text: str) -> str | None:
        """Give the skill on this sheet that a text spells out, or that an entry at fault was meant to be."""
        key = fold(unquote(text))
        meant = bool(key) and f" {key} " in self.unread and not misspelt(text)
        return self.known_skill(text) or spelled(text, self.skills) or (text if meant else None)

    def own(self, text: str) -> str | None:
        """Give the stat or skill of the sheet's own that a text spells out."""
        return self.own_stat(text) or self.own_skill(text)

    def skill(self, text: str) -> str | None:
        """Give the skill that a text means, be it listed or on this sheet."""
        listed = known(text) or abbreviated(text)
        return self.own_skill(text.strip(" ().,")) or (listed if listed in SKILLS else None)

    def specialisation(self, text: str) -> tuple[str, str] | None:
        """Read `"Bows (Ranged Weapons)"`, by which gear names a specialisation that the sheet may lack."""
        text = text.strip(" ().,")
        found = _WITH_ITS_SKILL.fullmatch(unquote(text)) if is_quoted(text) else None
        if not found or known(found["name"]) or self.own(text) == unquote(text):
            return None
        general = known(found["general"])
        return (found["name"], general) if general and general in SKILLS else None

    def borrow(self, text: str) -> str | None:
        """Give what another game's word means, with a remark."""
        if name := borrowed(text):
            self.remarks.append(f"{quote(text)} is read as {name}.")
        return name

    def named(self, text: str) -> str | None:
        """Give the stat, skill or other number that a text means."""
        if not is_one_name(text):
            return None
        return known(text) or self.own(text) or self.borrow(text) or abbreviated(text)

    def rollable(self, text: str, *, stats: bool = True) -> str:
        """Give the skill or, with `stats`, the stat that a text means."""
        name = self.named(text)
        if not name or name in (*DERIVED, LEGENDARY) or (self.is_stat(name) and not stats):
            raise self.unknown(text, "a stat or skill" if stats else "a skill")
        return name

    def unknown(self, text: str, what: str) -> RuleError:
        """Refuse a name that the sheet lacks."""
        own = (*self.own_stats, *self.known.skills, *self.skills)
        guess = None if known(text) else misspelt(text) or nearest(text[:100], own, cutoff=88)
        advice = f"Did you mean {guess}?" if guess else "Mend the name, or put text in quotation marks."
        return RuleError(f"{quote(unquote(text))} is not {what} on this sheet. {advice}")

    def add_trait(self, trait: Trait) -> None:
        """Keep a trait."""
        if talent := Talent.of(trait):
            self.talents.append(talent)
        else:
            put(self.traits, trait.name, trait)
            self._places.setdefault(trait.name, self.faults.place[0])

    def sheet(self) -> Sheet:
        """Give all that has been read, but for the tracks."""
        return Sheet(
            self.stats,
            self.skills,
            dict(self.tweaks),
            self.numbers.get(LEGENDARY, 0),
            tuple(self.weapons.values()),
            tuple(self.talents),
            tuple(sorted(self.traits.values(), key=lambda trait: self._places[trait.name])),
            tuple(self.abilities.values()),
            self.rolls,
            tuple(dict.fromkeys(self.notes)),
        )

    def finish(self, editing: Sheet | None) -> Profile:
        """Give the profile, or refuse it for all of its faults."""
        sheet, current = self.sheet(), {}
        for name, wanted in self.totals.items():
            if missing := wanted - self.known.merged(sheet).derived(name):
                with self.faults.caught():
                    put(sheet.tweaks, name, Tweak(missing))
        for track in self.tracks:
            with self.faults.caught():
                sheet, current[track] = self._settle(track, sheet, editing)
        with self.faults.caught():
            check_counts(sheet)
        self.faults.refuse()
        kind = kind_named(self.details.get("Kind", ""))
        remarks = tuple(dict.fromkeys(self.remarks))[:_MOST_REMARKS]
        return Profile(sheet, self.details.get("Name"), kind, current, remarks)

    def _settle(self, track: str, sheet: Sheet, editing: Sheet | None) -> tuple[Sheet, int]:
        """Give the sheet and the present value for `Body 7/12`, which sets a maximum only if it must."""
        now, top = self.tracks[track]
        whole = self.known.merged(sheet)
        derived = whole.derived(track)
        if top == derived:
            return sheet, now
        if (
            editing
            and top == editing.derived(track)
            and (track in whole.tweaks or not _fixed(editing, track))
        ):
            return sheet, derived - (top - now)
        if _fixed(sheet, track):
            raise RuleError(f"{track} is given twice, with a maximum of {derived} and of {top}. Keep one.")
        if whole.stats and not (editing and _fixed(editing, track)):
            self.remarks.append(f"{track}'s maximum is set to {top}; the rest of the sheet gives {derived}.")
        tweak = Tweak(top - total(terms(whole.sources(), (track,))), fixed=True)
        return replace(sheet, tweaks=sheet.tweaks | {track: tweak}), now


def _fixed(sheet: Sheet, name: str) -> bool:
    return name in sheet.tweaks and sheet.tweaks[name].fixed
