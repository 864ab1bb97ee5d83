"""A check as one viewer may see it."""

from msgspec.structs import replace

from bot.rules import attempts
from bot.rules.base import UserId, Value
from bot.rules.names import listed, mention
from bot.rules.rolls import Check, Help, Purpose, Roll, Roller, Seat, Term, Verdict, spelled, total
from bot.rules.rulesets import ruleset_of
from bot.rules.rulesets.protocol import Choice
from bot.rules.state import Table, Viewer


class SeatView(Value, frozen=True):
    """One roller's part of a card. `state` is what stands in for a result that is not shown."""

    id: int
    name: str
    what: str
    player: UserId | None
    lines: tuple[str, ...] = ()
    verdict: Verdict | None = None
    reason: str = ""
    state: str = ""
    waiting: bool = False
    paused: bool = False
    can_focus: bool = False
    mind: int = 0
    choices: tuple[Choice, ...] = ()


class Tug(Value, frozen=True):
    """A contest's rope: the first side's lead, the lead that each needs, and the exchange to roll next."""

    lead: int
    goals: tuple[int, int]
    exchange: int


class CheckView(Value, frozen=True):
    """A check's card. `veiled` says that something on it waits for Reveal."""

    id: int
    purpose: Purpose
    title: str
    seats: tuple[SeatView, ...]
    details: tuple[str, ...]
    result: str | None
    over: bool
    veiled: bool
    gm: str
    tug: Tug | None
    topic: str | None


def visible(check: Check, viewer: Viewer) -> bool:
    """Tell whether a viewer may know of a check at all."""
    return not check.private or viewer.gm or viewer.user == check.caller


def set_aside(check: Check) -> bool:
    """Tell whether a contest's rolls are hidden until both are in (S1)."""
    return check.contest is not None and not check.done


def margin(table: Table, check: Check) -> int | None:
    """Give the successes by which the first side leads the second, once both have rolled (D10, K4)."""
    first, second = (seat.roll for seat in check.seats)
    fated = [roll is not None and roll.attempt.fated for roll in (first, second)]
    if any(fated):
        return fated[0] - fated[1]
    return ruleset_of(table).margin(first, second) if first and second and check.done else None


def focus_matters(table: Table, check: Check, seat: Seat) -> bool:
    """Tell whether Focus could change an opposed roll's result, as far as the other side's is known (D7)."""
    if check.purpose not in ("oppose", "contest") or not check.done or seat.roll is None:
        return True
    rescued = replace(seat, roll=ruleset_of(table).rescue(seat.roll))
    after = replace(check, seats=tuple(rescued if other.id == seat.id else other for other in check.seats))
    return margin(table, after) != margin(table, check)


def view(table: Table, check: Check, viewer: Viewer) -> CheckView:
    """Give a check's card, without whatever this viewer may not see."""
    seats = tuple(seat_view(table, check, seat, viewer) for seat in check.seats)
    tug = None
    if contest := check.contest:
        lead = contest.lead + (margin(table, check) or 0)
        if contest.winner is not None:
            lead = -contest.goals[1] if contest.winner else contest.goals[0]
        tug = Tug(lead, contest.goals, contest.exchange + check.done)
    veiled = (check.private or check.secret) and check.purpose != "surprise"
    details, result = _details(table, check, viewer), _result(table, check)
    return CheckView(
        check.id,
        check.purpose,
        _title(table, check),
        seats,
        details,
        result,
        check.over,
        veiled,
        ruleset_of(table).gm,
        tug,
        check.topic or check.seats[0].what if check.purpose == "ask" else None,
    )


def summary(table: Table, check: Check, seat: Seat, viewer: Viewer) -> str:
    """Write one seat's roll as a line of the log."""
    shown = seat_view(table, check, seat, viewer)
    title = f"{shown.name} · {shown.what}" if check.shared else _title(table, check)
    parts = [
        *(_details(table, check, viewer) if check.strike else ()),
        *shown.lines,
        shown.verdict or ("" if shown.lines and not shown.paused else shown.state),
    ]
    if result := None if check.contest else _result(table, check):
        parts += result.splitlines()
    return f"{title}: {'; '.join(part for part in parts if part).rstrip('.')}."


def seat_view(table: Table, check: Check, seat: Seat, viewer: Viewer) -> SeatView:
    """Give one roller's part of a card."""
    base = SeatView(seat.id, _name(table, seat.who), seat.what, seat.who.player)
    roll, ruleset = seat.roll, ruleset_of(table)
    if seat.skipped:
        return replace(base, state="did not roll")
    if roll is None:
        helpers = [helper.who.name for helper in attempts.helper_seats(table, check, seat)]
        state = "away" if seat.who.player in table.away else "to roll"
        return replace(
            base, state=f"{state}, helped by {listed(helpers)}" if helpers else state, waiting=True
        )
    choosing = roll.paused and viewer.user is not None and viewer.user == seat.who.player
    if set_aside(check) and not viewer.gm and not choosing:
        return replace(base, state="moving dice" if roll.paused else "rolled, set aside", paused=roll.paused)

    blind = check.secret and not viewer.gm
    lines = [_help(table, helper, blind) for helper in seat.helpers]
    lines += [] if roll.attempt.fated else ruleset.describe(_masked(roll, seat.who, viewer), blind=blind)
    if seat.focus_by:
        lent = seat.focus_by != seat.who.player
        lines.append(f"🎯 Focus lent by {mention(seat.focus_by)}" if lent else "🎯 Focus spent")
    character = table.characters.get(seat.who.character or 0)
    may_focus = seat.fresh and seat.who.player is not None and not (character and character.kind == "machine")
    rescuable = may_focus and table.house.focus_per_session > 0 and ruleset.can_rescue(roll)
    rescuable = rescuable and focus_matters(table, check, seat)
    opposed = check.purpose in ("oppose", "contest") and roll.verdict not in (
        "Automatic failure",
        "Automatic success",
    )
    shown = replace(base, lines=tuple(lines), can_focus=rescuable and not set_aside(check))
    if roll.paused:
        mind = max(0, character.track("Mind")) if character else 0
        return replace(
            shown, state="moving dice", paused=True, mind=mind, choices=tuple(ruleset.choices(roll, mind))
        )
    if blind or opposed or roll.verdict is None:
        return replace(shown, state="rolled" if blind else f"{ruleset.score} {roll.score}")
    return replace(
        shown, verdict=roll.verdict, reason="the Kill Switch" if roll.attempt.fated else ruleset.reason(roll)
    )


def _name(table: Table, who: Roller) -> str:
    character = table.characters.get(who.character or 0)
    return character.name if character else who.name


def _masked(roll: Roll, who: Roller, viewer: Viewer) -> Roll:
    """Fold an NPC's terms into one, so that players do not read its sheet."""
    if who.player is not None or viewer.gm:
        return roll
    return replace(roll, attempt=replace(roll.attempt, terms=(Term("", total(roll.attempt.terms)),)))


def _help(table: Table, helper: Help, blind: bool) -> str:
    start, roll = f"🤝 {_name(table, helper.who)} helps with {helper.what}", helper.roll
    if blind:
        return start
    working = "" if roll.attempt.fated else f" ({ruleset_of(table).brief(roll)})"
    return f"{start}{working}: {roll.verdict}"


def _title(table: Table, check: Check) -> str:
    first = check.seats[0]
    name = _name(table, first.who)
    if check.strike:
        parts = [f"{name} attacks {_name(table, check.strike.target)}", check.strike.weapon.name]
    elif check.purpose == "ask":
        parts = [f"{'Reaction Roll' if check.reaction else 'Roll'} · {check.topic or first.what}"]
    elif check.shared:
        parts = [
            "Contest" if check.contest else "Opposing check",
            f"{name} vs {_name(table, check.seats[1].who)}",
        ]
    else:
        parts = [*(["Surprise"] if check.purpose == "surprise" else []), name, first.what]
    rolled = [seat.roll for seat in check.seats if seat.roll]
    if (
        any(roll.attempt.stress is not None for roll in rolled)
        if check.done
        else attempts.stressed(table, check)
    ):
        parts.append("under stress")
    return " · ".join([*parts, *([check.timing] if check.timing else [])])


def _details(table: Table, check: Check, viewer: Viewer) -> tuple[str, ...]:
    ruleset = ruleset_of(table)
    if strike := check.strike:
        working = spelled(strike.terms).removeprefix(" + ").strip()
        known = viewer.gm or strike.target.player is not None
        defence = f"{ruleset.difficulty_name}: {working}" if known else f"against {strike.defence}"
        return (f"{strike.distance} range · {defence}",)
    if check.secret and not viewer.gm:
        return (f"The {ruleset.difficulty_name} is secret",)
    if check.purpose == "ask":
        return (f"{ruleset.difficulty_name} {check.difficulty}",)
    return ()


def _result(table: Table, check: Check) -> str | None:
    if check.strike:
        return check.strike.result
    names = [_name(table, seat.who) for seat in check.seats]
    if contest := check.contest:
        if contest.withdrawn is not None:
            return f"{names[contest.withdrawn]} backs out"
        return None if contest.winner is None else f"{names[contest.winner]} wins"
    if check.purpose == "oppose" and check.done:
        lead = margin(table, check)
        return "Called off" if lead is None else f"{names[lead < 0]} wins" if lead else "Stand-off"
    return None
