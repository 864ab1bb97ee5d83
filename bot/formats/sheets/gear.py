"""Reading weapons and talents, such as `weapon Sling: ranged +2 -1/0/+2`."""

import re
from collections.abc import Callable

from bot.formats.sheets.draft import Draft, put
from bot.formats.sheets.limits import check_talent, check_weapon
from bot.formats.sheets.tokens import (
    DICE,
    GEAR_DICE,
    RANGES,
    RELIEF,
    Token,
    split,
    take,
    tokenize,
    unquote,
    whole,
)
from bot.formats.sheets.vocabulary import abbreviated, known, misspelt
from bot.rules.model.names import checked, quote
from bot.rules.model.sheet import Talent, Weapon
from bot.rules.model.stats import MELEE, RANGED, SKILLS, UNARMED
from bot.rules.model.values import RuleError, replace

_WEAPON = "weapon Rifle: ranged 3d6"
_TALENT = "talent Calm: stress -5"

_LONGEST, _MOST_WORDS = 200, 10  # Of an entry and of its name, if no colon stands between them.
_GAP = r"(?<=.)(?:[\s(\[]|-(?!\d))+"
_PAST_A_NAME = r"[:=]|\b\d*d\d+\b|(?<!\w)[-+]\d|\d */|(?<=\s)(?:weapon|talent)\b"
_RELIEF_FIRST = re.compile(r"\W*(?:stress[ :]*[-+]? ?\d|\d+ stress\b(?!\W*\d))(?!.*stress)", re.IGNORECASE)


def read_weapon(draft: Draft, text: str) -> None:
    """Read what follows the word `weapon`."""
    name, rest = _named(text, _WEAPON, lambda rest: _describes_weapon(draft, rest))
    (ranges, dice, gear), rest = _weapon_numbers(rest)
    weapon = Weapon(name, _skill(draft, rest, name, _WEAPON) or "")
    if not rest.strip(" ()[].,"):
        draft.faults.add(f"{quote(name)} needs its skill: ranged, melee, unarmed or another, like {_WEAPON}.")
    if dice:
        if dice["sides"] != "6":
            draft.faults.add(
                f"Damage is rolled on d6s, so {quote(name)} cannot have {quote(dice[0])}. Try 3d6."
            )
        count, plus = whole(dice["count"] or "1", name), whole(dice["plus"] or "0", name)
        weapon = replace(weapon, damage_dice=count, damage_bonus=plus)
    if gear:
        weapon = replace(weapon, gear=whole(gear["gear"], name))
    if ranges:
        reaches = ranges.group("short", "medium", "long")
        short, medium, long = (None if r in "xX-" else whole(r, name) for r in reaches)
        weapon = replace(weapon, ranges=(short, medium, long))
    if check_weapon(weapon).skill:
        weapons = {other.name: other for other in draft.gear.weapons}
        put(weapons, name, weapon)
        draft.gear = replace(draft.gear, weapons=tuple(weapons.values()))


def read_talent(draft: Draft, text: str) -> None:
    """Read what follows the word `talent`."""
    name, rest = _named(text, _TALENT, lambda rest: bool(_RELIEF_FIRST.match(rest)))
    relief, rest = take(rest, RELIEF)
    if not relief or "+" in relief[0]:
        draft.faults.add(f"{quote(name)} must say how much it lowers the stress limit, like {_TALENT}.")
    if relief:
        rest = "".join(split(rest, r"^\s*(?:for|on|with|in)\s"))
        skill = (
            None if rest.strip(" )]").lower() in ("all", "all checks") else _skill(draft, rest, name, _TALENT)
        )
        talent = check_talent(Talent(name, whole(relief["after"] or relief["before"], name), skill))
        draft.gear = replace(draft.gear, talents=(*draft.gear.talents, talent))


def _named(text: str, example: str, describes: Callable[[str], bool]) -> tuple[str, str]:
    """Split off the name: up to a colon, or else up to the first gap after which the details are whole."""
    what = example.split()[0]
    colons = tokenize(text, "[:=]")[0][:1]
    gaps = tokenize(split(text, _PAST_A_NAME)[0], _GAP)[0] if len(text) <= _LONGEST else []
    fitting = (end for end in (*colons, *gaps[:_MOST_WORDS]) if describes(text[end.end() :]))
    end = next(fitting, colons[0] if colons else None)
    if not end:
        raise RuleError(
            f"I cannot read the {what} {quote(text)}. Write it like {example}. "
            f"If it is a skill that starts with “{what}”, put its name in quotation marks."
        )
    return checked(unquote(text[: end.start()].strip()), f"{what} name"), text[end.end() :]


def _weapon_numbers(text: str) -> tuple[tuple[Token | None, ...], str]:
    ranges, text = take(text, RANGES)
    dice, text = take(text, DICE)
    gear, text = take(text, GEAR_DICE)
    return (ranges, dice, gear), text


def _describes_weapon(draft: Draft, text: str) -> bool:
    """Tell a weapon's skill and numbers from the end of a skill, as in `Weapon Repair +4 Crafting`."""
    numbers, rest = _weapon_numbers(text)
    skill = known(rest) or draft.own_skill(rest.strip(" ()[].,"))
    if skill in (MELEE, RANGED, UNARMED):
        return True
    return bool(skill and any(numbers) and not text.startswith("+") and (skill in SKILLS or not known(rest)))


def _skill(draft: Draft, text: str, owner: str, example: str) -> str | None:
    """Read the words left over as a skill. Words that are none are a fault."""
    text = text.strip(" ().,")
    if not text.strip(" []"):
        return None
    if (skill := draft.own_skill(text)) or (skill := known(text) or abbreviated(text)) in SKILLS:
        return skill
    guess = misspelt(text) or ""
    advice = f"Did you mean {guess}?" if known(guess) in SKILLS else f"Write it like {example}."
    draft.faults.add(f"{quote(text)} is not a skill on this sheet, so I cannot read {quote(owner)}. {advice}")
    return None
