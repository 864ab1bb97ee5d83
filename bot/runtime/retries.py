"""When to try again at a table whose cards did not all arrive."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

import discord

EARLY_RETRY_SECONDS = 8
MAX_RETRY_SECONDS = 300


def delay(tries: int, waited: float) -> float:
    """Give the seconds before the next try: doubling to 8, and after two minutes growing to five minutes."""
    doubling = min(2 ** min(tries, 8), EARLY_RETRY_SECONDS)
    growing = waited / 15
    return min(max(doubling, growing), MAX_RETRY_SECONDS)


@dataclass(slots=True)
class _Behind:
    tries: int = 0
    waited: float = 0
    last_failure: int = 0  # The value of `Retries.failures` at that time.
    planned: bool = False


class Retries:
    """The tables that are behind, meaning that some of their cards failed, and when each is tried again."""

    def __init__(self, client: discord.Client, retry: Callable[[int], Awaitable[None]]) -> None:
        self.failures = 0
        self._client = client
        self._retry = retry
        self._behind: dict[int, _Behind] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopped = False

    def __contains__(self, table_id: int) -> bool:
        return table_id in self._behind

    def tables(self) -> list[int]:
        return list(self._behind)

    def mark_behind(self, table_id: int) -> None:
        """Record a failure, but plan no retry."""
        self.failures += 1
        self._behind.setdefault(table_id, _Behind()).last_failure = self.failures

    def back_off(self, table_id: int) -> None:
        """Record a failure, and plan a retry unless one is planned."""
        self.mark_behind(table_id)
        behind = self._behind[table_id]
        if behind.planned or self._stopped:
            return
        seconds = delay(behind.tries, behind.waited)
        behind.tries += 1
        behind.waited += seconds
        behind.planned = True
        task = asyncio.create_task(self._retry_after(seconds, table_id, behind))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _retry_after(self, seconds: float, table_id: int, behind: _Behind) -> None:
        # simcord puts `wait_for` on its virtual clock, whereas it would sit through a short sleep.
        with suppress(TimeoutError):
            await self._client.wait_for(f"caught_up_{table_id}", timeout=seconds)
        behind.planned = False
        if self._behind.get(table_id) is behind:
            await self._retry(table_id)

    def stop(self) -> None:
        """Cancel every retry, planned or under way, and plan no more."""
        self._stopped = True
        for task in self._tasks:
            task.cancel()

    def mark_caught_up(self, table_id: int, failures_before: int) -> None:
        """Record that a table has all its cards, unless one failed after `failures` had this value."""
        behind = self._behind.get(table_id)
        if behind and behind.last_failure <= failures_before:
            del self._behind[table_id]
            self._client.dispatch(f"caught_up_{table_id}")
