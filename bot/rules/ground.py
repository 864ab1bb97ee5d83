"""Who is aboard what, and how far apart combatants stand (E13)."""

from bot.rules.state import Character, Encounter, Table

BANDS = (0, 0, 1, 2, 2)
"""The range (Short, Medium, Long) at each distance in Moves."""


def vehicle_of(table: Table, character: Character) -> Character | None:
    """Give the vehicle that a character is aboard."""
    return table.characters.get(character.aboard or 0)


def crew(table: Table, vehicle: Character) -> list[Character]:
    """List who is aboard, the pilot first."""
    return sorted((c for c in table.characters.values() if c.aboard == vehicle.id), key=lambda c: c.boarded)


def band(encounter: Encounter | None, one: Character, other: Character) -> int | None:
    """Give the range between two characters, or None when out of range. Off the line, all is Short."""
    if encounter is None or one.id not in encounter.combatants or other.id not in encounter.combatants:
        return 0
    distance = abs(encounter.combatants[one.id].position - encounter.combatants[other.id].position)
    return BANDS[distance] if distance < len(BANDS) else None
