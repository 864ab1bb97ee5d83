"""The names of a sheet's numbers, and the other ways of spelling them."""

import re
from collections.abc import Iterable

from bot.rules.model.names import fold
from bot.rules.model.stats import DERIVED, MELEE, RANGED, SKILLS, STATS, UNARMED

LEGENDARY = "Legendary"

_ALIASES = {
    "WLL": ["Willpower", "WIL"],
    "Initiative": ["Initiative Score", "Init", "Init Score"],
    "PD": ["Physical Defense", "Physical Defence"],
    "MD": ["Mental Defense", "Mental Defence"],
    "SD": ["Mystical Defense", "Mystical Defence", "Spiritual Defense", "Spiritual Defence"],
    LEGENDARY: ["Legendary Rank", "Legendary Ranks"],
    MELEE: ["Melee", "Melee Weapon"],
    RANGED: ["Ranged", "Ranged Weapon"],
    UNARMED: ["Unarmed"],
    "Skulduggery": ["Skullduggery"],
}
_SPELLINGS = (
    {name: name for name in (*STATS, *SKILLS, *DERIVED, LEGENDARY)}
    | {full: short for short, full in STATS.items()}
    | {alias: name for name, aliases in _ALIASES.items() for alias in aliases}
)
_KEYS = {fold(spelling).replace(" ", ""): name for spelling, name in _SPELLINGS.items()}
_BORROWED = {"dex": "AGI", "dexterity": "AGI", "dexterity dex": "AGI"} | dict.fromkeys(
    ("hp", "health", "health points", "hit points", "health hp"), "Body"
)
COUNTED = ("wealth", "xp", "experience", "credits", "gold", "money")
"""Numbers that sheets often have, which are kept as counters."""
FOREIGN = ("level", "age", "height", "weight", "session", "version")
"""Numbers that sheets often have, which mean nothing here."""


def borrowed(text: str) -> str | None:
    """Give what another game's word means here (T6). A skill of the sheet's own may still have that name."""
    return _BORROWED.get(fold(text))


def known(text: str) -> str | None:
    """Give the stat, listed skill or other number that the text spells out."""
    return _KEYS.get(fold(text).replace(" ", ""))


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
    from rapidfuzz import fuzz, process  # Only a slip needs it, and it is large.

    best = process.extractOne(text, list(_SPELLINGS), scorer=fuzz.ratio, processor=fold, score_cutoff=78)
    return best[0] if best else None


def is_slip(word: str, meant: Iterable[str]) -> bool:
    """Tell whether a word is one of some others, or one keystroke from it."""
    from rapidfuzz.distance import DamerauLevenshtein

    return any(DamerauLevenshtein.distance(word, other, score_cutoff=1) <= 1 for other in meant)
