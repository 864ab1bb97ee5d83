"""Named effects, and how they count down."""

from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.health import lapses
from bot.rules.model.character import Character, Clock, Effect
from bot.rules.model.facts.health import EffectAdded, Lapsed
from bot.rules.model.names import checked, find, fold
from bot.rules.model.values import RuleError, replace

MAX_EFFECTS = 8


def add(play: Play, target: Ref, name: str, rounds: int | None, shifts: dict[str, int]) -> None:
    """Put an effect on a character, in place of one with the same name."""
    character = play.own(target)
    shifts = {what: amount for what, amount in shifts.items() if amount}
    effect = Effect(checked(name), rounds, shifts, own=character.player == play.actor)
    for old in character.effects:
        if fold(old.name) == fold(effect.name):
            _require_removable(play, old)
    if rounds and play.combatant_or_none(character.id) and play.encounter.round:
        effect = replace(effect, clock=Clock(play.channel, play.encounter.round, play.encounter.slot))
    others = tuple(old for old in character.effects if fold(old.name) != fold(effect.name))
    if len(others) >= MAX_EFFECTS:
        raise RuleError(
            f"{character.name} already has {MAX_EFFECTS} effects. Take one off with `/effect remove`."
        )
    play.put(character, effects=(*others, effect))
    play.report(EffectAdded(character, effect))


def remove(play: Play, target: Ref, name: str) -> None:
    """Take an effect off a character."""
    character = play.own(target)
    effect = find(name, {effect.name: effect for effect in character.effects}, f"effect on {character.name}")
    _require_removable(play, effect)
    play.put(character, effects=tuple(other for other in character.effects if other is not effect))
    play.report(Lapsed(character, effect.name))


def _require_removable(play: Play, effect: Effect) -> None:
    if not (effect.own or play.is_gm):
        gm = play.ruleset.gm
        raise RuleError(f"{effect.name} is the {gm}'s effect. Only the {gm} can end or change it: ask them.")


def tick(play: Play) -> None:
    """Count effects down each time that the order passes the point at which they began.

    The point is a slot and not a character, so joins, removals and new initiatives cannot skip or repeat it.
    """
    encounter = play.encounter
    for key in encounter.combatants:
        character = play.table.characters[key]
        if not character.effects:
            continue
        kept = []
        for effect in character.effects:
            rounds, clock = (
                effect.rounds,
                effect.clock or Clock(play.channel, encounter.round, encounter.slot),
            )
            if rounds is None or clock.channel != play.channel:
                kept.append(effect)
                continue
            while (clock.round + 1, clock.slot) <= (encounter.round, encounter.slot):
                rounds, clock = rounds - 1, replace(clock, round=clock.round + 1)
            if rounds > 0:
                kept.append(replace(effect, rounds=rounds, clock=clock))
            else:
                lapses.announce(play, character, effect.name)
        play.put(character, effects=tuple(kept))


def stop_clocks(play: Play, character: Character) -> None:
    """Hold a character's effects where they are, as it leaves this channel's encounter."""
    if any(effect.clock for effect in character.effects):
        held = (
            replace(e, clock=None) if e.clock and e.clock.channel == play.channel else e
            for e in character.effects
        )
        play.put(character, effects=tuple(held))
