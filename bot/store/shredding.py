"""Clearing erased games out of SQLite's files.

`secure_delete` zeroes a row where it lies, but SQLite leaves stale copies of rows that it once moved between
pages. Only VACUUM removes those, and it holds up every move, so a large file gets it at the next start.
"""

import sqlalchemy as sa

REWRITE_AT_ONCE = 32_000_000


def _pragma(connection: sa.Connection, text: str) -> int:
    result = connection.exec_driver_sql(f"PRAGMA {text}")
    return int(result.scalar() or 0) if result.returns_rows else 0


def after_erasing(connection: sa.Connection) -> None:
    """Empty the journal, and rewrite the file now or note in its header that this is owed."""
    _pragma(connection, "user_version=1")
    if _pragma(connection, "page_count") * _pragma(connection, "page_size") <= REWRITE_AT_ONCE:
        catch_up(connection)
    else:
        _pragma(connection, "wal_checkpoint(TRUNCATE)")


def catch_up(connection: sa.Connection) -> None:
    """Rewrite the file if that is owed. It stays owed if a reader, such as a backup, pins the journal."""
    if _pragma(connection, "user_version"):
        connection.exec_driver_sql("VACUUM")
        if not _pragma(connection, "wal_checkpoint(TRUNCATE)"):
            _pragma(connection, "user_version=0")
