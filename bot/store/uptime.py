"""The SQL that says when each shard was running, and which tables were in play when it stopped."""

from typing import NamedTuple

import sqlalchemy as sa

from bot.rules.model.wait import Outage
from bot.store import bulk
from bot.store.schema import links, requests, tables, times


class Record(NamedTuple):
    """When one shard was last known to be `running`, up to when it has `heard` chat, and its outages."""

    running: float
    heard: float
    outages: tuple[Outage, ...] = ()


def read(connection: sa.Connection, shard: int) -> Record | None:
    """Give a shard's record, if it has ever kept one."""
    prefix = _prefix(shard)
    rows = connection.execute(times.select().where(times.c.name.startswith(prefix)))
    found = {row.name.removeprefix(prefix): row.at for row in rows}
    if not found:
        return None
    running = found.pop("running")
    heard = found.pop("heard")
    outages = sorted((float(name.removeprefix("down from ")), until) for name, until in found.items())
    return Record(running, heard, tuple(outages))


def write(connection: sa.Connection, shard: int, record: Record) -> None:
    prefix = _prefix(shard)
    found = {"running": record.running, "heard": record.heard}
    found |= {f"down from {start}": until for start, until in record.outages}
    connection.execute(times.delete().where(times.c.name.startswith(prefix)))
    bulk.upsert(connection, times, [{"name": prefix + name, "at": at} for name, at in found.items()])


def _prefix(shard: int) -> str:
    return f"shard {shard} "


def last_request(connection: sa.Connection, shard: int, shard_count: int, before: int) -> int | None:
    """Give the id of the last request that moved one of a shard's tables.

    It is 0 if the ids have been dropped for their age, and None if the shard has no table.
    """
    on_shard = tables.c.guild.bitwise_rshift(sa.literal_column("22")) % shard_count == shard
    if not connection.scalar(sa.select(sa.exists().where(on_shard))):
        return None
    moves = sa.select(requests.c.id).join(tables, tables.c.id == requests.c.table_id)
    newest = moves.where(on_shard, requests.c.id < before).order_by(requests.c.id.desc()).limit(1)
    return connection.scalar(newest) or 0


def moved_since(connection: sa.Connection, request: int, most: int) -> list[tuple[int, int]]:
    """List the tables that a later request has moved, each with its server, the latest first."""
    query = (
        sa.select(tables.c.id, tables.c.guild)
        .join(requests, tables.c.id == requests.c.table_id)
        .where(requests.c.id > request)
        .group_by(tables.c.id, tables.c.guild)
        .order_by(sa.func.max(requests.c.id).desc())
        .limit(most)
    )
    return [(row.id, row.guild) for row in connection.execute(query)]


def channels_in_play(connection: sa.Connection) -> set[int]:
    """Give every channel that has a table or is linked to one. No game is read."""
    return set(connection.scalars(sa.union_all(sa.select(tables.c.id), sa.select(links.c.channel))))
