"""Group commit: the moves that arrive while one transaction runs share the next."""

import asyncio
from typing import TypeAlias

import sqlalchemy as sa

from bot.store import posts
from bot.store.database import Database
from bot.store.errors import Fault, StoreError
from bot.store.memory import Memory
from bot.store.posts import Changes, Messages
from bot.store.schema import tables
from bot.store.writes import Result, Write, commit

BATCH = 64
"""Under load, small enough that one batch's cards are sent while the next is written."""

_VERSIONS = sa.select(tables.c.id, tables.c.version).where(tables.c.id.in_(sa.bindparam("ids")))
# Every process locks its rows in the same order, so that no two deadlock.
_LOCKED_VERSIONS = _VERSIONS.order_by(tables.c.id).with_for_update()

Waiting: TypeAlias = tuple[Write, asyncio.Future[Result | StoreError]]


class Writer:
    """Commits writes in order, and what is noted in `messages`. Its task lives only while there is work.

    The memory hears of each write, saved or not, even if whoever asked for it has been cancelled.
    """

    def __init__(self, database: Database, memory: Memory) -> None:
        self.messages = Messages(database, memory.posts, self._wake)
        self._database = database
        self._sender = memory.sender
        self._settled = memory.wrote
        self._noted = False
        self._queue: list[Waiting] = []
        self._task: asyncio.Task[None] | None = None

    async def submit(self, write: Write) -> Result:
        """Wait until a write is on disk or has been turned down."""
        future: asyncio.Future[Result | StoreError] = asyncio.get_running_loop().create_future()
        self._queue.append((write, future))
        self._start()
        result = await future
        if isinstance(result, StoreError):
            raise StoreError(result.fault, result.detail)
        return result

    async def finish(self) -> None:
        """Wait for every write that was submitted."""
        if self._task is not None and not self._task.done():
            await asyncio.wait([self._task])

    def _wake(self) -> None:
        self._noted = True
        self._start()

    def _start(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain(), name="lastword: writer")

    async def _drain(self) -> None:
        try:
            while self._queue or self._noted:
                batch = self._queue[:BATCH]
                self._noted = False
                await self._commit(batch, self.messages.unsaved())
                del self._queue[: len(batch)]
        finally:
            for write, future in self._queue:
                self._settled(write, False)
                future.cancel()
            self._queue.clear()

    async def _commit(self, batch: list[Waiting], noted: Changes) -> None:
        """Commit moves with what was noted of messages. If that fails, it waits for the next commit."""
        results: list[Result | StoreError]
        try:
            results = [
                *await self._database.write(_together, [write for write, _ in batch], noted, self._sender)
            ]
            self.messages.saved(noted)
        except StoreError as error:
            # Waiting out a lock once for each move would help nobody, and a lost commit may have landed.
            if len(batch) > 1 and error.fault not in (Fault.LOCKED, Fault.UNREACHABLE):
                await self._commit(batch[: len(batch) // 2], Changes())
                await self._commit(batch[len(batch) // 2 :], Changes())
                return
            results = [Result.CONFLICT if error.fault is Fault.CONTENDED else error] * len(batch)
        for (write, future), result in zip(batch, results, strict=True):
            self._settled(write, result is Result.SAVED)
            if not future.done():
                future.set_result(result)


def _together(connection: sa.Connection, batch: list[Write], noted: Changes, sender: str) -> list[Result]:
    ids = noted.tables().union(write.table_id for write in batch)
    query = _LOCKED_VERSIONS if batch else _VERSIONS
    versions: dict[int, int] = dict(connection.execute(query, {"ids": list(ids)}).all())
    if noted:
        posts.write(connection, noted, versions, sender)
    return commit(connection, batch, versions, sender) if batch else []
