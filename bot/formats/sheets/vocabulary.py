"""The names of a sheet's numbers, and the other ways of spelling them."""

import re
from collections.abc import Iterable

from bot.rules.model.harm import Until
from bot.rules.model.names import fold, nearest
from bot.rules.model.stats import DERIVED, MELEE, RANGED, SKILLS, STATS, UNARMED

UNTIL = {
    Until.TURN: "until next turn ends",
    Until.ENCOUNTER: "until encounter ends",
    Until.REST: "until long rest",
}
LEGENDARY = "Legendary"

_ALIASES = {
    "WLL": ["Willpower", "WIL"],
    "Initiative": ["Initiative Score", "Init", "Init Score"],
    "PD": ["Physical Defense", "Physical Defence", "Phys Def", "Physical Def"],
    "MD": ["Mental Defense", "Mental Defence", "Mental Def"],
    "SD": ["Mystical Defense", "Mystical Defence", "Spiritual Defense", "Spiritual Defence"],
    LEGENDARY: ["Legendary Rank", "Legendary Ranks"],
    MELEE: ["Melee", "Melee Weapon", "Melee Wpns", "Melee Combat"],
    RANGED: ["Ranged", "Ranged Weapon", "Ranged Wpns", "Ranged Combat"],
    UNARMED: ["Unarmed"],
    "Skulduggery": ["Skullduggery"],
}
_SPELLINGS = (
    {name: name for name in (*STATS, *SKILLS, *DERIVED, LEGENDARY)}
    | {full: short for short, full in STATS.items()}
    | {alias: name for name, aliases in _ALIASES.items() for alias in aliases}
)
_KEYS = {fold(spelling).replace(" ", ""): name for spelling, name in _SPELLINGS.items()}
_NAMED_NUMBER = re.compile(rf"\b(?:{'|'.join([*STATS, *STATS.values(), *SKILLS])})\W{{0,3}}\d", re.IGNORECASE)
_LONGEST = 100  # No longer text is looked up.
_BORROWED = {"dex": "AGI", "dexterity": "AGI", "dexterity dex": "AGI"} | dict.fromkeys(
    ("hp", "health", "health points", "hit points", "health hp"), "Body"
)
COUNTED = frozenset(
    """
    wealth xp exp experience credits credit creds cr gold silver copper platinum gp sp cp money cash coins
    coin crowns marks pennies pence shillings dollars scrip florins ducats doubloons denarii caps funds
    balance
    """.split()  # noqa: SIM905
)
"""Money and the like, which is kept as a counter."""
UNITS = r"(?:ft|feet|foot|[mck]?m|met(?:er|re)s?|yards?|inch(?:es)?|lbs?|kg|oz|gauge|lit(?:er|re)s?)\b"


def is_money(text: str) -> bool:
    return fold(text[:40]).removesuffix(" pieces").removesuffix(" coins") in COUNTED


def money_name(text: str) -> str:
    """Give the name of the counter for some money, such as Credits for `cr`."""
    if fold(text) in ("cr", "creds"):
        return "Credits"
    return text.upper() if len(text) == 2 else text[0].upper() + text[1:]


def has_a_named_number(text: str) -> bool:
    """Tell whether a stat or a listed skill stands before a number, anywhere in a text."""
    return _NAMED_NUMBER.search(text) is not None


def known_or_borrowed(text: str) -> str | None:
    return known(text) or borrowed(text)


def borrowed(text: str) -> str | None:
    """Give what another game's word means here (T6). A skill of the sheet's own may still have that name."""
    return _BORROWED.get(fold(text)) if len(text) <= _LONGEST else None


def known(text: str) -> str | None:
    """Give the stat, listed skill or other number that the text spells out."""
    return _KEYS.get(fold(text).replace(" ", "")) if len(text) <= _LONGEST else None


def abbreviated(text: str) -> str | None:
    """Give the one stat or listed skill that three or more letters begin."""
    key = fold(text).replace(" ", "")
    found = {name for spelling, name in _KEYS.items() if spelling.startswith(key)}
    return found.pop() if len(key) >= 3 and len(found) == 1 and found <= {*STATS, *SKILLS} else None


def leading(text: str) -> tuple[str | None, str]:
    """Split off the known name that a text begins with, if there is one."""
    for word in reversed(list(re.finditer(r"[^\W\d_]+", text[:40]))[:3]):
        if not re.search(r'[\d"“]', text[: word.end()]) and (name := known(text[: word.end()])):
            return name, text[word.end() :].lstrip(" )]")
    return None, text


def misspelt(text: str) -> str | None:
    """Give the known name that a text is very likely a slip for."""
    return nearest(text, _SPELLINGS, cutoff=78, whole=True)


def is_slip(word: str, meant: Iterable[str]) -> bool:
    """Tell whether a word is one of some others, or one keystroke from it."""
    from rapidfuzz.distance import DamerauLevenshtein

    return any(DamerauLevenshtein.distance(word, other, score_cutoff=1) <= 1 for other in meant)
