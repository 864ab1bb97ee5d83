"""What happens to an encounter and its order. A hidden NPC's turn has no `who`."""

from typing import TypeAlias

from bot.rules.model.character import Character
from bot.rules.model.facts.audiences import ForCaller, ForGms, ForTable
from bot.rules.model.stats import Range


class EncounterOpened(ForTable, frozen=True):
    """An encounter opened for joining."""

    social: bool


class Joined(ForTable, frozen=True):
    """Characters took their place in the order. A vehicle has no `initiative`, and an NPC's may be secret."""

    characters: tuple[Character, ...]
    initiative: int | None = None
    next_round: bool = False
    on_card: bool = True


class AlreadyIn(ForCaller, frozen=True):
    """A vehicle or an object was asked to join an encounter that it is in."""

    who: Character


class FirstRoundBegan(ForTable, frozen=True):
    """Joining is over."""


class TurnBegan(ForTable, frozen=True):
    """A turn began."""

    round: int
    who: Character | None
    name: str | None  # Its own, or its group's.


class Grouped(ForGms, frozen=True):
    """NPCs now act together, or each by itself again."""

    npcs: tuple[Character, ...]
    together: bool


class TurnEnded(ForTable, frozen=True):
    """A turn was ended."""

    who: Character | None
    name: str | None


class Left(ForTable, frozen=True):
    """A combatant was taken out."""

    who: Character


class EncounterEnded(ForTable, frozen=True):
    """The encounter was closed, after this many rounds of play."""

    rounds: int


class Placed(ForTable, frozen=True):
    """The GM set where a combatant stands."""

    who: Character
    position: int


class Moved(ForTable, frozen=True):
    """A combatant took a step, and is now at `distance` from `other`, or out of range."""

    who: Character
    other: Character
    toward: bool
    distance: Range | None


class GotAway(ForTable, frozen=True):
    """A combatant got out of range of every foe, whose names these are."""

    who: Character
    foes: tuple[Character, ...]


EncounterFact: TypeAlias = (
    EncounterOpened
    | Joined
    | AlreadyIn
    | FirstRoundBegan
    | TurnBegan
    | Grouped
    | TurnEnded
    | Left
    | EncounterEnded
    | Placed
    | Moved
    | GotAway
)
