"""A target's defence against one particular attack (E8, E9, E10)."""

from bot.rules import ground
from bot.rules.rolls import Term
from bot.rules.sheet import MELEE, RANGES, UNARMED, Sheet
from bot.rules.state import Character, Combatant, Table

COVER = 4


def cover(table: Table, character: Character, combatant: Combatant | None) -> int:
    """Give the PD that cover adds now: half in a round when exposed. Being aboard a vehicle is cover."""
    bonus = combatant.cover if combatant else None
    if bonus is None:
        bonus = COVER if ground.working_vehicle(table, character) else 0
    return bonus // 2 if combatant and combatant.exposed else bonus


def resting(character: Character, which: str) -> tuple[Term, ...]:
    """Give a defence with its effects, before anything that depends on the attack."""
    return (Term(which, character.sheet.derived(which)), *(Term(*shift) for shift in character.shift(which)))


def against(
    table: Table,
    target: Character,
    stance: Combatant | None,
    attacker: Character,
    skill: str,
    band: int,
    which: str,
) -> tuple[Term, ...]:
    """Give each term of a defence against this attacker, with this listed skill, at this range."""
    if which != "PD":
        return resting(target, which)
    extra = [Term("cover", cover(table, target, stance))]
    if stance and stance.defending == attacker.id:
        extra.append(Term("Defend", _parry(target.sheet, skill)))
    if stance and stance.dodging == RANGES[band] and skill not in (MELEE, UNARMED):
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
