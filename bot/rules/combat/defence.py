"""A target's defence against one particular attack (E8, E9, E10)."""

from collections.abc import Collection

from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.encounter import Combatant
from bot.rules.model.rolls import Term
from bot.rules.model.sheet import Sheet, Weapon
from bot.rules.model.stats import MELEE, UNARMED, Defence, Range
from bot.rules.model.table import Table
from bot.rules.model.traits import terms
from bot.rules.rulesets import ruleset_of
from bot.rules.turns import positions

COVER = 4


def cover(table: Table, character: Character, combatant: Combatant | None) -> int:
    """Give the PD that cover adds now: half in a round when exposed. Being aboard a vehicle is cover."""
    bonus = combatant.cover if combatant else None
    if bonus is None:
        bonus = COVER if positions.working_vehicle(table, character) else 0
    return bonus // 2 if combatant and combatant.exposed else bonus


def resting(character: Character, which: Defence, using: Collection[str] = ()) -> tuple[Term, ...]:
    """Give the terms of a defence that hold against any attack: the sheet's number, traits and effects."""
    sheet = character.sheet
    changes = terms(character.sources(using), (which, *sheet.stats_in(which)))
    if why := character.helpless():
        numbers = character.numbers(using)
        from_stats = sum(map(numbers.stat, sheet.stats_in(which)))
        changes += (Term(why, -max(0, from_stats)),)
    return (Term(which, sheet.written(which)), *(term for term in changes if term.amount))


def against(
    table: Table,
    target: Character,
    stance: Combatant | None,
    attacker: Character,
    skill: str,
    band: Range,
    which: Defence,
    using: Collection[str] = (),
) -> tuple[Term, ...]:
    """Give every term of a defence against one attack, with cover, Defend and Dodge.

    `stance` is the target's place in the encounter, if it has one. `skill` is what the attack is rolled
    with, and `using` names the target's traits that count.
    """
    skill = attacker.sheet.general(skill)
    guard = resting(target, which, using)
    weight = ruleset_of(table).weight(table.house)
    if which is Defence.PD and (bonus := cover(table, target, stance)):
        guard += (Term("cover", bonus),)
    if weight != 1:
        guard = tuple(
            Term(f"{term.label} ({term.amount} × {weight})", term.amount * weight) for term in guard
        )
    if which is not Defence.PD or target.helpless():
        return guard
    extra = []
    if stance and stance.defending == attacker.id:
        extra.append(Term("Defend", _parry(target.numbers(using), skill)))
    if stance and stance.dodging is band and skill not in (MELEE, UNARMED):
        nimble = target.sheet.own_skill("Acrobatics") or "Athletics"
        extra.append(Term("Dodge", target.sheet.rank(nimble)))
    return (*guard, *(term for term in extra if term.amount))


def facing(
    play: Play,
    attacker: Character,
    target: Character,
    skill: str,
    which: Defence,
    using: tuple[str, ...],
    weapon: Weapon | None = None,
) -> tuple[Term, ...]:
    """Give the terms that an attack or an ability must beat, at the present range and under the ruleset."""
    table = play.table
    band = positions.range_between(table.encounters.get(play.channel), attacker, target) or Range.LONG
    guard = against(table, target, play.combatant_or_none(target.id), attacker, skill, band, which, using)
    return play.ruleset.against(guard, table.house, weapon, band.band)


def _parry(sheet: Sheet, skill: str) -> int:
    """Give what Defend adds against an attack with this skill."""
    if skill == UNARMED:
        return max(sheet.stat("STR"), sheet.rank(UNARMED))
    if skill == MELEE:
        ranks = [
            max(sheet.rank(sheet.skill_for(w)), sheet.rank(MELEE))
            for w in sheet.weapons
            if sheet.general(sheet.skill_for(w)) == MELEE and w.at_hand
        ]
        return max(ranks) if ranks else sheet.stat("AGI")
    return 0
