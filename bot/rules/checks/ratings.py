"""What a character brings to a roll: its sheet, and a named term for each modifier (T2)."""

from collections.abc import Collection, Sequence

from bot.rules.model.character import Character
from bot.rules.model.rolls import Term
from bot.rules.model.sheet import Sheet, Weapon
from bot.rules.model.stats import SKILLS, STATS
from bot.rules.model.table import Table
from bot.rules.model.traits import CHECKS, SN, STRESS, Source, terms
from bot.rules.model.values import Value
from bot.rules.rulesets import ruleset_of
from bot.rules.turns import positions

PILOTING = "Piloting"


class Rating(Value, frozen=True):
    """The terms of a roll, and what moves its Success Number and its stress limit."""

    terms: tuple[Term, ...] = ()
    shifts: tuple[Term, ...] = ()
    relief: tuple[Term, ...] = ()


UNRATED = Rating()


def rating(
    table: Table,
    character: Character,
    what: str,
    stat: str | None = None,
    weapon: Weapon | None = None,
    using: Collection[str] = (),
    added: str | None = None,
) -> Rating:
    """Rate a skill or a stat. An ability may have a second stat `added`."""
    sheet, numbers, ruleset = character.sheet, character.numbers(using), ruleset_of(table)
    if ruleset.untrained(sheet, what):
        return Rating((Term(f"{what} (needs a rank)", 0),))
    plain = _plain(table, character, numbers, what, stat, weapon)
    if added:
        plain += (Term(added, numbers.stat(added)),)
    skill = () if sheet.is_stat(what) else (what, sheet.general(what))
    sources = [*character.sources(using), *_technology(table, character, skill, weapon)]
    if not sources:
        return Rating(plain)
    found: list[Term] = []
    rolled = set(skill)
    for term in plain:
        changes: tuple[Term, ...] = ()
        if _is_stat_of(numbers, term):
            rolled.add(term.label)
            changes = terms(sources, (term.label,))
        found += [Term(term.label, sheet.stat(term.label)), *changes] if changes else [term]
    found += terms([source for source in sources if not source.gear], (CHECKS, *skill))
    if gear := [source for source in sources if source.gear]:
        found += _within(terms(gear, (CHECKS, *skill)), ruleset.gear_limit(sheet, what), weapon)
    return Rating(tuple(found), terms(sources, (SN,), rolled), terms(sources, (STRESS,), rolled))


def _plain(
    table: Table, character: Character, numbers: Sheet, what: str, stat: str | None, weapon: Weapon | None
) -> tuple[Term, ...]:
    """Give the ruleset's own terms. It is asked only about the listed stats, and skills that it can rate."""
    if what not in STATS and what not in SKILLS and what not in numbers.skills:
        named = stat or what
        return (Term(named, numbers.stat(named)),)
    vehicle = positions.vehicle_of(table, character) if numbers.general(what) == PILOTING else None
    return ruleset_of(table).rate(numbers, what, stat, weapon, vehicle.numbers() if vehicle else None)


def _is_stat_of(numbers: Sheet, term: Term) -> bool:
    return numbers.is_stat(term.label) and term.amount == numbers.stat(term.label)


def _technology(table: Table, rider: Character, skill: Sequence[str], weapon: Weapon | None) -> list[Source]:
    """List what a vehicle's traits do for the skill of whoever pilots it, or fires one of its weapons."""
    vehicle = positions.working_vehicle(table, rider) if rider.aboard else None
    if vehicle is None:
        return []
    mounted = weapon and weapon.name in {w.name for w in vehicle.sheet.weapons} - {
        w.name for w in rider.sheet.weapons
    }
    if not (mounted or PILOTING in skill):
        return []
    return [
        Source(
            "vehicle" if vehicle.npc else source.label,
            tuple(modifier for modifier in source.modifiers if (modifier.on or modifier.what) in skill),
            source.gear,
        )
        for source in vehicle.sheet.sources()
    ]


def _within(gear: tuple[Term, ...], limit: int | None, weapon: Weapon | None) -> list[Term]:
    """Cut what items add to the room that a weapon's own gear dice leave (P1). A penalty counts in full."""
    if limit is None:
        return list(gear)
    room, kept = max(0, limit - max(0, weapon.gear if weapon else 0)), []
    for term in gear:
        kept.append(term if term.amount <= room else Term(f"{term.label} (gear stops at the rank)", room))
        room -= max(0, kept[-1].amount)
    return kept
