"""The words that give a weapon away, and that say whether it is a melee or a ranged one."""

import re

from bot.rules.model.names import words
from bot.rules.model.stats import MELEE, RANGED, UNARMED

_RANGED = frozenset(
    """
    bow longbow shortbow crossbow arbalest sling slingshot dart blowpipe blowgun javelin atlatl bolas
    boomerang shuriken chakram throwing thrown gun pistol revolver rifle carbine musket flintlock
    blunderbuss derringer smg lmg uzi sidearm sniper firearm cannon launcher bazooka mortar turret flamer
    flamethrower grenade molotov blaster phaser laser taser beam ray needler shooter repeater harpoon spit
    """.split()  # noqa: SIM905
)
_MELEE = frozenset(
    """
    sword blade sabre saber rapier cutlass scimitar katana claymore falchion gladius machete knife knives
    dagger dirk stiletto shiv kukri bayonet scalpel razor cleaver axe ax hatchet tomahawk pick pickaxe
    hammer maul mace mallet sledge flail morningstar club cudgel bludgeon baton truncheon nightstick sap
    blackjack bat crowbar wrench staff stave stick cane spear lance pike halberd glaive polearm trident
    pitchfork scythe sickle hook whip knuckles knuckle gauntlet wraps nunchaku chainsaw cutter fist claw
    talon bite fang tusk horn kick punch
    """.split()  # noqa: SIM905
)
_UNARMED = ("fist", "kick", "punch", "headbutt", "hand")
_ENDINGS = ("bow", "gun", "cannon", "sword", "blade", "knife", "axe", "hammer", "staff", "spear")
_SHOOTS = re.compile(r"\b(?:shots?|rounds|range|ranged|thrown|throwing|arrows|bolts|reload)\b", re.IGNORECASE)

# Dice such as `2d6`, or a bonus such as `+2`.
NUMBERS_OF_A_WEAPON = r"(?<![\w])\d*d\d+|(?<![\w])\+ ?\d"
WEAPON_DETAIL = re.compile(
    r"[-+]? ?\d(?![\d ]*x? ?(?!d\d|shots?\b|rounds?\b|ammo\b|damage\b|dmg\b|dice\b|gear\b|m\b|ft\b)[^\W\d_])"
    r"|d\d|[x×] ?\d|\("
    r"|(?:ammo|ammunition|holds|mag|magazine|clip|capacity|damage|dmg|does|deals|gear(?=:? [-+]?\d)"
    r"|uses|hit|to hit|area|crit|critical|stowed|skill"
    r"|(?:\w+ )?range|reach|thrown|two.handed|one.handed|one target)\b"
    r"|(?:melee|ranged|unarmed)(?: weapons?| combat)?(?: attack)?(?=$|[.,:)]| \+?\d*d\d)",
    re.IGNORECASE,
)
"""How a weapon's details begin, after a comma."""


def _kind_of_word(word: str) -> frozenset[str] | None:
    for form in (word, word.removesuffix("s"), word.removesuffix("es")):
        stem = next((ending for ending in _ENDINGS if form.endswith(ending) and form != "elbow"), form)
        for kind in (_RANGED, _MELEE):
            if form in kind or stem in kind:
                return kind
    return None


def is_weapon_name(name: str) -> bool:
    return any(map(_kind_of_word, words(name[:100])))


def guessed_skill(name: str, details: str, *, has_ammunition: bool = False) -> str:
    """Guess a weapon's skill. The last word of its name that says either melee or ranged decides."""
    named = words(name)
    if "throwing" in named or "thrown" in named:
        return RANGED
    if named and named[-1].removesuffix("es").removesuffix("s") in _UNARMED:
        return UNARMED
    if said := next(filter(None, map(_kind_of_word, reversed(named))), None):
        return RANGED if said is _RANGED else MELEE
    return RANGED if has_ammunition or _SHOOTS.search(details) else MELEE
