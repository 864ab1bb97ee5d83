"""The connections to SQLite or PostgreSQL: one that writes, in transactions, and a few that read.

Up to SQLite 3.51.2, a checkpoint that races another connection's write can lose commits. So whatever writes
to a SQLite file or checkpoints it holds the writer's lock. That covers SQLite's automatic checkpoint, which
is part of a commit. The one at closing runs only in the last connection, under SQLite's exclusive lock.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store import postgres
from bot.store.errors import Fault, StoreError, explain, report

P = ParamSpec("P")
T = TypeVar("T")

LOCK_SECONDS = 10
READERS = 4

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}
_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "secure_delete=ON",
    "journal_size_limit=67108864",
    "wal_autocheckpoint=4000",
)


def parse_url(text: str) -> sa.URL:
    """Read a SQLite or PostgreSQL URL, and choose the driver. The error never quotes a password."""
    try:
        url = sa.make_url(text)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (sa.exc.ArgumentError, KeyError, ValueError):
        raise ValueError("expected sqlite:///path/to/file.db or postgresql://user@host/database") from None
    if url.get_backend_name() == "postgresql":
        postgres.split(url)
    return url


def sqlite_file(text: str) -> Path | None:
    """Give the file that a URL names, or None for PostgreSQL or a database in memory."""
    url = parse_url(text)
    on_disk = url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:")
    return Path(str(url.database)).expanduser() if on_disk else None


class Database:
    """Runs jobs, which are plain functions of a SQLAlchemy connection, and raises only StoreError.

    `shared` says that it is PostgreSQL, which other processes may write too. `path` is the SQLite file, if
    there is one. `writes` counts the writes so far, to show whether the bot is idle.
    """

    def __init__(self, url: str) -> None:
        self.url = parse_url(url)
        self.shared = self.url.get_backend_name() == "postgresql"
        self.path = sqlite_file(url)
        self.writes = 0
        self._write_lock = asyncio.Lock()
        self._reading: set[asyncio.Task[object]] = set()
        self._writer = self._engine(1)
        self._reader = self._writer
        self._thread = ThreadPoolExecutor(1, "lastword-writer")
        self._blocking = self._blocking_engine() if self.path else None
        if self.shared or self.path:
            self._reader = self._engine(READERS, isolation_level="AUTOCOMMIT")

    def __str__(self) -> str:
        return str(self.path or self.url.set(drivername=self.url.get_backend_name(), query={}))

    def _engine(self, size: int, **options: object) -> AsyncEngine:
        if self.shared or self.path:
            options |= {"pool_size": size, "max_overflow": 0}
        if self.shared:
            limits = {"lock_timeout": f"{LOCK_SECONDS}s", "idle_in_transaction_session_timeout": "60s"}
            arguments = {"timeout": LOCK_SECONDS, "command_timeout": 120, "server_settings": limits}
            url, from_url = postgres.split(self.url)
            return create_async_engine(
                url, hide_parameters=True, pool_pre_ping=True, connect_args=arguments | from_url, **options
            )
        # At DEBUG, aiosqlite logs every statement with its parameters.
        logging.getLogger("aiosqlite").setLevel(logging.WARNING)
        engine = create_async_engine(self._sqlite_url(), hide_parameters=True, **options)
        sa.event.listen(engine.sync_engine, "connect", _prepare_sqlite)
        return engine

    def _blocking_engine(self) -> sa.Engine:
        url = self._sqlite_url().set(drivername="sqlite")
        engine = sa.create_engine(url, hide_parameters=True)
        sa.event.listen(engine, "connect", _prepare_sqlite)
        return engine

    def _sqlite_url(self) -> sa.URL:
        url = self.url.set(database=str(self.path)) if self.path else self.url
        return url.update_query_dict({"timeout": str(url.query.get("timeout", LOCK_SECONDS))})

    def create_file(self) -> None:
        """Make the SQLite file, for its owner only. Its journal files take the same mode."""
        if self.path is None or self.path.exists():
            return
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(mode=0o600)
        except OSError as error:
            raise StoreError(Fault.DISK, error.strerror or "") from None

    async def read(self, job: Callable[Concatenate[sa.Connection, P], T], *a: P.args, **kw: P.kwargs) -> T:
        """Run a job outside any transaction. It does not wait for the writer."""
        if self._reader is self._writer:
            return await self.write(job, *a, **kw)
        if self.shared:
            return await self._read(job, *a, **kw)
        # aiosqlite can wait for ever to close a connection whose query was cancelled, so the query runs on.
        reading = asyncio.create_task(self._read(job, *a, **kw))
        self._reading.add(reading)
        reading.add_done_callback(self._read_ended)
        return await asyncio.shield(reading)

    async def _read(self, job: Callable[Concatenate[sa.Connection, P], T], *a: P.args, **kw: P.kwargs) -> T:
        try:
            async with self._reader.connect() as connection:
                return await connection.run_sync(job, *a, **kw)
        except Exception as error:
            problem = explain(error)
        raise report(problem, "read from the database")

    def _read_ended(self, reading: asyncio.Task[object]) -> None:
        self._reading.remove(reading)
        if not reading.cancelled():
            reading.exception()  # Keeps asyncio from warning of an error that is already logged.

    async def write(self, job: Callable[Concatenate[sa.Connection, P], T], *a: P.args, **kw: P.kwargs) -> T:
        """Run a job in a transaction, and return once that is on disk.

        On a SQLite file it runs whole in a thread, where no step waits for the event loop.
        """
        self.writes += 1
        return await self.write_in_background(job, *a, **kw)

    async def write_in_background(
        self, job: Callable[Concatenate[sa.Connection, P], T], *a: P.args, **kw: P.kwargs
    ) -> T:
        """Write something that is no sign of play, so that the database still counts as idle."""

        def in_thread(engine: sa.Engine) -> T:
            with engine.begin() as connection:
                connection.connection.cursor().execute("BEGIN IMMEDIATE")
                return job(connection, *a, **kw)

        try:
            if self._blocking is None:
                async with self.transaction() as connection:
                    return await connection.run_sync(job, *a, **kw)
            return await self._as_writer(in_thread, self._blocking)
        except Exception as error:
            problem = explain(error)
        raise report(problem, "write to the database")

    async def _as_writer(self, work: Callable[[sa.Engine], T], engine: sa.Engine) -> T:
        """Run work under the writer's lock, in its one thread, which keeps order if a caller is cancelled."""
        async with self._write_lock:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work, engine)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        """Open a transaction on the event loop. It raises the driver's own errors."""
        async with self._write_lock, self._writer.begin() as connection:
            if not self.shared:
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def connect(self) -> AsyncConnection:
        """Take a reading connection, to keep for a while."""
        return self._reader.connect()

    async def maintain(
        self, job: Callable[Concatenate[sa.Connection, P], None], *a: P.args, **kw: P.kwargs
    ) -> None:
        """Run a job on a SQLite file as its writer, between transactions.

        A failure harms no game, and is only logged.
        """

        def in_thread(engine: sa.Engine) -> None:
            with engine.connect() as connection:
                job(connection, *a, **kw)

        if self._blocking:
            try:
                await self._as_writer(in_thread, self._blocking)
            except Exception as error:
                report(explain(error), "tidy the database")

    async def close(self) -> None:
        """Let the reads of a SQLite file end, and close every idle connection."""
        async with self._write_lock:
            while self._reading:
                await asyncio.wait(self._reading)
            if self._blocking:
                await asyncio.get_running_loop().run_in_executor(self._thread, self._blocking.dispose)
            await self._reader.dispose()
            await self._writer.dispose()


def _prepare_sqlite(connection: Any, _record: object) -> None:  # noqa: ANN401
    # The driver would begin a transaction only at the first write, after the version check.
    connection.isolation_level = None
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
