"""The SQL that reads tables and their indexes."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
import sqlalchemy as sa

from bot.rules.model.table import Table
from bot.rules.model.values import replace
from bot.store import loading, parts
from bot.store.database import Database
from bot.store.errors import Fault, StoreError, report
from bot.store.links import Link
from bot.store.schema import Id, links, requests, seats, tables

T = TypeVar("T")

LARGE = 64_000
CROWDED = 64

_ASKED = sa.select(sa.cast(sa.bindparam("id"), Id).label("id")).subquery()
_LOAD = sa.select(tables, links.c.table_id.label("linked"), links.c.phrases).select_from(
    _ASKED.outerjoin(tables, tables.c.id == _ASKED.c.id).outerjoin(links, links.c.channel == _ASKED.c.id)
)


class Saved(msgspec.Struct, frozen=True):
    """A table's row as it was last read or written: absent (version 0), unreadable (a `fault`), or a game."""

    split: parts.Split = parts.NOTHING
    version: int = 0
    depth: int = 0  # The top of its undo stack.
    size: int = 0  # Of its JSON.
    free: int = 1  # The number of its next part.
    seated: frozenset[int] = frozenset()  # The users known to be in the index of seats.
    fault: Fault | None = None
    link: Link | None = None  # Set if the channel plays at another table. Its own row is then unused.

    @property
    def table(self) -> Table | None:
        """Give the game, if there is one that can be read."""
        return None if self.split is parts.NOTHING else self.split.table

    @property
    def large(self) -> bool:
        """Tell whether a move may take long: there is much JSON, or many characters are in groups."""
        if self.size >= LARGE:
            return True
        cast = self.split.table.characters.values()
        return len(cast) >= CROWDED and sum(who.group is not None for who in cast) >= CROWDED

    async def work(self, job: Callable[..., T], *args: Any) -> T:  # noqa: ANN401
        """Run a pure function of this table: in a thread, if that may take long."""
        return await asyncio.to_thread(job, *args) if self.large else job(*args)


ABSENT = Saved()


async def load(database: Database, table_id: int) -> Saved:
    """Read a channel's table and its link. A channel with no table costs one query."""
    saved, fetched = await database.read(_fetch, table_id)
    if fetched:
        try:
            split = await loading.joined(fetched)
            return replace(saved, split=split, size=len(fetched.row.document) + split.size)
        except StoreError as error:
            saved = replace(saved, fault=error.fault)
    if saved.fault and (await database.read(version_and_applied, table_id, None))[0] != saved.version:
        return await load(database, table_id)  # Another process has moved meanwhile.
    return saved


def _fetch(connection: sa.Connection, table_id: int) -> tuple[Saved, loading.Fetched | None]:
    row = connection.execute(_LOAD, {"id": table_id}).one()
    link = Link(row.linked, row.phrases) if row.linked else None
    if row.id is None:
        return Saved(link=link) if link else ABSENT, None
    saved = Saved(
        version=row.version, depth=row.depth, free=parts.first_free(connection, table_id), link=link
    )
    try:
        return saved, loading.fetch(connection, table_id, row)
    except StoreError as error:
        return replace(saved, fault=report(error, f"read table {table_id}").fault), None


def version_and_applied(connection: sa.Connection, table_id: int, request: int | None) -> tuple[int, bool]:
    """Give a table's version, or 0 if there is none, and whether this request was already applied to it."""
    version = sa.select(tables.c.version).where(tables.c.id == table_id).scalar_subquery()
    applied = sa.exists().where(requests.c.id == request, requests.c.table_id == table_id)
    row = connection.execute(sa.select(version, applied)).one()
    return row[0] or 0, row[1]


def seats_of(connection: sa.Connection, user: int) -> tuple[int, ...]:
    """List the tables that hold anything about a user."""
    query = sa.select(seats.c.table_id).where(seats.c.user_id == user).order_by(seats.c.table_id)
    return tuple(connection.scalars(query))


def due(connection: sa.Connection, now: float) -> tuple[list[int], float | None]:
    """List the tables with a reminder due, and give the time of the earliest reminder of all."""
    ids = list(connection.scalars(sa.select(tables.c.id).where(tables.c.due <= now).order_by(tables.c.due)))
    return ids, connection.scalar(sa.select(sa.func.min(tables.c.due)).where(tables.c.due.is_not(None)))
