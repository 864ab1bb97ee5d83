"""What must hold for any sheet, wherever it came from."""

import re
from collections.abc import Collection, Container, Iterable

from bot.formats.dice import MAX_LENGTH
from bot.formats.dice.parser import parse_roll
from bot.formats.sheets.limits import MAX_SMALL, MAX_TRACK, MAX_VALUE
from bot.formats.sheets.vocabulary import LEGENDARY, borrowed, known
from bot.rules.health.harm import MAX_WOUNDS
from bot.rules.model.abilities import Ability, Amount, Grant
from bot.rules.model.harm import COURSES, Ranks
from bot.rules.model.limits import MAX_CONDITION, MAX_COSTS, MAX_MODIFIERS, MAX_PROSE, check_counts
from bot.rules.model.names import MAX_NAME, checked, fold, listed, quote
from bot.rules.model.sheet import Profile, Sheet, Skill, Talent, Tweak, Weapon
from bot.rules.model.stats import DERIVED, SKILLS, STATS, TRACKS, Track
from bot.rules.model.traits import CHECKS, MAX_COUNT, SN, STRESS, Modifier, Trait, TraitKind
from bot.rules.model.values import RuleError

_MOST_MODIFIED = 999_999  # More than all of a sheet's modifiers can make of a track.
CONDITIONS = {fold(kind): kind for kind in COURSES}


def validate(profile: Profile) -> None:
    """Refuse a profile that could not have been typed, or that is beyond the limits."""
    sheet = profile.sheet
    if profile.name is not None:
        check_name(profile.name, "name")
    check_counts(sheet)
    _check_numbers(sheet)
    _check_names(sheet)
    stats = {*STATS, *sheet.stats}
    skills = {*SKILLS, *sheet.skills}
    for weapon in sheet.weapons:
        if check_weapon(weapon).general is None:
            _check_used(weapon.name, weapon.skill, skills, "skill")
    for trait in sheet.all_traits:
        unfitted = [modifier for modifier in check_trait(trait).modifiers if modifier.general is None]
        _check_changed(trait.name, unfitted, stats, skills)
        if trait.use:
            _check_ability(trait.use.as_ability(trait.name), sheet, stats, skills)
    for ability in sheet.abilities:
        _check_ability(check_ability(ability), sheet, stats, skills)
    for name, dice in sheet.rolls.items():
        check_roll(name, dice, Sheet(sheet.stats, sheet.skills))
    for note in sheet.notes:
        check_text(note, "note", MAX_PROSE)
    for track, now in profile.current.items():
        check_track(check_among(track, TRACKS, "track"), now, sheet.derived(track))


def _check_numbers(sheet: Sheet) -> None:
    for name, value in sheet.stats.items():
        check_stat(name, value)
    for name, skill in sheet.skills.items():
        check_skill(name, skill, sheet.stats)
    for name, tweak in sheet.tweaks.items():
        check_tweak(name, tweak)
    check_range(LEGENDARY, sheet.legendary, 0, MAX_SMALL)


def _check_names(sheet: Sheet) -> None:
    """Refuse two entries that would be typed alike. Talents that only lower stress may share a name."""
    check_unique(sheet.skills, "skills")
    check_unique((*sheet.stats, *sheet.skills), "stats or skills")
    check_unique((weapon.name for weapon in sheet.weapons), "weapons")
    talents = {fold(talent.name): talent.name for talent in sheet.talents}
    check_unique((*talents.values(), *(trait.name for trait in sheet.other_traits)), "traits")
    check_unique((ability.name for ability in sheet.abilities), "abilities")
    check_unique(sheet.rolls, "rolls")
    if len(set(sheet.notes)) < len(sheet.notes):
        raise RuleError("Two notes are the same. Remove one.")
    for trait in filter(Talent.of, sheet.other_traits):
        raise RuleError(
            f"{quote(trait.name)} only lowers stress, so it belongs under talents. Move it there."
        )


def _check_changed(owner: str, modifiers: Iterable[Modifier], stats: set[str], skills: set[str]) -> None:
    for modifier in modifiers:
        if modifier.what not in (CHECKS, STRESS, SN, *DERIVED) and modifier.what not in stats:
            _check_used(owner, modifier.what, skills, "stat or skill")
        if modifier.on is not None and (modifier.what == STRESS or modifier.on not in stats):
            _check_used(owner, modifier.on, skills, "skill")


def _check_ability(ability: Ability, sheet: Sheet, stats: set[str], skills: set[str]) -> None:
    counted = [trait.name for trait in sheet.other_traits if trait.count is not None]
    for cost in ability.costs:
        _check_used(ability.name, cost.what, (Track.MIND, Track.SOUL, *counted), "counter")
    for name in (*ability.roll, *([] if ability.resist is None else [ability.resist])):
        _check_used(ability.name, name, stats | skills, "stat or skill")
    if len(ability.roll) > 2 or (len(ability.roll) == 2 and not stats.issuperset(ability.roll)):
        raise RuleError(f"{quote(ability.name)} rolls too much. Give it one skill, one stat or two stats.")
    if ability.gives:
        _check_changed(ability.name, ability.gives.modifiers, stats, skills)


def _check_used(owner: str, name: str, among: Container[str], what: str) -> None:
    if name not in among:
        raise RuleError(f"{quote(owner)} uses {quote(name)}, which is no {what} on this sheet. Add it.")


def check_range(what: str, value: int, lowest: int, highest: int) -> int:
    """Refuse a number outside its limits."""
    if value > highest:
        raise RuleError(f"{what} is too high: the largest value is {highest:,}.")
    if value < lowest:
        raise RuleError(f"{what} is too low: the smallest value is {lowest:,}.")
    return value


def check_name(name: str, what: str) -> str:
    """Refuse a name that is empty or too long, or that holds control characters.

    A blank-looking name passes, as a table may have one stored. It is refused where it is typed.
    """
    if len(name) > MAX_NAME or _cleaned(name, what).split() != [word for word in name.split(" ") if word]:
        raise RuleError(
            f"The {what} {quote(name)} must be at most {MAX_NAME} visible characters, on one line."
        )
    return name


def check_text(text: str, what: str, limit: int) -> str:
    """Refuse a text that is empty or too long, or that would not read back as it is."""
    if _cleaned(text, what, limit) != text:
        raise RuleError(f"The {what} {quote(text)} must be visible characters on one line, singly spaced.")
    return text


def _cleaned(text: str, what: str, limit: int = MAX_NAME) -> str:
    return checked(text, what, limit, allow_blank_looking=True)


def check_among(name: str, choices: Collection[str], what: str) -> str:
    """Refuse a key that is not one of a fixed few."""
    if name not in choices:
        raise RuleError(f"{quote(name)} is not a {what}. Use {listed(choices, 'or', most=9)}.")
    return name


def check_unique(names: Iterable[str], what: str) -> None:
    """Refuse two names that would be typed alike."""
    seen = set()
    for name in names:
        if fold(name) in seen:
            raise RuleError(f"Two {what} are called {quote(name)}. Rename one.")
        seen.add(fold(name))


def check_stat(name: str, value: int) -> int:
    """Check one of the nine stats, or one of the sheet's own."""
    meaning = known(name) or borrowed(name) or (fold(name) in (CHECKS, STRESS, fold(SN)) and "a modifier")
    if name not in STATS and meaning:
        raise RuleError(f"{quote(name)} already means {meaning}. Give the stat another name.")
    return check_range(check_text(name, "stat name", MAX_NAME), value, -MAX_VALUE, MAX_VALUE)


def check_skill(name: str, skill: Skill, own_stats: Container[str]) -> Skill:
    """Check a skill's name, rank and what it is rolled with."""
    check_range(check_name(name, "skill name"), skill.rank, 0, MAX_VALUE)
    if skill.stat is not None and skill.stat not in own_stats:
        check_among(skill.stat, STATS, "stat")
    if skill.parent is not None:
        check_among(skill.parent, SKILLS, "listed skill")
    if name in SKILLS and skill.parent:
        raise RuleError(f"{name} is a listed skill, so it cannot specialise {skill.parent}. Rename it.")
    if name not in SKILLS and known(name):
        raise RuleError(f"{quote(name)} already means {known(name)}. Give the skill another name.")
    if name not in SKILLS and not (skill.stat or skill.parent):
        raise RuleError(f"Give a stat for {name}, or the listed skill that it specialises.")
    return skill


def check_tweak(name: str, tweak: Tweak) -> Tweak:
    """Check a derived number that is set or adjusted."""
    most = MAX_TRACK if name in TRACKS else MAX_VALUE
    check_range(check_among(name, DERIVED, "derived number"), tweak.amount, 0 if tweak.fixed else -most, most)
    return tweak


def check_track(name: str, now: int, top: int) -> tuple[int, int]:
    """Check a track's present value against its maximum."""
    check_range(f"{name}'s maximum", top, -_MOST_MODIFIED, _MOST_MODIFIED)
    return check_range(name, now, top - MAX_WOUNDS, top + MAX_WOUNDS), top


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
    if weapon.supply is not None:
        check_text(weapon.supply, "supply's name", MAX_NAME)
        _require(weapon.ammo is not None, f"{name} reloads with something, so say how many shots it holds.")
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
    if trait.use:
        _require(trait.kind is TraitKind.ITEM, f"Only an item has a use. Make {name} one.")
        used = check_ability(trait.use.as_ability(trait.name))
        _require(used.has_result, f"Say what using {name} heals, damages or gives.")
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
        _require(grant.until is None, f"{name} has two lengths. Keep one.")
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
