"""Named effects, and how they count down."""

from collections.abc import Callable, Collection, Iterable

from bot.rules.engine import targets
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.health import harm, lapses, maximums, stacking
from bot.rules.model.abilities import Amount
from bot.rules.model.character import Character, Clock, Effect
from bot.rules.model.encounter import Encounter
from bot.rules.model.facts.health import EffectAdded, Lapsed
from bot.rules.model.harm import Condition, Until
from bot.rules.model.names import checked, command, find, fold, one_letter_off
from bot.rules.model.sheet import Sheet
from bot.rules.model.traits import Modifier
from bot.rules.model.values import RuleError, replace

MAX_EFFECTS = 8

_STEM = 4  # The letters that "Burned" shares with "Burning".


def add(
    play: Play,
    target: Ref | list[int],
    name: str,
    rounds: int | None,
    shifts: dict[str, int],
    change: Callable[[Sheet], tuple[Modifier, ...]] | None = None,
    damage: Amount | None = None,
    until: Until | None = None,
) -> None:
    """Put an effect on each character in a list. `change` parses its modifiers against that one's sheet.

    Whoever already has an effect of that name keeps all of it that is not given here.
    """
    aimed = targets.own(play, target)
    meant = _meant(play, checked(name), aimed)
    for character in aimed:
        typed = replace(
            meant,
            rounds=rounds,
            shifts=shifts,
            own=character.player == play.actor,
            modifiers=change(character.sheet) if change else (),
            damage=damage,
            until=until,
        )
        old = _to_change(play, character, typed)
        effect = stacking.revised(old or replace(meant, own=typed.own), typed)
        if old is None and not has_room(character, effect):
            raise RuleError(
                f"{character.name} already has {MAX_EFFECTS} effects. "
                f"Take one off with {command('effect remove')}."
            )
        effect = _put_on(play, character, effect, in_place_of=old)
        play.report(EffectAdded(play.table.characters[character.id], effect, changed=old is not None))
        _require_still_down(play, character)


def _meant(play: Play, name: str, aimed: list[Character]) -> Effect:
    """Give the bare effect that a name means. A near miss of a condition or an effect is asked about."""
    borne = {
        effect.name: Effect(effect.name) for who in aimed for effect in who.effects if not effect.condition
    }
    if any(fold(other) == fold(name) for other in borne):
        return Effect(name)
    meanings = {other: effect for other, effect in borne.items() if _is_like(name, other)}
    for kind in Condition:
        condition = Effect(kind.value, condition=kind)
        if fold(name) == fold(kind) and all(who.having(kind) for who in aimed):
            return condition
        if fold(name)[:_STEM] == fold(kind)[:_STEM] or one_letter_off(name, [kind.value]):
            meanings[f"The condition {kind}"] = condition
    if not meanings:
        return Effect(name)
    label, guess = next(iter(meanings.items()))
    question = f"Did you mean {guess.name}?"
    if guess.condition:
        question = (
            f"Did you mean the condition {guess.name}? An effect with that name would do nothing by itself."
        )
    return play.choose(question, {label: guess, f"New effect {name}": Effect(name)})


def _is_like(name: str, other: str) -> bool:
    """Tell whether a name is a typo for another, or the same word with another ending, as Poisoned is."""
    shorter, longer = sorted((fold(name), fold(other)), key=len)
    same_word = len(shorter) >= _STEM and longer.startswith(shorter) and longer[len(shorter) :].isalpha()
    return same_word or one_letter_off(name, [other]) is not None


def _to_change(play: Play, character: Character, typed: Effect) -> Effect | None:
    """Give the effect of that name which the caller changes: their own if they have one, else the first."""
    namesakes = stacking.namesakes(character, typed)
    if not namesakes:
        return None
    old = next((effect for effect in namesakes if effect.own == typed.own), namesakes[0])
    require_removable(play, old)
    return old


def has_room(character: Character, effect: Effect) -> bool:
    """Tell whether a character can take one more effect. A condition always fits."""
    labels = sum(old.condition is None for old in character.effects)
    return labels < MAX_EFFECTS or effect.condition is not None


def give(play: Play, character: Character, effect: Effect) -> Effect:
    """Start an effect or a condition, without weakening, shortening or taking over one of its name."""
    old = stacking.renewed_by(character, effect)
    return _put_on(play, character, stacking.merged(old, effect) if old else effect, in_place_of=old)


def _put_on(play: Play, character: Character, effect: Effect, *, in_place_of: Effect | None) -> Effect:
    if play.combatant_or_none(character.id):
        if effect.rounds and effect.clock is None and play.encounter.round:
            effect = replace(effect, clock=Clock(play.channel, play.encounter.round, play.encounter.slot))
        if effect.condition is Condition.BURNING and not character.having(Condition.BURNING):
            play.update_combatant(character.id, burning=False)  # A new fire waits for the next turn.
    borne = tuple(effect if other is in_place_of else other for other in character.effects)
    set_effects(play, character, borne if in_place_of else (*borne, effect))
    return effect


def set_effects(play: Play, character: Character, effects: Iterable[Effect]) -> Character:
    """Store a character with other effects, which may change its maximums."""
    return maximums.fit_wounds(play, character, play.put(character, effects=tuple(effects)))


def take_off(play: Play, character: Character, *ended: Effect) -> Character:
    return set_effects(play, character, (other for other in character.effects if other not in ended))


def end(play: Play, character: Character, ended: Collection[Effect]) -> Character:
    """End some of a character's effects, and name each to the table."""
    character = take_off(play, character, *ended)
    for name in dict.fromkeys(effect.name for effect in ended):
        play.report(Lapsed(character, name))
    return character


def remove(play: Play, target: Ref, name: str) -> None:
    """Take an effect or a condition off whoever in a list has it. A player leaves the GM's of that name."""
    aimed = targets.own(play, target)
    whose = aimed[0].name if len(aimed) == 1 else "any of them"
    key = find(name, {e.name: fold(e.name) for who in aimed for e in who.effects}, f"effect on {whose}")
    for character in aimed:
        named = [effect for effect in character.effects if fold(effect.name) == key]
        if not named:
            continue
        ended = [effect for effect in named if effect.own or play.is_gm]
        if not ended:
            require_removable(play, named[0])
        end(play, character, ended)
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
    """Start an effect's clock.

    If it has already dealt this turn's damage, the clock starts just before the turn, or it would deal one
    too many.
    """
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
        ended = []
        for effect in character.effects:
            rounds = effect.rounds
            clock = effect.clock or _start(encounter, character, effect)
            if rounds is None or clock.channel != play.channel:
                kept.append(effect)
                continue
            while (clock.round + 1, clock.slot) <= (encounter.round, encounter.slot):
                rounds -= 1
                clock = replace(clock, round=clock.round + 1)
            if rounds > 0:
                kept.append(replace(effect, rounds=rounds, clock=clock))
            else:
                ended.append(effect.name)
        character = set_effects(play, character, kept)
        for name in dict.fromkeys(ended):
            lapses.announce(play, character, name)


def follow_turns(play: Play, acting: Collection[int]) -> None:
    """As a turn starts, end the effects that lasted until the last one's end, and mark those of this one."""
    for key in play.encounter.combatants:
        character = play.table.characters[key]
        if not any(effect.until is Until.TURN for effect in character.effects):
            continue
        ended = [effect.name for effect in character.effects if effect.ending]
        kept = [effect for effect in character.effects if not effect.ending]
        if key in acting:
            kept = [replace(effect, ending=effect.until is Until.TURN) for effect in kept]
        character = set_effects(play, character, kept)
        for name in dict.fromkeys(ended):
            lapses.announce(play, character, name)


def stop_clocks(play: Play, character: Character) -> None:
    """Hold a character's effects where they are, as it leaves this channel's encounter."""
    if any(effect.clock for effect in character.effects):
        held = (
            replace(e, clock=None) if e.clock and e.clock.channel == play.channel else e
            for e in character.effects
        )
        play.put(character, effects=tuple(held))
