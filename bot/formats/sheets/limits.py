"""What each part of a sheet may hold, so that the whole always fits the edit form."""

from collections.abc import Collection, Iterable

from bot.formats.sheets.vocabulary import known
from bot.rules.health.harm import MAX_WOUNDS
from bot.rules.model.names import MAX_NAME, checked, fold, listed, quote
from bot.rules.model.sheet import Sheet, Skill, Talent, Tweak, Weapon
from bot.rules.model.stats import DERIVED, SKILLS, STATS, TRACKS
from bot.rules.model.values import RuleError

MAX_FILE_BYTES = 512 * 1024
MAX_SHEET_TEXT = 20_000
MAX_ROWS = 400
MAX_CELLS = 200
MAX_LINE = 4_000
MAX_WRITTEN = 3_000  # Of the form's 4,000 characters; a name, a kind and wounds come on top.

MAX_SKILLS = 60
MAX_WEAPONS = 30
MAX_TALENTS = 20

MAX_VALUE = 999
MAX_TRACK = 9_999
MAX_SMALL = 100  # Legendary ranks, damage dice, gear dice, range modifiers and stress relief.


def check_range(what: str, value: int, lowest: int, highest: int) -> int:
    """Refuse a number outside its limits."""
    if value > highest:
        raise RuleError(f"{what} is too high: the largest value is {highest:,}.")
    if value < lowest:
        raise RuleError(f"{what} is too low: the smallest value is {lowest:,}.")
    return value


def check_name(name: str, what: str) -> str:
    """Refuse a name that is empty or too long, or that holds control characters."""
    if len(name) > MAX_NAME or checked(name, what).split() != [word for word in name.split(" ") if word]:
        raise RuleError(
            f"The {what} {quote(name)} must be at most {MAX_NAME} visible characters, on one line."
        )
    return name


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


def check_skill(name: str, skill: Skill) -> Skill:
    """Check a skill's name, rank and what it is rolled with."""
    check_range(check_name(name, "skill name"), skill.rank, 0, MAX_VALUE)
    if skill.stat is not None:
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
    check_range(f"{name}'s maximum", top, -MAX_TRACK, MAX_TRACK + 3 * MAX_VALUE)
    return check_range(name, now, top - MAX_WOUNDS, top + MAX_WOUNDS), top


def check_weapon(weapon: Weapon) -> Weapon:
    """Check a weapon's name and numbers."""
    name = quote(check_name(weapon.name, "weapon name"))
    check_range(f"The number of damage dice of {name}", weapon.damage_dice, 1, MAX_SMALL)
    check_range(f"The damage bonus of {name}", weapon.damage_bonus, -MAX_VALUE, MAX_VALUE)
    check_range(f"The number of gear dice of {name}", weapon.gear, -MAX_SMALL, MAX_SMALL)
    for modifier in weapon.ranges:
        check_range(f"A range modifier of {name}", modifier or 0, -MAX_SMALL, MAX_SMALL)
    return weapon


def check_talent(talent: Talent) -> Talent:
    """Check a talent's name and relief."""
    check_range(f"The relief of {quote(check_name(talent.name, 'talent name'))}", talent.relief, 0, MAX_SMALL)
    return talent


def check_counts(sheet: Sheet) -> None:
    """Refuse too many skills, weapons or talents."""
    for what, count, most in (
        ("skills", len(sheet.skills), MAX_SKILLS),
        ("weapons", len(sheet.weapons), MAX_WEAPONS),
        ("talents", len(sheet.talents), MAX_TALENTS),
    ):
        if count > most:
            raise RuleError(f"That sheet has {count} {what}, and the most is {most}. Remove some.")
