"""What happens to a progress clock."""

from typing import TypeAlias

from bot.rules.model.clocks import ProgressClock
from bot.rules.model.facts.audiences import ForTable


class ClockSet(ForTable, frozen=True):
    """A clock was made, or else changed from `old`. `on_card` means that its own card was pressed."""

    clock: ProgressClock
    old: ProgressClock | None
    on_card: bool


class ClockRemoved(ForTable, frozen=True):
    """A clock was taken off the table."""

    clock: ProgressClock


ClockFact: TypeAlias = ClockSet | ClockRemoved
