"""How processes that share a PostgreSQL database hear of each other's writes: LISTEN and NOTIFY."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import msgspec
import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database
from bot.store.errors import explain, report

CHANNEL = "lastword"
PING_SECONDS = 5

_IN_USE = int.from_bytes(b"lw:inuse")
"""An advisory lock. Each bot shares it while it listens, and a restore must have it alone."""

_NOTIFY = sa.text(f"SELECT pg_notify('{CHANNEL}', change) FROM unnest(CAST(:changes AS text[])) AS change")


class Change(msgspec.Struct, frozen=True, array_like=True):
    """A write to a table: by which process, when its next timer is due, and whether its users changed."""

    sender: str
    table_id: int
    due: float | None
    seats: bool


def announce(connection: sa.Connection, changes: Iterable[Change]) -> None:
    """Tell the other processes, when the transaction commits."""
    if connection.dialect.name == "postgresql":
        connection.execute(_NOTIFY, {"changes": [msgspec.json.encode(c).decode() for c in changes]})


def exclude_bots(connection: sa.Connection) -> None:
    """Keep every bot off a PostgreSQL database until the transaction ends, or fail if one is using it."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL lock_timeout = '1s'")
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_IN_USE)))


class Feed:
    """Calls `on_change` with each write that is announced, or with None if some may have been missed."""

    def __init__(self, database: Database, on_change: Callable[[Change | None], None]) -> None:
        self._database = database
        self._on_change = on_change
        self._lock = asyncio.Lock()
        self._connection: AsyncConnection | None = None
        self._driver: Any = None

    @property
    def disconnected(self) -> bool:
        """Tell whether another process could write without this one being told."""
        return self._database.shared and (self._driver is None or self._driver.is_closed())

    async def listen(self) -> None:
        """Start listening, or start again after the connection was lost."""
        async with self._lock:
            if not self.disconnected:
                return
            await self.close()
            try:
                self._connection = await self._database.connect()
                driver: Any = (await self._connection.get_raw_connection()).driver_connection
                await driver.execute("SELECT pg_advisory_lock_shared($1)", _IN_USE)
                await driver.add_listener(CHANNEL, self._receive)
            except Exception as error:
                problem = explain(error)
            else:
                self._driver = driver
                self._on_change(None)
                return
        raise report(problem, "listen to the database")

    async def ping(self) -> None:
        """Test the connection, which can die silently, and replace it if it has."""
        async with self._lock:
            if self._driver is not None:
                try:
                    await self._driver.execute("SELECT 1", timeout=PING_SECONDS)
                except Exception:
                    self._driver.terminate()
        await self.listen()

    async def close(self) -> None:
        connection = self._connection
        self._connection = None
        self._driver = None
        if connection is not None:
            with suppress(sa.exc.SQLAlchemyError):
                await connection.invalidate()
                await connection.close()

    def _receive(self, _connection: object, _pid: int, _channel: str, payload: str) -> None:
        try:
            self._on_change(msgspec.json.decode(payload, type=Change))
        except msgspec.DecodeError:
            self._on_change(None)
