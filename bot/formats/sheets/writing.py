"""A sheet as text: in full, to be read back, and in short lines for its card."""

import re

from bot.formats.sheets.shapes import HEADER_WORDS
from bot.formats.sheets.tokens import enquote, plain
from bot.formats.sheets.vocabulary import LEGENDARY
from bot.rules.model.sheet import Profile, Sheet, Skill, Talent, Weapon
from bot.rules.model.stats import DERIVED, MELEE, RANGED, SKILLS, STATS, TRACKS, UNARMED

_SHORT = {MELEE: "melee", RANGED: "ranged", UNARMED: "unarmed"}
_RESERVED = (
    HEADER_WORDS
    | {"kind", "and", "stress", "for", "on", "with", "in", "all", "dice", "die"}
    | {stat.lower() for stat in STATS}
)
_WORDS = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")
_WORDS_AND_NUMBERS = re.compile(r"[^\W_]+(?:[ '’-][^\W_]+)*")


def write(profile: Profile) -> str:
    """Write a profile as text that reads back as the same character."""
    sheet = profile.sheet
    lines = [
        f"Name: {_name(profile.name)}" if profile.name else "",
        f"Kind: {profile.kind}" if profile.kind not in (None, "person") else "",
        _stats(sheet),
        ", ".join(
            f"{_skill_name(name)} {skill.rank} {_links(skill)}".strip()
            for name, skill in sheet.skills.items()
        ),
        ", ".join(_derived(profile)),
        *(
            f"weapon {_name(weapon.name)}: {_weapon(weapon, _skill_name(weapon.skill))}"
            for weapon in sheet.weapons
        ),
        *(f"talent {_name(t.name)}: {_talent(t, _skill_name(t.skill or ''))}" for t in sheet.talents),
    ]
    return "\n".join(filter(None, lines))


def describe(sheet: Sheet, *, damage: bool = True) -> list[tuple[str, str]]:
    """List a heading and a line for each part of a sheet. Without `damage`, weapons show no damage dice."""
    skills = (f"{name} {s.rank} ({_links(s)})".removesuffix(" ()") for name, s in sheet.skills.items())
    parts = {
        "Stats": _stats(sheet),
        "Skills": ", ".join(skills),
        "Weapons": ", ".join(f"{w.name} ({_weapon(w, w.skill, damage=damage)})" for w in sheet.weapons),
        "Talents": ", ".join(f"{t.name} ({_talent(t, t.skill or '')})" for t in sheet.talents),
        LEGENDARY: str(sheet.legendary or ""),
    }
    return [(heading, text) for heading, text in parts.items() if text]


def _name(name: str, shape: re.Pattern[str] = _WORDS_AND_NUMBERS) -> str:
    """Quote a name unless it is plain words that cannot be taken for anything else."""
    words = re.findall(r"[^\W\d_]+", name.casefold())
    safe = shape.fullmatch(name) and plain(name) == name and _RESERVED.isdisjoint(words)
    return name if safe else enquote(name)


def _skill_name(name: str) -> str:
    return name if not name or name in SKILLS else _name(name, _WORDS)


def _stats(sheet: Sheet) -> str:
    return ", ".join(f"{name} {sheet.stats[name]}" for name in STATS if name in sheet.stats)


def _links(skill: Skill) -> str:
    return " ".join(filter(None, [skill.parent, skill.stat]))


def _derived(profile: Profile) -> list[str]:
    """Write what is set or adjusted, the wounded tracks and the Legendary rank."""
    sheet, entries = profile.sheet, []
    for name in DERIVED:
        tweak, wounded = sheet.tweaks.get(name), name in TRACKS and name in profile.current
        if tweak and not tweak.fixed:
            entries.append(f"{name} {tweak.amount:+}")
        elif tweak and (not wounded or tweak.amount == sum(map(sheet.stat, DERIVED[name]))):
            entries.append(f"{name} {tweak.amount}")  # Otherwise the 12 of `Body 7/12` sets it.
        if wounded:
            entries.append(f"{name} {profile.current[name]}/{sheet.derived(name)}")
    return entries + ([f"{LEGENDARY} {sheet.legendary}"] if sheet.legendary else [])


def _weapon(weapon: Weapon, skill: str, *, damage: bool = True) -> str:
    gear = f"{weapon.gear:+}" if weapon.gear else ""
    reaches = ("X" if reach is None else f"{reach:+}" if reach else "0" for reach in weapon.ranges)
    ranges = "/".join(reaches) if weapon.ranges != (0, 0, 0) else ""
    dice = f"{weapon.damage_dice}d6" + (f"{weapon.damage_bonus:+}" if weapon.damage_bonus else "")
    if not damage or (dice == "1d6" and (gear or ranges)):
        dice = ""
    return " ".join(filter(None, [_SHORT.get(skill, skill), gear, ranges, dice]))


def _talent(talent: Talent, skill: str) -> str:
    return f"stress -{talent.relief} {skill}".strip()
