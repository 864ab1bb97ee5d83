"""Writing a sheet as text that reads back as the same character."""

import re
from collections.abc import Iterable

from bot.formats.sheets import spelling
from bot.formats.sheets.entries import write_line
from bot.formats.sheets.limits import MAX_WRITTEN_LINE
from bot.formats.sheets.tokens import enquote
from bot.formats.sheets.totals import follows_from_stats
from bot.formats.sheets.vocabulary import LEGENDARY
from bot.rules.model.abilities import Ability
from bot.rules.model.sheet import Profile, Skill, Weapon
from bot.rules.model.stats import DERIVED, STATS, TRACKS
from bot.rules.model.traits import Trait

_PLAIN_DICE = re.compile(r"[-+×/()!<>=%A-Za-z0-9]+(?: [-+×/()!<>=%A-Za-z0-9]+)*")


def write(profile: Profile) -> str:
    """Write a profile as text that reads back as the same character."""
    sheet = profile.sheet
    entries: list[Weapon | Trait | Ability] = [*sheet.weapons, *sheet.all_traits, *sheet.abilities]
    lines = [
        f"Name: {spelling.title(profile.name)}" if profile.name else "",
        f"Kind: {profile.kind}" if profile.kind not in (None, "person") else "",
        ", ".join(f"{name} {sheet.stats[name]}" for name in STATS if name in sheet.stats),
        *(f"stat {spelling.word(name)} {value}" for name, value in sheet.stats.items() if name not in STATS),
        *_wrapped(_skill(name, skill) for name, skill in sheet.skills.items()),
        ", ".join(_derived(profile)),
        *map(write_line, entries),
        *(f"roll {spelling.title(name)}: {_dice(dice)}" for name, dice in sheet.rolls.items()),
        *(f"note {enquote(note)}" for note in sheet.notes),
    ]
    return "\n".join(filter(None, lines))


def _wrapped(entries: Iterable[str]) -> list[str]:
    lines: list[str] = []
    for entry in entries:
        if lines and len(f"{lines[-1]}, {entry}") <= MAX_WRITTEN_LINE:
            lines[-1] += f", {entry}"
        else:
            lines.append(entry)
    return lines


def _skill(name: str, skill: Skill) -> str:
    stat = skill.stat
    if stat and stat not in STATS:  # Its words must not run into a listed skill's.
        stat = spelling.word(stat) if stat.isalpha() and not skill.parent else enquote(stat)
    return " ".join(filter(None, [spelling.word(name), str(skill.rank), skill.parent, stat]))


def _dice(dice: str) -> str:
    return dice if _PLAIN_DICE.fullmatch(dice) and not re.search("(?i)weapon|talent", dice) else enquote(dice)


def _derived(profile: Profile) -> list[str]:
    """Write what is set or adjusted, the wounded tracks and the Legendary rank."""
    sheet = profile.sheet
    entries = []
    for name in DERIVED:
        tweak = sheet.tweaks.get(name)
        wounded = name in TRACKS and name in profile.current
        if tweak and not tweak.fixed:
            entries.append(f"{name} {tweak.amount:+}")
        elif tweak and (
            not wounded or sheet.other_traits or tweak.amount == sum(map(sheet.stat, DERIVED[name]))
        ):
            # Otherwise the 12 of `Body 7/12` sets it. With no word after it, a total would stay derived.
            entries.append(f"{name} {tweak.amount}{' fixed' if follows_from_stats(sheet, name) else ''}")
        if wounded:
            entries.append(f"{name} {profile.current[name]}/{sheet.derived(name)}")
    return entries + ([f"{LEGENDARY} {sheet.legendary}"] if sheet.legendary else [])
