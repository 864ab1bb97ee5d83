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
    """A roll's terms, and the modifiers to its Success Number (`shifts`) and stress limit (`relief`)."""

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
    """Return all that a character adds to a roll of `what`, with a named term for each trait and effect.

    Every roll, card and chance is rated here, so they cannot disagree. `using` names the traits with a `when`
    that count, and `added` is an ability's second stat.
    """
    sheet = character.sheet
    numbers = character.numbers(using)
    ruleset = ruleset_of(table)
    if ruleset.untrained(sheet, what):
        return Rating((Term(f"{what} (needs a rank)", 0),))
    base = _base_terms(table, character, numbers, what, stat, weapon)
    if added:
        base += (Term(added, numbers.stat(added)),)
    skill = () if sheet.is_stat(what) else (what, sheet.general(what))
    sources = [*character.sources(using), *_vehicle_sources(table, character, skill, weapon)]
    if not sources:
        return Rating(base)
    found: list[Term] = []
    rolled = set(skill)
    for term in base:
        changes: tuple[Term, ...] = ()
        if _is_stat_of(numbers, term):
            rolled.add(term.label)
            changes = terms(sources, (term.label,))
        found += [Term(term.label, sheet.stat(term.label)), *changes] if changes else [term]
    found += terms([source for source in sources if not source.gear], (CHECKS, *skill))
    if gear := [source for source in sources if source.gear]:
        found += _cap_gear(terms(gear, (CHECKS, *skill)), ruleset.gear_limit(sheet, what), weapon)
    return Rating(tuple(found), terms(sources, (SN,), rolled), terms(sources, (STRESS,), rolled))


def _base_terms(
    table: Table, character: Character, numbers: Sheet, what: str, stat: str | None, weapon: Weapon | None
) -> tuple[Term, ...]:
    """Return the ruleset's own terms, or for a custom stat, which no ruleset knows, just its value."""
    if what not in STATS and what not in SKILLS and what not in numbers.skills:
        named = stat or what
        return (Term(named, numbers.stat(named)),)
    vehicle = positions.vehicle_of(table, character) if numbers.general(what) == PILOTING else None
    return ruleset_of(table).rate(numbers, what, stat, weapon, vehicle.numbers() if vehicle else None)


def _is_stat_of(numbers: Sheet, term: Term) -> bool:
    return numbers.is_stat(term.label) and term.amount == numbers.stat(term.label)


def _vehicle_sources(
    table: Table, rider: Character, skill: Sequence[str], weapon: Weapon | None
) -> list[Source]:
    """List what a vehicle's traits do for the skill of whoever pilots it, or fires one of its weapons."""
    vehicle = positions.working_vehicle(table, rider) if rider.aboard else None
    if vehicle is None:
        return []
    vehicles_own = {w.name for w in vehicle.sheet.weapons} - {w.name for w in rider.sheet.weapons}
    mounted = weapon is not None and weapon.name in vehicles_own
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


def _cap_gear(gear: tuple[Term, ...], limit: int | None, weapon: Weapon | None) -> list[Term]:
    """Cap what items add, together with the weapon's gear dice, at `limit` (P1). A penalty counts in full."""
    if limit is None:
        return list(gear)
    room = max(0, limit - max(0, weapon.gear if weapon else 0))
    kept = []
    for term in gear:
        kept.append(term if term.amount <= room else Term(f"{term.label} (gear stops at the rank)", room))
        room -= max(0, kept[-1].amount)
    return kept
