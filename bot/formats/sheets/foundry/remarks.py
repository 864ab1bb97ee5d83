"""What an import tells the user that it assumed, changed or left out."""

from enum import StrEnum

from bot.rules.model.limits import MAX_PROSE
from bot.rules.model.names import listed


class Told(StrEnum):
    """A remark's first words. A card may have no room for the last ones, so losses come first."""

    NO_ROOM = "Left out, as the sheet is full"
    LEFT_OUT = "Left out"
    TOO_LONG = f"Text shortened, as an entry holds {MAX_PROSE:,} characters"
    SHORTENED = "Text shortened to fit the sheet"
    AS_TEXT = "Kept only as text, for the GM to apply"
    STOWED = "Stowed, as not equipped"
    LINKED = "Weapons that roll a specialisation"
    ADDED_RANKS = "Specialisation ranks taken as added to the skill's rank"
    FULL_RANKS = "Specialisation ranks taken as full ranks"
    UNTYPED = "No weapon type, so taken by its ranges"
    RENAMED = "Renamed, as the name was taken"
    UNFILLED = "Not filled in, so taken as the maximum"


class Remarks:
    """The names that each remark is about."""

    def __init__(self) -> None:
        self._names: dict[Told, dict[str, None]] = {told: {} for told in Told}

    def add(self, told: Told, name: str) -> None:
        """Say something of one more name."""
        self._names[told][name] = None

    def written(self) -> tuple[str, ...]:
        """Give a sentence for each remark that was made."""
        return tuple(f"{told}: {listed(names, most=6)}." for told, names in self._names.items() if names)
