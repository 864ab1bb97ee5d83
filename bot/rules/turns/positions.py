"""Who is aboard what, and how far apart combatants stand (E13)."""

from bot.rules.model.character import Character
from bot.rules.model.encounter import Encounter
from bot.rules.model.stats import Range
from bot.rules.model.table import Table

BANDS = (Range.SHORT, Range.SHORT, Range.MEDIUM, Range.LONG, Range.LONG)
"""The range at each distance in Moves."""


def vehicle_of(table: Table, character: Character) -> Character | None:
    """Give the vehicle that a character is aboard."""
    return table.characters.get(character.aboard or 0)


def working_vehicle(table: Table, character: Character) -> Character | None:
    """Give the vehicle that a character is aboard, unless it is a wreck."""
    vehicle = vehicle_of(table, character)
    return vehicle if vehicle and table.able(vehicle) else None


def convoy(table: Table, character: Character) -> list[Character]:
    """List all who move with a character: its vehicle and everyone aboard, or else just itself."""
    vehicle = vehicle_of(table, character) or character
    return [vehicle, *crew(table, vehicle)] if vehicle.kind == "vehicle" else [vehicle]


def position(table: Table, encounter: Encounter, character: Character) -> int | None:
    """Give where a character stands or, if it is not in the encounter, where its vehicle or crew does."""
    found = (encounter.combatants.get(c.id) for c in (character, *convoy(table, character)))
    return next((combatant.position for combatant in found if combatant), None)


def pilot(table: Table, encounter: Encounter, vehicle: Character) -> Character | None:
    """Give the first aboard who is in the encounter and can act."""
    aboard = (c for c in crew(table, vehicle) if c.id in encounter.combatants)
    return next((c for c in aboard if c.takes_turns and table.able(c)), None)


def crew(table: Table, vehicle: Character) -> list[Character]:
    """List who is aboard, in the order of boarding."""
    return sorted((c for c in table.characters.values() if c.aboard == vehicle.id), key=lambda c: c.boarded)


def range_between(encounter: Encounter | None, one: Character, other: Character) -> Range | None:
    """Give the range between two characters: None if out of range, Short unless both are combatants."""
    if encounter is None or one.id not in encounter.combatants or other.id not in encounter.combatants:
        return Range.SHORT
    return range_at(abs(encounter.combatants[one.id].position - encounter.combatants[other.id].position))


def range_at(moves: int) -> Range | None:
    """Give the range at a distance in Moves, or None when out of range."""
    return BANDS[moves] if moves < len(BANDS) else None
