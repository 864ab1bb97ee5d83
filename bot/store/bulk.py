"""Writing many rows with few steps of the driver. In SQLite each step hands Python's lock to and fro."""

from collections.abc import Iterable
from functools import cache
from itertools import count
from typing import Any, TypeAlias

import sqlalchemy as sa

Row: TypeAlias = dict[str, Any]

ROWS_A_STATEMENT = 16


def insert(connection: sa.Connection, table: sa.Table, rows: Iterable[Row], *, replace: bool = False) -> None:
    """Insert rows. With `replace`, one takes the place of a row that has its key."""
    names = table.columns.keys()
    values = [row[name] for row in rows for name in names]
    for size in (ROWS_A_STATEMENT, 1):
        width = size * len(names)
        whole = len(values) - len(values) % width
        if whole:
            statement = _statement(table, size, replace, connection.dialect.paramstyle == "qmark")
            connection.exec_driver_sql(
                statement, [tuple(values[at : at + width]) for at in range(0, whole, width)]
            )
            del values[:whole]


@cache
def _statement(table: sa.Table, rows: int, replace: bool, qmark: bool) -> str:
    names, keys, numbers = table.columns.keys(), table.primary_key.columns.keys(), count(1)
    marks = (f"({', '.join('?' if qmark else '$' + str(next(numbers)) for _ in names)})" for _ in range(rows))
    statement = f"INSERT INTO {table.name} ({', '.join(names)}) VALUES {', '.join(marks)}"
    if not replace:
        return statement
    changes = ", ".join(f"{name} = excluded.{name}" for name in names if name not in keys)
    return (
        f"{statement} ON CONFLICT ({', '.join(keys)}) DO {f'UPDATE SET {changes}' if changes else 'NOTHING'}"
    )
