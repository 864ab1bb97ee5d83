"""What happens to Kill Switch phrases. A fact holds a phrase only once it has been said."""

from typing import TypeAlias

from bot.rules.model.character import Character
from bot.rules.model.facts.audiences import ForCaller, ForCallerAndGms, ForTable
from bot.rules.model.rolls import Roller
from bot.rules.model.stats import Track
from bot.rules.model.values import UserId


class PhrasesDealt(ForTable, frozen=True):
    """Phrases were dealt to these players. The `unsent` get no DM."""

    players: tuple[Roller, ...]
    unsent: tuple[UserId, ...] = ()


class PhraseIncluded(ForTable, frozen=True):
    """A player got a phrase with their new character. It is reported to them alone."""

    player: Roller


class PhraseChosen(ForCallerAndGms, frozen=True):
    """A player set their own phrase."""

    player: Roller


class PhraseKept(ForCaller, frozen=True):
    """The caller's new phrase is stored."""


class PhraseShared(ForCallerAndGms, frozen=True):
    """A player shared their phrase."""

    player: Roller


class PhraseKnownTo(ForCaller, frozen=True):
    """This player now knows the caller's phrase, or if it is `unsent` may look it up."""

    player: UserId
    unsent: bool = False


class PhraseMoved(ForCallerAndGms, frozen=True):
    """A player made their phrase another character's."""

    who: Character


class PhrasePassed(ForCaller, frozen=True):
    """The caller's phrase passed to their next character."""

    who: Character


class SceneOpened(ForTable, frozen=True):
    """A phrase was said."""

    who: Character
    words: str


class DeedTold(ForTable, frozen=True):
    """A player said what their character does in the scene."""

    who: Character
    deed: str


class BroughtDown(ForTable, frozen=True):
    """A blow from a scene took all that an NPC had left of a track."""

    by: Roller
    target: Character
    track: Track


class SceneFinished(ForTable, frozen=True):
    """A scene ended in its death."""

    who: Character
    words: str


class SceneCancelled(ForTable, frozen=True):
    """A scene was called off."""

    who: Character


class EndingUndone(ForTable, frozen=True):
    """The end of a scene was undone. Its character lives, and its phrase stays spent."""

    who: Character


KillSwitchFact: TypeAlias = (
    PhrasesDealt
    | PhraseIncluded
    | PhraseChosen
    | PhraseKept
    | PhraseShared
    | PhraseKnownTo
    | PhraseMoved
    | PhrasePassed
    | SceneOpened
    | DeedTold
    | BroughtDown
    | SceneFinished
    | SceneCancelled
    | EndingUndone
)
