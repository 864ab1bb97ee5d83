"""Many rows in one step of the driver. In SQLite each step hands Python's lock to and fro."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from functools import cache
from itertools import chain
from typing import Any, TypeAlias

import sqlalchemy as sa

Row: TypeAlias = tuple[object, ...]
"""A value for each column, in the order of schema.py."""

ROWS_A_STATEMENT = 128


def insert(connection: sa.Connection, table: sa.Table, rows: Sequence[Row], *, replace: bool = False) -> None:
    """Insert rows. With `replace`, one takes the place of a row that has its key."""
    if not rows:
        return
    start, marks, end = _insertion(table, replace)
    for some in _chunks(rows):
        _run(connection, start + ", ".join([marks] * len(some)) + end, tuple(chain.from_iterable(some)))


def delete(connection: sa.Connection, table: sa.Table, keys: Collection[tuple[int, ...]]) -> None:
    """Delete the rows that have these keys."""
    match = " AND ".join(f"{column.name} = ?" for column in table.primary_key)
    for some in _chunks(list(keys)):
        statement = f"DELETE FROM {table.name} WHERE {' OR '.join([match] * len(some))}"
        _run(connection, statement, tuple(chain.from_iterable(some)))


def pairs(
    connection: sa.Connection, table: sa.Table, column: str, ids: Collection[int], *, lock: bool = False
) -> list[tuple[int, int]]:
    """Read the `id` and one more number of the rows that have these ids. They come as one text."""
    sqlite, found = connection.dialect.name == "sqlite", list[int]()
    join, held = ("group_concat", "") if sqlite else ("string_agg", "FOR UPDATE" if lock else "")
    for some in _chunks(sorted(ids)):
        rows = f"SELECT id, {column} FROM {table.name} WHERE id IN ({', '.join('?' * len(some))}) ORDER BY id"
        statement = f"SELECT {join}(id || ' ' || {column}, ' ') FROM ({rows} {held}) AS found"
        found += map(int, (_run(connection, statement, tuple(some)) or "").split())
    return list(zip(found[::2], found[1::2], strict=True))


def _chunks(items: Sequence[Any]) -> Iterator[Sequence[Any]]:
    return (items[at : at + ROWS_A_STATEMENT] for at in range(0, len(items), ROWS_A_STATEMENT))


def _run(connection: sa.Connection, statement: str, values: tuple[object, ...]) -> Any:  # noqa: ANN401
    """Run a statement, and give the value that it selects, if any."""
    if connection.dialect.name != "sqlite":
        result = connection.exec_driver_sql(
            statement.replace("?", "${}").format(*range(1, len(values) + 1)), values
        )
        return result.scalar() if result.returns_rows else None
    # Straight to the driver: while SQLAlchemy works in the writer's thread, the event loop stands still.
    with closing(connection.connection.cursor()) as cursor:
        cursor.execute(statement, values)
        row = cursor.fetchone()
    return row and row[0]


@cache
def _insertion(table: sa.Table, replace: bool) -> tuple[str, str, str]:
    """Give what an insert says before its rows, for each of them, and after them."""
    names, keys = table.columns.keys(), table.primary_key.columns.keys()
    changes = ", ".join(f"{name} = excluded.{name}" for name in names if name not in keys)
    conflict = f" ON CONFLICT ({', '.join(keys)}) DO {f'UPDATE SET {changes}' if changes else 'NOTHING'}"
    start = f"INSERT INTO {table.name} ({', '.join(names)}) VALUES "
    return start, f"({', '.join('?' * len(names))})", conflict if replace else ""
