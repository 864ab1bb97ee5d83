"""A character sheet: stats, skills, gear and what is derived from them (C1 to C3)."""

from enum import StrEnum
from typing import Literal, TypeAlias, get_args

from bot.rules.model.names import find, fold
from bot.rules.model.values import RuleError, Value

Kind: TypeAlias = Literal["person", "animal", "machine", "vehicle", "object", "spirit"]

STATS = {
    "STR": "Strength",
    "AGI": "Agility",
    "END": "Endurance",
    "INT": "Intelligence",
    "PER": "Perception",
    "WIS": "Wisdom",
    "SPI": "Spirit",
    "CHA": "Charisma",
    "WLL": "Will",
}

DERIVED = {
    "Initiative": ("AGI", "PER", "CHA"),
    "PD": ("AGI", "END"),
    "MD": ("PER", "WIS"),
    "SD": ("CHA", "WLL"),
    "Body": ("STR", "AGI", "END"),
    "Mind": ("INT", "PER", "WIS"),
    "Soul": ("SPI", "CHA", "WLL"),
}


class Track(StrEnum):
    """What a character can lose."""

    BODY = "Body"
    MIND = "Mind"
    SOUL = "Soul"


class Defence(StrEnum):
    """What an attack is rolled against."""

    PD = "PD"
    MD = "MD"
    SD = "SD"


class Range(StrEnum):
    """How far apart two combatants stand."""

    SHORT = "Short"
    MEDIUM = "Medium"
    LONG = "Long"

    @property
    def band(self) -> int:
        """Give its place in a weapon's range modifiers."""
        return RANGES.index(self)


TRACKS = tuple(Track)
DEFENCES = dict(zip(Defence, Track, strict=True))
"""The track that a hit against each defence hurts."""
RANGES = tuple(Range)

MELEE, RANGED, UNARMED = "Melee Weapons", "Ranged Weapons", "Unarmed Combat"

SKILLS = {
    "Art": ("SPI", "WLL"),
    "Athletics": ("STR", "END"),
    "Ceremony": ("WIS", "SPI"),
    "Charm": ("CHA", "PER"),
    "Coercion": ("CHA", "SPI"),
    "Computers": ("INT", "WIS"),
    "Cooking": ("INT", "SPI"),
    "Crafting": ("PER", "SPI"),
    "Cybernetics": ("INT", "WIS"),
    "Deception": ("CHA", "WLL"),
    "Farming": ("INT", "END"),
    "Herbalism": ("PER", "WIS"),
    "Husbandry": ("CHA", "WIS"),
    "Investigation": ("PER", "WIS"),
    "Knowledge": ("INT", "WIS"),
    "Language": ("PER", "WLL"),
    "Medicine": ("INT", "WIS"),
    MELEE: ("STR", "END"),
    "Music": ("SPI", "PER"),
    "Performance": ("CHA", "SPI"),
    "Piloting": ("INT", "AGI"),
    RANGED: ("PER", "AGI"),
    "Science": ("INT", "PER"),
    "Skulduggery": ("PER", "CHA"),
    "Stealth": ("AGI", "WLL"),
    "Survival": ("END", "WIS"),
    "Tracking": ("PER", "WIS"),
    UNARMED: ("STR", "INT"),
}
_LISTED = {fold(name): name for name in (*STATS, *SKILLS)}


def kind_named(text: str) -> Kind | None:
    """Give the kind that a word is, if it is one."""
    kinds: tuple[Kind, ...] = get_args(Kind)
    return next((kind for kind in kinds if kind == text), None)


class Skill(Value, frozen=True):
    """A rank. `stat` is the sheet's own choice of stat; `parent` makes it a specialisation."""

    rank: int
    stat: str | None = None
    parent: str | None = None


class Tweak(Value, frozen=True):
    """A derived number that the sheet adjusts (`PD +2`) or, when `fixed`, sets (`PD 9`)."""

    amount: int
    fixed: bool = False


class Weapon(Value, frozen=True):
    """A weapon. `d100` reads its damage; `d12` reads its gear dice and range modifiers.

    A range modifier of None means that it cannot be used at that range, in either ruleset.
    """

    name: str
    skill: str
    damage_dice: int = 1
    damage_bonus: int = 0
    gear: int = 0
    ranges: tuple[int | None, int | None, int | None] = (0, 0, 0)


class Talent(Value, frozen=True):
    """Lowers the stress limit by `relief`, for one skill or for all checks (D6)."""

    name: str
    relief: int
    skill: str | None = None


class Sheet(Value, frozen=True):
    """The numbers of a character, without its wounds."""

    stats: dict[str, int] = {}
    skills: dict[str, Skill] = {}
    tweaks: dict[str, Tweak] = {}
    legendary: int = 0
    weapons: tuple[Weapon, ...] = ()
    talents: tuple[Talent, ...] = ()

    def stat(self, name: str) -> int:
        """Give a stat; one that the sheet leaves out is 0."""
        return self.stats.get(name, 0)

    def rank(self, skill: str) -> int:
        """Give the rank in a skill, or 0."""
        return self.skills[skill].rank if skill in self.skills else 0

    def general(self, skill: str) -> str:
        """Give the listed skill that a specialisation belongs to, or else the skill itself."""
        return (self.skills[skill].parent if skill in self.skills else None) or skill

    def stats_for(self, skill: str) -> tuple[str, ...]:
        """Give the stats that a skill is rolled with, the usual one first."""
        own = self.skills.get(skill)
        return (own.stat,) if own and own.stat else SKILLS[self.general(skill)]

    def derived(self, name: str) -> int:
        """Give the Initiative Score, a defence or a track's maximum (C2)."""
        tweak = self.tweaks.get(name)
        if tweak and tweak.fixed:
            return tweak.amount
        return sum(self.stats.get(stat, 0) for stat in DERIVED[name]) + (tweak.amount if tweak else 0)

    def entries(self) -> dict[tuple[str, str], str]:
        """Name everything that the sheet gives, by what kind of entry it is and its folded name."""
        named = {
            "number": [*(name for name, value in self.stats.items() if value), *self.tweaks],
            "skill": list(self.skills),
            "weapon": [weapon.name for weapon in self.weapons],
            "talent": [talent.name for talent in self.talents],
            "rank": ["Legendary"] if self.legendary else [],
        }
        return {(kind, fold(name)): name for kind, names in named.items() for name in names}

    def merged(self, changes: "Sheet") -> "Sheet":
        """Give this sheet with another's entries added, each in place of one with the same name."""
        spelled = {fold(name): name for name in self.skills}
        weapons = {fold(weapon.name): weapon for weapon in (*self.weapons, *changes.weapons)}
        renewed = {fold(talent.name) for talent in changes.talents}
        return Sheet(
            self.stats | changes.stats,
            self.skills | {spelled.get(fold(name), name): skill for name, skill in changes.skills.items()},
            self.tweaks | changes.tweaks,
            changes.legendary or self.legendary,
            tuple(weapons.values()),
            (*(talent for talent in self.talents if fold(talent.name) not in renewed), *changes.talents),
        )

    def traits(self) -> list[str]:
        """List all that can be checked: the sheet's own skills, the stats, the other skills."""
        return list(dict.fromkeys([*self.skills, *STATS, *SKILLS]))

    def trait(self, text: str) -> str:
        """Find the skill or stat that a user typed. A stat comes back as its three letters."""
        if text in self.skills:
            return text
        if exact := _LISTED.get(fold(text)):
            return exact
        choices = {name: name for name in self.traits()} | {full: short for short, full in STATS.items()}
        return find(
            text, choices, "skill or stat", "Pick one from the list, or add it with `/character edit`."
        )

    def trait_or_none(self, text: str) -> str | None:
        """Find a skill or stat, if the text names exactly one."""
        try:
            return self.trait(text)
        except RuleError:
            return None


class Profile(Value, frozen=True):
    """A character as a sheet or a file describes it.

    `current` holds the tracks whose present value was given (`Body 7/12`), and `remarks` tells the user
    what was skipped or assumed.
    """

    sheet: Sheet
    name: str | None = None
    kind: Kind | None = None
    current: dict[str, int] = {}
    remarks: tuple[str, ...] = ()
