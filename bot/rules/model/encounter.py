"""An encounter: its combatants, what each has done, and whose turn it is."""

from enum import StrEnum

from bot.rules.model.character import Side, Slot
from bot.rules.model.harm import Stake, Tick
from bot.rules.model.stats import Defence, Range
from bot.rules.model.values import ChannelId, CharacterId, UserId, Value

MAX_COMBATANTS = 150


class ActionKind(StrEnum):
    """What a Primary or a Secondary Action can be spent on, by its name in the game."""

    CHECK = "check"
    ATTACK = "attack"
    CONTEST = "contest"
    ABILITY = "ability"
    DELAY = "Delay"
    CHANGE_INITIATIVE = "Change Initiative"
    MOVE = "Move"
    DEFEND = "Defend"
    TAKE_COVER = "Take Cover"
    DODGE = "Dodge"
    BOARD = "Board"
    LEAVE = "Leave"
    RECOVER = "Recover"
    AID = "First aid"
    ARM = "Reload or draw a weapon"
    SCREEN = "Check a screen"
    SWITCH = "Flip a switch"
    SPEAK = "Speak"


class Queued(Value, frozen=True):
    """An attack that is held, in private, for a character's next turn."""

    targets: tuple[CharacterId, ...]
    weapon: str | None = None
    bonus: int = 0
    stress: bool | None = None
    mind: int | None = None
    defence: Defence = Defence.PD
    using: str | None = None
    reason: str | None = None
    after: int = 0  # The turn on which it was queued, and so is not for.
    lapsed: bool = False  # A Kill Switch has been said since.


class Combatant(Value, frozen=True):
    """A character's place in an encounter, and what it has done there."""

    character: CharacterId
    initiative: int
    slot: Slot
    next_initiative: int | None = None
    position: int = 0
    acted: bool = False  # Its turn of this round has come.
    primary: ActionKind | None = None
    secondary: tuple[ActionKind, ...] = ()
    delay: str | None = None  # The condition of a held action, as it was typed.
    fired: bool = False  # That condition was met, and the action is still to be taken.
    defending: CharacterId | None = None
    dodging: Range | None = None
    cover: int | None = None
    exposed: bool = False
    missed: bool = False  # Its turn of this round came, and it could not take it.
    new: bool = False  # It joined after round 1 began, and has had no turn yet.
    improvised: tuple[str, ...] = ()  # This turn's Secondary Actions that are on no list, as typed.
    activated: tuple[str, ...] = ()  # The abilities that it has used this round.
    owed: tuple[Stake, ...] = ()  # The saves that its turn began with, and that are not yet rolled.
    burning: bool = False  # It was Burning when its turn began.
    reeling: bool = False  # It has shaken off Stun, and acts from its next turn.
    tended: bool = False  # First aid has stopped its loss of Body for this round.
    queued: Queued | None = None


class Turn(Value, frozen=True):
    """One turn."""

    id: int
    character: CharacterId
    since: float
    ping: bool = True  # False when the GM also had the turn before.
    fresh: bool = False  # The saves and damage of its start are still to come, later in the same move.
    ticks: tuple[Tick, ...] = ()  # The saves and damage that its start has set off.
    others: tuple[CharacterId, ...] = ()  # The rest of a group. `character` is not hidden, unless all are.

    @property
    def members(self) -> tuple[CharacterId, ...]:
        """List all whose turn it is."""
        return (self.character, *self.others)


class Encounter(Value, frozen=True):
    """An encounter in a channel or thread."""

    id: int
    channel: ChannelId
    gm: UserId
    social: bool = False
    round: int = 0  # 0 is joining.
    slot: Slot = ()  # How far the round has come.
    turn: Turn | None = None  # After joining, None means that nobody can act.
    combatants: dict[CharacterId, Combatant] = {}
    surprise_rolled: bool = False
    surprised: Side | None = None
    winners: tuple[CharacterId, ...] = ()  # Of its contests, when it has social stakes.
    gone: tuple[CharacterId, ...] = ()  # They had their turn this round and left, so rejoining gives none.
    busy: bool = False  # A Primary Action was seen this round.
    quiet: bool = False  # No Primary Action was seen in the last round.
    played: int = 0  # The last round in which anything happened.
    recapped: int = 0  # What `played` was when this session began.
    unattended: int = 0  # The turns in a row that ran out of time, with no move by anyone.
    left: tuple[CharacterId, ...] = ()  # They were in it and were taken out, so its end still reaches them.
    title: str = ""  # This and the story are public.
    story: str = ""

    @property
    def card(self) -> int:
        """Give the id of its card. Each turn has its own."""
        return self.turn.id if self.turn else self.id
