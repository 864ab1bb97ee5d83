"""Harm that lasts: conditions, dying, and what a turn's start asks of a character (H1 to H7)."""

from enum import Enum, StrEnum, auto

from bot.rules.model.stats import Track
from bot.rules.model.values import CharacterId, Value

MAX_RANK = 20

STAYING_POWER = {Track.BODY: "END", Track.MIND: "WIS", Track.SOUL: "WLL"}
"""The stat with which each track recovers, and which says how far below 0 it can go."""


class Condition(StrEnum):
    """The effects that run themselves."""

    BLEEDING = "Bleeding"
    BURNING = "Burning"
    STUN = "Stun"
    PANIC = "Panic"


class Ranks(Enum):
    """What comes of getting a condition twice."""

    NONE = auto()  # It has no rank.
    ADD = auto()
    HIGHER = auto()


class TurnSave(Value, frozen=True):
    """The save that a condition calls for as each turn begins."""

    stats: tuple[str, ...]  # The best of these is rolled.
    needs: int = 1
    usual_rank: int | None = None  # Each rank above or below this is a step harder or easier.
    ends: bool = False  # Passing it ends the condition.


class Recovery(Value, frozen=True):
    """The roll that ends a condition, with a success for each rank."""

    skill: str
    primary: bool  # It takes the Primary Action, and not a Secondary one.
    harder: int = 0


class Course(Value, frozen=True):
    """How a condition runs. One with a save or a recovery has a `Stake` of the same name."""

    sign: str
    state: str  # It completes "is still".
    ranks: Ranks = Ranks.HIGHER
    save: TurnSave | None = None
    recovery: Recovery | None = None
    lingers: bool = False  # It outlasts the encounter.


COURSES = {
    Condition.BLEEDING: Course("🩸", "Bleeding", Ranks.ADD, TurnSave(("END",), usual_rank=2), lingers=True),
    Condition.BURNING: Course("🔥", "Burning", recovery=Recovery("Survival", primary=True), lingers=True),
    Condition.STUN: Course("💫", "stunned", Ranks.NONE, TurnSave(("END", "WLL"), needs=3, ends=True)),
    Condition.PANIC: Course("😱", "in a Panic", recovery=Recovery("WLL", primary=False, harder=1)),
}
TURN_SAVES = {kind: course.save for kind, course in COURSES.items() if course.save}
RECOVERIES = {kind: course.recovery for kind, course in COURSES.items() if course.recovery}


class Until(StrEnum):
    """What ends an effect, beside its rounds."""

    ENCOUNTER = "encounter"
    REST = "rest"  # A long one.
    TURN = "turn"  # The end of its bearer's next turn.


class Standing(Enum):
    """What a character can do."""

    ABLE = auto()
    FADING = auto()  # Awake at 0 or less, with Secondary Actions only.
    STUNNED = auto()  # It has a turn, for its save, and no actions.
    UNCONSCIOUS = auto()  # It has a turn only while that can change something.
    DOWN = auto()  # It is at 0 without the house rule `dying`, and loses its turns.
    DEAD = auto()


class Dying(Value, frozen=True):
    """The state of a player's character at 0 or less, under the house rule `dying`."""

    unconscious: bool = False
    stable: tuple[Track, ...] = ()  # Below 0, and needing no save until it is hurt again.
    asked: bool = False  # It is at death's door, and its player has been asked.
    declined: bool = False


class Recent(Value, frozen=True):
    """The Body damage that Fortitude can still move."""

    dealt: int
    lost: int  # Less than was dealt, if Body reached death's door.
    before: Dying | None = None


class SetAside(Value, frozen=True):
    """Wounds that did not fit under a lowered maximum. They come back as it rises again."""

    wounds: int
    maximum: int  # What the track's maximum was when they were last counted.


class Stake(StrEnum):
    """What a save, a recovery or first aid is rolled for."""

    BLEEDING = "Bleeding"
    AWAKE = "Awake"
    BODY = "Body"
    MIND = "Mind"
    SOUL = "Soul"
    STUN = "Stun"
    BURNING = "Burning"
    PANIC = "Panic"
    AID = "First aid"

    @property
    def condition(self) -> Condition | None:
        """Give the condition that it is rolled against, if it is."""
        return Condition.__members__.get(self.name)

    @property
    def track(self) -> Track | None:
        """Give the failing track that it is rolled for, if it is."""
        return Track.__members__.get(self.name)

    @property
    def ends(self) -> Condition | None:
        """Give the condition that passing it ends for the roller."""
        kind = self.condition
        return kind if kind in RECOVERIES or (kind in TURN_SAVES and TURN_SAVES[kind].ends) else None


ACTIONS = (*map(Stake, RECOVERIES), Stake.AID)
"""The stakes that a character spends an action on. The others are a turn's saves."""


class Tick(Value, frozen=True):
    """Something that a turn's start or end did by itself: a save, or the damage of a named effect."""

    cause: str
    passed: bool | None = None  # None is no save.
    amount: int = 0
    track: Track = Track.BODY
    who: CharacterId = 0
