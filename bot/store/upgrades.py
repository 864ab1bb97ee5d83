"""Each stored format as the next one. These work on plain JSON, so that they need no old classes."""

import itertools
import re
from typing import Any, TypeAlias

from bot.rules.model.names import MAX_NAME, fold

Json: TypeAlias = dict[str, Any]

_SECONDARY = (
    *("Move", "Defend", "Take Cover", "Dodge", "Board", "Leave"),
    *("Reload or draw a weapon", "Check a screen", "Flip a switch", "Speak"),
)
_DAMAGE = re.compile(
    r"(?P<amount>\d+) damage to (?P<track>\w+): (?P<working>.*)\n.*: "
    r"(?:\w+ (?P<left>-?\d+)/(?P<maximum>-?\d+))?(?:, )?(?P<condition>[a-z ]*)"
)


def table_to_2(table: Json) -> Json:
    """Give a table typed values for the sentences that format 1 kept. Its message ids are now beside it."""
    table.pop("posts", None)
    for encounter in table.get("encounters", {}).values():
        _encounter_to_2(encounter)
    for check in table.get("checks", {}).values():
        _check_to_2(check)
    for tally in table.get("session", {}).get("tallies", {}).values():
        _tally_to_2(tally)
    npcs = any("player" not in character for character in table.get("characters", {}).values())
    # An undo snapshot has no GMs either, but undo leaves this field alone.
    table["orphaned"] = not table.get("gms") and bool(npcs or table.get("saved") or table.get("sessions"))
    if table.get("staged"):
        table["staged"] = table_to_2(table["staged"])
    return table


def _encounter_to_2(encounter: Json) -> None:
    combatants = encounter.get("combatants", {}).values()
    acted = [combatant for combatant in combatants if combatant.get("acted")]
    begun = encounter.get("busy") or len(acted) > 1 or any(c.get("secondary") for c in acted)
    current_round = encounter.get("round", 0)
    encounter["played"] = max(0, current_round if begun else current_round - 1)
    for combatant in combatants:
        taken = combatant.get("secondary", [])
        combatant["secondary"] = [action for action in taken if action in _SECONDARY]
        combatant["improvised"] = [action for action in taken if action not in _SECONDARY]


def _check_to_2(check: Json) -> None:
    check |= check.pop("contest", {}) | check.pop("strike", {})
    if check["purpose"] == "ask":
        check["topic"] = check["seats"][0]["what"]
    if check["purpose"] == "attack":
        del check["difficulty"]
    if check.get("staked"):
        check["taken"] = ["Mind", "Soul"]
    if result := check.pop("result", None):
        check["hit"] = _hit(result)


def _hit(result: str) -> Json:
    found = _DAMAGE.fullmatch(result)
    if found is None:
        return {"blow": "incorporeal" if result.startswith("No damage") else "fated"}
    return {
        "blow": "damage",
        "amount": int(found["amount"]),
        "lost": int(found["amount"]),
        "working": found["working"],
        "left": max(0, int(found["left"] or 0)),
        "maximum": max(0, int(found["maximum"] or 0)),
        "condition": found["condition"] or "hurt",
        "track": found["track"],
    }


def _tally_to_2(tally: Json) -> None:
    for highlight in filter(None, (tally.get("best"), tally.get("worst"))):
        title, _, faces = highlight.pop("text").rpartition(": ")
        highlight["name"], _, highlight["what"] = title.rpartition(", ")
        highlight["dice"] = [int(face) for face in re.findall(r"\d+", faces)]
        # Format 1 kept the highest twelve dice. A thirteenth keeps the "…" that says there were more.
        if faces.endswith("…"):
            highlight["dice"].append(highlight["dice"][-1])
    said = (line.partition(": “") for line in tally.get("last_words", []))
    tally["last_words"] = [{"name": name, "words": words.removesuffix("”")} for name, _, words in said]


def entry_to_2(entry: Json) -> Json:
    """Mark the entries that took a move back."""
    return entry | {"undoing": any(note["text"].startswith("↩️ \x02") for note in entry["notes"])}


def table_to_3(table: Json) -> Json:
    """Note whether phrases were dealt, and number each character who is called `party` or `npcs`."""
    table["deals_phrases"] = any(phrase.get("dealt") for phrase in table.get("phrases", {}).values())
    # An undo snapshot gets this list too, but undo leaves the field alone, so the GM is told only once.
    table["renamed"] = _number_reserved_names(list(table.get("characters", {}).values()))
    _rename_fading(table.get("checks"))
    for character in table.get("characters", {}).values():
        if "player" in character and table.get("sessions"):
            character["sessions"] = None  # Nothing recorded which of them it was played in.
    if table.get("staged"):
        table["staged"] = table_to_3(table["staged"])
    return table


def _rename_fading(value: object) -> None:
    """Respell the health that a hit left its target in, wherever a check holds one."""
    if isinstance(value, dict):
        if value.get("condition") == "fading":
            value["condition"] = "barely awake"
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            _rename_fading(each)


def _number_reserved_names(characters: list[Json]) -> list[int]:
    """Add the first free number to each such name, and give the ids of those who had one."""
    taken = {fold(character["name"]) for character in characters}
    reserved = [character for character in characters if fold(character["name"]) in ("party", "npcs")]
    for character in sorted(reserved, key=lambda character: character.get("hidden", False)):
        stem = character["name"][: MAX_NAME - 4].rstrip()
        numbered = (f"{stem} {number}" for number in itertools.count(2))
        character["name"] = next(name for name in numbered if fold(name) not in taken)
        taken.add(fold(character["name"]))
    return [character["id"] for character in reserved]
