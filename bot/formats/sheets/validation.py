"""What must hold for any sheet, wherever it came from."""

from collections.abc import Container, Iterable

from bot.formats.sheets import limits, lines
from bot.formats.sheets.vocabulary import LEGENDARY
from bot.rules.model.abilities import Ability
from bot.rules.model.limits import MAX_PROSE, check_counts
from bot.rules.model.names import fold, quote
from bot.rules.model.sheet import Profile, Sheet, Talent
from bot.rules.model.stats import DERIVED, SKILLS, STATS, TRACKS, Track
from bot.rules.model.traits import CHECKS, SN, STRESS, Modifier
from bot.rules.model.values import RuleError


def validate(profile: Profile) -> None:
    """Refuse a profile that could not have been typed, or that is beyond the limits."""
    sheet = profile.sheet
    if profile.name is not None:
        limits.check_name(profile.name, "name")
    check_counts(sheet)
    _check_numbers(sheet)
    _check_names(sheet)
    stats, skills = {*STATS, *sheet.stats}, {*SKILLS, *sheet.skills}
    for weapon in sheet.weapons:
        if lines.check_weapon(weapon).general is None:
            _check_used(weapon.name, weapon.skill, skills, "skill")
    for trait in sheet.all_traits:
        unfitted = [modifier for modifier in lines.check_trait(trait).modifiers if modifier.general is None]
        _check_changed(trait.name, unfitted, stats, skills)
    for ability in sheet.abilities:
        _check_ability(lines.check_ability(ability), sheet, stats, skills)
    for name, dice in sheet.rolls.items():
        lines.check_roll(name, dice, Sheet(sheet.stats, sheet.skills))
    for note in sheet.notes:
        limits.check_text(note, "note", MAX_PROSE)
    for track, now in profile.current.items():
        limits.check_track(limits.check_among(track, TRACKS, "track"), now, sheet.derived(track))


def _check_numbers(sheet: Sheet) -> None:
    for name, value in sheet.stats.items():
        limits.check_stat(name, value)
    for name, skill in sheet.skills.items():
        limits.check_skill(name, skill, sheet.stats)
    for name, tweak in sheet.tweaks.items():
        limits.check_tweak(name, tweak)
    limits.check_range(LEGENDARY, sheet.legendary, 0, limits.MAX_SMALL)


def _check_names(sheet: Sheet) -> None:
    """Refuse two entries that would be typed alike. Talents that only lower stress may share a name."""
    limits.check_unique(sheet.skills, "skills")
    limits.check_unique((*sheet.stats, *sheet.skills), "stats or skills")
    limits.check_unique((weapon.name for weapon in sheet.weapons), "weapons")
    talents = {fold(talent.name): talent.name for talent in sheet.talents}
    limits.check_unique((*talents.values(), *(trait.name for trait in sheet.other_traits)), "traits")
    limits.check_unique((ability.name for ability in sheet.abilities), "abilities")
    limits.check_unique(sheet.rolls, "rolls")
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
