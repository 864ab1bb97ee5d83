"""Reading weapons and talents, such as `weapon Sling: ranged +2 -1/0/+2`."""

import re
from collections.abc import Callable, Iterable

from bot.formats.sheets.faults import Faults
from bot.formats.sheets.numbers import whole
from bot.formats.sheets.quoting import mask, split, unquote
from bot.formats.sheets.vocabulary import abbreviated, known, misspelt
from bot.rules.base import RuleError
from bot.rules.names import checked, fold, quote
from bot.rules.sheet import MELEE, RANGED, SKILLS, UNARMED, Talent, Weapon

_REACH = r"([-+]?\d+|x|-)"
_RANGES = rf"(?<!\w){_REACH} */ *{_REACH} */ *{_REACH}(?!\w)"
_DAMAGE = r"(?<!\w)(\d*)d(\d+)(?:(?:([-+])| *([-+]) +)(\d+))?(?![\w/])"
_GEAR_DICE = r"(?<!\w)([-+]) ?(\d+)(?![\w/])(?: (?:gear )?di(?:ce|e)\b)?"
_RELIEF = r"\bstress[ :]*([-+]?) ?(\d+(?:[.,]\d+)?)|(?<!\w)([-+]?)(\d+) stress\b"
_GAP = r"(?:[\s(\[]|-(?!\d))+"

_WEAPON = "weapon Rifle: ranged 3d6"
_TALENT = "talent Calm: stress -5"


class OwnSkills:
    """The skills on a sheet, and the entries at fault, any of which may have been meant as one."""

    def __init__(self, names: Iterable[str], unread: Iterable[str]) -> None:
        self._names = {fold(name): name for name in names}
        self._unread = [f" {fold(text)} " for text in unread]

    def get(self, text: str) -> str | None:
        """Give the skill that a text spells out."""
        key = fold(unquote(text))
        meant = any(f" {key} " in entry for entry in self._unread) and not misspelt(text)
        return self._names.get(key, text if meant else None)


def read_weapon(text: str, own: OwnSkills, faults: Faults) -> Weapon:
    """Read what follows the word `weapon`."""
    name, rest = _named(text, "weapon", lambda rest: _describes_weapon(rest, own), _WEAPON)
    ranges, rest = _take(_RANGES, rest)
    damage, rest = _take(_DAMAGE, rest)
    gear, rest = _take(_GEAR_DICE, rest)
    skill = None
    with faults.caught():
        skill = _skill(rest, own, name, _WEAPON)
        if skill is None:
            raise RuleError(
                f"{quote(name)} needs its skill: ranged, melee, unarmed or another, like {_WEAPON}."
            )
    if damage and damage[2] != "6":
        faults.add(f"Damage is rolled on d6s, so {quote(name)} cannot have {quote(damage[0])}. Try 3d6.")
    short, medium, long = (
        None if reach in "xX-" else whole(reach, name) for reach in (ranges.groups() if ranges else "000")
    )
    return Weapon(
        name,
        skill or "",
        damage_dice=whole(damage[1] or "1", name) if damage else 1,
        damage_bonus=whole((damage[3] or damage[4]) + damage[5], name) if damage and damage[5] else 0,
        gear=whole(gear[1] + gear[2], name) if gear else 0,
        ranges=(short, medium, long),
    )


def read_talent(text: str, own: OwnSkills, faults: Faults) -> Talent:
    """Read what follows the word `talent`."""
    name, rest = _named(text, "talent", _describes_talent, _TALENT)
    found, rest = _take(_RELIEF, rest)
    unclear = f"{quote(name)} must say how much it lowers the stress limit, like {_TALENT}."
    if not found:
        raise RuleError(unclear)
    if "+" in found[0]:
        faults.add(unclear)
    rest = "".join(split(r"^\s*(?:for|on|with|in)\s", rest))
    skill = None
    with faults.caught():
        if rest.strip(" )]").lower() not in ("all", "all checks"):
            skill = _skill(rest, own, name, _TALENT)
    return Talent(name, whole(found[2] or found[4], name), skill)


def _describes_weapon(text: str, own: OwnSkills) -> bool:
    """Tell a weapon's skill and numbers from the end of a skill, as in `Weapon Repair +4 Crafting`."""
    rest = text
    for pattern in (_RANGES, _DAMAGE, _GEAR_DICE):
        rest = _take(pattern, rest)[1]
    words = rest.strip(" ()[].,")
    if known(words) in (MELEE, RANGED, UNARMED):
        return True
    return rest != text and not text.startswith("+") and bool(known(words) in SKILLS or own.get(words))


def _describes_talent(text: str) -> bool:
    return (
        re.match(r"\W*(?:stress[ :]*[-+]? ?\d|\d+ stress\b(?![ :]*[-+]? ?\d))", text, re.IGNORECASE)
        is not None
    )


def _named(text: str, what: str, describes: Callable[[str], bool], example: str) -> tuple[str, str]:
    """Split off the name: up to a colon, or else up to the first gap after which the rest is whole."""
    masked = mask(text)
    found = re.search("[:=]", masked)
    if not found or not (describes(text[found.end() :]) or _take(_RELIEF, text[found.end() :])[0]):
        # A name with no colon after it stops short of dice, and of the next weapon or talent.
        end = re.search(
            r"[:=]|\b\d*d\d+\b|\b(?:ranged|melee|unarmed)\W+(?:weapon|talent)\b", masked, re.IGNORECASE
        )
        gaps = (gap for gap in re.finditer(_GAP, masked) if 0 < gap.start() < (end.start() if end else 200))
        found = next((gap for gap in gaps if describes(text[gap.end() :])), found)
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


def _skill(text: str, own: OwnSkills, owner: str, example: str) -> str | None:
    """Read the words left over as a skill."""
    text = text.strip(" ().,")
    if not text.strip(" []"):
        return None
    if skill := own.get(text):
        return skill
    if (skill := known(text) or abbreviated(text)) in SKILLS:
        return skill
    guess = misspelt(text) or ""
    advice = f"Did you mean {guess}?" if known(guess) in SKILLS else f"Write it like {example}."
    raise RuleError(f"{quote(text)} is not a skill on this sheet, so I cannot read {quote(owner)}. {advice}")
