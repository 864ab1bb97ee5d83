"""The numbers that every character has: stats, skills, and what follows from them (C1 to C3)."""

from enum import StrEnum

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

MELEE = "Melee Weapons"
RANGED = "Ranged Weapons"
UNARMED = "Unarmed Combat"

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


_DEFENCE_NAMES = {"PD": "Physical Defense", "MD": "Mental Defense", "SD": "Mystical Defense"}


def spelled_out(name: str) -> str:
    """Give a defence's full name, for a card or a refusal. Any other name stays as it is."""
    return _DEFENCE_NAMES.get(name, name)
