"""What lasting harm does: ticks, dying and rests. Each character is as it stands afterwards."""

from typing import TypeAlias

from bot.rules.model.character import Character, Effect
from bot.rules.model.facts.audiences import ForCaller, ForTable
from bot.rules.model.results import Hit
from bot.rules.model.stats import Track
from bot.rules.model.values import Value


class Suffered(ForTable, frozen=True):
    """An effect or a condition dealt its damage."""

    who: Character
    cause: str
    hit: Hit


class Lingering(ForTable, frozen=True):
    """A condition outlasts an encounter or a rest."""

    who: Character
    effect: Effect


class Steadied(ForTable, frozen=True):
    """The end of an encounter made someone stable."""

    who: Character


class DoorReached(ForTable, frozen=True):
    """A track has gone as low as it can."""

    who: Character


class DeathAnswered(ForTable, frozen=True):
    """A player let their character die."""

    who: Character


class LivesOn(ForTable, frozen=True):
    """A player has chosen that their character does not die at death's door."""

    who: Character


class DeathDeclined(ForCaller, frozen=True):
    """A player keeps their character alive for now, and is told how to change their mind."""

    who: Character


class Fortified(ForTable, frozen=True):
    """Body damage was moved to Soul."""

    who: Character
    amount: int


class RestCalled(ForTable, frozen=True):
    """The GM called a rest."""

    long: bool


class Gain(Value, frozen=True):
    """What a rest gave a track. Below 0 is a track that came back down to its maximum."""

    track: Track
    amount: int
    working: str
    shifted: int = 0  # What it gained or lost before that, as the rest changed its maximum.


class Rested(ForTable, frozen=True):
    """A character rested."""

    who: Character
    gains: tuple[Gain, ...]


class RestMissed(ForTable, frozen=True):
    """A character could not rest."""

    who: Character
    why: str


LastingFact: TypeAlias = (
    Suffered
    | Lingering
    | Steadied
    | DoorReached
    | DeathAnswered
    | LivesOn
    | DeathDeclined
    | Fortified
    | RestCalled
    | Rested
    | RestMissed
)
