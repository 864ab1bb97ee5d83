"""Inserts, upserts and deletes of many rows, each as one `executemany`. Each does nothing for no rows."""

from collections.abc import Collection, Sequence
from functools import cache
from importlib import import_module
from typing import Any, TypeAlias

import sqlalchemy as sa

Row: TypeAlias = dict[str, Any]
"""A value for each column, by the column's name."""


def insert(connection: sa.Connection, table: sa.Table, rows: Sequence[Row]) -> None:
    if rows:
        connection.execute(table.insert(), rows)


def upsert(connection: sa.Connection, table: sa.Table, rows: Sequence[Row]) -> None:
    """Insert rows, each in the place of any row that has its primary key."""
    if rows:
        connection.execute(_upsert(table, connection.dialect.name), rows)


def delete(connection: sa.Connection, table: sa.Table, keys: Collection[tuple[int | str, ...]]) -> None:
    """Delete the rows that have these primary keys."""
    if keys:
        names = table.primary_key.columns.keys()
        connection.execute(_delete(table), [dict(zip(names, key, strict=True)) for key in keys])


@cache
def _upsert(table: sa.Table, dialect: str) -> Any:  # noqa: ANN401 - each dialect has its own Insert
    # Only the dialect in use is loaded, as PostgreSQL's takes 2 MB.
    statement = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    changes = {column.name: statement.excluded[column.name] for column in table.c if not column.primary_key}
    if not changes:
        return statement.on_conflict_do_nothing()
    return statement.on_conflict_do_update(index_elements=table.primary_key.columns, set_=changes)


@cache
def _delete(table: sa.Table) -> sa.Delete:
    return table.delete().where(*(column == sa.bindparam(column.name) for column in table.primary_key))
