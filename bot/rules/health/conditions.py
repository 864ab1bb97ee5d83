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
from bot.rules.model.values import RuleError


def add(play: Play, target: Ref | list[int], kind: Condition | str, rank: int | None = None) -> None:
    """Give a condition to each in a list."""
    kind = Condition(kind.capitalize())
    if COURSES[kind].ranks is Ranks.NONE and rank not in (None, 1):
        raise RuleError(f"{kind} has no rank. Leave that option out, or at 1.")
    for character in targets.own(play, target):
        effect = Effect(kind.value, own=character.player == play.actor, condition=kind, rank=rank or 1)
        effect = effects.give(play, character, effect)
        play.report(EffectAdded(play.table.characters[character.id], effect))


def granted(grant: Grant) -> Effect:
    """Give the effect that an ability or a weapon names: a condition, if it is called one."""
    kind = next((kind for kind in Condition if fold(kind) == fold(grant.name)), None)
    rank = (grant.rank or 1) if kind and COURSES[kind].ranks is not Ranks.NONE else 1
    name = kind.value if kind else grant.name
    rank = min(rank, MAX_RANK)
    return Effect(name, grant.rounds, modifiers=grant.modifiers, until=grant.until, condition=kind, rank=rank)


def on_critical(words: str) -> Effect | None:
    """Give the condition that a weapon's `critical` names, with any rank."""
    name, _, rank = words.partition(" ")
    if rank and not (rank.isdecimal() and len(rank) < 4):
        return None
    effect = granted(Grant(name, rank=int(rank) if rank else None))
    return effect if effect.condition else None


def end(play: Play, character: Character, kind: Condition) -> Condition | None:
    """End a condition, and say whether the character had it."""
    ended = [effect for effect in character.effects if effect.condition is kind]
    if not ended:
        return None
    effects.take_off(play, character, *ended)
    return kind
