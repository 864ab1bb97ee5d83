"""Characters that a newcomer can play at once."""

from bot.rules.model.sheet import Profile, Sheet, Skill, Weapon
from bot.rules.model.stats import MELEE, RANGED, STATS, UNARMED
from bot.rules.model.values import replace
from bot.rules.rulesets.protocol import Ruleset

_CAST = (
    (
        "Sable Quill",
        (3, 5, 3, 3, 4, 2, 2, 2, 3),
        {"Stealth": 4, RANGED: 3, "Athletics": 2, "Tracking": 2},
        Weapon("Bolt caster", RANGED, damage_dice=2, gear=2),
    ),
    (
        "Brannock Tull",
        (5, 3, 5, 2, 2, 3, 2, 2, 3),
        {"Athletics": 4, MELEE: 3, "Coercion": 2, "Survival": 2},
        Weapon("Breaker bar", MELEE, damage_dice=2, gear=2),
    ),
    (
        "Iri Vantongue",
        (2, 3, 2, 3, 4, 3, 3, 5, 3),
        {"Charm": 4, "Deception": 3, "Skulduggery": 2, RANGED: 1},
        Weapon("Sleeve dart", RANGED, gear=1),
    ),
    (
        "Doc Marrow",
        (2, 3, 3, 5, 3, 4, 3, 2, 2),
        {"Medicine": 4, "Computers": 3, "Piloting": 2, UNARMED: 1},
        Weapon("Shock glove", UNARMED, damage_dice=2, gear=1),
    ),
)


def ready_made(ruleset: Ruleset) -> list[Profile]:
    """List the ready-made characters, with ranks sized for a ruleset."""
    return [
        Profile(
            Sheet(
                dict(zip(STATS, stats, strict=True)),
                {skill: Skill(rank * ruleset.rank_scale) for skill, rank in ranks.items()},
                weapons=(
                    replace(weapon, gear=0) if ruleset.rolls_damage else replace(weapon, damage_dice=1),
                ),
            ),
            name,
        )
        for name, stats, ranks, weapon in _CAST
    ]
