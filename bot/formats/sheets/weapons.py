"""Reading weapons, such as `weapon Sling: ranged +2 -1/0/+2 ammo 6`."""

import re

from bot.formats.sheets import plain_words
from bot.formats.sheets.draft import Draft, Told, put
from bot.formats.sheets.entry import Entry
from bot.formats.sheets.modifiers import prose
from bot.formats.sheets.naming import divide, name_of
from bot.formats.sheets.sections import Column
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
    split,
    substitute,
    take,
    unquote,
    whole,
)
from bot.formats.sheets.validation import check_weapon
from bot.formats.sheets.vocabulary import UNITS, known, misspelt
from bot.formats.sheets.weapon_words import guessed_skill, is_weapon_name
from bot.rules.model.names import fold, quote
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
# `critical Bleeding`. The effect's name runs to a comma, a bracket or the weapon's skill.
_CRITICAL = re.compile(
    r"""\bcrit(?:ical)?\b[ :]*("+|(?:(?!\b(?:ranged|melee|unarmed)\b)[^\s"(),]+ ?)*)""", re.IGNORECASE
)
# `reloads with Power Cells`. A name with no quotation marks runs to the next number, mark or feature.
_SUPPLY = r"""\breloads with ("+|(?:(?!(?:area|stowed|crit|critical|ammo|hit|x\d+)\b)[^\W\d_][\w'’-]* ?)+)"""
_STILL_A_NAME = re.compile(r"(?:area|crit|critical|hit|ammo|stowed|x ?\d+|\d+x)\b", re.IGNORECASE)
_DETAIL_IN_A_NAME = r"(?i) (?:melee|ranged|unarmed)\b| \d+(?: |d?$|d\d)"  # As in `Rifle 3` or `Rifle 2d6x2`.
_MARKS = " ()[].,"
_DISTANCES = r"[1-9]\d* */ *[1-9]\d* */ *[1-9]\d+"  # `10/20/40` says how far it shoots, and modifies no roll.
_HOW_FAR = re.compile(rf"(?:range|reach):? [\d/ ]+|\d+ ?{UNITS}", re.IGNORECASE)
_GEAR_AS_D12S = r"(?<!\w)(\+\d)d12(?= *(?:$|[,;()]))"  # `+1d12` is one more die in the pool.
_SPACE_IN_DAMAGE = r"(?<=d6) (?=[-+]\d+ (?:damage|dmg)\b)"  # As in `2d6 +3 damage`.
_IN_WORDS = {  # The same parts as people write them, in the order in which they are looked for.
    "hit": _FEATURES["hit"],
    "ammo": r"\b(?:ammo|ammunition|holds|mag|magazine|clip|capacity)[ :]*(?P<left>\d+)(?: ?/ ?(?P<full>\d+))?"
    r"(?![\w/+])(?: rounds| shots)?",
    "shots": r"(?<![\w/+-])(?<!for )(?P<left>\d+)(?: ?/ ?(?P<full>\d+))?[ -]"
    r"(?:ammo|shots?|rounds?|rds|charges|bullets|shells|slugs|cartridges|darts|bolts|arrows|rivets)\b"
    r"(?! (?:of|to|per|a)\b)(?: mag(?:azine)?\b| clip\b)?",
    "loaded": r"\((?P<left>\d+)/(?P<full>\d+)\)",
    "ranges": rf"(?!{_DISTANCES})(?<![/+-]){RANGES}",
    "count": TIMES,
    # The whole attack roll, such as `d100+20`, if damage or a bonus follows it.
    "pool": r"(?<!\w)(?:attack:? )?(?:1?d100|1?d20|\d+d12)(?: ?[-+] ?\d+)?(?=.*(?:\dd6|\+\d))",
    "dice": DICE,
    "bonus": r"\b(?:gear(?: dice| die)?|bonus):? (?P<gear>[-+]?\d+)(?![\w/])"
    r"|(?<![\w/+-])(?P<dice>\d) gear di(?:ce|e)",
    "gear": r"(?<![\w/])(?P<gear>[-+] ?\d+)(?![\w/])"
    r"(?= *(?:$|[,;.()\[\]\0]|- |(?:gear|dice|die|damage|dmg|bonus|melee|ranged|unarmed)\b))",
}
_NUMBER_COLUMNS = (Column.HIT, Column.AMMO, Column.COUNT, Column.BONUS, Column.VALUE, Column.DAMAGE)
_REACHES = (Column.SHORT, Column.MEDIUM, Column.LONG)
_END_OF_A_CLAUSE = r"[\0,;:()\[\]|]|\.(?: |$)|(?:^| )-(?: |$)"
# Words that only label a number or a skill, such as `damage` or `weapon attack`.
_FILLER = re.compile(
    r"(?i)^(?:(?:damage|dmg|hit|gear|dice|die|bonus|attack|skill|uses|deals|does|with|and|weapon|type"
    r"|ammo n/a|ammo$)\b *)+"
    r"|(?: (?:weapon attack|attack|skill))$"
)
_GUESSED = {RANGED: Told.RANGED, MELEE: Told.MELEE, UNARMED: Told.UNARMED}
_BY_ITS_WORD = r"\b(?:melee|ranged|unarmed)\b(?: weapons?\b| combat\b)?"


def read_weapon(draft: Draft, text: str) -> None:
    """Read a weapon's name and details, in the notation or in plain words."""
    divided = divide(text, lambda rest: _describes(draft, rest))
    count = None
    if divided is None or not _describes(draft, divided[1]):
        if re.match(r"\d{1,3} ?[x×]? \D", text) and is_weapon_name(text):
            count, text = plain_words.take_count(text)
        divided = plain_words.name_and_details(text)
        if re.search(_DETAIL_IN_A_NAME, mask(divided[0])) and not divided[1]:
            raise RuleError(
                f"I cannot read the weapon {quote(text)}. Write it like {_EXAMPLE}. "
                "If it is a skill that starts with “weapon”, put its name in quotation marks."
            )
        plain_words.checked_name(divided[0], "weapon")
    weapon = _weapon(draft, name_of(divided[0], "weapon"), divided[1])
    _keep(draft, weapon if count is None else replace(weapon, count=count))


def read_weapon_cells(draft: Draft, entry: Entry, name: str) -> None:
    """Read a weapon from a table's row. A column's title says what a bare number is."""
    name, after_name = plain_words.name_and_details(name) if re.search(r"[(+]", name) else (name, "")
    details = [after_name]
    numbers: dict[Column, str] = {}
    reaches = [entry.cell(column) for column in _REACHES]
    if any(reaches):
        details.append(_as_range("/".join(reach or "X" for reach in reaches)))
    for column, text in entry.cells:
        if column in _REACHES:
            continue
        if column is Column.CRITICAL or (
            column in _NUMBER_COLUMNS and re.fullmatch(r"[-+]?\d+(?:/\d+)?", text)
        ):
            numbers[column] = text
        elif column is Column.RANGE:
            details.append(_as_range(text))
        else:
            details.append(text)
    weapon = _weapon(draft, name_of(name, "weapon"), ", ".join(filter(None, details)), Column.AMMO in numbers)
    for column, text in numbers.items():
        weapon = _with_cell(weapon, column, text)
    _keep(draft, weapon)


def _as_range(cell: str) -> str:
    """Label a range that is a distance, so that it is kept as text."""
    is_notation = re.fullmatch(rf"(?i)(?!{_DISTANCES}){RANGES}|melee|ranged", cell)
    return cell if is_notation else f"range {cell}"


def _with_cell(weapon: Weapon, column: Column, text: str) -> Weapon:
    if column is Column.CRITICAL:
        return replace(weapon, critical=name_of(text, "critical effect's"))
    if column is Column.AMMO:
        left, _, full = text.partition("/")
        holds = whole(full or left, weapon.name)
        return replace(weapon, ammo=holds or None, fired=holds - whole(left, weapon.name))
    number = whole(text, weapon.name)
    if column is Column.COUNT:
        return weapon if number == 1 else replace(weapon, count=number)
    return replace(weapon, hit=number) if column is Column.HIT else replace(weapon, gear=number)


def _keep(draft: Draft, weapon: Weapon) -> None:
    put(draft.weapons, weapon.name, check_weapon(weapon))


def _weapon(draft: Draft, name: str, details: str, shoots: bool = False) -> Weapon:
    """Read details as notation if they are that, and else as plain words."""
    details = substitute(details, _GEAR_AS_D12S, lambda token: token[1])
    supply, others = _take_supply(details)
    found, critical, words, rest = _parts(draft, others)
    skill, general = draft.specialisation(rest) or (_whole_skill(draft, rest), None)
    if skill is None or re.search(rf"(?i)\brange:? {_DISTANCES}", mask(details)):
        return _from_words(draft, name, details, shoots)
    weapon = Weapon(name, skill, text=prose(words), general=general, supply=supply)
    if critical is not None:
        weapon = replace(weapon, critical=name_of(critical, "critical effect's"))
    return _with_features(_with_numbers(weapon, found), found)


def _take_supply(details: str) -> tuple[str | None, str]:
    token, rest = take(details, _SUPPLY)
    return (name_of(details[token.start(1) : token.end()], "supply's") if token else None), rest


def _whole_skill(draft: Draft, text: str) -> str | None:
    text = text.strip(" ().,")
    return draft.skill(text) if text.strip(" []") and is_one_name(text) else None


def _from_words(draft: Draft, name: str, details: str, shoots: bool) -> Weapon:
    """Read details such as `3d6 damage, 30 rounds, long range`. What is no number of the game is its text."""
    details = substitute(details, _SPACE_IN_DAMAGE, "")
    details = substitute(details, r"\bcrit(?:ical)?: ?(?=[^\W\d])", "crit ")  # A colon would end the clause.
    found, rest = _taken(details, _IN_WORDS, leaving="\0")
    if shots := found.get("shots") or found.get("loaded"):
        found["ammo"] = shots
    if "pool" in found:
        draft.tell(Told.WORKED_OUT, name)
    if "gear" in found and "dice" in found:
        draft.tell(Told.GEAR_DICE, f"the {found['gear'][0]} of {name}")
    weapon = _with_features(_with_numbers(Weapon(name, ""), found), found)
    if bonus := found.get("bonus"):
        weapon = replace(weapon, gear=whole(bonus["gear"] or bonus["dice"], name))
    text = []
    for clause in split(rest, _END_OF_A_CLAUSE):
        weapon, words = _with_clause(draft, weapon, _FILLER.sub("", clause.strip()).strip())
        if words.isdecimal() and not found:
            raise RuleError(
                f"{quote(name)} has a bare {words}. "
                "Write gear dice with their sign, like +2, or damage like 2d6."
            )
        if words and words not in ("n/a", "-"):
            text.append(words)
    if re.search(r"\d", _HOW_FAR.sub("", ", ".join(text))):
        draft.tell(Told.AS_TEXT, f"a part of {name}")
    if not weapon.skill:
        weapon = replace(
            weapon, skill=guessed_skill(name, details, has_ammunition=shoots or bool(weapon.ammo))
        )
        draft.tell(_GUESSED[weapon.skill], name)
    return replace(weapon, text=prose(", ".join(map(unquote, text))))


def _with_clause(draft: Draft, weapon: Weapon, clause: str) -> tuple[Weapon, str]:
    """Apply a few words that name a skill or a feature, and give the words that are left."""
    if fold(clause) == "area":
        return replace(weapon, area=True), ""
    if fold(clause) == "stowed":
        return replace(weapon, stowed=True), ""
    if critical := re.fullmatch(r"(?i)crit(?:ical)? (\D{1,30})", clause):
        return replace(weapon, critical=name_of(critical[1], "critical effect's")), ""
    if weapon.skill or not clause or len(clause.split()) > 3:
        return weapon, clause
    skill = draft.own_skill(clause) or known(clause)
    if skill and (skill in SKILLS or not known(clause)):
        return replace(weapon, skill=skill), ""
    word, rest = take(clause, _BY_ITS_WORD)
    if word:
        return replace(weapon, skill=known(word[0]) or MELEE), " ".join(rest.split())
    guess = misspelt(clause) if "range" not in fold(clause) and not known(clause) else None
    if guess and known(guess) in SKILLS:
        raise RuleError(
            f"{quote(clause)} is not a skill on this sheet, so I cannot read {quote(weapon.name)}. "
            f"Did you mean {guess}?"
        )
    return weapon, clause


def _parts(draft: Draft, details: str) -> tuple[dict[str, Token], str | None, str, str]:
    """Give the tokens, the critical effect, the text, and the words left for the skill."""
    found, rest = _taken(details, _NUMBERS)
    if is_one_name(rest.strip(_MARKS)) and draft.skill(rest):  # It may be called Area Denial.
        return found, None, "", rest
    found, rest = _taken(details, _FEATURES | _NUMBERS)
    critical = None
    words = ""
    if effect := _CRITICAL.search(mask(rest)):
        critical = rest[effect.start(1) : effect.end()]
        rest = f"{rest[: effect.start()]} {rest[effect.end() :]}"
    for last in quotations(rest)[-1:]:
        others = f"{rest[: last.start()]} {rest[last.end() :]}"
        if others.strip(_MARKS) or not (draft.skill(rest) or draft.specialisation(rest)):
            words = last[0]
            rest = others
    return found, critical, words, rest


def _taken(text: str, shapes: dict[str, str], leaving: str = " ") -> tuple[dict[str, Token], str]:
    found = {}
    for part, shape in shapes.items():
        token, text = take(text, shape, leaving)
        if token:
            found[part] = token
    return found, text


def _with_numbers(weapon: Weapon, found: dict[str, Token]) -> Weapon:
    name = weapon.name
    if dice := found.get("dice"):
        if dice["sides"] != "6":
            raise RuleError(
                f"Damage is rolled on d6s, so {quote(name)} cannot have {quote(dice[0])}. Try 3d6."
            )
        count = whole(dice["count"] or "1", name)
        plus = whole(dice["plus"] or "0", name)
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
    found, _, _, rest = _parts(draft, take(text, _SUPPLY)[1])
    if _STILL_A_NAME.match(text) and not draft.own_skill(rest.strip(_MARKS)):
        return False
    skill = known(rest) or draft.own_skill(rest.strip(_MARKS))
    if skill in (MELEE, RANGED, UNARMED):
        return True
    return bool(skill and found and not text.startswith("+") and (skill in SKILLS or not known(rest)))
