"""Writing a name so that it reads back: bare if it can be, and else in quotation marks."""

import re

from bot.formats.sheets.kinds import GEAR_WORDS
from bot.formats.sheets.tokens import enquote, plain
from bot.rules.model.stats import DERIVED, SKILLS, STATS

_LABELS = frozenset(
    """
    name character weapon weapons talent talents stat stats statistics attribute attributes skill skills
    derived tracks defenses defences gear specialisations specializations note notes comment comments
    description player background bio age archetype path motivation pronouns wealth remark remarks value
    values rank ranks score level rating points current key field entry trait item type category max maximum
    total damage range effect
    """.split()  # noqa: SIM905
)
_RESERVED = (
    _LABELS
    | {"kind", "and", "stress", "for", "on", "with", "in", "all", "dice", "die", "x", "none"}
    | set(map(str.lower, STATS))
)
_OF_A_TRAIT = (
    "when, stowed, per, once, twice, x, to, sn, success, checks, rolls, hit, ammo, area, crit, critical"
)
_OF_AN_ABILITY = (
    "primary, secondary, both, reaction, narrative, cost, costs, roll, vs, versus, damages, heal, heals, "
    "give, gives, resist, resists, resisted, point, until, reloads"
)
_KINDS = "augmentation, augment, gift, burden, armor, armour, technology, equipment, counter, ability"
_KEYWORDS = frozenset(f"{_OF_A_TRAIT}, {_OF_AN_ABILITY}, {_KINDS}".split(", "))
_AMONG_DETAILS = _RESERVED | _KEYWORDS | {"ranged", "melee", "unarmed"}
_ALONE = _AMONG_DETAILS - (_LABELS - GEAR_WORDS.keys())
_IN_A_CONDITION = frozenset({"stowed", "when", "critical", "weapon", "talent", "use"})
_WORDS = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")
_WORDS_AND_NUMBERS = re.compile(r"[^\W_]+(?:[ '’-][^\W_]+)*")


def title(name: str) -> str:
    """Write a name that a colon or the line's end follows."""
    return _spelt(name, _WORDS_AND_NUMBERS, _RESERVED)


def word(name: str) -> str:
    """Write a name that stands among numbers and keywords."""
    listed = name in SKILLS or name in STATS or name in DERIVED
    return name if listed else _spelt(name, _WORDS, _AMONG_DETAILS)


def alone(name: str) -> str:
    """Write the name of a trait that has no colon, and at most a count."""
    return _spelt(name, _WORDS, _ALONE)


def condition(text: str) -> str:
    """Write what follows `when`."""
    return _spelt(text, _WORDS, _IN_A_CONDITION)


def _spelt(name: str, shape: re.Pattern[str], reserved: frozenset[str]) -> str:
    safe = shape.fullmatch(name) and plain(name) == name
    return name if safe and reserved.isdisjoint(re.findall(r"[^\W\d_]+", name.casefold())) else enquote(name)
