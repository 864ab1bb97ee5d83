"""What a weapon, a trait, an ability or a saved roll may hold, whatever else is on its sheet."""

import re

from bot.formats.dice import MAX_LENGTH
from bot.formats.dice.parser import parse_roll
from bot.formats.sheets.limits import (
    MAX_SMALL,
    MAX_TRACK,
    MAX_VALUE,
    check_name,
    check_range,
    check_skill,
    check_text,
)
from bot.rules.model.abilities import Ability, Amount, Grant
from bot.rules.model.harm import COURSES, Ranks
from bot.rules.model.limits import MAX_CONDITION, MAX_COSTS, MAX_MODIFIERS, MAX_PROSE
from bot.rules.model.names import MAX_NAME, fold, listed, quote
from bot.rules.model.sheet import Sheet, Skill, Weapon
from bot.rules.model.stats import TRACKS
from bot.rules.model.traits import CHECKS, MAX_COUNT, SN, STRESS, Modifier, Trait, TraitKind
from bot.rules.model.values import RuleError

CONDITIONS = {fold(kind): kind for kind in COURSES}


def check_modifiers(modifiers: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    """Check how many modifiers there are, and their amounts."""
    if len(modifiers) > MAX_MODIFIERS:
        raise RuleError(f"That is {len(modifiers)} modifiers, and the most is {MAX_MODIFIERS}. Remove some.")
    for modifier in modifiers:
        most = MAX_SMALL if modifier.what in (STRESS, SN) else MAX_VALUE
        if abs(modifier.amount) > most:
            check_range(f"The change to {quote(modifier.what)}", modifier.amount, -most, most)
        if modifier.on is not None and modifier.what not in (STRESS, SN):
            raise RuleError(f"Only stress and SN are for one skill, and {quote(modifier.what)} is not.")
        _check_specialisation(modifier.on or modifier.what, modifier.general)
    return modifiers


def _check_specialisation(name: str, general: str | None) -> None:
    """Check the skill that gear names, if it brings its listed skill with it."""
    if general is not None:
        _require(name not in (CHECKS, STRESS, SN), f"{quote(name)} is no specialisation. Name a skill.")
        check_skill(name, Skill(0, parent=general), ())


def check_weapon(weapon: Weapon) -> Weapon:
    """Check a weapon's name and numbers."""
    name = quote(check_name(weapon.name, "weapon name"))
    check_range(f"The number of damage dice of {name}", weapon.damage_dice, 1, MAX_SMALL)
    check_range(f"The damage bonus of {name}", weapon.damage_bonus, -MAX_VALUE, MAX_VALUE)
    check_range(f"The number of gear dice of {name}", weapon.gear, -MAX_SMALL, MAX_SMALL)
    for modifier in weapon.ranges:
        check_range(f"A range modifier of {name}", modifier or 0, -MAX_SMALL, MAX_SMALL)
    check_range(f"The bonus to hit of {name}", weapon.hit, -MAX_VALUE, MAX_VALUE)
    check_range(f"The count of {name}", weapon.count or 0, 0, MAX_COUNT)
    if weapon.ammo is not None:
        check_range(f"The ammunition of {name}", weapon.ammo, 1, MAX_VALUE)
        _require(weapon.count is None, f"{name} has both ammunition and a count. Keep one.")
    full = weapon.ammo or 0
    check_range(f"The ammunition left in {name}", full - weapon.fired, 0, full)
    if weapon.critical is not None:
        check_text(weapon.critical, "critical effect", MAX_NAME)
    _check_specialisation(weapon.skill, weapon.general)
    _check_prose(weapon.text)
    return weapon


def check_trait(trait: Trait) -> Trait:
    """Check a trait's name, modifiers, condition and count."""
    name = quote(check_name(trait.name, f"{trait.kind} name"))
    changed = [modifier.what for modifier in check_modifiers(trait.modifiers)]
    if trait.kind is TraitKind.TALENT and changed == [STRESS] and trait.modifiers[0].amount > 0:
        raise RuleError(
            f"A talent lowers the stress limit, like stress -5. To raise it, make {name} a burden."
        )
    if trait.when is not None:
        check_text(trait.when, "condition", MAX_CONDITION)
        if not set(TRACKS).isdisjoint(changed):
            raise RuleError(
                f"A track takes no condition. Remove “when” from {name}, or its change to the track."
            )
    check_range(f"The count of {name}", trait.count or 0, 0, MAX_COUNT)
    if trait.maximum is not None:
        check_range(f"The maximum of {name}", trait.maximum, 1, MAX_COUNT)
    if trait.count is None:
        _require(trait.maximum is None and trait.kind is not TraitKind.COUNTER, f"Give {name} a count.")
    _require(not trait.per or trait.maximum is not None, f"{name} refills, so give it a maximum, like 2/3.")
    _require(not trait.stowed or trait.kind is TraitKind.ITEM, f"Only an item is stowed. Make {name} one.")
    _check_prose(trait.text)
    return trait


def check_ability(ability: Ability) -> Ability:
    """Check an ability's name and numbers, and that its parts fit together."""
    name = quote(check_text(ability.name, "ability name", MAX_NAME))
    check_range(f"The number of costs of {name}", len(ability.costs), 0, MAX_COSTS)
    for cost in ability.costs:
        check_range(f"A cost of {name}", cost.amount, 1, MAX_COUNT)
    paid = {cost.what for cost in ability.costs}
    _require(len(paid) == len(ability.costs), f"{name} costs the same thing twice. Add the two up.")
    _require(bool(ability.roll) or not ability.versus, f"{name} is against a defence, so give it a roll.")
    _require(not (ability.damages and ability.heals), f"{name} both damages and heals. Keep one.")
    if ability.amount:
        _require(
            bool(ability.damages or ability.heals), f"{name} has an amount, so say what it damages or heals."
        )
        _check_amount(ability.amount, name)
    if ability.gives:
        _check_grant(ability.gives)
    _check_prose(ability.text)
    return ability


def check_roll(name: str, dice: str, sheet: Sheet) -> None:
    """Check a saved roll against the stats and skills of its sheet."""
    check_text(name, "roll name", MAX_NAME)
    if re.match(r"\d*d\d+\b", name, re.IGNORECASE):
        raise RuleError(f"The name {quote(name)} would be taken for dice. Write it like roll Fireball: 6d6.")
    try:
        parse_roll(check_text(dice, "roll", MAX_LENGTH), sheet)
    except RuleError as error:
        raise RuleError(f"In the roll {quote(name)}: {error}") from None


def _check_amount(amount: Amount, name: str) -> None:
    check_range(f"The number of dice of {name}", amount.dice, 0, MAX_SMALL)
    fewest, most = (2, MAX_SMALL) if amount.dice else (6, 6)
    check_range(f"The number of sides on the dice of {name}", amount.sides, fewest, most)
    check_range(f"The amount of {name}", amount.plus, -MAX_TRACK if amount.dice else 1, MAX_TRACK)


def _check_grant(grant: Grant) -> None:
    name = quote(check_text(grant.name, "effect name", MAX_NAME))
    check_modifiers(grant.modifiers)
    if grant.rounds is not None:
        check_range(f"The length of {name}", grant.rounds, 1, MAX_VALUE)
    if grant.rank is not None:
        ranked = [kind for kind, course in COURSES.items() if course.ranks is not Ranks.NONE]
        fits = CONDITIONS.get(fold(grant.name)) in ranked
        _require(fits, f"Only {listed(ranked)} have a rank. Remove that of {name}.")
        check_range(f"The rank of {name}", grant.rank, 1, MAX_SMALL)


def _check_prose(text: str) -> None:
    if text:
        check_text(text, "text", MAX_PROSE)


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise RuleError(otherwise)
