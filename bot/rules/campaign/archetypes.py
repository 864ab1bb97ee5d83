"""What the character builder offers: archetypes that spend the points, weapons, gifts and burdens."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.rules.campaign import budget
from bot.rules.campaign.readymade import sized
from bot.rules.engine.play import Play
from bot.rules.model.sheet import Sheet, Skill, Weapon
from bot.rules.model.stats import MELEE, RANGED, STATS, UNARMED
from bot.rules.model.traits import TraitKind


class Archetype(NamedTuple):
    """A way to spend the points. Its stats and skills are listed with the most important first."""

    line: str
    stats: Sequence[str] = ()
    skills: Sequence[str] = ()
    weapon: str | None = None


WEAPONS = {
    name: Weapon(name, skill, damage_dice=2, gear=2)
    for name, skill in (
        ("Coil pistol", RANGED),
        ("Hunting bow", RANGED),
        ("Machete", MELEE),
        ("Iron staff", MELEE),
        ("Weighted gloves", UNARMED),
    )
}

ARCHETYPES = {
    "Fighter": Archetype(
        "hits hard, up close",
        ("STR", "END", "AGI", "WLL", "PER", "CHA", "WIS", "SPI", "INT"),
        (MELEE, "Athletics", UNARMED, "Coercion", "Survival", RANGED, "Stealth", "Tracking", "Medicine"),
        "Machete",
    ),
    "Scout": Archetype(
        "tracks, and shoots",
        ("PER", "AGI", "END", "WIS", "WLL", "STR", "INT", "CHA", "SPI"),
        (
            RANGED,
            "Tracking",
            "Stealth",
            "Survival",
            "Athletics",
            "Investigation",
            "Piloting",
            MELEE,
            "Herbalism",
        ),
        "Hunting bow",
    ),
    "Talker": Archetype(
        "charms, and fools",
        ("CHA", "PER", "WLL", "AGI", "SPI", "WIS", "END", "INT", "STR"),
        (
            "Charm",
            "Deception",
            "Skulduggery",
            RANGED,
            "Coercion",
            "Performance",
            "Investigation",
            "Stealth",
            "Language",
        ),
        "Coil pistol",
    ),
    "Tinker": Archetype(
        "builds, hacks, flies",
        ("INT", "PER", "AGI", "WIS", "END", "WLL", "SPI", "STR", "CHA"),
        (
            "Computers",
            "Crafting",
            "Piloting",
            RANGED,
            "Cybernetics",
            "Science",
            "Knowledge",
            "Investigation",
            "Skulduggery",
        ),
        "Coil pistol",
    ),
    "Healer": Archetype(
        "keeps others alive",
        ("WIS", "INT", "END", "PER", "SPI", "WLL", "CHA", "AGI", "STR"),
        ("Medicine", "Herbalism", "Survival", MELEE, "Knowledge", "Charm", "Science", "Cooking", "Ceremony"),
        "Iron staff",
    ),
    "Mystic": Archetype(
        "knows rites and tales",
        ("SPI", "WIS", "WLL", "CHA", "END", "PER", "INT", "AGI", "STR"),
        ("Ceremony", "Knowledge", "Performance", MELEE, "Coercion", "Music", "Art", "Herbalism", "Language"),
        "Iron staff",
    ),
    "Blank": Archetype("you spend every point"),
}

TRAITS = {
    TraitKind.GIFT: {
        "Sure Feet": "climbing or balancing",
        "Owl Eyes": "in the dark",
        "Honest Face": "meeting a stranger",
        "Knack for Engines": "working on a machine",
        "Steady Hands": "treating a wound",
        "Back to the Wall": "outnumbered",
    },
    TraitKind.BURDEN: {
        "Weak Lungs": "running or swimming",
        "Tongue-tied": "before a crowd",
        "Short Fuse": "insulted",
        "Bad Name": "dealing with the law",
    },
}
"""Each by its name, with when it counts."""

# How far behind its best each of an archetype's stats and skills is kept.
_STAT_LAGS = (0, 1, 1, 2, 2, 2, 3, 3, 3)
_SKILL_LAGS = (0, 1, 2, 3, 3, 4, 4, 4, 5)


def spent(play: Play, archetype: Archetype) -> Sheet:
    """Return a sheet with the table's budget spent for an archetype. Spare points are left for gifts."""
    ruleset = play.ruleset
    allowed = budget.allowed(play)
    points = ruleset.points
    scale = ruleset.rank_scale

    def with_stats(steps: dict[str, int]) -> Sheet:
        return Sheet({name: 1 + steps.get(name, 0) for name in STATS})

    def with_skills(steps: dict[str, int]) -> Sheet:
        return Sheet(skills={name: Skill(count * scale) for name, count in steps.items() if count})

    def stats_fit(steps: dict[str, int]) -> bool:
        sheet = with_stats(steps)
        offered = max(sheet.stats.values()) in points.stats
        return offered and points.cost(sheet).stats <= allowed.stats and not points.faults(sheet)

    def skills_fit(steps: dict[str, int]) -> bool:
        sheet = with_skills(steps)
        offered = max(steps.values()) * scale in points.ranks(scale)
        return offered and points.cost(sheet).skills <= allowed.skills and not points.faults(sheet)

    return Sheet(
        with_stats(_steps(dict(zip(archetype.stats, _STAT_LAGS, strict=False)), stats_fit)).stats,
        with_skills(_steps(dict(zip(archetype.skills, _SKILL_LAGS, strict=False)), skills_fit)).skills,
        weapons=(sized(WEAPONS[archetype.weapon], ruleset),) if archetype.weapon else (),
    )


def _steps(lags: dict[str, int], fits: Callable[[dict[str, int]], bool]) -> dict[str, int]:
    """Spend points a step at a time while `fits` allows, keeping each name about its lag behind the best."""
    steps = dict.fromkeys(lags, 0)
    rising = list(lags)
    while rising:
        name = min(rising, key=lambda each: (steps[each] + lags[each], steps[each]))
        if fits(steps | {name: steps[name] + 1}):
            steps[name] += 1
        else:
            rising.remove(name)
    return steps
