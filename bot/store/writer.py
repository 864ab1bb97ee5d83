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
    """Commits moves in order, along with the changes in `messages`. Its task lives only while there is work.

    The caches are updated after each write, saved or not, even if whoever asked for it has been cancelled.
    """

    def __init__(self, database: Database, memory: Memory) -> None:
        self.messages = Messages(database, memory.posts, self._wake)
        self._database = database
        self._sender = memory.sender
        self._after_write = memory.on_write
        self._noted = False
        self._queue: list[Waiting] = []
        self._task: asyncio.Task[None] | None = None

    async def submit(self, write: Write) -> Result:
        """Wait until a write is on disk, or has been refused as a conflict or a duplicate."""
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
                self._after_write(write, False)
                future.cancel()
            self._queue.clear()

    async def _commit(self, batch: list[Waiting], noted: Changes) -> None:
        """Commit a batch of moves, with the `noted` changes to messages, and give each move its result.

        A batch that fails is tried again in halves, so that one bad move fails alone. The changes to messages
        then wait for the next commit.
        """
        results: list[Result | StoreError]
        try:
            results = [
                *await self._database.write(_commit_batch, [write for write, _ in batch], noted, self._sender)
            ]
            self.messages.saved(noted)
        except StoreError as error:
            # Each half would wait out the lock again, and a commit with no answer may have gone through.
            if len(batch) > 1 and error.fault not in (Fault.LOCKED, Fault.UNREACHABLE):
                half = len(batch) // 2
                await self._commit(batch[:half], Changes())
                await self._commit(batch[half:], Changes())
                return
            results = [Result.CONFLICT if error.fault is Fault.CONTENDED else error] * len(batch)
        for (write, future), result in zip(batch, results, strict=True):
            self._after_write(write, result is Result.SAVED)
            if not future.done():
                future.set_result(result)


def _commit_batch(connection: sa.Connection, batch: list[Write], noted: Changes, sender: str) -> list[Result]:
    ids = noted.tables().union(write.table_id for write in batch)
    query = _LOCKED_VERSIONS if batch else _VERSIONS
    versions: dict[int, int] = dict(connection.execute(query, {"ids": list(ids)}).all())
    if noted:
        posts.write(connection, noted, versions, sender)
    return commit(connection, batch, versions, sender) if batch else []
