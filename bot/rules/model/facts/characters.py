"""What happens to characters and their sheets."""

from typing import TypeAlias

from bot.rules.model.character import Character
from bot.rules.model.facts.audiences import ForCaller, ForGms, ForTable


class CharacterMade(ForTable, frozen=True):
    """A player brought a character to the table."""

    who: Character


class CharacterEdited(ForTable, frozen=True):
    """A sheet was replaced."""

    who: Character
    old_name: str


class CharacterChosen(ForTable, frozen=True):
    """A player made this their active character."""

    who: Character


class FateSet(ForTable, frozen=True):
    """The GM marked a character dead or alive."""

    who: Character
    dead: bool


class CharacterDeleted(ForTable, frozen=True):
    """A character was deleted."""

    who: Character


class Bodiless(ForCaller, frozen=True):
    """A character has no Body, though it is no spirit."""

    who: Character


class NpcsAdded(ForGms, frozen=True):
    """NPCs were made."""

    npcs: tuple[Character, ...]


class NpcsRevealed(ForTable, frozen=True):
    """Hidden NPCs were shown to the table."""

    npcs: tuple[Character, ...]


class NpcsRemoved(ForTable, frozen=True):
    """NPCs left the table."""

    npcs: tuple[Character, ...]


class SavedSheetRemoved(ForGms, frozen=True):
    """A saved sheet was removed."""

    name: str


CharacterFact: TypeAlias = (
    CharacterMade
    | CharacterEdited
    | CharacterChosen
    | FateSet
    | CharacterDeleted
    | Bodiless
    | NpcsAdded
    | NpcsRevealed
    | NpcsRemoved
    | SavedSheetRemoved
)
