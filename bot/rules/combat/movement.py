"""Moving along the line, and getting away (E7, E13)."""

import zlib
from collections.abc import Sequence

from bot.rules.combat import encounters
from bot.rules.engine import groups, targets
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.encounter import ActionKind, Encounter
from bot.rules.model.events import Escaped
from bot.rules.model.facts.encounters import GotAway, Moved, Placed
from bot.rules.model.names import command, listed
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError
from bot.rules.turns import action_economy, positions

MOST_NAMED = 25


def move(play: Play, target: Ref, toward: bool, character: Ref | None = None) -> None:
    """Take one step toward or away from someone. It ends cover, and a pilot's step moves all aboard."""
    if members := groups.meant(play, character):
        groups.each(
            play, _one_for_each_vehicle(play, members), lambda who: _step(play, target, toward, who.id)
        )
    else:
        _step(play, target, toward, character)


def _one_for_each_vehicle(play: Play, members: list[Character]) -> list[Character]:
    """Keep those on foot, and of those who share a vehicle only the first aboard who can act."""
    kept: dict[int, Character] = {}
    for member in sorted(members, key=lambda each: each.boarded):
        if play.table.able(member):
            kept.setdefault(member.aboard or member.id, member)
    return list(kept.values())


def _step(play: Play, target: Ref, toward: bool, character: Ref | None) -> None:
    who = play.own_able(character)
    other = play.find(target)
    vehicle = positions.vehicle_of(play.table, who)
    if other.id == who.id or (vehicle and vehicle.id in (other.id, other.aboard)):
        raise RuleError(
            f"{other.name} goes wherever {who.name} goes. Name someone else to move toward or away from."
        )
    if vehicle:
        if not play.table.able(vehicle):
            raise RuleError(
                f"{who.name} is aboard a wreck, which goes nowhere. Get off with {command('act leave')}."
            )
        play.rule(
            (positions.pilot(play.table, play.encounter, vehicle) or who).id != who.id,
            f"{who.name} is a passenger, and only the pilot moves.",
            f"Get off with {command('act leave')}.",
        )
    here = play.combatant(who).position
    there = play.combatant(other).position
    before = play.encounter
    if toward and here == there:
        raise RuleError(f"{who.name} is already where {other.name} is, so no move is spent. Act from here.")
    action_economy.secondary(play, who, ActionKind.MOVE)
    closer = 1 if there > here else -1
    farther = _way_with_fewer_foes(play, who) if here == there else -closer
    put_at(play, who, here + (closer if toward else farther))
    play.update_combatant(who.id, cover=None)
    play.report(Moved(who, other, toward, positions.range_between(play.encounter, who, other)))
    announce_escape(play, before, who, other)


def _way_with_fewer_foes(play: Play, who: Character) -> int:
    """Give the step, 1 or -1, toward the side on which fewer foes are seen to stand."""
    here = play.combatant(who).position
    places = [play.combatant(foe).position for foe in _foes(play.table, play.encounter, who)]
    above = sum(place > here for place in places)
    below = sum(place < here for place in places)
    return -1 if below < above else 1


def place(play: Play, character: Ref | list[int], position: int) -> None:
    """Set where each in a list stands on the line (E13)."""
    play.require_gm("place a combatant")
    placed = targets.combatants(play, character)
    before = play.encounter
    for who in placed:
        put_at(play, who, position)
    with groups.told_as_one(play):
        for who in placed:
            play.report(Placed(who, position))
        for who in placed:
            announce_escape(play, before, who)


def announce_escape(play: Play, before: Encounter, who: Character, other: Character | None = None) -> None:
    """Say so if a character has just got out of range of every standing foe, or with none, of `other`."""
    foes = _foes(play.table, play.encounter, who) or ([other] if other and not other.hidden else [])
    if before.round and _in_range(before, who, foes) and not _in_range(play.encounter, who, foes):
        play.report(GotAway(who, tuple(foes)))
        play.events.append(Escaped(before.id, who.id))


def _foes(table: Table, encounter: Encounter, who: Character) -> list[Character]:
    riding = positions.convoy(table, who)
    return [
        c
        for key in encounter.combatants
        if (c := table.characters[key]).side != who.side and c.takes_turns and table.up(c)
        if not c.hidden and c not in riding
    ]


def _in_range(encounter: Encounter, who: Character, foes: list[Character]) -> bool:
    return any(positions.range_between(encounter, who, foe) is not None for foe in foes)


def fled_with(table: Table, encounter: Encounter, who: Character) -> list[Character]:
    """List all who have got away with a character: itself, those of its group who have, and all aboard.

    That is nobody if the character has left the encounter, or is in range of a standing foe again.
    """
    foes = _foes(table, encounter, who)
    if who.id not in encounter.combatants or _in_range(encounter, who, foes):
        return []
    mates = groups.mates(table, encounter, who) if foes else []
    away = [c for c in mates if c.hidden == who.hidden and not _in_range(encounter, c, foes)]
    return _with_all_aboard(table, encounter, [who, *away])


def _with_all_aboard(table: Table, encounter: Encounter, characters: list[Character]) -> list[Character]:
    riders = {rider.id: rider for each in characters for rider in (each, *positions.convoy(table, each))}
    return [rider for rider in riders.values() if rider.id in encounter.combatants]


def checksum(characters: Sequence[Character]) -> int:
    """Give a number that stands for just these characters in a button's id, which has no room for a list."""
    return zlib.crc32(repr(sorted(who.id for who in characters)).encode())


def let_go(play: Play, character: Ref, named: int | None = None) -> None:
    """Take those who have got away out of the encounter, but ask first unless the button named them all.

    `named` is the checksum of those on the button. One without it names only the character.
    """
    play.require_gm("remove a combatant")
    who = play.find(character)
    play.combatant(who)
    leaving = fled_with(play.table, play.encounter, who)
    if named is None:
        named = checksum([who])
        leaving = leaving or _with_all_aboard(play.table, play.encounter, [who])
    if not leaving:
        raise RuleError(
            f"{who.name} is in range again. To take them out anyway, use {command('encounter remove')}."
        )
    if named != checksum(leaving):
        names = listed((each.name for each in leaving), most=MOST_NAMED)
        play.confirm(f"This takes {names} out of the encounter.", "Remove them")
    encounters.remove(play, [each.id for each in leaving])


def put_at(play: Play, character: Character, position: int) -> None:
    """Move a combatant, together with its vehicle and all aboard."""
    for rider in positions.convoy(play.table, character):
        if rider.id in play.encounter.combatants:
            play.update_combatant(rider.id, position=position)
