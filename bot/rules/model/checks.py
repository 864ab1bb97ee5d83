"""The kinds of check. Each is one card's worth of rolling, and is stored under its `purpose`."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from operator import attrgetter
from typing import Literal, TypeAlias, TypeVar

from bot.rules.model.abilities import Ability, Amount
from bot.rules.model.character import Effect
from bot.rules.model.harm import Stake
from bot.rules.model.results import Aftermath, Dealt, Hit, Result
from bot.rules.model.rolls import Roller, Seat, Term, total
from bot.rules.model.sheet import Weapon
from bot.rules.model.stats import Defence, Range, Track
from bot.rules.model.values import ChannelId, CharacterId, UserId, Value, replace
from bot.rules.model.viewer import Viewer


class Timing(StrEnum):
    """Why a check was made outside the action budget."""

    OUT_OF_TURN = "out of turn"
    SPENT = "Primary Action already spent"


class Interruption(Value, frozen=True):
    """What ended a contest before either side had reached its goal, and which sides it happened to."""

    cause: Literal["fell", "left", "encounter ended"]
    sides: tuple[int, ...]  # The indexes of their seats.


class Mark(Value, frozen=True):
    """A target, and the terms of its defence if the roll is against one."""

    who: Roller
    terms: tuple[Term, ...] = ()
    hidden: bool = False  # A hidden NPC, which a public card neither shows nor counts the defence of.
    using: tuple[str, ...] = ()  # The traits that the GM named for it, which count for its save too.


_done = attrgetter("done")


class _Check(Value, frozen=True, tag_field="purpose"):
    """The fields of every kind of check.

    The properties are defaults. A kind in which one can vary, such as `difficulty`, declares it as a field.
    """

    id: int
    channel: ChannelId
    caller: UserId
    seats: tuple[Seat, ...]
    stale: bool = False  # It was made before this session began.

    @property
    def difficulty(self) -> int | None:
        """What the rolls are made against, if that is known."""
        return None

    @property
    def stress(self) -> bool | None:
        """Give its own setting of stress. None follows the scene."""
        return None

    @property
    def private(self) -> bool:
        """Tell whether all of it is for the caller and the GMs."""
        return False

    @property
    def secret(self) -> bool:
        """Tell whether its difficulty and verdicts are for the GMs."""
        return False

    @property
    def hardest(self) -> int | None:
        """Give the highest of several difficulties that one die is compared with."""
        return None

    @property
    def needs(self) -> int:
        """Give the net successes that it takes."""
        return 1

    @property
    def quiet(self) -> bool:
        """Tell whether it is rolled by itself, and told in a line with no card."""
        return False

    @property
    def others(self) -> tuple[Roller, ...]:
        """Whoever it affects without their rolling, such as a target."""
        return ()

    @property
    def purpose(self) -> str:
        """The tag under which this kind is stored."""
        return str(self.__struct_config__.tag)

    @property
    def done(self) -> bool:
        """Tell whether every seat has its result."""
        return all(map(_done, self.seats))

    @property
    def over(self) -> bool:
        """Tell whether no roll is still to come."""
        return self.done


class PlainCheck(_Check, frozen=True, kw_only=True, tag="check"):
    """One roller's own check."""

    difficulty: int | None = None
    stress: bool | None = None
    private: bool = False
    timing: Timing | None = None
    blind: bool = False  # It is private, and not even its caller sees it.


class Ask(_Check, frozen=True, kw_only=True, tag="ask"):
    """A roll that the GM asks of several."""

    topic: str  # As the GM named it. A seat has its roller's own name for that.
    difficulty: int = 0
    stress: bool | None = None
    secret: bool = False
    reaction: bool = False
    choices: tuple[str, ...] = ()  # The skills from which each roller takes one, if there are several.
    needs: int = 1
    goal: int | None = None  # It makes this a check over time, which each seat may roll again.
    banked: int = 0  # What was gained by rolls that have since made way for others.
    reached: bool = False
    reason: str = ""
    asked_at: float = 0
    clues: int = 0  # The id of a page of clues, if it has one.

    @property
    def graded(self) -> bool:
        """Tell whether it matters how well a roll succeeds."""
        return self.goal is not None or bool(self.clues)

    @property
    def over(self) -> bool:
        return self.done and (self.goal is None or self.reached or all(seat.skipped for seat in self.seats))


class Attack(_Check, frozen=True, kw_only=True, tag="attack"):
    """A roll against a target's defence, as that stood at the time."""

    target: Roller
    weapon: Weapon
    defence: Defence
    terms: tuple[Term, ...]
    distance: Range
    stress: bool | None = None
    private: bool = False
    hit: Hit | None = None
    critical: bool = False  # A Critical Success has set off the weapon's `critical`.
    given: Effect | None = None  # The condition that the weapon's `critical` gave, if it names one.

    @property
    def difficulty(self) -> int:
        return total(self.terms)

    @property
    def others(self) -> tuple[Roller, ...]:
        return (self.target,)


class _Aimed(_Check, frozen=True, kw_only=True):
    """One roll for any number of targets."""

    marks: tuple[Mark, ...] = ()
    difficulty: int = 0
    hardest: int | None = None
    stress: bool | None = None
    private: bool = False
    reached: tuple[Roller, ...] | None = None  # Whom it worked on. None is until it succeeds.
    results: tuple[Result, ...] = ()

    @property
    def others(self) -> tuple[Roller, ...]:
        """List the targets that its card shows."""
        return tuple(mark.who for mark in self.marks if not mark.hidden)


class AbilityCheck(_Aimed, frozen=True, kw_only=True, tag="ability"):
    """The check of an ability that has been paid for (A3)."""

    ability: Ability


class AreaAttack(_Aimed, frozen=True, kw_only=True, tag="area"):
    """An attack on several targets at once (G3)."""

    weapon: Weapon
    defence: Defence
    critical: bool = False  # A Critical Success has set off something for the GM to apply.


class Resistance(_Check, frozen=True, kw_only=True, tag="resist"):
    """The saves of an ability's targets (A5)."""

    ability: Ability
    source: Roller | None  # None is a hidden NPC, of whom the card says nothing.
    difficulty: int = 0
    private: bool = False
    amount: Amount = Amount()  # The damage or healing, which is rolled at the first failed save.
    dealt: Dealt | None = None  # What `amount` came to, once it is rolled.
    results: tuple[Result, ...] = ()

    @property
    def others(self) -> tuple[Roller, ...]:
        return (self.source,) if self.source else ()


class Save(_Check, frozen=True, kw_only=True, tag="save"):
    """A roll against lasting harm: a turn's save, a recovery, or first aid for a `patient`."""

    stake: Stake
    difficulty: int = 0
    needs: int = 1
    private: bool = False
    quiet: bool = False
    patient: Roller | None = None
    aftermath: Aftermath | None = None

    @property
    def others(self) -> tuple[Roller, ...]:
        return (self.patient,) if self.patient else ()


class Opposition(_Check, frozen=True, kw_only=True, tag="oppose"):
    """One roll for each of two sides."""

    timing: Timing | None = None


class Contest(_Check, frozen=True, kw_only=True, tag="contest"):
    """A tug of war, or a race. Its seats hold one exchange at a time."""

    goals: tuple[int, int]  # The lead that each side needs.
    lead: int = 0  # The first side's, before this exchange.
    exchange: int = 1
    winner: int | None = None  # The index of a seat, as is `withdrawn`.
    withdrawn: int | None = None
    staked: bool = False  # It was won in a social encounter.
    taken: tuple[Track, ...] = ()  # The tracks from which the loser paid.
    counts: tuple[int, int] | None = None  # In a race, each side's successes before this exchange.
    using: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())  # The traits that count in every exchange.
    interruption: Interruption | None = None

    @property
    def over(self) -> bool:
        """Tell whether someone has won or backed out, or it was cut short."""
        return self.winner is not None or self.withdrawn is not None or self.interruption is not None


class Surprise(_Check, frozen=True, kw_only=True, tag="surprise"):
    """One side's roll to catch the other unawares. The NPCs' is private, and the players' secret."""

    difficulty: int = 0
    private: bool = False
    secret: bool = False


Opposed: TypeAlias = Opposition | Contest
Shared: TypeAlias = Ask | Opposed | Resistance
"""The kinds whose card is posted first, and filled in by its rollers."""
Aimed: TypeAlias = AbilityCheck | AreaAttack
Check: TypeAlias = PlainCheck | Attack | Aimed | Save | Surprise | Shared

_Kind = TypeVar("_Kind", bound=_Check)


def with_seats(check: _Kind, seats: Iterable[Seat]) -> _Kind:
    return replace(check, seats=tuple(seats))


def with_seat(check: _Kind, old: Seat, new: Seat) -> _Kind:
    return with_seats(check, [new if seat.id == old.id else seat for seat in check.seats])


def without(check: Check, character: CharacterId) -> Check | None:
    """Return what is left of a check when a character leaves the table, or None if it cannot go on."""
    rolls = any(seat.who.character == character for seat in check.seats)
    if isinstance(check, Aimed) and len(check.marks) > 1 and not rolls:
        marks = tuple(mark for mark in check.marks if mark.who.character != character)
        reached = check.reached and tuple(who for who in check.reached if who.character != character)
        results = tuple(result for result in check.results if result.target.character != character)
        return replace(check, marks=marks, reached=reached, results=results)
    if any(other.character == character for other in check.others):
        return None
    return without_rollers(check, lambda who: who.character == character)


def without_rollers(check: Check, leaves: Callable[[Roller], bool]) -> Check | None:
    """Give a check without some rollers' seats. Only an ask or a card of saves goes on with fewer."""
    seats = tuple(seat for seat in check.seats if not leaves(seat.who))
    if len(seats) == len(check.seats):
        return check
    if seats and isinstance(check, Resistance):
        results = tuple(result for result in check.results if not leaves(result.target))
        return replace(check, seats=seats, results=results)
    return replace(check, seats=seats) if seats and isinstance(check, Ask) else None


def may_roll(check: Check, seat: Seat) -> bool:
    """Tell whether a seat waits for its roll, or in a check over time may roll again."""
    again = isinstance(check, Ask) and check.goal is not None and not check.reached
    return seat.waiting or (again and seat.done and not seat.skipped)


def visible(check: Check, viewer: Viewer) -> bool:
    """Tell whether a viewer may know of a check at all."""
    return not check.private or viewer.gm or (viewer.user == check.caller and not blind(check))


def blind(check: Check) -> bool:
    """Tell whether a check is for the GMs alone, whoever made it."""
    return isinstance(check, PlainCheck) and check.blind
