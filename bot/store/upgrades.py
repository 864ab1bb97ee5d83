"""Each stored format as the next one. These work on plain JSON, so that they need no old classes."""

from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]


def table_to_2(table: Json) -> Json:
    """Drop the message ids, which are now beside the game, and work out what format 1 left unsaid."""
    table.pop("posts", None)
    for encounter in table.get("encounters", {}).values():
        _count_rounds(encounter)
    for check in table.get("checks", {}).values():
        if check.get("contest", {}).get("staked"):
            check["contest"]["taken"] = ["Mind", "Soul"]
    npcs = any("player" not in character for character in table.get("characters", {}).values())
    # An undo image has no GMs either, but undo leaves this field alone.
    table["orphaned"] = not table.get("gms") and bool(npcs or table.get("saved") or table.get("sessions"))
    if table.get("staged"):
        table["staged"] = table_to_2(table["staged"])
    return table


def _count_rounds(encounter: Json) -> None:
    acted = [combatant for combatant in encounter.get("combatants", {}).values() if combatant.get("acted")]
    begun = encounter.get("busy") or len(acted) > 1 or any(c.get("secondary") for c in acted)
    encounter["played"] = max(0, encounter.get("round", 0) - (not begun))


def entry_to_2(entry: Json) -> Json:
    """Mark the entries that took a move back."""
    return entry | {"undoing": any(note["text"].startswith("↩️ \x02") for note in entry["notes"])}
