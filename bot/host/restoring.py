"""`lastword db restore`: bringing back a whole backup, or one table of it.

All the work is done on a copy of the backup. The database changes only in the last step, all at once.
"""

import asyncio
import glob
import itertools
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from random import SystemRandom
from typing import TypeVar

import sqlalchemy as sa

from bot.cards import expiry, redraws
from bot.cards.common import outbox
from bot.cards.common.card import Tone, notice
from bot.config import Settings, backup_folder
from bot.host import backups, listing, lock, staging
from bot.host.problems import HostError, blaming
from bot.host.staging import Staged
from bot.rules.campaign import erasure, links, waits
from bot.rules.engine.play import Play
from bot.rules.model.events import Outcome
from bot.rules.model.links import Links
from bot.rules.model.log import NOBODY
from bot.rules.model.names import command, counted
from bot.rules.model.table import Table
from bot.rules.model.values import replace
from bot.store import StoreError, feed, files, loading, migrate, restoring, tombstones, vacuum
from bot.store import links as stored_links
from bot.store.backups import Backups, save
from bot.store.database import Database
from bot.store.errors import Fault
from bot.store.posts import channels_of

T = TypeVar("T")

_FIRST_TO_RECORD_ERASURES = "0003"
_RESTORED = (
    "The bot's host has restored this table from a backup, so later moves are lost. "
    f"{command('log')} shows where the game stands, and {command('killswitch show')} shows your phrase."
)


async def restore(settings: Settings, backup: Path, channel: int | None = None) -> list[str]:
    """Bring back a backup, or only the table of one channel. Give what the host must be told."""
    live = Database(settings.database_url)
    folder = staging.restore_folder(settings)
    try:
        backup = _sound_backup(settings, backup, live)
        await _require_stopped(live)
        with lock.sole_bot(settings.database_url):
            async with staging.staged(backup, folder) as copy:
                job = _Restore(settings, live, backup, copy, folder)
                return await (job.everything() if channel is None else job.one_table(channel))
    finally:
        await live.close()


def _sound_backup(settings: Settings, named: Path, live: Database) -> Path:
    """Find the file that the host means, which may be a daily backup's bare name, and check it."""
    backup = named
    if not named.exists():
        backup = next(
            (each.path for each in listing.automatic(settings) if each.path.name == str(named)), named
        )
    staging.check(backup)
    if live.path and live.path.exists() and backup.samefile(live.path):
        raise HostError(f"{backup} is the database itself. {staging.LIST_THEM} Nothing was changed.")
    return backup


async def _require_stopped(live: Database) -> None:
    if not live.shared:
        backups.need_stopped(live)
        return
    with blaming(live):
        try:
            await live.write(feed.exclude_bots)
        except StoreError as error:
            if error.fault is Fault.LOCKED:
                raise backups.in_use(live) from None
            raise


class _Restore:
    """One restore, of the `copy` of a `backup` into the `live` database."""

    def __init__(self, settings: Settings, live: Database, backup: Path, copy: Staged, folder: Path) -> None:
        self._settings = settings
        self._live = live
        self._backup = backup
        self._copy = copy
        self._store = copy.store
        name = live.path.name if live.path else "lastword.db"
        self._replaced_earlier = list(folder.glob(f"{glob.escape(name)}.replaced-*[0-9]"))
        self._kept = _free_name(folder / f"{name}.replaced-{backups.stamp()}")
        self._now = time.time()
        self._notes: list[str] = []

    async def everything(self) -> list[str]:
        """Replace the whole database."""
        erased, record = await self._erasures_since()
        for table_id in await self._store.database.read(restoring.versions):
            if tombstones.of_table(table_id) in erased:
                await self._store.delete(table_id)
                self._notes.append(
                    f"Table {table_id} was deleted after this backup, so it is left out. "
                    f"To bring it back too, run this again with --table {table_id}."
                )
        await self._store.database.write(restoring.outdate_messages)
        for table_id in await self._forget(erased):
            await self._readable(table_id)  # A newer release's table is not damaged, and stops the restore.
            await self._store.delete(table_id)
            self._notes.append(
                f"Table {table_id} is left out: it cannot be read, and holds someone who has since used "
                f"/forget. Restore it from another backup, with --table {table_id}."
            )
        restored = await self._store.database.read(restoring.versions)
        for table_id in restored:
            table = await self._readable(table_id)
            if table is None:
                self._notes.append(f"Table {table_id} cannot be read in this backup. See `lastword doctor`.")
            elif (cards := await self._live_cards(table)) or waits.next_due(table) is not None:
                await self._resume(table, cards)
        await self._finish_copy(record)
        with blaming(self._live):
            if self._live.path:
                await self._live.close()
                _swap_files(self._copy.path, self._live.path.resolve(), self._kept)
            else:
                await self._upgrade_live()
                keep = bool(await self._live.read(restoring.versions))
                await self._write(lambda: self._live.write(restoring.replace_all, self._copy.path), keep=keep)
        return self._report(f"Restored {self._backup}, with {counted(len(restored), 'table')}.")

    async def one_table(self, channel: int) -> list[str]:
        """Replace the table that plays in a channel, and leave the others."""
        if self._live.path and self._live.path.exists() and await self._read_live(restoring.versions) is None:
            raise HostError(
                f"{self._live} is damaged, so one table cannot be put into it. "
                "Leave out --table, to bring back the whole backup. Nothing was changed."
            )
        linked = await self._read_live(restoring.linked_tables) or {}
        table_id = await self._find_table(channel, linked)
        if await self._readable(table_id) is None:
            raise HostError(
                f"Table {table_id} cannot be read in {self._backup}. Try an older backup: "
                f"{staging.LIST_THEM} Nothing was changed."
            )
        if table_id in linked:
            raise HostError(
                f"Channel {table_id} is now linked to table {linked[table_id]}, which would hide this one. "
                "Use /table unlink there first. Nothing was changed."
            )
        erased, record = await self._erasures_since()
        await self._store.database.write(restoring.unseat_elsewhere, table_id)
        await self._store.database.write(restoring.outdate_messages)
        await self._forget(erased)
        with blaming(self._live):
            await self._upgrade_live()
        table = await self._store.get(table_id)
        assert table is not None
        table = await self._relinked(table, linked)
        told = outbox.Show(table.home, notice([_RESTORED], Tone.WARNING))
        await self._resume(table, [told, *await self._live_cards(table)])
        await self._finish_copy(record)
        with blaming(self._live):
            replace_it = partial(self._live.write, restoring.replace_table, self._copy.path, table_id)
            await self._write(replace_it, keep=table_id in await self._live.read(restoring.versions))
        return self._report(f"Restored table {table_id} from {self._backup}. The other tables are unchanged.")

    async def _find_table(self, channel: int, linked: dict[int, int]) -> int:
        """Give the table that a channel played at in the backup, or else the one that it is linked to now."""
        held = await self._store.database.read(restoring.versions)
        then = await self._store.database.read(restoring.linked_tables)
        for table_id in (then.get(channel), channel, linked.get(channel)):
            if table_id is not None and table_id in held:
                return table_id
        raise HostError(
            f"{self._backup} holds no table {channel}. `lastword db list {self._backup}` shows those that it "
            "holds. Nothing was changed."
        )

    async def _readable(self, table_id: int) -> Table | None:
        """Give a table of the backup, unless it cannot be read. A newer release's stops the restore."""
        try:
            return await self._store.get(table_id)
        except StoreError as error:
            if error.fault is Fault.NEWER:
                raise HostError(
                    f"{self._backup} was written by a newer release. Update Last Word. Nothing was changed."
                ) from None
            if error.fault is not Fault.UNREADABLE:
                raise
        return None

    async def _read_live(self, query: Callable[[sa.Connection], T]) -> T | None:
        """Ask the database that is being replaced, unless it is lost, damaged or too old to answer."""
        if self._live.path and not self._live.path.exists():
            return None
        with blaming(self._live):
            try:
                return await self._live.read(query)
            except StoreError as error:
                if error.fault not in (Fault.CORRUPT, Fault.OTHER):
                    raise
        return None

    async def _erasures_since(self) -> tuple[set[str], tombstones.Record]:
        """Give what was erased after the backup, and the record that the restored database will keep."""
        own = await self._store.database.read(tombstones.read)
        games = await self._store.database.read(restoring.versions)
        records = [own]
        newest = None
        for automatic in listing.automatic(self._settings):
            with suppress(sqlite3.Error, sa.exc.DBAPIError):  # If one is damaged, the others may know.
                records.append(files.read(automatic.path, tombstones.read))
                if files.read(automatic.path, partial(restoring.knows_any, games=games)):
                    newest = automatic.made
        for replaced in self._replaced_earlier:
            with suppress(sqlite3.Error, sa.exc.DBAPIError):
                records.append(files.read(replaced, tombstones.read))
        latest = await self._read_live(tombstones.read)
        records.append(latest or {})
        if latest is None or not await self._read_live(partial(restoring.knows_any, games=games)):
            limit = f"the automatic backup of {listing.when(newest)}" if newest else "this backup"
            self._notes.append(
                "The database that this backup was made of is lost or cannot be read, so nothing is known "
                f"of a /forget or a /table delete after {limit}. "
                "Ask your players to repeat any that they have used since then."
            )
        if self._copy.revision < _FIRST_TO_RECORD_ERASURES:
            self._notes.append(
                "This backup is from an earlier release, which kept no record of erasures. A /forget or a "
                "/table delete that came between the backup and the upgrade could not be repeated."
            )
        record = tombstones.merged(records)
        return tombstones.since(own, record), record

    async def _forget(self, erased: set[str]) -> set[int]:
        """Repeat each /forget in the copy, and give the tables that it could not reach."""
        users = await self._store.database.read(restoring.users)
        forgotten = [user for user in users if tombstones.of_user(user) in erased]
        unreached: set[int] = set()
        for user in forgotten:
            try:
                await self._store.forget(
                    user,
                    partial(self._without, user),
                    _cards_after_erasure,
                    partial(outbox.without_user, user),
                )
            except StoreError as error:
                if error.fault is Fault.PARTLY_FORGOTTEN:
                    raise StoreError(Fault.DISK, "a /forget could not be repeated in it") from None
                if error.fault is not Fault.HALF_FORGOTTEN:
                    raise
                unreached.update(await self._store.seats_of(user))
        if forgotten:
            people = counted(len(forgotten), "person", "people")
            self._notes.append(f"Erased {people} again, who used /forget after this backup was made.")
        return unreached

    def _without(self, user: int, table: Table) -> Table:
        return erasure.forget(Play(table, user, table.id, self._now, SystemRandom()))

    async def _relinked(self, table: Table, linked: dict[int, int]) -> Table:
        """Give a table both its links in the backup and its live ones, less channels with another game.

        `linked` has the table of each channel that is linked in the live database.
        """
        with blaming(self._live):
            now = (await loading.load(self._live, table.id)).table or table
            has = await self._live.read(stored_links.of, table.id)
            had = table.links or Links()
            lost = (channel for channel in had.channels if channel not in has)
            taken = [channel for channel in lost if channel in linked or await self._has_a_game(channel)]
        for channel in taken:
            self._notes.append(f"Channel {channel} now has another game, so it is not linked again.")
        table = replace(table, deleted=now.deleted)
        if table.links or now.links or has:
            joined = _joined(had, replace(now.links or had, channels=has))
            gone = [channel for channel in joined.channels if channel in taken or channel in now.deleted]
            table = replace(table, links=links.without(joined, gone))
        play = Play(table, NOBODY, table.id, self._now, SystemRandom())
        erasure.close_gone(play)
        return play.table

    async def _has_a_game(self, channel: int) -> bool:
        """Tell whether a channel now has a game of its own, and not just the log of a few stray rolls."""
        saved = await loading.load(self._live, channel)
        return saved.fault is not None or not links.is_vacant(saved.table)

    async def _live_cards(self, table: Table) -> list[outbox.Item]:
        return [*redraws.afresh(table, channels_of(await self._store.messages.posts(table.id)))]

    async def _resume(self, table: Table, cards: list[outbox.Item]) -> None:
        """Restart a table's timers, and put cards in its outbox for the shard that has its server."""
        self._store.shard = (table.guild >> 22) % self._settings.shard_count  # Discord's formula.
        outcome = Outcome(replace(table, resumed=self._now), outbox=outbox.encode(cards))
        await self._store.apply(table.id, lambda _: outcome)

    async def _finish_copy(self, record: tombstones.Record) -> None:
        """Give the copy its record of erasures, and close it with no trace of what was erased in it."""
        await self._store.database.write(tombstones.write, record)
        await self._store.database.maintain(vacuum.run)
        await self._store.close()

    async def _upgrade_live(self) -> None:
        own = Backups(self._live, backup_folder(self._settings))
        await migrate.upgrade_postgres(self._live, own.save_before_upgrade)
        await migrate.migrate(self._live)

    async def _write(self, change: Callable[[], Awaitable[None]], *, keep: bool) -> None:
        """Change the database in one transaction, after keeping a copy of it if that replaces anything."""
        if keep:
            # In the copy's folder, which is cleared away if a kill leaves this half written.
            replaced = self._copy.path.with_name("replaced.db")
            await asyncio.to_thread(save, self._live, replaced)
            files.rename(replaced, self._kept)
        try:
            await change()
        except StoreError as error:
            if keep and error.fault is not Fault.UNREACHABLE:  # With no answer, it may have been committed.
                self._kept.unlink()
            raise

    def _report(self, done: str) -> list[str]:
        kept = [f"The database as it was before is kept as {self._kept}"] if self._kept.exists() else []
        return [done, *self._notes, *kept]


def _joined(then: Links, now: Links) -> Links:
    """Merge a backup's links with the live ones. What is known of deleted channels comes from `now`."""
    channels = then.channels | now.channels
    former = tuple(channel for channel in dict.fromkeys(then.former + now.former) if channel not in channels)
    return replace(now, channels=channels, former=former, threads=then.threads | now.threads)


def _swap_files(copy: Path, live: Path, kept: Path) -> None:
    """Put a closed copy in the place of a SQLite file, which is kept under another name."""
    if Path(f"{copy}-wal").exists():
        raise StoreError(Fault.DISK, "the copy of the backup could not be written out")
    with ExitStack() as take_back:
        if live.exists():
            try:
                kept.hardlink_to(live)  # So that a kill never leaves the bot without a database.
            except OSError:  # Some file systems have no hard links.
                live.rename(kept)
            take_back.callback(_put_back, kept, live)
        # A journal left beside the restored file would be replayed into it.
        for suffix in ("-wal", "-shm"):
            part = Path(f"{live}{suffix}")
            if part.exists():
                moved = part.rename(f"{kept}{suffix}")
                take_back.callback(moved.rename, part)
        files.rename(copy, live)
        take_back.pop_all()


def _put_back(kept: Path, live: Path) -> None:
    kept.replace(live)
    kept.unlink(missing_ok=True)  # Renaming does nothing if both are names of one file.


def _free_name(path: Path) -> Path:
    """Add a number to a name, if an earlier restore has taken it."""
    numbered = (path.with_name(f"{path.name}-{number}") for number in itertools.count(2))
    return next(name for name in itertools.chain([path], numbered) if not name.exists())


def _cards_after_erasure(before: Table, after: Table) -> tuple[bytes, ...]:
    return outbox.encode([*redraws.between(before, after), *expiry.after_erasure(before, after)])
