"""The SQL of a restore: what a database holds, readying a backup's copy, and moving its rows into place."""

import secrets
from pathlib import Path

import sqlalchemy as sa

from bot.rules.model.values import replace
from bot.store import bulk, feed, files, posts, schema, tombstones, writes
from bot.store.schema import links, seats, tables

_SENDER = "restore"
_ROWS_A_STEP = 200
_LONGEST_JUMP = 1 << 26
_SAME_GAME = 1 << 32
"""A table starts at a random version, so two games in one channel are almost never this close."""


def versions(connection: sa.Connection) -> dict[int, int]:
    """Give each table's version by its id, at any schema. A new database has none."""
    if not sa.inspect(connection).has_table(tables.name):
        return {}
    return dict(connection.execute(sa.select(tables.c.id, tables.c.version).order_by(tables.c.id)).all())


def unknown(connection: sa.Connection, games: dict[int, int]) -> list[int]:
    """List the tables of a backup, given as its `versions`, that a database neither holds nor deleted."""
    held = versions(connection)
    deleted = tombstones.read(connection)
    return [
        table_id
        for table_id, version in games.items()
        if (table_id not in held or abs(held[table_id] - version) >= _SAME_GAME)
        and tombstones.of_table(table_id) not in deleted
    ]


def knows_any(connection: sa.Connection, games: dict[int, int]) -> bool:
    """Tell whether a database holds or has deleted any of a backup's tables.

    A database that the bot began anew, after its file was lost, knows none.
    """
    return not games or len(unknown(connection, games)) < len(games)


def linked_tables(connection: sa.Connection) -> dict[int, int]:
    """Give the table of each linked channel."""
    return dict(connection.execute(sa.select(links.c.channel, links.c.table_id)).all())


def users(connection: sa.Connection) -> list[int]:
    """List every user about whom any table holds anything."""
    return list(connection.scalars(sa.select(seats.c.user_id).distinct()))


def unseat_elsewhere(connection: sa.Connection, table_id: int) -> None:
    """Keep only one table in the index of seats, so that an erasure spends no time on the others."""
    connection.execute(seats.delete().where(seats.c.table_id != table_id))


def outdate_messages(connection: sa.Connection) -> None:
    """Allow for the cards that were posted and edited after a backup was made.

    What each live card shows is no longer known. Versions jump ahead, as a card's nonce is made from its
    move's version, and Discord drops a message that repeats a recent nonce.
    """
    shortest = _LONGEST_JUMP // 2
    jump = shortest + secrets.randbelow(shortest)
    connection.execute(tables.update().values(version=tables.c.version + jump))
    for table_id in connection.scalars(sa.select(schema.posts.c.table_id).distinct()).all():
        rows = [
            posts.post_row(table_id, card, replace(post, digest=0))
            for card, post in posts.read_posts(connection, table_id).items()
        ]
        bulk.upsert(connection, schema.posts, rows)


def replace_table(connection: sa.Connection, source: Path, table_id: int) -> None:
    """Put one table from a file in the place of the table with its id, and leave the others."""
    feed.exclude_bots(connection)
    writes.remove_rows(connection, table_id, _SENDER)
    _copy(connection, source, tables, tables.c.id == table_id)
    for rows in (*schema.OF_A_TABLE, links):
        _copy(connection, source, rows, rows.c.table_id == table_id)
    tombstones.write(connection, files.read(source, tombstones.read))


def replace_all(connection: sa.Connection, source: Path) -> None:
    """Put every row of a file in the place of a database's own."""
    feed.exclude_bots(connection)
    for rows in schema.metadata.sorted_tables:
        connection.execute(rows.delete())
        _copy(connection, source, rows, sa.true())


def _copy(target: sa.Connection, source: Path, table: sa.Table, which: sa.ColumnElement[bool]) -> None:
    # A damaged row in SQLite may hold text in the place of bytes. It is copied as the damage that it is.
    columns = [
        sa.cast(column, sa.LargeBinary).label(column.name)
        if isinstance(column.type, sa.LargeBinary)
        else column
        for column in table.columns
    ]
    query = sa.select(*columns).where(which).execution_options(yield_per=_ROWS_A_STEP)

    def copy_rows(reading: sa.Connection) -> None:
        for rows in reading.execute(query).partitions():
            bulk.insert(target, table, [row._asdict() for row in rows])

    files.read(source, copy_rows)
