"""A profile as it is being read."""

from typing import TypeVar

from bot.formats.sheets.faults import Faults
from bot.formats.sheets.limits import check_counts
from bot.formats.sheets.tokens import unquote
from bot.formats.sheets.vocabulary import LEGENDARY, misspelt
from bot.rules.model.names import fold
from bot.rules.model.sheet import Profile, Sheet, Skill, Tweak, kind_named
from bot.rules.model.stats import STATS
from bot.rules.model.values import RuleError, replace

T = TypeVar("T")

_MOST_REMARKS = 6


def put(values: dict[str, T], name: str, value: T) -> None:
    """Store a value, unless the sheet has already given another."""
    name = next((other for other in values if fold(other) == fold(name)), name)
    if values.setdefault(name, value) != value:
        raise RuleError(f"{name} is given twice, with different values. Keep one.")


class Draft:
    """What the entries have given so far. Each reader adds to it."""

    def __init__(self) -> None:
        self.details: dict[str, str] = {}  # Name and Kind.
        self.numbers: dict[str, int] = {}  # Stats and Legendary.
        self.skills: dict[str, Skill] = {}
        self.tweaks: dict[str, Tweak] = {}
        self.tracks: dict[str, tuple[int, int]] = {}  # Now, and the maximum.
        self.gear = Sheet()  # The rest of the sheet.
        self.remarks: list[str] = []
        self.faults = Faults()
        self.unread = " "  # The words of the entries of numbers that are at fault, folded.

    def own_skill(self, text: str) -> str | None:
        """Give the skill on this sheet that a text spells out, or that an entry at fault was meant to be."""
        key = fold(unquote(text))
        meant = bool(key) and f" {key} " in self.unread and not misspelt(text)
        return next((name for name in self.skills if fold(name) == key), text if meant else None)

    def finish(self, editing: Sheet | None) -> Profile:
        """Give the profile, or refuse it for all of its faults."""
        stats = {name: value for name, value in self.numbers.items() if name in STATS}
        legendary = self.numbers.get(LEGENDARY, 0)
        sheet = replace(self.gear, stats=stats, skills=self.skills, tweaks=self.tweaks, legendary=legendary)
        current = {}
        for track in self.tracks:
            with self.faults.caught():
                sheet, current[track] = self._settle(track, sheet, editing)
        with self.faults.caught():
            check_counts(sheet)
        self.faults.refuse()
        kind = kind_named(self.details.get("Kind", ""))
        return Profile(sheet, self.details.get("Name"), kind, current, tuple(self.remarks[:_MOST_REMARKS]))

    def _settle(self, track: str, sheet: Sheet, editing: Sheet | None) -> tuple[Sheet, int]:
        """Give the sheet and the present value for `Body 7/12`, which sets a maximum only if it must."""
        now, top = self.tracks[track]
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
            self.remarks.append(f"{track}'s maximum is set to {top}; the rest of the sheet gives {derived}.")
        return replace(sheet, tweaks=sheet.tweaks | {track: Tweak(top, fixed=True)}), now


def _fixed(sheet: Sheet, name: str) -> bool:
    return name in sheet.tweaks and sheet.tweaks[name].fixed
