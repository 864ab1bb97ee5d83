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
    if old := named(character, effect.name):
        _require_removable(play, old)
    if not has_room(character, effect.name):
        raise RuleError(
            f"{character.name} already has {MAX_EFFECTS} effects. Take one off with `/effect remove`."
        )
    play.report(EffectAdded(character, put_on(play, character, effect)))


def named(character: Character, name: str) -> Effect | None:
    """Give a character's effect of a name."""
    return next((effect for effect in character.effects if fold(effect.name) == fold(name)), None)


def has_room(character: Character, name: str) -> bool:
    """Tell whether a character can take an effect of a name."""
    return len(character.effects) < MAX_EFFECTS or named(character, name) is not None


def put_on(play: Play, character: Character, effect: Effect) -> Effect:
    """Start an effect, in place of one with the same name."""
    if effect.rounds and play.combatant_or_none(character.id) and play.encounter.round:
        effect = replace(effect, clock=Clock(play.channel, play.encounter.round, play.encounter.slot))
    old = named(character, effect.name)
    play.put(character, effects=(*(other for other in character.effects if other is not old), effect))
    return effect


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
