"""Group commit: the moves that arrive while one transaction runs share the next."""

import asyncio
from collections.abc import Callable
from typing import TypeAlias

from bot.store.database import Database
from bot.store.errors import Fault, StoreError
from bot.store.writes import Result, Write, commit

BATCH = 256

Waiting: TypeAlias = tuple[Write, asyncio.Future[Result | StoreError]]


class Writer:
    """Commits writes in the order given. Its task lives only while there is work.

    `settled` hears of each write, saved or not, even if whoever asked for it has been cancelled.
    """

    def __init__(self, database: Database, sender: str, settled: Callable[[Write, bool], None]) -> None:
        self._database = database
        self._sender = sender
        self._settled = settled
        self._queue: list[Waiting] = []
        self._task: asyncio.Task[None] | None = None

    async def submit(self, write: Write) -> Result:
        """Wait until a write is on disk or has been turned down."""
        future: asyncio.Future[Result | StoreError] = asyncio.get_running_loop().create_future()
        self._queue.append((write, future))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain(), name="lastword: writer")
        result = await future
        if isinstance(result, StoreError):
            raise StoreError(result.fault, result.detail)
        return result

    async def finish(self) -> None:
        """Wait for every write that was submitted."""
        if self._task is not None and not self._task.done():
            await asyncio.wait([self._task])

    async def _drain(self) -> None:
        try:
            while self._queue:
                batch = self._queue[:BATCH]
                await self._commit(batch)
                del self._queue[: len(batch)]
        finally:
            for write, future in self._queue:
                self._settled(write, False)
                future.cancel()
            self._queue.clear()

    async def _commit(self, batch: list[Waiting]) -> None:
        results: list[Result | StoreError]
        try:
            results = [*await self._database.write(commit, [write for write, _ in batch], self._sender)]
        except StoreError as error:
            # Waiting out a lock once for each move would help nobody, and a lost commit may have landed.
            if len(batch) > 1 and error.fault not in (Fault.LOCKED, Fault.UNREACHABLE):
                await self._commit(batch[: len(batch) // 2])
                await self._commit(batch[len(batch) // 2 :])
                return
            results = [Result.CONFLICT if error.fault is Fault.CONTENDED else error] * len(batch)
        for (write, future), result in zip(batch, results, strict=True):
            self._settled(write, result is Result.SAVED)
            if not future.done():
                future.set_result(result)
