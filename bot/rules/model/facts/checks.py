"""What happens when dice are asked for and rolled."""

from typing import TypeAlias

from bot.rules.model.character import Character, Side
from bot.rules.model.checks import Ask, Check, Interruption
from bot.rules.model.facts.audiences import ForCaller, ForTable
from bot.rules.model.rolls import Roller, Seat, Throw
from bot.rules.model.table import Offers


class Asked(ForTable, frozen=True):
    """The GM asked for a roll."""

    check: Ask
    rollers: tuple[Roller, ...]


class Rolled(ForTable, frozen=True):
    """A seat has a new result. `involved` has the roller and all whom the roll touches."""

    check: Check
    seat: Seat
    involved: tuple[Roller, ...]


class GoalReached(ForTable, frozen=True):
    """A check over time has reached its goal."""

    topic: str


class OutsidersAsked(ForCaller, frozen=True):
    """A check in a private thread names some whose players are not in that thread."""

    rollers: tuple[Roller, ...]


class AwayNotAsked(ForCaller, frozen=True):
    """A check for everyone leaves out these, whose players are away."""

    rollers: tuple[Roller, ...]


class GoalReachedUnseen(ForCaller, frozen=True):
    """A secret check over time has reached its goal since the GM was last answered."""

    check: Ask


class RolledBlind(ForCaller, frozen=True):
    """The caller made a roll that only the GMs see."""


class RolledUnseen(ForCaller, frozen=True):
    """A player has made a private or a blind roll since the GM was last answered."""

    roll: Check | Throw


class CheckRevealed(ForTable, frozen=True):
    """A private or secret check was shown to the table."""

    topic: str


class DiceThrown(ForTable, frozen=True):
    """The caller rolled free dice, while playing `who`."""

    throw: Throw
    who: Character | None


class HelpOffered(ForTable, frozen=True):
    """A character will help with a roll: on an ask's card, or whichever comes next."""

    helper: Character
    target: Roller
    skill: str | None
    on_card: bool


class HelpWithdrawn(ForTable, frozen=True):
    """Help was taken back or declined."""

    helper: Character
    target: Roller


class HelpWaits(ForCaller, frozen=True):
    """A check had no difficulty for its helpers to roll against."""

    helpers: tuple[Roller, ...]


class OffersChosen(ForCaller, frozen=True):
    """The caller said when their rolls pause for Focus."""

    offers: Offers


class ContestBegan(ForTable, frozen=True):
    """A contest was opened."""

    one: Character
    other: Character
    what: str


class ContestWon(ForTable, frozen=True):
    """The side at index `winner` won a contest."""

    sides: tuple[Roller, ...]
    winner: int


class ContestInterrupted(ForTable, frozen=True):
    """A contest was cut short. `winner` is the index of the side that is left standing, if it has won."""

    sides: tuple[Roller, ...]
    interruption: Interruption
    winner: int | None


class BackedOut(ForTable, frozen=True):
    """A side left its contest."""

    who: Roller


class SurpriseSettled(ForTable, frozen=True):
    """A side is surprised, or nobody is."""

    surprised: Side | None


CheckFact: TypeAlias = (
    Asked
    | OutsidersAsked
    | AwayNotAsked
    | Rolled
    | GoalReached
    | GoalReachedUnseen
    | RolledBlind
    | RolledUnseen
    | CheckRevealed
    | DiceThrown
    | HelpOffered
    | HelpWithdrawn
    | HelpWaits
    | OffersChosen
    | ContestBegan
    | ContestWon
    | ContestInterrupted
    | BackedOut
    | SurpriseSettled
)
