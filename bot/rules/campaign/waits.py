"""Whom the table is waiting for, and when to remind them."""

from collections.abc import Iterator

from bot.rules.engine import groups
from bot.rules.model.checks import Check, Contest, may_roll
from bot.rules.model.rolls import Seat
from bot.rules.model.table import Table
from bot.rules.model.values import replace
from bot.rules.model.wait import Wait

RETRY_SECONDS = 60


def waits(table: Table) -> Iterator[Wait]:
    """List what is awaited, as anyone who can see its card may know it."""
    for encounter in table.encounters.values():
        if turn := encounter.turn:
            who = table.characters[turn.character]
            name = groups.turn_name(table, encounter)
            yield Wait(
                turn.id, encounter.card, encounter.channel, who.player, name, turn.since, encounter.round
            )
    for check in table.checks.values():
        for seat in check.seats:
            if (not seat.done or may_roll(check, seat)) and not rolled_on_turn(table, check, seat):
                yield Wait(
                    seat.id,
                    check.id,
                    check.channel,
                    seat.who.player,
                    seat.who.name,
                    seat.since,
                    what=seat.what,
                    paused=seat.roll is not None and seat.roll.paused,
                    private=check.private,
                )


def rolled_on_turn(table: Table, check: Check, seat: Seat) -> bool:
    """Tell whether a seat is a combatant's side of a contest, whose turn is then the wait."""
    encounter = table.encounters.get(check.channel)
    fighting = encounter is not None and encounter.round > 0 and seat.who.character in encounter.combatants
    return isinstance(check, Contest) and fighting and seat.waiting


def _reminders(table: Table) -> Iterator[tuple[float, Wait]]:
    if table.house.nudge_hours is None:
        return
    for wait in waits(table):
        holders = {wait.player} if wait.player else set(table.gms)
        due = table.nudges.get(wait.id, wait.since + table.house.nudge_hours * 3600)
        if due is not None and not wait.private and not holders <= set(table.away):
            yield due, wait


def next_due(table: Table) -> float | None:
    """Give the time of the table's next reminder, or of its import's end, as seconds since the epoch."""
    times = [due for due, _ in _reminders(table)]
    if table.staged and table.staged_until is not None:
        times.append(table.staged_until)
    return min(times, default=None)


def without_late_import(table: Table, now: float) -> Table:
    """Give a table without the import whose time is up."""
    late = table.staged_until is not None and table.staged_until <= now
    return replace(table, staged=None, staged_until=None) if late else table


def claim(table: Table, now: float) -> tuple[Table, list[Wait]]:
    """Take the reminders that are due. One that is not marked as sent comes due again shortly."""
    table = without_late_import(table, now)
    due = [wait for at, wait in _reminders(table) if at <= now]
    if not due:
        return table, []
    live = {wait.id for wait in waits(table)}
    kept = {key: retry for key, retry in table.nudges.items() if key in live}
    return replace(table, nudges=kept | {wait.id: now + RETRY_SECONDS for wait in due}), due


def mark_sent(table: Table, wait: int) -> Table:
    """Record that a reminder went out, so that it never does again."""
    return replace(table, nudges=table.nudges | {wait: None})
