"""Moving along the line, and getting away (E7, E13)."""

from bot.rules.combat import encounters
from bot.rules.engine import groups, targets
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.encounter import ActionKind, Encounter
from bot.rules.model.events import Escaped
from bot.rules.model.facts.encounters import GotAway, Moved, Placed
from bot.rules.model.values import RuleError
from bot.rules.turns import action_economy, positions


@groups.together
def move(play: Play, target: Ref, toward: bool, character: Ref | None = None) -> None:
    """Take one step toward or away from someone. It ends cover, and a pilot's step moves all aboard."""
    who, other = play.own_able(character), play.find(target)
    vehicle = positions.vehicle_of(play.table, who)
    if other.id == who.id or (vehicle and vehicle.id in (other.id, other.aboard)):
        raise RuleError(
            f"{other.name} goes wherever {who.name} goes. Name someone else to move toward or away from."
        )
    if vehicle:
        if not play.table.able(vehicle):
            raise RuleError(f"{who.name} is aboard a wreck, which goes nowhere. Get off with `/act leave`.")
        play.rule(
            (positions.pilot(play.table, play.encounter, vehicle) or who).id != who.id,
            f"{who.name} is a passenger, and only the pilot moves.",
            "Get off with `/act leave`.",
        )
    here, there, before = play.combatant(who).position, play.combatant(other).position, play.encounter
    if toward and here == there:
        raise RuleError(
            f"{who.name} is already where {other.name} is, so the Move is not spent. Act from here."
        )
    action_economy.secondary(play, who, ActionKind.MOVE)
    step = (there > here) - (there < here)
    put_at(play, who, here + (step if toward else -step or 1))
    play.update_combatant(who.id, cover=None)
    play.report(Moved(who, other, toward, positions.range_between(play.encounter, who, other)))
    announce_escape(play, before, who, other)


def place(play: Play, character: Ref, position: int) -> None:
    """Set where each in a list stands on the line (E13)."""
    play.require_gm("place a combatant")
    placed, before = targets.combatants(play, character), play.encounter
    for who in placed:
        put_at(play, who, position)
    with groups.told_as_one(play):
        for who in placed:
            play.report(Placed(who, position))
        for who in placed:
            announce_escape(play, before, who)


def announce_escape(play: Play, before: Encounter, who: Character, other: Character | None = None) -> None:
    """Say so if a character has just got out of range of every standing foe, or with none, of `other`."""
    foes = _foes(play, who) or ([other] if other and not other.hidden else [])
    if before.round and _in_range(before, who, foes) and not _in_range(play.encounter, who, foes):
        play.report(GotAway(who, tuple(foes)))
        play.events.append(Escaped(before.id, who.id))


def _foes(play: Play, who: Character) -> list[Character]:
    table, side, riding = play.table, who.side, positions.convoy(play.table, who)
    return [
        c
        for key in play.encounter.combatants
        if (c := table.characters[key]).side != side and c.takes_turns and table.up(c)
        if not c.hidden and c not in riding
    ]


def _in_range(encounter: Encounter, who: Character, foes: list[Character]) -> bool:
    return any(positions.range_between(encounter, who, foe) is not None for foe in foes)


def let_go(play: Play, character: Ref) -> None:
    """Take someone who has got away out of the encounter, with all aboard and all of their group who have."""
    play.require_gm("remove a combatant")
    who = play.find(character)
    play.combatant(who)
    foes, mates = _foes(play, who), groups.mates(play.table, play.encounter, who)
    alike = (c for c in mates if foes and c.hidden == who.hidden)
    away = [who, *(c for c in alike if not _in_range(play.encounter, c, foes))]
    riders = (rider.id for each in away for rider in positions.convoy(play.table, each))
    encounters.remove(play, [key for key in riders if play.combatant_or_none(key)])


def put_at(play: Play, character: Character, position: int) -> None:
    """Move a combatant, together with its vehicle and all aboard."""
    for rider in positions.convoy(play.table, character):
        if rider.id in play.encounter.combatants:
            play.update_combatant(rider.id, position=position)
