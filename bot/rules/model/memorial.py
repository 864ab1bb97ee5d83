"""What a character does in their Kill Switch scene, and what the table keeps of their death."""

from bot.rules.model.rolls import Roller
from bot.rules.model.stats import Track
from bot.rules.model.values import ChannelId, CharacterId, UserId, Value

MAX_DEED = 200
MAX_FELLED = 25
MAX_BLOWS = 10
MAX_MEMORIALS = 30


class Blow(Value, frozen=True):
    """An attack or an ability from a Kill Switch scene, whose amount the GM has yet to settle."""

    by: Roller
    channel: ChannelId
    targets: tuple[CharacterId, ...]
    track: Track
    heals: bool = False


class Deed(Value, frozen=True):
    """What has been done in the scene of the phrase with this id."""

    phrase: int
    told: str = ""  # In the player's own words.
    felled: tuple[str, ...] = ()  # The names of the NPCs whom the scene's readers saw brought down.


class Memorial(Value, frozen=True):
    """A death by the Kill Switch. It outlasts the character's sheet.

    `room` is the private thread or linked channel where it happened. Only a viewer who is admitted there may
    be shown it. None means the readers of the table's own channel.
    """

    name: str
    player: UserId
    words: str
    at: float
    room: ChannelId | None = None
    deed: str = ""
    felled: tuple[str, ...] = ()
    session: int | None = None  # The number of the session that was open.
    sessions: int | None = None  # How many they were played in, if that is known.
    since: float | None = None  # When they came to this table, if that is known.


def blows_without(blows: dict[int, Blow], user: UserId) -> dict[int, Blow]:
    return {key: blow for key, blow in blows.items() if blow.by.player != user}


def memorials_without(memorials: tuple[Memorial, ...], user: UserId) -> tuple[Memorial, ...]:
    return tuple(memorial for memorial in memorials if memorial.player != user)
