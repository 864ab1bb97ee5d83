"""Getting on and off a vehicle."""

from bot.rules.combat import joining
from bot.rules.engine import groups
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.encounter import ActionKind
from bot.rules.model.facts.actions import Boarded, CoverLeft, GotOff
from bot.rules.model.names import command
from bot.rules.model.stats import Range
from bot.rules.model.values import RuleError
from bot.rules.turns import action_economy, positions, presence


@groups.together
def board(play: Play, vehicle: Ref, character: Ref | None = None) -> None:
    """Get aboard a vehicle. The first aboard is its pilot."""
    who = _rider(play, character)
    ride = play.find(vehicle)
    if ride.kind != "vehicle":
        raise RuleError(
            f"{who.name} cannot board {ride.name}. "
            f"Name a vehicle, made with the kind option of {command('npc add')}."
        )
    if who.kind == "vehicle":
        raise RuleError(
            f"{who.name} is a vehicle, and cannot go aboard one. Name someone else as the character."
        )
    if not play.table.able(ride):
        raise RuleError(
            f"{ride.name} is a wreck, and takes nobody aboard. "
            f"The {play.ruleset.gm} mends it with {command('heal')}."
        )
    if who.aboard is not None:
        raise RuleError(
            f"{who.name} is already aboard a vehicle. Get off first, with {command('act leave')}."
        )
    combatant = play.combatant_or_none(who.id)
    parked = positions.position(play.table, play.encounter, ride) if combatant else None
    if combatant and parked is not None:
        far = positions.range_at(abs(parked - combatant.position)) is not Range.SHORT
        play.rule(
            far,
            f"{ride.name} is too far away: boarding needs Short range.",
            f"Get closer with {command('act move')}.",
        )
        play.update_combatant(who.id, position=parked, cover=None)
    _spend_if_fighting(play, who, ActionKind.BOARD)
    aboard = play.put(who, aboard=ride.id, boarded=play.new_id())
    play.report(Boarded(who, ride))
    if combatant:
        joining.bring_vehicle(play, aboard)


@groups.together
def leave(play: Play, character: Ref | None = None) -> None:
    """Get off a vehicle, or else step out of cover."""
    who = _rider(play, character)
    combatant = play.combatant_or_none(who.id)
    if vehicle := positions.vehicle_of(play.table, who):
        _spend_if_fighting(play, who, ActionKind.LEAVE)
        play.put(who, aboard=None, boarded=0)
        play.report(GotOff(who, None if vehicle.hidden else vehicle))
    elif combatant and combatant.cover is not None:
        action_economy.require_turn(play, who)
        play.update_combatant(who.id, cover=None)
        play.report(CoverLeft(who))
    else:
        raise RuleError(
            f"{who.name} is neither aboard a vehicle nor in cover. "
            f"See {command('act board')} and {command('act cover')}."
        )


def _rider(play: Play, character: Ref | None) -> Character:
    """Find who gets on or off. An object is carried, in whatever state."""
    who = play.own(character)
    return play.own_able(who.id) if who.takes_turns else who


def _spend_if_fighting(play: Play, who: Character, kind: ActionKind) -> None:
    if who.takes_turns and not play.table.doomed(who.id):
        presence.require_here(play, who)
    if action_economy.fighting(play, who):
        action_economy.secondary(play, who, kind)
