"""Reading weapons and talents, such as `weapon Sling: ranged +2 -1/0/+2`."""

import re
from collections.abc import Iterable

from bot.formats.sheets.numbers import whole
from bot.formats.sheets.quoting import mask, split, unquote
from bot.formats.sheets.vocabulary import abbreviated, known, misspelt
from bot.rules.base import RuleError
from bot.rules.names import checked, fold, quote
from bot.rules.sheet import SKILLS, Talent, Weapon

_REACH = r"([-+]?\d+|x|-)"
_RANGES = rf"(?<!\w){_REACH} */ *{_REACH} */ *{_REACH}(?!\w)"
_DAMAGE = r"(?<!\w)(\d*)d(\d+)(?:(?:([-+])| *([-+]) +)(\d+))?(?![\w/])"
_GEAR_DICE = r"(?<!\w)([-+]) ?(\d+)(?![\w/])(?: (?:gear )?di(?:ce|e)\b)?"
_RELIEF = r"\bstress[ :]*([-+]?) ?(\d+(?:[.,]\d+)?)|(?<!\w)([-+]?)(\d+) stress\b"

_WEAPON = "weapon Rifle: ranged 3d6"
_TALENT = "talent Calm: stress -5"


def read_weapon(text: str, own_skills: Iterable[str]) -> tuple[Weapon, str | None]:
    """Read what follows the word `weapon`. Give a remark too, if a guess was needed."""
    name, rest = _named(text, "weapon", r"ranged|melee|unarmed", _WEAPON)
    ranges, rest = _take(_RANGES, rest)
    damage, rest = _take(_DAMAGE, rest)
    gear, rest = _take(_GEAR_DICE, rest)
    skill = _skill(rest, own_skills, name, _WEAPON)
    if skill is None:
        raise RuleError(f"{quote(name)} needs its skill: ranged, melee, unarmed or another, like {_WEAPON}.")
    if damage and damage[2] != "6":
        raise RuleError(f"Damage is rolled on d6s, so {quote(name)} cannot have {quote(damage[0])}. Try 3d6.")
    short, medium, long = (
        None if reach in "xX-" else whole(reach, name) for reach in (ranges.groups() if ranges else "000")
    )
    weapon = Weapon(
        name,
        skill,
        damage_dice=whole(damage[1] or "1", name) if damage else 1,
        damage_bonus=whole((damage[3] or damage[4]) + damage[5], name) if damage and damage[5] else 0,
        gear=whole(gear[1] + gear[2], name) if gear else 0,
        ranges=(short, medium, long),
    )
    if damage and gear and not damage[5] and gear.start() > damage.start() and "di" not in gear[0].lower():
        return weapon, f"{name}: {weapon.gear:+} is read as gear dice. To add to damage, leave out the space."
    return weapon, None


def read_talent(text: str, own_skills: Iterable[str]) -> Talent:
    """Read what follows the word `talent`."""
    name, rest = _named(text, "talent", r"stress", _TALENT)
    found, rest = _take(_RELIEF, rest)
    if not found or "+" in found[0]:
        raise RuleError(f"{quote(name)} must say how much it lowers the stress limit, like {_TALENT}.")
    rest = "".join(split(r"^\s*(?:for|on|with|in)\s", rest))
    skill = None if rest.strip().lower() in ("all", "all checks") else _skill(rest, own_skills, name, _TALENT)
    return Talent(name, whole(found[2] or found[4], name), skill)


def _named(text: str, what: str, opening: str, example: str) -> tuple[str, str]:
    """Split off the name: up to a colon, or else up to the word that opens the rest."""
    masked = mask(text)
    found = re.search("[:=]", masked) or re.search(rf"[\s(-]{1, 4}(?=(?:{opening})\b)", masked, re.IGNORECASE)
    if not found:
        raise RuleError(
            f"I cannot read the {what} {quote(text)}. Write it like {example}. "
            f"If it is a skill that starts with “{what}”, put its name in quotation marks."
        )
    return checked(unquote(text[: found.start()].strip()), f"{what} name"), text[found.end() :]


def _take(pattern: str, text: str) -> tuple[re.Match[str] | None, str]:
    """Find a pattern outside quotations, and blank it out."""
    found = re.search(pattern, mask(text), re.IGNORECASE)
    return found, text[: found.start()] + " " * len(found[0]) + text[found.end() :] if found else text


def _skill(text: str, own_skills: Iterable[str], owner: str, example: str) -> str | None:
    """Read the words left over as a skill."""
    text = text.strip(" ().,")
    if not text:
        return None
    own = {fold(name): name for name in own_skills}
    skill = own.get(fold(unquote(text))) or known(text) or abbreviated(text)
    if skill in SKILLS or skill in own.values():
        return skill
    advice = f"Did you mean {guess}?" if (guess := misspelt(text)) in SKILLS else f"Write it like {example}."
    raise RuleError(f"{quote(text)} is not a skill on this sheet, so I cannot read {quote(owner)}. {advice}")
