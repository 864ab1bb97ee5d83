"""Who has been forgotten and which tables were deleted, so that a restore can erase them again.

A tombstone is a row of `erasures`: a subject, which stands for the user or table, and a time. A backup holds
them as they were then. So an erasure came after a backup exactly when the backup lacks its row, or has an
earlier time in it.
"""

import hashlib
import time
from collections.abc import Iterable
from typing import TypeAlias

import sqlalchemy as sa

from bot.store import bulk
from bot.store.schema import erasures

Record: TypeAlias = dict[str, float]
"""The time of each subject's latest erasure."""

# The time always rises, even if the clock has been set back.
_NOTE = sa.text(
    "INSERT INTO erasures (subject, at) VALUES (:subject, :at) ON CONFLICT (subject) DO UPDATE "
    "SET at = CASE WHEN excluded.at > erasures.at THEN excluded.at ELSE erasures.at + 0.001 END"
)


def of_user(user: int) -> str:
    """Give the subject that stands for a user. It is a hash, so the record is no list of people."""
    return hashlib.sha256(f"user {user}".encode()).hexdigest()


def of_table(table_id: int) -> str:
    return hashlib.sha256(f"table {table_id}".encode()).hexdigest()


def note(connection: sa.Connection, subject: str) -> None:
    """Record that a user or a table is being erased now."""
    connection.execute(_NOTE, {"subject": subject, "at": time.time()})


def read(connection: sa.Connection) -> Record:
    """Read every tombstone. A database from an earlier release has none."""
    if not sa.inspect(connection).has_table(erasures.name):
        return {}
    return dict(connection.execute(sa.select(erasures)).all())


def write(connection: sa.Connection, record: Record) -> None:
    """Replace every tombstone."""
    connection.execute(erasures.delete())
    bulk.insert(connection, erasures, [{"subject": subject, "at": at} for subject, at in record.items()])


def merged(records: Iterable[Record]) -> Record:
    """Give the latest erasure of each subject in any of the records."""
    latest: Record = {}
    for record in records:
        for subject, at in record.items():
            latest[subject] = max(at, latest.get(subject, at))
    return latest


def since(backup: Record, known: Record) -> set[str]:
    """Give the subjects that were erased after a backup was made."""
    return {subject for subject, at in known.items() if subject not in backup or backup[subject] < at}
