"""Whom the table is waiting for, and when to remind them."""

import math
from collections.abc import Iterator

from bot.rules.engine import groups
from bot.rules.health import turn_saves
from bot.rules.model.checks import Check, Contest, may_roll
from bot.rules.model.encounter import Encounter
from bot.rules.model.rolls import Seat
from bot.rules.model.table import Table
from bot.rules.model.values import UserId, replace
from bot.rules.model.wait import Outage, Wait

RETRY_SECONDS = 60
MAX_SKIPPED = 100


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
    """Tell whether a seat is a contest's roll that is made on a turn, so that the turn is what is awaited."""
    encounter = table.encounters.get(check.channel)
    fighting = encounter is not None and encounter.round > 0 and seat.who.character in encounter.combatants
    return isinstance(check, Contest) and fighting and seat.waiting


def holders(table: Table, wait: Wait) -> tuple[UserId, ...]:
    """Return who must act on a wait. For an NPC, or for the turn of a player who is away, that is the GMs."""
    handed_over = wait.what is None and wait.player in table.away
    return (wait.player,) if wait.player and not handed_over else table.gms


def in_scene(table: Table) -> bool:
    return any(phrase.said_in is not None for phrase in table.phrases.values())


def unattended(table: Table, encounter: Encounter) -> bool:
    """Tell whether a whole round of turns has run out of time since a person last made a move."""
    slots = {
        c.slot
        for key, c in encounter.combatants.items()
        if turn_saves.has_turn(table, table.characters[key], c)
    }
    return encounter.unattended >= max(1, len(slots))


def _after_waiting(table: Table, wait: Wait, hours: int) -> float:
    """Return the time at which a wait will have lasted `hours`, not counting the bot's downtime."""
    began = max(wait.since, table.resumed)
    due = began + hours * 3600
    for start, until in table.downtime:
        if start < due and until > began:
            due += until - max(start, began)
    return due


def with_downtime(table: Table, outages: tuple[Outage, ...]) -> Table:
    """Return the table with those of the bot's outages that overlap its waits."""
    oldest = min((wait.since for wait in waits(table)), default=math.inf)
    downtime = tuple(outage for outage in outages if outage[1] > oldest)
    return table if downtime == table.downtime else replace(table, downtime=downtime)


def deadlines(table: Table) -> Iterator[tuple[float, Wait]]:
    """Give each wait that the house rule `skip_hours` will pass over, and when. None is ever a GM's."""
    if table.house.skip_hours is None or table.paused or in_scene(table):
        return
    for wait in waits(table):
        idle = wait.what is None and unattended(table, table.encounters[wait.channel])
        on_a_gm = not holders(table, wait) or holders(table, wait)[0] in table.gms
        if not (idle or on_a_gm or wait.private or -wait.id in table.nudges):
            yield _after_waiting(table, wait, table.house.skip_hours), wait


def mark_skipped(table: Table, skipped: list[Wait]) -> Table:
    """Record the waits that ran out of time, as negative ids in `Table.nudges`, so none is skipped twice."""
    marks = [*(key for key in table.nudges if key < 0), *(-wait.id for wait in skipped)][-MAX_SKIPPED:]
    reminders = {key: retry for key, retry in table.nudges.items() if key > 0}
    return replace(table, nudges=reminders | dict.fromkeys(marks)) if skipped else table


def _reminders(table: Table) -> Iterator[tuple[float, Wait]]:
    if table.house.nudge_hours is None or table.paused:
        return
    for wait in waits(table):
        due = table.nudges.get(wait.id, _after_waiting(table, wait, table.house.nudge_hours))
        if due is not None and not wait.private and not set(holders(table, wait)) <= set(table.away):
            yield due, wait


def next_due(table: Table) -> float | None:
    """Return when the table's next reminder, skip or import expiry is due, in seconds since the epoch."""
    if table.staged is None and table.house.nudge_hours is None and table.house.skip_hours is None:
        return None
    times = [due for due, _ in (*_reminders(table), *deadlines(table))]
    if table.staged and table.staged_until is not None:
        times.append(table.staged_until)
    return min(times, default=None)


def without_late_import(table: Table, now: float) -> Table:
    """Give a table without the import whose time is up."""
    late = table.staged_until is not None and table.staged_until <= now
    return replace(table, staged=None, staged_until=None) if late else table


def claim(table: Table, now: float) -> tuple[Table, list[Wait]]:
    """Return the reminders that are due, and the table with a retry scheduled for each until `mark_sent`."""
    table = without_late_import(table, now)
    overdue = {wait.id for at, wait in deadlines(table) if at <= now}
    due = [wait for at, wait in _reminders(table) if at <= now and wait.id not in overdue]
    if not due:
        return table, []
    live = {wait.id for wait in waits(table)}
    kept = {key: retry for key, retry in table.nudges.items() if key in live or key < 0}
    return replace(table, nudges=kept | {wait.id: now + RETRY_SECONDS for wait in due}), due


def mark_sent(table: Table, wait: int) -> Table:
    """Record that a reminder went out, so that it never does again."""
    return replace(table, nudges=table.nudges | {wait: None})
