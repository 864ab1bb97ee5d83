"""What comes of two effects with one name (H1, H3, A4). Nothing here changes a table."""

from math import inf

from bot.rules.model.character import Character, Effect, strongest
from bot.rules.model.harm import COURSES, MAX_RANK, Ranks, Until
from bot.rules.model.limits import MAX_MODIFIERS
from bot.rules.model.names import fold
from bot.rules.model.values import RuleError, replace


def namesakes(character: Character, effect: Effect) -> list[Effect]:
    """List a character's effects of the same name. A plain effect is no namesake of a condition."""
    name = fold(effect.name)
    return [old for old in character.effects if old.condition is effect.condition and fold(old.name) == name]


def revised(old: Effect, typed: Effect) -> Effect:
    """Give an effect with what was typed for it changed, and the rest kept. A shift of 0 is taken off."""
    named = {(modifier.what, modifier.on) for modifier in typed.source.modifiers}
    shifts = {what: amount for what, amount in old.shifts.items() if (what, None) not in named}
    shifts |= {what: amount for what, amount in typed.shifts.items() if amount}
    kept = [modifier for modifier in old.modifiers if (modifier.what, modifier.on) not in named]
    modifiers = (*kept, *typed.modifiers)
    if len(modifiers) > MAX_MODIFIERS:
        raise RuleError(
            f"{old.name} would have {len(modifiers)} modifiers, and the most is {MAX_MODIFIERS}. "
            "Put the rest in an effect of another name."
        )
    return replace(
        old,
        rounds=typed.rounds or old.rounds,
        clock=None if typed.rounds else old.clock,
        shifts=shifts,
        own=old.own and typed.own,
        modifiers=modifiers,
        damage=typed.damage or old.damage,
        until=typed.until or old.until,
        ending=old.ending and not typed.until,
    )


def renewed_by(character: Character, effect: Effect) -> Effect | None:
    """Give the character's effect that a new one can be merged into. With none, it runs beside the rest."""
    olds = namesakes(character, effect)
    if effect.condition is None:
        return next((old for old in olds if _untimed(old) == _untimed(effect)), None)
    olds.sort(key=lambda old: old.rank != effect.rank)
    adds_up = COURSES[effect.condition].ranks is Ranks.ADD
    return next((old for old in olds if adds_up or not _stronger_ends_first(old, effect)), None)


def merged(old: Effect, new: Effect) -> Effect:
    """Give one effect that is as strong and lasts as long as either of two."""
    longer = new if _length(new) >= _length(old) else old
    adds_up = new.condition is not None and COURSES[new.condition].ranks is Ranks.ADD
    rank = old.rank + new.rank if adds_up else max(old.rank, new.rank)
    both = replace(
        old,
        rounds=longer.rounds,
        clock=longer.clock,
        own=old.own and new.own,
        damage=old.damage or new.damage,
        until=longer.until,
        ending=longer.ending,
        rank=min(rank, MAX_RANK),
    )
    if new.source == old.source or not new.source.modifiers:
        return both
    return replace(both, shifts={}, modifiers=strongest((old, new))[:MAX_MODIFIERS])


def _untimed(effect: Effect) -> Effect:
    return replace(effect, name=fold(effect.name), rounds=None, clock=None, ending=False)


def _length(effect: Effect) -> float:
    if effect.until is Until.TURN:
        return 0 if effect.ending else 1
    return effect.rounds or inf


def _stronger_ends_first(one: Effect, other: Effect) -> bool:
    weaker, stronger = sorted((one, other), key=lambda effect: effect.rank)
    return stronger.rank > weaker.rank and _length(stronger) < _length(weaker)
