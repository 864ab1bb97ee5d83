"""A check as one viewer may see it."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.cards.checks.views.headings import (
    Heading,
    as_shown,
    difficulty_range,
    heading,
    name_of,
    outcome,
    quoted_text,
    topic_of,
)
from bot.cards.common.excerpts import is_long
from bot.cards.common.plain_text import dotted
from bot.cards.common.sentences import full_name
from bot.cards.health.views import sees_numbers
from bot.rules.checks import goals, modifiers, naming, opposed
from bot.rules.engine.play import Play
from bot.rules.model.checks import (
    AbilityCheck,
    Aimed,
    AreaAttack,
    Ask,
    Attack,
    Check,
    Contest,
    Opposed,
    Resistance,
    Shared,
    Surprise,
    Timing,
    may_roll,
)
from bot.rules.model.names import listed, mention
from bot.rules.model.rolls import Help, Roll, Roller, Seat, Term, Verdict, total
from bot.rules.model.stats import Track
from bot.rules.model.table import Table
from bot.rules.model.values import CharacterId, UserId, Value, replace
from bot.rules.model.viewer import PUBLIC, Viewer
from bot.rules.rulesets import ruleset_of
from bot.rules.rulesets.protocol import Choice

_DECIDING = "may still spend Mind"


class SeatView(Value, frozen=True):
    """One roller's part of a card. `result` is how it stands, such as `Success with 62` or `did not roll`."""

    id: int
    name: str
    what: str
    player: UserId | None
    working: tuple[str, ...] = ()  # The parts of its sum.
    verdict: Verdict | None = None
    result: str = ""
    quote: str = ""  # The roller's line of fiction.
    helpers: tuple[str, ...] = ()  # A line for each helper's roll.
    difficulty: str = ""  # What it was rolled against, such as `difficulty 40`.
    could_add: tuple[str, ...] = ()  # The traits that a waiting roller could name, with their conditions.
    fated: bool = False
    waiting: bool = False
    away: bool = False
    dice: tuple[int, ...] = ()  # Of a paused roll, those that can be moved.
    paused: bool = False
    can_focus: bool = False
    mind: int = 0
    choices: tuple[Choice, ...] = ()
    outcome: tuple[str, ...] = ()  # What a save let through, or what a roll added toward a goal.
    again: bool = False  # It may roll again.
    spoiler: bool = False  # Its roll is shown inside a spoiler.

    @property
    def title(self) -> str:
        """Say who rolls what, for a roll that is shown apart from its shared card."""
        return dotted(self.name, self.what, self.difficulty)


class Tug(Value, frozen=True):
    """The score of a contest: the first side's lead, the lead that each needs, and the next exchange."""

    lead: int
    goals: tuple[int, int]
    exchange: int
    counts: tuple[int, int] | None = None  # In a race, each side's successes.


class CheckView(Value, frozen=True):
    """All that a check's card shows. If `veiled`, it is private or secret, and can be revealed."""

    id: int
    shared: bool  # It has a row for each roller, who taps to roll.
    title: str
    seats: tuple[SeatView, ...]
    details: tuple[str, ...]
    headline: str | None  # What stands in place of its one roller's result.
    result: str | None
    over: bool
    veiled: bool
    gm: str
    tug: Tug | None
    topic: str | None  # What an ask is for. Only an ask has one, and takes help on its card.
    difficulty: str  # The one that a shared card's title gives for all its rollers.
    fortitude: CharacterId | None = None  # Who may move the damage of this roll to Soul.
    empty: tuple[CharacterId, str] | None = None  # Whose weapon, and which, this attack has emptied.
    shortened: tuple[CharacterId, str] | None = None  # Whose ability, and which, has more text than is shown.


class Told(NamedTuple):
    """A roll as a line of the log, with its working and without."""

    whole: str
    brief: str


def view(table: Table, check: Check, viewer: Viewer) -> CheckView:
    """Give a check's card, without whatever this viewer may not see."""
    own = heading(table, check, viewer)
    seats = tuple([seat_view(table, check, seat, viewer) for seat in check.seats])
    return CheckView(
        id=check.id,
        shared=isinstance(check, Shared),
        title=_title(table, check, own, seats[0]),
        seats=seats,
        details=own.details,
        headline=own.headline,
        result="\n".join(own.result) or None,
        over=check.over,
        veiled=(check.private or check.secret) and not isinstance(check, Surprise),
        gm=ruleset_of(table).gm,
        tug=_tug(table, check) if isinstance(check, Contest) else None,
        topic=topic_of(check) if isinstance(check, Ask) else None,
        difficulty=own.difficulty,
        fortitude=_fortitude(table, as_shown(table, check)),
        empty=_emptied(check, viewer) if isinstance(check, Attack | AreaAttack) else None,
        shortened=_shortened(check, viewer) if isinstance(check, AbilityCheck) else None,
    )


def public(play: Play, check: Check) -> CheckView:
    """Give a check's public view after a move. It is cached, as the log and the card both use it."""
    if play.viewed is None or play.viewed[0] is not check:
        play.viewed = (check, view(play.table, check, PUBLIC))
    shown: CheckView = play.viewed[1]
    return shown


def _fortitude(table: Table, check: Check) -> CharacterId | None:
    if isinstance(check, Attack) and check.hit and check.hit.track == Track.BODY:
        hurt = table.characters.get(check.target.character or 0)
        return hurt.id if hurt and hurt.recent else None
    return None


def _emptied(attack: Attack | AreaAttack, viewer: Viewer) -> tuple[CharacterId, str] | None:
    who = attack.seats[0].who
    if attack.weapon.empty and sees_numbers(viewer, who):
        return (who.character or 0, attack.weapon.name)
    return None


def _shortened(check: AbilityCheck, viewer: Viewer) -> tuple[CharacterId, str] | None:
    seat = check.seats[0]
    # The button of a roll in a spoiler would give away that it succeeded.
    if is_long(quoted_text(check, viewer)) and not seat.spoiler:
        return (seat.who.character or 0, check.ability.name)
    return None


def _tug(table: Table, contest: Contest) -> Tug:
    """Give a contest's score. Once someone has won, their lead is shown as their whole goal."""
    ends = (contest.goals[0], -contest.goals[1])
    lead = opposed.lead(table, contest) if contest.winner is None else ends[contest.winner]
    return Tug(
        lead,
        contest.goals,
        contest.exchange + 1 if contest.done else contest.exchange,
        contest.counts and opposed.counts(table, contest),
    )


def summary(table: Table, check: Check, seat: Seat, viewer: Viewer) -> Told:
    """Write one seat's roll as a line of the log."""
    shown = seat_view(table, check, seat, viewer)
    own = heading(table, check, viewer)
    title = shown.title if isinstance(check, Shared) else _title(table, check, own, shown)
    details = own.details if isinstance(check, Attack | Aimed) else ()
    result = () if isinstance(check, Contest | Ask) else own.result
    return in_a_line(title, replace(shown, result=own.headline or shown.result), details, result)


def in_a_line(title: str, shown: SeatView, details: Sequence[str] = (), result: Sequence[str] = ()) -> Told:
    """Write a roll as one line: how it went and its check's `result`, then the working in brackets."""
    told = _joined([shown.result, *result, *shown.outcome, shown.quote])
    working = _joined([*shown.working, *shown.helpers, *details])
    brief = f"{title}: {told}."
    return Told(f"{title}: {told} ({working})." if working else brief, brief)


def _joined(parts: Sequence[str]) -> str:
    return "; ".join([part.removesuffix(".") for part in parts if part])


def seat_view(table: Table, check: Check, seat: Seat, viewer: Viewer) -> SeatView:
    """Give one roller's part of a card."""
    base = SeatView(
        seat.id, name_of(table, seat.who), full_name(seat.what), seat.who.player, spoiler=seat.spoiler
    )
    roll = seat.roll
    ruleset = ruleset_of(table)
    if seat.skipped and roll is None:
        return replace(base, result="did not roll")
    if roll is None:
        return _waiting(table, check, seat, viewer, base)
    choosing = roll.paused and viewer.user is not None and viewer.user == seat.who.player
    if opposed.set_aside(check) and not viewer.gm and not choosing:
        return replace(
            base, result=_DECIDING if roll.paused else "rolled, hidden for now", paused=roll.paused
        )

    blind = check.secret and not viewer.gm
    fated = roll.attempt.fated
    working = [] if fated else ruleset.describe(_masked(roll, seat.who, viewer), blind=blind)
    if seat.focus_by:
        lent = seat.focus_by != seat.who.player
        working.append(f"🎯 Focus lent by {mention(seat.focus_by)}" if lent else "🎯 Focus spent")
    can_focus = ruleset.can_rescue(roll) and _may_focus(table, check, seat, viewer)
    compared = isinstance(check, Opposed) and roll.verdict not in ("Automatic failure", "Automatic success")
    shown = replace(
        base,
        working=tuple(working),
        quote=f"“{seat.reason}”" if seat.reason else "",
        helpers=tuple([_help(table, helper, blind) for helper in seat.helpers]),
        difficulty="" if blind or fated else _faced(table, roll),
        can_focus=can_focus,
        fated=fated,
    )
    if isinstance(check, Ask) and check.goal and not roll.paused:
        gain = "" if blind else f" adds {goals.worth(table, check, seat)}"
        shown = replace(shown, outcome=(f"Roll {seat.earlier + 1}{gain}.",), again=may_roll(check, seat))
    if isinstance(check, Resistance):
        suffered = (result for result in check.results if result.target.same(seat.who))
        shown = replace(shown, outcome=tuple(line for r in suffered for line in outcome(table, r, viewer)))
    if roll.paused:
        character = table.characters.get(seat.who.character or 0)
        mind = character.track(Track.MIND) if character else 0
        own = roll.dice[: max(0, total(roll.attempt.terms))] if blind else roll.dice
        choices = tuple(ruleset.choices(roll, mind))
        result = _DECIDING if blind else f"{ruleset.scored(roll)} so far"
        return replace(shown, result=result, paused=True, mind=mind, choices=choices, dice=own)
    if blind or compared or roll.verdict is None:
        return replace(shown, result="rolled" if blind else ruleset.scored(roll))
    if reason := "the Kill Switch" if fated else ruleset.reason(roll):
        working.append(reason)
    return replace(shown, verdict=roll.verdict, result=ruleset.result(roll), working=tuple(working))


def _faced(table: Table, roll: Roll) -> str:
    lowest = ruleset_of(table).faced(roll.attempt)
    return "" if lowest is None else difficulty_range(lowest, roll.attempt.hardest)


def _waiting(table: Table, check: Check, seat: Seat, viewer: Viewer, base: SeatView) -> SeatView:
    """Give a roller who has yet to roll, with what will count for them and what could."""
    away = seat.who.player in table.away
    notes = ["away"] if away else []
    if traits := named_traits(table, seat, viewer):
        notes.append(f"with {listed(traits, most=3)}")
    if helpers := modifiers.helper_seats(table, check, seat):
        notes.append(f"helped by {listed(helper.who.name for helper in helpers)}")
    may_add = seat.who.player is not None and not isinstance(check, Contest)
    could_add = tuple(trait.label for trait in naming.on_offer(table, check, seat)) if may_add else ()
    return replace(base, result=", ".join(notes), waiting=True, away=away, could_add=could_add)


def _may_focus(table: Table, check: Check, seat: Seat, viewer: Viewer) -> bool:
    """Tell whether to offer Focus on a roll whose failure it could cancel."""
    character = table.characters.get(seat.who.character or 0)
    if not seat.fresh or seat.who.player is None or (character and character.kind == "machine"):
        return False
    if seat.spoiler and not viewer.gm and viewer.user not in (None, seat.who.player):
        return False  # Another player's `/status` would tell them of the low die.
    allowed = table.house.focus_per_session > 0
    return allowed and opposed.focus_matters(table, check, seat) and not opposed.set_aside(check)


def named_traits(table: Table, seat: Seat, viewer: Viewer) -> tuple[str, ...]:
    """List the traits that a roll to come will count, with their conditions."""
    who = table.characters.get(seat.who.character or 0)
    if not (seat.using and who and sees_numbers(viewer, who)):
        return ()
    return tuple(trait.label for trait in who.sheet.other_traits if trait.name in seat.using)


def _masked(roll: Roll, who: Roller, viewer: Viewer) -> Roll:
    """Replace an NPC's modifiers by their sum, so that players cannot read its sheet from the roll."""
    if sees_numbers(viewer, who):
        return roll
    terms = (Term("", total(roll.attempt.terms)),)
    shifts = (Term("", total(roll.attempt.shifts)),)
    return replace(roll, attempt=replace(roll.attempt, terms=terms, shifts=shifts, relief=()))


def _help(table: Table, helper: Help, blind: bool) -> str:
    start = f"🤝 {name_of(table, helper.who)} helps with {full_name(helper.what)}"
    roll = helper.roll
    if blind:
        return start
    working = "" if roll.attempt.fated else f" ({ruleset_of(table).brief(roll)})"
    return f"{start}{working}: {roll.verdict}"


def _title(table: Table, check: Check, own: Heading, first: SeatView) -> str:
    if check.done:
        stressed = any(seat.roll and seat.roll.attempt.stress is not None for seat in check.seats)
    else:
        stressed = modifiers.stressed(table, check)
    difficulty = own.difficulty if isinstance(check, Shared) else own.difficulty or first.difficulty
    timing = "action already used" if own.timing is Timing.SPENT else own.timing
    return dotted(*own.title, difficulty, "under stress" if stressed else None, timing)
