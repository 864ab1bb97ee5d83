"""What a check did to those whom it touched."""

from enum import StrEnum

from bot.rules.model.character import Effect, Health
from bot.rules.model.harm import Condition, Dying
from bot.rules.model.rolls import Roller
from bot.rules.model.stats import Track
from bot.rules.model.values import Value


class HitKind(StrEnum):
    """What a hit did."""

    DAMAGE = "damage"
    FATED = "fated"  # The attacker has said their Kill Switch, and the GM assigns the damage.
    INCORPOREAL = "incorporeal"
    NO_TRACK = "no_track"
    HEALING = "healing"


class Hit(Value, frozen=True):
    """What an attack or an ability did to a track, with its target's health just afterwards."""

    blow: HitKind  # Its kind. Stored games use this name.
    amount: int = 0
    lost: int = 0  # The part of `amount` that the track had to lose, or to regain.
    working: str = ""  # The damage dice, in dice notation.
    left: int = 0
    maximum: int = 0
    condition: Health = Health.UNHURT
    track: Track = Track.BODY


class Dealt(Value, frozen=True):
    """An amount that was rolled once, for all of an ability's targets."""

    amount: int
    working: str = ""


class Result(Value, frozen=True):
    """What an ability did to one target."""

    target: Roller
    hit: Hit | None = None
    effect: Effect | None = None
    displaced: Effect | None = None  # The one that `effect` was merged into, as it was before.
    crowded_out: bool = False  # The target had no room for another effect.
    rivalled: bool = False  # The target has another effect of that name, and only the stronger counts.


class Aftermath(Value, frozen=True):
    """What came of a save, with what it takes to put that back."""

    passed: bool
    critical: bool = False
    hit: Hit | None = None
    ended: Condition | None = None
    steadied: bool = False  # It made a track stable.
    tended: bool = False  # It stopped the loss of Body for the round.
    before: Dying | None = None
