"""What must hold for any sheet, wherever it came from."""

from collections.abc import Collection, Iterable

from bot.formats.sheets import limits
from bot.formats.sheets.limits import MAX_SMALL, MAX_TRACK, MAX_VALUE, check_range
from bot.formats.sheets.vocabulary import LEGENDARY, known
from bot.formats.sheets.writing import write
from bot.rules.base import RuleError
from bot.rules.harm import MAX_WOUNDS
from bot.rules.names import MAX_NAME, checked, fold, listed, quote
from bot.rules.sheet import DERIVED, SKILLS, STATS, TRACKS, Profile, Sheet, Skill, Talent, Tweak, Weapon


def validate(profile: Profile) -> None:
    """Refuse a profile that could not have been typed, or that would not fit the edit form."""
    sheet = profile.sheet
    if profile.name is not None:
        check_name(profile.name, "name")
    check_counts(sheet)
    for name, value in sheet.stats.items():
        check_range(check_among(name, STATS, "stat"), value, 0, MAX_VALUE)
    for name, skill in sheet.skills.items():
        check_skill(name, skill)
    for name, tweak in sheet.tweaks.items():
        check_tweak(name, tweak)
    check_range(LEGENDARY, sheet.legendary, 0, MAX_SMALL)
    used = [check_weapon(w).skill for w in sheet.weapons] + [check_talent(t).skill for t in sheet.talents]
    for needed in used:
        if needed is not None and needed not in SKILLS and needed not in sheet.skills:
            raise RuleError(
                f"A weapon or talent uses {quote(needed)}, which is no skill on this sheet. Add it."
            )
    check_unique(sheet.skills, "skills")
    check_unique((weapon.name for weapon in sheet.weapons), "weapons")
    for track, now in profile.current.items():
        check_track(check_among(track, TRACKS, "track"), now, sheet.derived(track))
    if (length := len(write(Profile(sheet)))) > limits.MAX_WRITTEN:
        raise RuleError(
            f"Written out, that sheet has {length:,} characters, and the most is {limits.MAX_WRITTEN:,}. "
            "Shorten some names, or remove some skills, weapons or talents."
        )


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


def check_track(name: str, now: int, top: int) -> None:
    """Check a track's present value against its maximum."""
    check_range(f"{name}'s maximum", top, -MAX_TRACK, MAX_TRACK + 3 * MAX_VALUE)
    check_range(name, now, top - MAX_WOUNDS, top + MAX_WOUNDS)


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
        ("skills", len(sheet.skills), limits.MAX_SKILLS),
        ("weapons", len(sheet.weapons), limits.MAX_WEAPONS),
        ("talents", len(sheet.talents), limits.MAX_TALENTS),
    ):
        if count > most:
            raise RuleError(f"That sheet has {count} {what}, and the most is {most}. Remove some.")
