"""What each part of a sheet may hold, and how much is read at once."""

from collections.abc import Collection, Container, Iterable

from bot.formats.sheets.vocabulary import borrowed, known
from bot.rules.health.harm import MAX_WOUNDS
from bot.rules.model.names import MAX_NAME, checked, fold, listed, quote
from bot.rules.model.sheet import Skill, Tweak
from bot.rules.model.stats import DERIVED, SKILLS, STATS, TRACKS
from bot.rules.model.traits import CHECKS, SN, STRESS
from bot.rules.model.values import RuleError

MAX_FILE_BYTES = 512 * 1024
MAX_SHEET_TEXT = 20_000
MAX_ROWS = 400
MAX_CELLS = 200
MAX_LINE = 4_000
MAX_ENTRIES = 400
MAX_ENTRY = 1_200  # As typed, of one that opens with a word of its own.
MAX_WRITTEN_LINE = 1_000

MAX_VALUE = 999
MAX_TRACK = 9_999
MAX_SMALL = 100  # Legendary ranks, damage dice, gear dice, range modifiers and stress relief.
_MOST_MODIFIED = 999_999  # More than all of a sheet's modifiers can make of a track.


def check_range(what: str, value: int, lowest: int, highest: int) -> int:
    """Refuse a number outside its limits."""
    if value > highest:
        raise RuleError(f"{what} is too high: the largest value is {highest:,}.")
    if value < lowest:
        raise RuleError(f"{what} is too low: the smallest value is {lowest:,}.")
    return value


def check_name(name: str, what: str) -> str:
    """Refuse a name that is empty or too long, or that holds control characters.

    A blank-looking name passes, as a table may have one stored. It is refused where it is typed.
    """
    if len(name) > MAX_NAME or _cleaned(name, what).split() != [word for word in name.split(" ") if word]:
        raise RuleError(
            f"The {what} {quote(name)} must be at most {MAX_NAME} visible characters, on one line."
        )
    return name


def check_text(text: str, what: str, limit: int) -> str:
    """Refuse a text that is empty or too long, or that would not read back as it is."""
    if _cleaned(text, what, limit) != text:
        raise RuleError(f"The {what} {quote(text)} must be visible characters on one line, singly spaced.")
    return text


def _cleaned(text: str, what: str, limit: int = MAX_NAME) -> str:
    return checked(text, what, limit, allow_blank_looking=True)


def check_among(name: str, choices: Collection[str], what: str) -> str:
    """Refuse a key that is not one of a fixed few."""
    if name not in choices:
        raise RuleError(f"{quote(name)} is not a {what}. Use {listed(choices, 'or', most=9)}.")
    return name


def check_unique(names: Iterable[str], what: str) -> None:
    """Refuse two names that would be typed alike."""
    seen = set()
    for name in names:
        if fold(name) in seen:
            raise RuleError(f"Two {what} are called {quote(name)}. Rename one.")
        seen.add(fold(name))


def check_stat(name: str, value: int) -> int:
    """Check one of the nine stats, or one of the sheet's own."""
    meaning = known(name) or borrowed(name) or (fold(name) in (CHECKS, STRESS, fold(SN)) and "a modifier")
    if name not in STATS and meaning:
        raise RuleError(f"{quote(name)} already means {meaning}. Give the stat another name.")
    return check_range(check_text(name, "stat name", MAX_NAME), value, -MAX_VALUE, MAX_VALUE)


def check_skill(name: str, skill: Skill, own_stats: Container[str]) -> Skill:
    """Check a skill's name, rank and what it is rolled with."""
    check_range(check_name(name, "skill name"), skill.rank, 0, MAX_VALUE)
    if skill.stat is not None and skill.stat not in own_stats:
        check_among(skill.stat, STATS, "stat")
    if skill.parent is not None:
        check_among(skill.parent, SKILLS, "listed skill")
    if name in SKILLS and skill.parent:
        raise RuleError(f"{name} is a listed skill, so it cannot specialise {skill.parent}. Rename it.")
    if name not in SKILLS and known(name):
        raise RuleError(f"{quote(name)} already means {known(name)}. Give the skill another name.")
    if name not in SKILLS and not (skill.stat or skill.parent):
        raise RuleError(f"Give a stat for {name}, or the listed skill that it specialises.")
    return skill


def check_tweak(name: str, tweak: Tweak) -> Tweak:
    """Check a derived number that is set or adjusted."""
    most = MAX_TRACK if name in TRACKS else MAX_VALUE
    check_range(check_among(name, DERIVED, "derived number"), tweak.amount, 0 if tweak.fixed else -most, most)
    return tweak


def check_track(name: str, now: int, top: int) -> tuple[int, int]:
    """Check a track's present value against its maximum."""
    check_range(f"{name}'s maximum", top, -_MOST_MODIFIED, _MOST_MODIFIED)
    return check_range(name, now, top - MAX_WOUNDS, top + MAX_WOUNDS), top
