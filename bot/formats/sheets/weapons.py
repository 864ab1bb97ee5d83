"""Reading weapons, such as `weapon Sling: ranged +2 -1/0/+2 ammo 6`."""

import re

from bot.formats.sheets.draft import Draft, put
from bot.formats.sheets.modifiers import prose
from bot.formats.sheets.naming import divide, name_of
from bot.formats.sheets.tokens import (
    DICE,
    GEAR_DICE,
    RANGES,
    STOWED,
    TIMES,
    Token,
    is_one_name,
    mask,
    quotations,
    take,
    whole,
)
from bot.formats.sheets.validation import check_weapon
from bot.formats.sheets.vocabulary import known, misspelt
from bot.rules.model.names import quote
from bot.rules.model.sheet import Weapon
from bot.rules.model.stats import MELEE, RANGED, SKILLS, UNARMED
from bot.rules.model.values import RuleError, replace

_EXAMPLE = "weapon Rifle: ranged 3d6"

_NUMBERS = {"ranges": RANGES, "dice": DICE, "gear": GEAR_DICE}
_FEATURES = {
    "hit": r"(?<![\w/])(?P<before>[-+]\d+) to hit\b|\b(?:to )?hit[ :]*(?P<after>[-+]? ?\d+)(?![\w/])",
    "ammo": r"\bammo[ :]*(?P<left>\d+)(?: ?/ ?(?P<full>\d+))?(?![\w/])",
    "count": TIMES,
    "stowed": STOWED,
    "area": r"\barea\b",
}
_CRITICAL = re.compile(
    r"""\bcrit(?:ical)?\b[ :]*("+|(?:(?!\b(?:ranged|melee|unarmed)\b)[^\s"(),]+ ?)*)""", re.IGNORECASE
)
_STILL_A_NAME = re.compile(r"(?:area|crit|critical|hit|ammo|stowed|x ?\d+|\d+x)\b", re.IGNORECASE)
_MARKS = " ()[].,"


def read_weapon(draft: Draft, text: str) -> None:
    """Read what follows the word `weapon`."""
    divided = divide(text, lambda rest: _describes(draft, rest))
    if not divided:
        raise RuleError(
            f"I cannot read the weapon {quote(text)}. Write it like {_EXAMPLE}. "
            "If it is a skill that starts with “weapon”, put its name in quotation marks."
        )
    name = name_of(divided[0], "weapon")
    found, critical, words, rest = _parts(draft, divided[1])
    skill, general = draft.specialisation(rest) or (_skill(draft, rest, name), None)
    weapon = Weapon(name, skill or "", text=prose(words), general=general)
    if not rest.strip(_MARKS):
        draft.faults.add(
            f"{quote(name)} needs its skill: ranged, melee, unarmed or another, like {_EXAMPLE}."
        )
    if critical is not None:
        weapon = replace(weapon, critical=name_of(critical, "critical effect's"))
    weapon = _with_features(_with_numbers(draft, weapon, found), found)
    if check_weapon(weapon).skill:
        put(draft.weapons, name, weapon)


def _parts(draft: Draft, details: str) -> tuple[dict[str, Token], str | None, str, str]:
    """Give the tokens, the critical effect, the text, and the words left for the skill."""
    found, rest = _taken(details, _NUMBERS)
    if is_one_name(rest.strip(_MARKS)) and draft.skill(rest):  # It may be called Area Denial.
        return found, None, "", rest
    found, rest = _taken(details, _FEATURES | _NUMBERS)
    critical, words = None, ""
    if effect := _CRITICAL.search(mask(rest)):
        critical, rest = (
            rest[effect.start(1) : effect.end()],
            f"{rest[: effect.start()]} {rest[effect.end() :]}",
        )
    for last in quotations(rest)[-1:]:
        others = f"{rest[: last.start()]} {rest[last.end() :]}"
        if others.strip(_MARKS) or not (draft.skill(rest) or draft.specialisation(rest)):
            words, rest = last[0], others
    return found, critical, words, rest


def _taken(text: str, shapes: dict[str, str]) -> tuple[dict[str, Token], str]:
    found = {}
    for part, shape in shapes.items():
        token, text = take(text, shape)
        if token:
            found[part] = token
    return found, text


def _with_numbers(draft: Draft, weapon: Weapon, found: dict[str, Token]) -> Weapon:
    name = weapon.name
    if dice := found.get("dice"):
        if dice["sides"] != "6":
            draft.faults.add(
                f"Damage is rolled on d6s, so {quote(name)} cannot have {quote(dice[0])}. Try 3d6."
            )
        count, plus = whole(dice["count"] or "1", name), whole(dice["plus"] or "0", name)
        weapon = replace(weapon, damage_dice=count, damage_bonus=plus)
    if gear := found.get("gear"):
        weapon = replace(weapon, gear=whole(gear["gear"], name))
    if ranges := found.get("ranges"):
        reaches = ranges.group("short", "medium", "long")
        short, medium, long = (None if r in "xX-" else whole(r, name) for r in reaches)
        weapon = replace(weapon, ranges=(short, medium, long))
    return weapon


def _with_features(weapon: Weapon, found: dict[str, Token]) -> Weapon:
    name = weapon.name
    if hit := found.get("hit"):
        weapon = replace(weapon, hit=whole(hit["after"] or hit["before"], name))
    if ammo := found.get("ammo"):
        full = whole(ammo["full"] or ammo["left"], name)
        weapon = replace(weapon, ammo=full, fired=full - whole(ammo["left"], name))
    if count := found.get("count"):
        weapon = replace(weapon, count=whole(count["times"] or count["times_first"], name))
    return replace(weapon, stowed="stowed" in found, area="area" in found)


def _describes(draft: Draft, text: str) -> bool:
    """Tell a weapon's skill and numbers from the end of a skill, as in `Weapon Repair +4 Crafting`."""
    found, _, _, rest = _parts(draft, text)
    if _STILL_A_NAME.match(text) and not draft.own_skill(rest.strip(_MARKS)):
        return False
    skill = known(rest) or draft.own_skill(rest.strip(_MARKS))
    if skill in (MELEE, RANGED, UNARMED):
        return True
    return bool(skill and found and not text.startswith("+") and (skill in SKILLS or not known(rest)))


def _skill(draft: Draft, text: str, owner: str) -> str | None:
    """Read the words left over as a skill. Words that are none are a fault."""
    text = text.strip(" ().,")
    if not text.strip(" []"):
        return None
    if is_one_name(text) and (skill := draft.skill(text)):
        return skill
    guess = misspelt(text) or ""
    advice = f"Did you mean {guess}?" if known(guess) in SKILLS else f"Write it like {_EXAMPLE}."
    draft.faults.add(f"{quote(text)} is not a skill on this sheet, so I cannot read {quote(owner)}. {advice}")
    return None
