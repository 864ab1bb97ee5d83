"""A target's defence against one particular attack (E8, E9, E10)."""

from bot.rules.model.character import Character
from bot.rules.model.encounter import Combatant
from bot.rules.model.rolls import Term
from bot.rules.model.sheet import Sheet
from bot.rules.model.stats import MELEE, UNARMED, Defence, Range
from bot.rules.model.table import Table
from bot.rules.turns import positions

COVER = 4


def cover(table: Table, character: Character, combatant: Combatant | None) -> int:
    """Give the PD that cover adds now: half in a round when exposed. Being aboard a vehicle is cover."""
    bonus = combatant.cover if combatant else None
    if bonus is None:
        bonus = COVER if positions.working_vehicle(table, character) else 0
    return bonus // 2 if combatant and combatant.exposed else bonus


def resting(character: Character, which: Defence) -> tuple[Term, ...]:
    """Give a defence with its effects, before anything that depends on the attack."""
    return (Term(which, character.sheet.derived(which)), *(Term(*shift) for shift in character.shift(which)))


def against(
    table: Table,
    target: Character,
    stance: Combatant | None,
    attacker: Character,
    skill: str,
    band: Range,
    which: Defence,
) -> tuple[Term, ...]:
    """Give each term of a defence against this attacker, with this listed skill, at this range."""
    if which is not Defence.PD:
        return resting(target, which)
    extra = [Term("cover", cover(table, target, stance))]
    if stance and stance.defending == attacker.id:
        extra.append(Term("Defend", _parry(target.sheet, skill)))
    if stance and stance.dodging is band and skill not in (MELEE, UNARMED):
        nimble = next((name for name in target.sheet.skills if name.casefold() == "acrobatics"), "Athletics")
        extra.append(Term("Dodge", target.sheet.rank(nimble)))
    return (*resting(target, which), *(term for term in extra if term.amount))


def _parry(sheet: Sheet, skill: str) -> int:
    if skill == UNARMED:
        return max(sheet.stat("STR"), sheet.rank(UNARMED))
    if skill == MELEE:
        ranks = [
            max(sheet.rank(w.skill), sheet.rank(MELEE))
            for w in sheet.weapons
            if sheet.general(w.skill) == MELEE
        ]
        return max(ranks) if ranks else sheet.stat("AGI")
    return 0
