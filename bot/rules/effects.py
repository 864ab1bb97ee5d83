"""Named effects, and how they count down."""

from msgspec.structs import replace

from bot.rules import lapses
from bot.rules.base import RuleError
from bot.rules.cast import Ref
from bot.rules.names import checked, counted, find, fold
from bot.rules.play import Play
from bot.rules.rolls import signed
from bot.rules.state import Character, Clock, Effect

MAX_EFFECTS = 8


def describe(effect: Effect) -> str:
    """Write an effect with its shifts and what is left of it."""
    details = [f"{what} {signed(amount)}" for what, amount in effect.shifts.items()]
    if effect.rounds:
        details.append(counted(effect.rounds, "round"))
    return f"{effect.name} ({', '.join(details)})" if details else effect.name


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
    play.note(f"{character.name} gains {describe(effect)}.", character)


def remove(play: Play, target: Ref, name: str) -> None:
    """Take an effect off a character."""
    character = play.own(target)
    effect = find(name, {effect.name: effect for effect in character.effects}, f"effect on {character.name}")
    _require_removable(play, effect)
    play.put(character, effects=tuple(other for other in character.effects if other is not effect))
    play.note(f"{effect.name} ends on {character.name}.", character)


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
