"""What happens to characters and their sheets."""

from enum import Enum, auto
from typing import TypeAlias

from bot.rules.model.abilities import Ability
from bot.rules.model.character import Character
from bot.rules.model.facts.audiences import ForCaller, ForGms, ForTable
from bot.rules.model.repairs import Repair
from bot.rules.model.rolls import Roller
from bot.rules.model.sheet import Skill, Weapon
from bot.rules.model.traits import Trait
from bot.rules.model.values import Value

Held: TypeAlias = int | str | Skill | Weapon | Trait | Ability


class Changed(Enum):
    """What kind of thing an edit changed."""

    NUMBER = auto()  # A stat, a derived number or the Legendary rank.
    SKILL = auto()
    ENTRY = auto()  # A weapon, a trait or an ability.
    WOUNDS = auto()  # What a track has lost.
    KIND = auto()
    TEXT = auto()  # Only the words of a weapon, a trait or an ability.
    ROLL = auto()
    NOTES = auto()  # They are given by how many there are.


class Change(Value, frozen=True):
    """One entry before and after an edit. None is an entry that the sheet does not have."""

    what: Changed
    name: str
    before: Held | None
    after: Held | None

    @property
    def counts(self) -> bool:
        """Tell whether it can matter to a rule."""
        return self.what not in (Changed.TEXT, Changed.ROLL, Changed.NOTES)


class CharacterMade(ForTable, frozen=True):
    """A player brought a character to the table."""

    who: Character


class CharacterPutBack(ForTable, frozen=True):
    """A player gave up a ready-made character that they had not played, to take another."""

    who: Character


class CharacterEdited(ForTable, frozen=True):
    """A sheet was edited. It is `announced` when a player changed their own numbers, and else only logged."""

    who: Character
    old_name: str
    changes: tuple[Change, ...] = ()
    announced: bool = False


class CharacterChosen(ForTable, frozen=True):
    """A player made this their active character."""

    who: Character


class FateSet(ForTable, frozen=True):
    """The GM marked a character dead or alive."""

    who: Character
    dead: bool


class CharacterDeleted(ForTable, frozen=True):
    """One character was deleted, or several."""

    characters: tuple[Character, ...]


class NameUpgraded(ForCaller, frozen=True):
    """An upgrade added a number to the name of a character who was called `party` or `npcs`."""

    who: Character


class PartRepaired(ForCaller, frozen=True):
    """A sheet, or another part of the saved game, was damaged, and has been replaced or set aside."""

    repair: Repair


class Bodiless(ForCaller, frozen=True):
    """A character has no Body, though it is no spirit."""

    who: Character


class NpcsAdded(ForGms, frozen=True):
    """NPCs were made."""

    npcs: tuple[Character, ...]


class NpcsRevealed(ForTable, frozen=True):
    """Hidden NPCs were shown to the table."""

    npcs: tuple[Character, ...]


class NpcRenumbered(ForTable, frozen=True):
    """A hidden or private NPC took a number, because its name was in use where it has now appeared."""

    who: Character
    old_name: str


class NpcsRemoved(ForTable, frozen=True):
    """NPCs left the table."""

    npcs: tuple[Character, ...]


class SheetSaved(ForGms, frozen=True):
    """A typed sheet was saved, and no NPC was made from it."""

    name: str
    replaced: bool


class SavedSheetRemoved(ForGms, frozen=True):
    """A saved sheet was removed."""

    name: str


class SheetsSaved(ForGms, frozen=True):
    """Sheets came from a file or from another table. The `replaced` names were there before."""

    npcs: tuple[str, ...]
    pregens: tuple[str, ...]
    replaced: tuple[str, ...]


class PregensRemoved(ForGms, frozen=True):
    """Pregens are no longer offered."""

    names: tuple[str, ...]


class CharacterGiven(ForTable, frozen=True):
    """The GM handed a character over. `before` was its player, unless it was an NPC."""

    who: Character
    before: Roller | None


CharacterFact: TypeAlias = (
    CharacterMade
    | CharacterPutBack
    | CharacterEdited
    | CharacterChosen
    | FateSet
    | CharacterDeleted
    | NameUpgraded
    | PartRepaired
    | Bodiless
    | NpcsAdded
    | NpcsRevealed
    | NpcRenumbered
    | NpcsRemoved
    | SheetSaved
    | SavedSheetRemoved
    | SheetsSaved
    | PregensRemoved
    | CharacterGiven
)
