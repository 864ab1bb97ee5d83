"""What a move produces beside the new table.

A move appends reports and cues to `play.events`. A `Report` holds a fact, which the cards put into words. A
cue, such as `CheckChanged`, asks for a card or a button.
"""

from enum import Enum, auto
from typing import Literal, TypeAlias

from bot.rules.model.abilities import Ability
from bot.rules.model.checks import Check
from bot.rules.model.facts import Fact
from bot.rules.model.log import Aside, Entry, Note, Recap
from bot.rules.model.memorial import Memorial
from bot.rules.model.rolls import Throw
from bot.rules.model.stats import Track
from bot.rules.model.story import StoryChange
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, CharacterId, UserId, Value
from bot.rules.model.wait import Wait


class Report(Value, frozen=True):
    """A fact, with where it happened, who may read it, and the characters and players that it is about."""

    fact: Fact
    channel: ChannelId
    only: tuple[UserId, ...] | None  # These users and the GMs. None is everyone.
    about: tuple[CharacterId, ...]
    players: tuple[UserId, ...]


class CheckChanged(Value, frozen=True):
    """A check was made or changed. The audience is in the check."""

    check: Check


class GroupRolled(Value, frozen=True):
    """The members of a group each made a check, and one card shows them all."""

    checks: tuple[Check, ...]


class Groupable(Value, frozen=True):
    """NPCs were added ungrouped, and the GM is offered to group them. Their ids run from first to last."""

    first: CharacterId
    last: CharacterId


class Held(Value, frozen=True):
    """An attack was queued, and the caller is offered a button to cancel it."""

    character: CharacterId


class AbilityQuoted(Value, frozen=True):
    """A notice quotes an ability's text, and offers the rest if it is long."""

    character: CharacterId
    ability: Ability


class NextStepsOffered(Value, frozen=True):
    """The encounter `ended` is over, or with None a session has begun. The GM is offered some next steps."""

    ended: int | None


class HandedOver(Value, frozen=True):
    """A player went `/away` during their own turn, so the GM is asked to play it or skip it."""

    wait: Wait


class PauseAsked(Value, frozen=True):
    """Someone paused the table, and each of these channels gets a card that says so."""

    channels: tuple[ChannelId, ...]


class PauseStands(Value, frozen=True):
    """A session began while the table is paused, and the GM is offered a button to resume."""


class Thrown(Value, frozen=True):
    """Dice were rolled with `/roll`, in public or in private."""

    throw: Throw
    private: bool


class SheetOrigin(Enum):
    """How a sheet came to be saved, where the caller may not have expected that."""

    REPLACED_OWN = auto()
    UPDATED_OWN = auto()
    REPLACED_SAVED = auto()
    BLANK = auto()


class SheetRead(Value, frozen=True):
    """A sheet was saved, and the caller is shown how it was parsed."""

    character: CharacterId
    remarks: tuple[str, ...] = ()  # The parser's warnings.
    origin: SheetOrigin | None = None
    unhealed: tuple[Track, ...] = ()  # Tracks that a player typed higher, which does not heal them.


class SheetKept(Value, frozen=True):
    """The last NPC made from a saved sheet was removed, and the GM is offered to remove the sheet too."""

    name: str


class PhraseSent(Value, frozen=True):
    """The phrase of `owner` is to be sent to the user `to`, and nobody else."""

    owner: UserId
    to: UserId


class PageShown(Value, frozen=True):
    """A `Showing` of a page is to be posted in the channel, or sent by DM to the user `to`."""

    page: int
    showing: int
    to: UserId | None = None


class CluesAsked(Value, frozen=True):
    """An ask has named a page of clues, and the GM is offered to see who knows them."""

    page: int


class CluesLearned(Value, frozen=True):
    """The caller's roll has earned clues from a page, of which `new` were not known to them."""

    page: int
    new: int


class CluesNotKept(Value, frozen=True):
    """A player's roll has earned these new clues, for which the journal has no room."""

    player: UserId
    clues: tuple[str, ...]
    channel: ChannelId


class PhraseSaid(Value, frozen=True):
    """A Kill Switch scene opens, for everyone."""

    player: UserId


class PhraseLeft(Value, frozen=True):
    """The caller switched to the character `active`, and their phrase still belongs to `bearer`."""

    bearer: CharacterId
    active: CharacterId


class PhraseSpent(Value, frozen=True):
    """A scene was cancelled, and its player is offered a new phrase."""

    player: UserId


class Spared(Value, frozen=True):
    """The end of a character's scene was undone. `channel` is where it was told, unless that is gone."""

    character: CharacterId
    channel: ChannelId | None


class DeedShown(Value, frozen=True):
    """A player has told the deed of their Kill Switch scene."""

    character: CharacterId
    told: str


class BlowReopened(Value, frozen=True):
    """An undo has left the blow of this check for the GM to settle again."""

    check: int


class Mourned(Value, frozen=True):
    """A Kill Switch scene has ended in a death, whose card is posted in this channel."""

    memorial: Memorial
    channel: ChannelId


class Died(Value, frozen=True):
    """A player's character is dead, and its player is offered another in this channel."""

    player: UserId
    channel: ChannelId


class Escaped(Value, frozen=True):
    """A combatant is out of range of every foe, and the GM may take them out of the encounter."""

    encounter: int
    character: CharacterId


class FoesLeft(Value, frozen=True):
    """An encounter has ended, and the GM may clear its foes from the table."""

    encounter: int


class SurvivorsLeft(Value, frozen=True):
    """The fallen are cleared, and the GM may clear the foes with these names too."""

    encounter: int
    names: tuple[str, ...]


class Hurt(Value, frozen=True):
    """A character has taken Body damage that its player may move to Soul."""

    character: CharacterId


class RestOffered(Value, frozen=True):
    """Someone is hurt, and the GM may call a rest. With `aid`, someone needs first aid before that."""

    id: int
    aid: bool = False


class LeftOut(Value, frozen=True):
    """The GM did something to the party, which these second characters are not in. It may be a `rest`."""

    characters: tuple[CharacterId, ...]
    rest: Literal["short", "long"] | None = None


class ConsentAsked(Value, frozen=True):
    """A character is at death's door, and its player alone says whether it dies."""

    character: CharacterId


class SummaryOffered(Value, frozen=True):
    """A session has ended, and the GM is offered to give it a title and a summary."""

    number: int


class Recalled(Value, frozen=True):
    """The story is retold: to the table, or if `private` to a newcomer.

    `title` and `summary` are of the session `summed_up`, if there is one. `deaths` and `fallen` are of the
    session `last`, and stand in for a summary that it lacks.
    """

    last: int
    private: bool
    summed_up: int | None = None
    title: str = ""
    summary: str = ""
    deaths: tuple[Memorial, ...] = ()
    fallen: tuple[str, ...] = ()


Cue: TypeAlias = (
    AbilityQuoted
    | CheckChanged
    | CluesAsked
    | CluesLearned
    | CluesNotKept
    | GroupRolled
    | Groupable
    | HandedOver
    | PageShown
    | PauseAsked
    | Thrown
    | SheetRead
    | SheetKept
    | SurvivorsLeft
    | PhraseSent
    | PhraseSaid
    | PhraseLeft
    | ConsentAsked
    | DeedShown
    | BlowReopened
    | Mourned
    | Died
    | Escaped
    | FoesLeft
    | Held
    | Hurt
    | LeftOut
    | NextStepsOffered
    | PauseStands
    | PhraseSpent
    | Recalled
    | RestOffered
    | Spared
    | SummaryOffered
)
Event: TypeAlias = Note | Aside | Recap | Cue
"""What a move's outcome holds, once its facts are in words."""


class Outcome(Value, frozen=True):
    """The result of a move, with its facts in words: all that the store commits and the cards show."""

    table: Table
    events: tuple[Event, ...] = ()
    entry: Entry | None = None
    snapshot: Table | None = None  # The table that an undo goes back to. None if it cannot be undone.
    # From the store: the slot and version on the undo stack that the move took, or that an undo freed.
    step: tuple[int, int] | None = None
    outbox: tuple[bytes, ...] = ()  # The cards to send, which are committed with the move.
    version: int = 0  # From the store: the table's version after it, or 0 if it wrote nothing.
    story: StoryChange | None = None
