"""Who is ahead when two sides roll, and who has won (D10, S2, K4)."""

from bot.rules.model.checks import Check, Contest, Opposed, with_seat
from bot.rules.model.rolls import Seat
from bot.rules.model.table import Table
from bot.rules.model.values import replace
from bot.rules.rulesets import ruleset_of


def margin(table: Table, check: Opposed) -> int | None:
    """Give the successes by which the first side beats the second, once both have rolled."""
    first, second = (seat.roll for seat in check.seats)
    fated = [roll is not None and roll.attempt.fated for roll in (first, second)]
    if any(fated):
        return fated[0] - fated[1]
    return ruleset_of(table).margin(first, second) if first and second and check.done else None


def lead(table: Table, contest: Contest) -> int:
    """Give the first side's lead, with this exchange if both have rolled in it."""
    return contest.lead + (margin(table, contest) or 0)


def counts(table: Table, race: Contest) -> tuple[int, int]:
    """Give each side's successes in a race, with this exchange if both have rolled in it."""
    first, second = (seat.roll for seat in race.seats)
    one, other = race.counts or (0, 0)
    gains = ruleset_of(table).successes(first, second) if first and second and race.done else (0, 0)
    return one + gains[0], other + gains[1]


def winner(table: Table, check: Opposed) -> int | None:
    """Give the index of the side that has won: by a Kill Switch, by its roll, or by reaching its goal."""
    for side, seat in enumerate(check.seats):
        if seat.roll and seat.roll.attempt.fated:
            return side
    if isinstance(check, Contest) and check.counts is not None:
        first, second = (count - goal for count, goal in zip(counts(table, check), check.goals, strict=True))
        if max(first, second) < 0 or first == second:  # Neither is at its goal, or both are as far past it.
            return None
        return 0 if first > second else 1
    if isinstance(check, Contest):
        ahead = lead(table, check)
        goals = check.goals
    else:
        ahead = margin(table, check) or 0
        goals = (1, 1)
    if ahead >= goals[0]:
        return 0
    return 1 if -ahead >= goals[1] else None


def set_aside(check: Check) -> bool:
    """Tell whether this is a contest in which one roll is hidden until the other is made (S1)."""
    return isinstance(check, Contest) and not check.done


def focus_matters(table: Table, check: Check, seat: Seat) -> bool:
    """Tell whether Focus could change an opposed roll's result, as far as the other side's is known (D7)."""
    if not isinstance(check, Opposed) or not check.done or seat.roll is None:
        return True
    rescued = replace(seat, roll=ruleset_of(table).rescue(seat.roll))
    return margin(table, with_seat(check, seat, rescued)) != margin(table, check)
