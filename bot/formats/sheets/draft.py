"""A profile as it is being read."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import TypeVar

from bot.formats.sheets.entry import Entry
from bot.formats.sheets.faults import NOWHERE, Fault
from bot.formats.sheets.sections import Section
from bot.formats.sheets.tokens import enquote, is_one_name, is_quoted, unquote
from bot.formats.sheets.vocabulary import LEGENDARY, abbreviated, borrowed, known, misspelt
from bot.rules.model.abilities import Ability
from bot.rules.model.names import fold, nearest, quote
from bot.rules.model.sheet import Sheet, Skill, Talent, Tweak, Weapon
from bot.rules.model.stats import DERIVED, SKILLS, STATS
from bot.rules.model.traits import Trait
from bot.rules.model.values import RuleError

T = TypeVar("T")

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


class Told(StrEnum):
    """The first words of a remark on what was guessed. The names that it is about follow."""

    RANGED = "Taken as ranged, by the words used"
    MELEE = "Taken as melee, by the words used"
    UNARMED = "Taken as unarmed, by the words used"
    WORKED_OUT = "The attack roll is left out, as I work it out from the skill"
    GEAR_DICE = "Taken as gear dice, and not as damage"
    ITEM = "Taken as an item"
    USE = "Taken as what using one does"
    COUNT = "Taken as a count"
    TALENT = "Taken as a talent"
    CONDITIONAL = "Counts only for a roll that names it, as it has a condition"
    AS_TEXT = "Kept as text, which changes no number"
    NO_NUMBER = "Left out, as it has no number"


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
        self.current: dict[str, int] = {}  # Of a track whose maximum stands elsewhere, or nowhere.
        self.totals: dict[str, int] = {}  # The 6 of `PD 5(6)`, which counts the gear.
        self.bonuses: dict[str, int] = {}  # The part of a stat that a Total column has added to its base.
        self.pinned: set[str] = set()  # Derived numbers that are set, even if they equal their total.
        self.dashed: set[str] = set()  # Stats that were written like `STR-5`.
        self.from_cells: set[str] = set()  # Derived numbers that a spreadsheet may have robbed of a sign.
        self.weapons: dict[str, Weapon] = {}
        self.talents: list[Talent] = []  # These alone may share a name.
        self.traits: dict[str, Trait] = {}
        self.abilities: dict[str, Ability] = {}
        self.rolls: dict[str, str] = {}
        self.notes: list[str] = []
        self.asides: list[str] = []  # What stood in brackets after numbers. Together they are one note.
        self.remarks: list[str] = []
        self.told: list[tuple[Told, str]] = []
        self.unread: list[tuple[int, Fault]] = []
        # Entries are read out of order, so what is kept in order keeps the number of its entry.
        self.entry = Entry(NOWHERE, Section.NONE, "")
        self.entry_number = 0
        self._numbers: dict[str, int] = {}

    @contextmanager
    def caught(self, text: str | None = None) -> Iterator[None]:
        """If the block refuses the entry, or this `text` of it, list that as unread and go on."""
        try:
            with self.trial():
                yield
        except RuleError as error:
            fault = Fault(str(error), self.entry.place, text or self.entry.text)
            self.unread.append((self.entry_number, fault))

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Take back the remarks of a block that ends in a refusal."""
        remarks = len(self.remarks)
        told = len(self.told)
        asides = len(self.asides)
        try:
            yield
        except RuleError:
            del self.remarks[remarks:]
            del self.told[told:]
            del self.asides[asides:]
            raise

    def tell(self, told: Told, name: str) -> None:
        self.told.append((told, name))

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
        """Give the skill on this sheet that a text spells out."""
        return self.known_skill(text) or spelled(text, self.skills)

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
        """Keep a trait. Only talents that do no more than lower stress may share a name."""
        talent = Talent.of(trait)
        namesakes = self.traits if talent else (each.name for each in self.talents)
        if spelled(enquote(trait.name), namesakes):
            raise RuleError(f"{trait.name} is given twice, with different values. Keep one.")
        if talent:
            self.talents.append(talent)
        else:
            put(self.traits, trait.name, trait)
            self._numbers.setdefault(trait.name, self.entry_number)

    def sheet(self) -> Sheet:
        """Give all that has been read, but for the tracks."""
        return Sheet(
            self.stats,
            self.skills,
            dict(self.tweaks),
            self.numbers.get(LEGENDARY, 0),
            tuple(self.weapons.values()),
            tuple(self.talents),
            tuple(sorted(self.traits.values(), key=lambda trait: self._numbers[trait.name])),
            tuple(self.abilities.values()),
            self.rolls,
            tuple(dict.fromkeys(self.notes)),
        )
