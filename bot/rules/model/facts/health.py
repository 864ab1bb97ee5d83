"""What happens to tracks and effects. Each character is as it stands afterwards."""

from typing import TypeAlias

from bot.rules.model.character import Character, Effect
from bot.rules.model.facts.audiences import ForCaller, ForTable
from bot.rules.model.harm import Tick
from bot.rules.model.results import Result
from bot.rules.model.stats import Track


class Damaged(ForTable, frozen=True):
    """`amount` was dealt to a track, which `lost` what it had of that. `working` shows any dice."""

    target: Character
    track: Track
    amount: int
    lost: int
    working: str


class NothingToLose(ForTable, frozen=True):
    """Damage was aimed at a track that the target lacks."""

    target: Character
    track: Track


class Healed(ForTable, frozen=True):
    """A track got `amount` back."""

    target: Character
    track: Track
    amount: int
    working: str


class Affected(ForTable, frozen=True):
    """An attack or an ability had a result that no public card shows."""

    target: Character
    result: Result


class LastMindSpent(ForCaller, frozen=True):
    """Focus took the last of a character's Mind."""

    who: Character


class StakesMoved(ForTable, frozen=True):
    """A contest's loser paid 1 from each of these tracks, or got it back."""

    loser: Character
    tracks: tuple[Track, ...]
    returned: bool


class EncounterWon(ForTable, frozen=True):
    """A social encounter's winner gained 1 Mind, if it has any."""

    who: Character


class EffectAdded(ForTable, frozen=True):
    """An effect was put on a character, or one that it had was `changed`."""

    target: Character
    effect: Effect
    changed: bool = False


class MaximumMoved(ForTable, frozen=True):
    """Gear changed a track's maximum from what it `was`, and the track with it."""

    who: Character
    track: Track
    was: int


class StayedUp(ForTable, frozen=True):
    """A track's maximum fell below its wounds, and the character was kept from going down."""

    who: Character
    track: Track


class Lapsed(ForTable, frozen=True):
    """An effect ended, or with no `effect` a Delay ran out."""

    who: Character
    effect: str | None


class LapsedUnseen(ForCaller, frozen=True):
    """A tick befell a hidden NPC, or an effect or a Delay ran out on it, while a player was making a move."""

    who: Character
    effect: str | None
    tick: Tick | None = None


class Restored(ForTable, frozen=True):
    """Every track was healed in full."""

    who: Character


HealthFact: TypeAlias = (
    Damaged
    | NothingToLose
    | Healed
    | Affected
    | LastMindSpent
    | StakesMoved
    | EncounterWon
    | EffectAdded
    | MaximumMoved
    | StayedUp
    | Lapsed
    | LapsedUnseen
    | Restored
)
