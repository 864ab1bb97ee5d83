"""Giving and ending the conditions that run themselves (H3)."""

from bot.rules.engine import targets
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.health import effects
from bot.rules.model.abilities import Grant
from bot.rules.model.character import Character, Effect
from bot.rules.model.facts.health import EffectAdded
from bot.rules.model.harm import COURSES, MAX_RANK, Condition, Ranks
from bot.rules.model.names import fold
from bot.rules.model.values import RuleError, replace


def add(play: Play, target: Ref, kind: Condition | str, rank: int | None = None) -> None:
    """Give a condition to each in a list."""
    kind = Condition(kind.capitalize())
    if COURSES[kind].ranks is Ranks.NONE and rank not in (None, 1):
        raise RuleError(f"{kind} has no rank. Leave that option out.")
    for character in targets.own(play, target):
        effect = Effect(kind.value, own=character.player == play.actor, condition=kind, rank=rank or 1)
        play.report(EffectAdded(character, give(play, character, effect)))


def granted(grant: Grant) -> Effect:
    """Give the effect that an ability or a weapon names: a condition, if it is called one."""
    kind = next((kind for kind in Condition if fold(kind) == fold(grant.name)), None)
    rank = (grant.rank or 1) if kind and COURSES[kind].ranks is not Ranks.NONE else 1
    name = kind.value if kind else grant.name
    return Effect(name, grant.rounds, modifiers=grant.modifiers, condition=kind, rank=min(rank, MAX_RANK))


def on_critical(words: str) -> Effect | None:
    """Give the condition that a weapon's `critical` names, with any rank."""
    name, _, rank = words.partition(" ")
    if rank and not (rank.isdecimal() and len(rank) < 4):
        return None
    effect = granted(Grant(name, rank=int(rank) if rank else None))
    return effect if effect.condition else None


def give(play: Play, character: Character, effect: Effect) -> Effect:
    """Start an effect, merged with a condition of the same kind."""
    if effect.condition and (old := character.having(effect.condition)):
        adds = COURSES[effect.condition].ranks is Ranks.ADD
        rank = old.rank + effect.rank if adds else max(old.rank, effect.rank)
        rounds = max(old.rounds, effect.rounds) if old.rounds and effect.rounds else None
        effect = replace(effect, rank=min(rank, MAX_RANK), rounds=rounds, own=old.own and effect.own)
    elif effect.condition is Condition.BURNING and play.combatant_or_none(character.id):
        play.update_combatant(character.id, burning=False)  # A new fire waits for the next turn.
    return effects.put_on(play, character, effect)


def end(play: Play, character: Character, kind: Condition) -> Condition | None:
    """End a condition, and say whether the character had it."""
    if effect := character.having(kind):
        effects.take_off(play, character, effect)
    return kind if effect else None
