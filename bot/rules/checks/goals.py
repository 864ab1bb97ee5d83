"""A check over time: rolls add up until they reach a goal (G5)."""

from collections.abc import Callable

from bot.rules.model.checks import Ask, Check, with_seat
from bot.rules.model.rolls import Roller, Seat
from bot.rules.model.table import Table
from bot.rules.model.values import replace
from bot.rules.rulesets import ruleset_of


def worth(table: Table, ask: Ask, seat: Seat) -> int:
    """Give what a seat's latest roll adds. A Kill Switch is worth the whole goal."""
    if seat.roll is None or seat.roll.paused:
        return 0
    return (ask.goal or 0) if seat.roll.attempt.fated else ruleset_of(table).worth(seat.roll)


def progress(table: Table, ask: Ask) -> int:
    return ask.banked + sum(worth(table, ask, seat) for seat in ask.seats)


def met(table: Table, check: Check) -> bool:
    """Tell whether this is a check over time whose rolls add up to its goal."""
    return isinstance(check, Ask) and check.goal is not None and progress(table, check) >= check.goal


def again(table: Table, ask: Ask, seat: Seat) -> tuple[Ask, Seat]:
    """Add a seat's roll to the running total, and return the check and the seat ready to roll again."""
    old = next(each for each in ask.seats if each.id == seat.id)
    new = replace(
        seat,
        roll=None,
        helpers=(),
        focus_by=None,
        fresh=False,
        reason="" if seat.reason == old.reason else seat.reason,
        earlier=seat.earlier + 1,
        bonus=seat.bonus - old.bonus,
    )
    return replace(with_seat(ask, old, new), banked=ask.banked + worth(table, ask, old)), new


def banked(table: Table, leaves: Callable[[Roller], bool]) -> dict[int, Check]:
    """Return the table's checks with the rolls of those who are leaving added to each running total."""
    checks = dict(table.checks)
    for ask in table.checks.values():
        if isinstance(ask, Ask) and ask.goal:
            gained = sum(worth(table, ask, seat) for seat in ask.seats if leaves(seat.who))
            checks[ask.id] = replace(ask, banked=ask.banked + gained)
    return checks


def resolve(table: Table, ask: Ask) -> Ask:
    """Close the card once its goal is reached. A secret one stays open until it is revealed."""
    if ask.secret or not met(table, ask):
        return ask
    seats = tuple(replace(seat, skipped=True) if seat.waiting else seat for seat in ask.seats)
    return replace(ask, seats=seats, reached=True)
