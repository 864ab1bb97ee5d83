"""The backups that the bot makes by itself: one a day, and one before each migration.

Only these are ever deleted. A daily one is known by its exact name and by a mark in its header, which says
which database it was made of. So a host's own file is safe under any name, and so are another bot's backups.
"""

import asyncio
import logging
import re
import shutil
import sqlite3
import threading
import zlib
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import sqlalchemy as sa

from bot.store import bulk, files, migrate, restoring, schema, transfer
from bot.store.database import Database
from bot.store.errors import Fault, StoreError, explain
from bot.store.schema import times

log = logging.getLogger(__name__)

INTERVAL = timedelta(days=1)
KEEP = 7
LIFETIME = timedelta(days=30)
RESERVE = 100_000_000
"""A backup leaves at least this many bytes free, and at least its own size."""

_NAME = "auto-%Y%m%d-%H%M%S.db"
_EXPIRY_BEGAN = "backups expire from"
_LAST_MADE = "last daily backup"

_ADVICE = {
    Fault.FULL: "the disk is full. Free some space, or set backup_folder to another disk",
    Fault.DISK: "the folder cannot be written. Check its permissions and free space, or set backup_folder",
    Fault.CORRUPT: "the copy failed its check, so the database may be damaged. Run `lastword doctor`",
}


class Backup(NamedTuple):
    """A file that the bot made."""

    made: datetime
    path: Path


def save(database: Database, target: Path, stop: threading.Event | None = None) -> None:
    """Copy a database of either kind to one SQLite file, which is whole or absent. This blocks."""
    if database.path:
        files.snapshot(database.path, target, stop)
    else:
        transfer.dump(database.url, target, stop)


class Backups:
    """The bot's own backups of one database. Those left in a `former` folder are listed and deleted too."""

    def __init__(self, database: Database, folder: Path, former: Path | None = None) -> None:
        self.folder = folder
        self._former = former if former and former.resolve() != folder.resolve() else None
        self._database = database
        on_server = folder / f"postgresql-{quote(database.url.database or '', safe='')}"
        self._stem = database.path or on_server
        checksum = zlib.crc32(self._stem.name.encode(errors="replace"))
        self._mark = checksum >> 1  # The header has room for 31 bits.
        self._unchecked = folder / f".unchecked-{self._mark:08x}"

    def daily(self) -> list[Backup]:
        """List the daily backups, oldest first."""
        found = []
        left_behind = _plain_files(self._former) if self._former else []
        for path in _plain_files(self.folder) + left_behind:
            made = _time_in(path.name)
            if made and files.mark_of(path) == self._mark:
                found.append(Backup(made, path))
        return sorted(found)

    def before_upgrades(self) -> list[Backup]:
        """List the copies that were made before a migration, by this release or an earlier one."""
        found = []
        for path in _plain_files(self._stem.parent):
            named = re.fullmatch(rf"{re.escape(self._stem.name)}\.before-([0-9]{{4}})", path.name)
            if named and "0001" < named[1] <= schema.REVISION:
                found.append(Backup(datetime.fromtimestamp(path.stat().st_mtime, UTC), path))
        return sorted(found)

    async def save_before_upgrade(self) -> None:
        """Back up a PostgreSQL database that is about to be migrated. Raise if that cannot be done."""
        target = migrate.backup_path(self._stem)
        try:
            await self._make(target)
        except StoreError as error:
            self._report("Could not back up the database, so it is not upgraded", error)
            raise
        log.info("Saved a backup as %s before upgrading the database", target)

    async def make_if_due(self, now: datetime) -> None:
        """Make a backup if there are games and the newest is a day old, then delete all but seven."""
        try:
            if not await self._database.read(_has_games):
                return
            older = await asyncio.to_thread(self.daily)
            here = (backup for backup in older if backup.path.parent == self.folder)
            if any(now - INTERVAL < backup.made <= now for backup in here):
                return
            await self._expiry_began(now)  # So that the backup holds it, for after a restore.
            target = await asyncio.to_thread(self._free_name, now)
            await self._make(target)
        except (StoreError, OSError) as error:
            self._report("Made no daily backup, and will try again in an hour", error)
            return
        log.info("Saved and checked the daily backup %s", target)
        # One that is dated in the future comes from a wrong clock, and must not push out the true newest.
        older.sort(key=lambda backup: backup.made <= now)
        surplus = [backup for backup in older[: -(KEEP - 1)] if not await self._holds_lost_games(backup)]
        await asyncio.to_thread(_delete, surplus, f"as {KEEP} newer ones are kept")
        if self._database.shared:
            await self._database.write_in_background(_write_time, _LAST_MADE, now.timestamp())

    async def _holds_lost_games(self, backup: Backup) -> bool:
        """Tell whether a backup has a game that the database lacks, though nobody deleted it."""
        try:
            games = await asyncio.to_thread(files.read, backup.path, restoring.versions)
        except (sqlite3.Error, sa.exc.DBAPIError) as error:
            return explain(error).fault is not Fault.CORRUPT  # It may be readable tomorrow.
        lost = await self._database.read(restoring.unknown, games)
        if lost:
            log.warning(
                "%s holds %d table(s) that the database lacks, so it is kept until it expires. If they were "
                "lost, stop the bot and use `lastword db restore`.",
                backup.path,
                len(lost),
            )
        return bool(lost)

    async def expire(self, now: datetime, *, made_elsewhere: bool = False) -> None:
        """Delete what is 30 days old, if a newer backup passes its check or no game is left.

        With `made_elsewhere`, another process makes the daily backups, perhaps on another machine.
        """
        try:
            daily = [] if made_elsewhere else await asyncio.to_thread(self._daily_without_leftovers)
            held = daily + await asyncio.to_thread(self.before_upgrades)
        except OSError as error:
            self._report("Could not look for backups that are due to be deleted", error)
            return
        if not held:
            return
        has_games = await self._database.read(_has_games)
        known = await self._database.read(_read_time, _EXPIRY_BEGAN)
        if daily and not has_games and known is None:
            log.warning(
                "The database is new, but %s holds backups of an earlier one. If that was lost, stop the "
                "bot and use `lastword db restore`, as these expire in %d days.",
                self.folder,
                LIFETIME.days,
            )
        began = await self._expiry_began(now)
        due = [backup for backup in held if now - max(backup.made, began) >= LIFETIME]
        if due and has_games:
            if made_elsewhere:
                newest = await self._lately_made(now)
            else:
                # One that is dated in the future may be the oldest of all.
                newest = await asyncio.to_thread(_newest_sound, [each for each in daily if each.made <= now])
            due = [backup for backup in due if newest and backup.made < newest]
        await asyncio.to_thread(_delete, due, f"as it is {LIFETIME.days} days old")

    async def _expiry_began(self, now: datetime) -> datetime:
        """Give the time at which this database first expired backups. No file's 30 days start before that."""
        began = await self._database.read(_read_time, _EXPIRY_BEGAN)
        if began is None:
            began = now.timestamp()
            await self._database.write_in_background(_write_time, _EXPIRY_BEGAN, began)
        return datetime.fromtimestamp(began, UTC)

    async def _lately_made(self, now: datetime) -> datetime | None:
        """Give the time of another process's newest backup, or None if it has stopped making them."""
        recorded = await self._database.read(_read_time, _LAST_MADE)
        made = datetime.fromtimestamp(recorded or 0, UTC)
        return made if now - made < 2 * INTERVAL else None

    def _free_name(self, now: datetime) -> Path:
        while (path := self.folder / now.astimezone(UTC).strftime(_NAME)).exists():
            now -= timedelta(seconds=1)
        return path

    def _daily_without_leftovers(self) -> list[Backup]:
        """Delete any half-written copy, and list the daily backups."""
        self._delete_unchecked()
        return self.daily()

    def _delete_unchecked(self) -> None:
        """Delete the copy that failed, or that a kill left half written, with its journals."""
        for path in _plain_files(self.folder):
            if path.name.startswith(self._unchecked.name):
                path.unlink(missing_ok=True)

    async def _make(self, target: Path) -> None:
        size = await self._database.read(_size)
        stop = threading.Event()
        try:
            await asyncio.to_thread(self._write_and_check, target, size, stop)
        except OSError as error:
            raise files.disk_fault(error) from None
        finally:
            stop.set()  # A bot that is stopping does not wait for the rest of the copy.

    def _write_and_check(self, target: Path, size: int, stop: threading.Event) -> None:
        """Give a copy its name only once it is on disk and has passed its check."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._delete_unchecked()
        free = shutil.disk_usage(self.folder).free
        needed = size + max(size, RESERVE)
        if free < needed:
            raise StoreError(
                Fault.OTHER,
                f"it would nearly fill the disk, which has {free // 1_000_000} MB free and needs "
                f"{needed // 1_000_000 + 1} MB. Free some space, or set backup_folder to another disk",
            )
        try:
            save(self._database, self._unchecked, stop)
            files.set_mark(self._unchecked, self._mark)
            files.verify(self._unchecked)
            files.rename(self._unchecked, target)
        finally:
            self._delete_unchecked()

    def _report(self, outcome: str, error: StoreError | OSError) -> None:
        problem = files.disk_fault(error) if isinstance(error, OSError) else error
        advice = _ADVICE.get(problem.fault)
        reason = f"{advice} ({problem.detail})" if advice else problem.detail
        log.warning("%s: %s. The database and the backups in %s are unchanged.", outcome, reason, self.folder)


def _plain_files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        return []
    return [path for path in folder.iterdir() if path.is_file() and not path.is_symlink()]


def _time_in(name: str) -> datetime | None:
    try:
        made = datetime.strptime(name, _NAME).replace(tzinfo=UTC)
    except ValueError:
        return None
    return made if made.strftime(_NAME) == name else None  # Parsing alone would accept "auto-202611-111.db".


def _newest_sound(daily: list[Backup]) -> datetime | None:
    """Give the time of the newest backup that passes its check now, as a file can be damaged later."""
    for backup in reversed(daily):
        try:
            files.verify(backup.path)
        except StoreError as error:
            log.warning("The backup %s no longer passes its check (%s)", backup.path, error.detail)
        else:
            return backup.made
    return None


def _delete(backups: list[Backup], why: str) -> None:
    for backup in backups:
        try:
            files.delete(backup.path)
        except OSError as error:
            log.warning("Could not delete the old backup %s: %s", backup.path, error.strerror)
        else:
            log.info("Deleted the backup %s, %s", backup.path, why)


def _has_games(connection: sa.Connection) -> bool:
    return connection.scalar(sa.select(schema.tables.c.id).limit(1)) is not None


def _size(connection: sa.Connection) -> int:
    """Estimate the bytes that a backup takes."""
    if connection.dialect.name == "postgresql":
        query = "SELECT pg_database_size(current_database())"
    else:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    return int(connection.exec_driver_sql(query).scalar_one())


def _read_time(connection: sa.Connection, name: str) -> float | None:
    at: float | None = connection.scalar(sa.select(times.c.at).where(times.c.name == name))
    return at


def _write_time(connection: sa.Connection, name: str, at: float) -> None:
    bulk.upsert(connection, times, [{"name": name, "at": at}])
