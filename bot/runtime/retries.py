"""When to try again at a table whose cards did not all arrive."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any
from weakref import WeakSet

from discord.ext import tasks

BRISK = 8
SLOWEST = 300


def delay(tries: int, waited: float) -> float:
    """Give the seconds before the next try: doubling to 8, and after two minutes growing to five minutes."""
    return min(SLOWEST, max(min(2 ** min(tries, 8), BRISK), waited / 15))


@dataclass(slots=True)
class _Behind:
    tries: int = 0
    waited: float = 0
    failed: int = 0  # The clock at its latest failure.
    timer: tasks.Loop[Any] | None = None


class Retries:
    """The tables that are behind. One that was refused has no timer, and waits for something to change."""

    def __init__(self, retry: Callable[[int], Awaitable[None]]) -> None:
        self.clock = 0  # Counts failures.
        self._retry = retry
        self._behind: dict[int, _Behind] = {}
        self._timers: WeakSet[tasks.Loop[Any]] = WeakSet()  # Those that wait, and those that are trying.
        self._stopped = False

    def __contains__(self, table_id: int) -> bool:
        return table_id in self._behind

    def tables(self) -> list[int]:
        """List the tables that are behind."""
        return list(self._behind)

    def hold(self, table_id: int) -> None:
        """Note that a table is behind."""
        self.clock += 1
        self._behind.setdefault(table_id, _Behind()).failed = self.clock

    def back_off(self, table_id: int) -> None:
        """Try a table again after a while, unless that is planned already."""
        self.hold(table_id)
        behind = self._behind[table_id]
        if behind.timer or self._stopped:
            return
        seconds = delay(behind.tries, behind.waited)
        behind.tries, behind.waited = behind.tries + 1, behind.waited + seconds

        @tasks.loop(seconds=seconds, count=2)
        async def timer() -> None:
            if timer.current_loop:  # A loop's first round is at once.
                behind.timer = None
                timer.stop()
                await self._retry(table_id)

        behind.timer = timer
        self._timers.add(timer)
        timer.start()

    def stop(self) -> None:
        """Cancel every try, planned or under way, and plan no more."""
        self._stopped = True
        for timer in self._timers:
            timer.cancel()

    def clear(self, table_id: int, since: int) -> None:
        """Note that a table has all its cards, unless one has failed since `clock` was at `since`."""
        if (behind := self._behind.get(table_id)) and behind.failed <= since:
            del self._behind[table_id]
            if behind.timer:
                behind.timer.cancel()
