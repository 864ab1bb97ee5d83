"""Named effects, and how they count down."""

from collections.abc import Callable

from bot.rules.engine import targets
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.health import harm, lapses
from bot.rules.model.abilities import Amount
from bot.rules.model.character import Character, Clock, Effect
from bot.rules.model.encounter import Encounter
from bot.rules.model.facts.health import EffectAdded, Lapsed
from bot.rules.model.harm import Until
from bot.rules.model.names import checked, find, fold
from bot.rules.model.sheet import Sheet
from bot.rules.model.traits import Modifier
from bot.rules.model.values import RuleError, replace

MAX_EFFECTS = 8


def add(
    play: Play,
    target: Ref,
    name: str,
    rounds: int | None,
    shifts: dict[str, int],
    change: Callable[[Sheet], tuple[Modifier, ...]] | None = None,
    damage: Amount | None = None,
    until: Until | None = None,
) -> None:
    """Put an effect on each in a list, in place of one with its name. `change` reads its modifiers."""
    shifts = {what: amount for what, amount in shifts.items() if amount}
    for character in targets.own(play, target):
        own, modifiers = character.player == play.actor, change(character.sheet) if change else ()
        effect = Effect(
            checked(name), rounds, shifts, own=own, modifiers=modifiers, damage=damage, until=until
        )
        if old := like(character, effect):
            require_removable(play, old)
        if not has_room(character, effect):
            raise RuleError(
                f"{character.name} already has {MAX_EFFECTS} effects. Take one off with `/effect remove`."
            )
        play.report(EffectAdded(character, put_on(play, character, effect)))
        _require_still_down(play, character)


def like(character: Character, effect: Effect) -> Effect | None:
    """Give a character's effect that another would take the place of."""
    same = (old for old in character.effects if old.condition is effect.condition)
    return next((old for old in same if fold(old.name) == fold(effect.name)), None)


def has_room(character: Character, effect: Effect) -> bool:
    """Tell whether a character can take an effect. A condition always fits."""
    labels = sum(old.condition is None for old in character.effects)
    return labels < MAX_EFFECTS or effect.condition is not None or like(character, effect) is not None


def put_on(play: Play, character: Character, effect: Effect) -> Effect:
    """Start an effect, in place of one like it."""
    if effect.rounds and play.combatant_or_none(character.id) and play.encounter.round:
        effect = replace(effect, clock=Clock(play.channel, play.encounter.round, play.encounter.slot))
    old = like(character, effect)
    play.put(character, effects=(*(other for other in character.effects if other is not old), effect))
    return effect


def take_off(play: Play, character: Character, *ended: Effect) -> Character:
    """End some of a character's effects."""
    return play.put(character, effects=tuple(other for other in character.effects if other not in ended))


def remove(play: Play, target: Ref, name: str) -> None:
    """Take an effect or a condition off whoever in a list has it."""
    aimed = targets.own(play, target)
    whose = aimed[0].name if len(aimed) == 1 else "any of them"
    key = find(name, {e.name: fold(e.name) for who in aimed for e in who.effects}, f"effect on {whose}")
    for character in aimed:
        named = [effect for effect in character.effects if fold(effect.name) == key]
        for effect in named:
            require_removable(play, effect)
        if named:
            play.report(Lapsed(take_off(play, character, *named), named[0].name))
            _require_still_down(play, character)


def _require_still_down(play: Play, before: Character) -> None:
    if before.down and not play.table.characters[before.id].down and not play.is_gm:
        raise harm.only_the_gm_revives(play, before)


def require_removable(play: Play, effect: Effect) -> None:
    """Refuse a player who would end or change an effect that they did not put there."""
    if not (effect.own or play.is_gm):
        gm = play.ruleset.gm
        raise RuleError(f"{effect.name} is the {gm}'s effect. Only the {gm} can end or change it: ask them.")


def lasts_into_turn(effect: Effect, encounter: Encounter) -> bool:
    """Tell whether an effect is still there as this turn begins, though it may end with that."""
    clock = effect.clock
    if effect.rounds is None or clock is None or clock.channel != encounter.channel:
        return True
    return (clock.round + effect.rounds, clock.slot) >= (encounter.round, encounter.slot)


def _start(encounter: Encounter, character: Character, effect: Effect) -> Clock:
    """Start a clock now. One that has just dealt its damage began a moment ago, or it would deal one more."""
    slot = encounter.slot
    if effect.damage and encounter.turn and character.id in encounter.turn.members:
        slot = (*slot[:-1], slot[-1] - 1, 0)
    return Clock(encounter.channel, encounter.round, slot)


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
            rounds, clock = effect.rounds, effect.clock or _start(encounter, character, effect)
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
