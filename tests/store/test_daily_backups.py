"""The backups that the bot makes by itself, and which of them it deletes."""

import asyncio
import os
import shutil
import sqlite3
import stat
import threading
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from bot.rules.model.log import Note
from bot.rules.model.viewer import PUBLIC
from bot.store import StoreError, backups, files, migrate, schema
from bot.store.backups import Backups
from bot.store.database import Database
from bot.store.errors import Fault
from tests.store.databases import sql
from tests.store.moves import GUILD, OTHER, TABLE, move

START = datetime(2030, 1, 1, 12, tzinfo=UTC)


def day(number):
    return START + timedelta(days=number)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def days_kept(own):
    return [(backup.made - START).days for backup in own.daily()]


def damage(path):
    with path.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 8192)


async def hourly_round(own, now):
    await own.make_if_due(now)
    await own.expire(now)


@pytest.fixture
async def own(store, tmp_path):
    """The backups of a database with one game."""
    await store.apply(TABLE, move(), guild=GUILD)
    return Backups(store.database, tmp_path / "backups")


@pytest.fixture
def upgrade_copy(store, own):
    """A copy that an earlier release made before a migration, a year ago."""
    database = store.database
    stem = database.path or own.folder / f"postgresql-{database.url.database}"
    path = stem.with_name(f"{stem.name}.before-0002")
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(b"old games")
    os.utime(path, (day(-365).timestamp(),) * 2)
    return path


async def test_a_backup_is_a_private_file_that_opens_as_the_whole_game(own, store, open_store):
    await own.make_if_due(START)
    (path,) = own.folder.iterdir()
    assert path.name == "auto-20300101-120000.db"
    if os.name == "posix":
        assert stat.S_IMODE(path.stat().st_mode) == 0o600
        assert stat.S_IMODE(own.folder.stat().st_mode) == 0o700
    copy = await open_store(f"sqlite:///{path}")
    assert await copy.get(TABLE) == await store.get(TABLE)
    assert await copy.log(TABLE, PUBLIC) == await store.log(TABLE, PUBLIC)


async def test_with_no_game_nothing_is_written(store, tmp_path, url):
    await hourly_round(Backups(store.database, tmp_path / "backups"), START)
    assert not (tmp_path / "backups").exists()
    assert await sql(url, "SELECT * FROM times") == []


async def test_the_next_backup_is_made_when_the_newest_is_a_day_old(own):
    await own.make_if_due(START)
    await own.make_if_due(day(1) - timedelta(seconds=1))
    assert days_kept(own) == [0]
    await own.make_if_due(day(1))
    assert days_kept(own) == [0, 1]


async def test_seven_are_kept_and_one_from_a_wrong_clock_neither_stops_nor_outlasts_them(own):
    for number in (500, *range(8)):
        await own.make_if_due(day(number))
    assert days_kept(own) == [1, 2, 3, 4, 5, 6, 7]


async def test_no_file_of_the_hosts_is_deleted_or_counted(own, store, tmp_path, upgrade_copy):
    await own.make_if_due(START)
    (first,) = own.daily()
    names = (
        "auto-keep.db",
        "auto-20300101-120000.db.bak",
        "auto-203011-1200.db",
        "lastword-20200101-120000.db",
    )
    hosts = [shutil.copy(first.path, own.folder / name) for name in names]
    stem = upgrade_copy.name.removesuffix(".before-0002")
    for ending in ("replaced-20200101-120000", "before-0002.keep", "before-upgrade", "before-2025"):
        hosts.append(shutil.copy2(upgrade_copy, upgrade_copy.with_name(f"{stem}.{ending}")))
    hosts.append(tmp_path / "hard-link.db")
    hosts[-1].hardlink_to(first.path)
    hosts.append(own.folder / "auto-20300102-120000.db")
    await asyncio.to_thread(backups.save, store.database, hosts[-1])
    hosts.append(own.folder / "auto-20200101-120000.db")
    files.snapshot(first.path, hosts[-1])
    before = [path.read_bytes() for path in hosts]

    await hourly_round(own, day(1) + timedelta(hours=1))
    assert days_kept(own) == [0, 1]
    await store.delete(TABLE)
    await hourly_round(own, day(100))
    assert own.daily() == []
    assert [path.read_bytes() for path in hosts] == before


async def test_two_databases_share_a_folder(own, tmp_path, open_store):
    store = await open_store(f"sqlite:///{tmp_path}/other.db")
    await store.apply(TABLE, move(), guild=GUILD)
    other = Backups(store.database, own.folder)
    await own.make_if_due(START)
    await other.make_if_due(START)
    assert len(other.daily()) == 1
    await hourly_round(other, day(100))
    assert days_kept(own) == [0]


async def test_a_copy_that_fails_its_check_is_dropped_and_the_older_ones_stay(own, monkeypatch, caplog):
    for number in range(7):
        await own.make_if_due(day(number))
    before = contents(own.folder)
    save = backups.save

    def save_badly(database, target, stop):
        save(database, target, stop)
        damage(target)

    monkeypatch.setattr(backups, "save", save_badly)
    await own.make_if_due(day(7))
    assert "failed its check" in caplog.text
    assert contents(own.folder) == before


async def test_no_backup_is_made_that_would_nearly_fill_the_disk(own, monkeypatch, caplog):
    await own.make_if_due(START)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=backups.RESERVE))
        await own.make_if_due(day(1))
    assert "would nearly fill the disk, which has 100 MB free" in caplog.text
    assert days_kept(own) == [0]
    await own.make_if_due(day(1) + timedelta(hours=1))
    assert days_kept(own) == [0, 1]


async def test_a_disk_that_fills_during_the_copy_is_named_and_gets_its_space_back(own, monkeypatch, caplog):
    await own.make_if_due(START)
    before = contents(own.folder)
    connect = files._connect

    def on_a_small_disk(path):
        opened = connect(path)
        if path.parent == own.folder:
            opened.thing.execute("PRAGMA max_page_count=5")
        return opened

    monkeypatch.setattr(files, "_connect", on_a_small_disk)
    await own.make_if_due(day(1))
    assert "the disk is full" in caplog.text
    assert contents(own.folder) == before


async def test_a_folder_that_cannot_be_made_is_named(own, caplog):
    own.folder.write_text("a file is in the way")
    await hourly_round(own, START)
    assert "the folder cannot be written" in caplog.text
    assert str(own.folder) in caplog.text


async def test_a_copy_is_of_one_moment_though_moves_go_on(sqlite_url, open_store, tmp_path):
    store = await open_store(sqlite_url)
    await store.apply(TABLE, move(Note("long " * 600_000)), guild=GUILD)
    loop = asyncio.get_running_loop()

    class MoveAtEachStep(threading.Event):
        def is_set(self):
            made = asyncio.run_coroutine_threadsafe(store.apply(TABLE, move()), loop).result()
            return made.table.serial > 20

    await asyncio.to_thread(files.snapshot, store.database.path, tmp_path / "copy.db", MoveAtEachStep())
    assert (await store.get(TABLE)).serial > 2
    assert (await (await open_store(f"sqlite:///{tmp_path}/copy.db")).get(TABLE)).serial == 1


async def test_a_copy_that_is_stopped_leaves_nothing(own, store):
    own.folder.mkdir()
    stop = threading.Event()
    stop.set()
    with pytest.raises(StoreError):
        await asyncio.to_thread(backups.save, store.database, own.folder / "copy.db", stop)
    assert contents(own.folder) == {}


async def test_an_old_upgrade_copy_goes_30_days_after_the_first_start(own, upgrade_copy):
    await hourly_round(own, START)
    await hourly_round(own, day(30) - timedelta(seconds=1))
    assert upgrade_copy.exists()
    await hourly_round(own, day(30))
    assert not upgrade_copy.exists()
    assert days_kept(own) == [29]


async def test_a_later_upgrade_copy_gets_its_own_30_days(own, upgrade_copy):
    await hourly_round(own, START)
    os.utime(upgrade_copy, (day(100).timestamp(),) * 2)
    await hourly_round(own, day(129))
    assert upgrade_copy.exists()


async def test_the_last_copy_of_a_game_stays_until_no_game_is_left(own, store, upgrade_copy):
    await own.expire(START)
    await own.expire(day(100))
    assert upgrade_copy.exists()
    await own.make_if_due(day(100))
    await own.expire(day(200))
    assert days_kept(own) == [100]
    await store.delete(TABLE)
    await own.expire(day(200))
    assert days_kept(own) == []


async def test_a_newer_backup_that_was_damaged_since_replaces_nothing(own, caplog):
    await own.make_if_due(START)
    await own.make_if_due(day(40))
    damage(own.daily()[-1].path)
    await own.expire(day(40))
    assert days_kept(own) == [0, 40]
    assert "no longer passes its check" in caplog.text


async def test_the_backups_of_a_lost_database_are_pointed_out_and_get_30_days(
    sqlite_url, open_store, tmp_path, caplog
):
    store = await open_store(sqlite_url)
    await store.apply(TABLE, move(), guild=GUILD)
    await Backups(store.database, tmp_path / "backups").make_if_due(START)
    await store.close()
    store.database.path.unlink()
    own = Backups((await open_store(sqlite_url)).database, tmp_path / "backups")
    await hourly_round(own, day(100))
    await hourly_round(own, day(129))
    assert days_kept(own) == [0]
    assert caplog.text.count("`lastword db restore`") == 1


@pytest.mark.parametrize("new_game", [TABLE, OTHER], ids=["same channel", "another channel"])
async def test_a_week_with_a_new_database_does_not_push_out_the_backups_of_the_lost_one(
    sqlite_url, open_store, tmp_path, caplog, new_game
):
    store = await open_store(sqlite_url)
    await store.apply(TABLE, move(), guild=GUILD)
    await Backups(store.database, tmp_path / "backups").make_if_due(START)
    await store.close()
    store.database.path.unlink()
    store = await open_store(sqlite_url)
    await store.apply(new_game, move(), guild=GUILD)
    own = Backups(store.database, tmp_path / "backups")
    for number in range(1, 9):
        await hourly_round(own, day(number))
    assert days_kept(own) == [0, 2, 3, 4, 5, 6, 7, 8]
    assert "`lastword db restore`" in caplog.text
    await hourly_round(own, day(31))
    assert 0 not in days_kept(own)


async def test_a_backup_is_not_kept_longer_for_a_table_that_was_deleted(own, store):
    await store.apply(OTHER, move(), guild=GUILD)
    await own.make_if_due(START)
    await store.delete(OTHER)
    for number in range(1, 8):
        await own.make_if_due(day(number))
    assert days_kept(own) == [1, 2, 3, 4, 5, 6, 7]


async def test_a_backup_from_a_wrong_clock_does_not_let_the_true_newest_expire(own):
    for number in (0, 500, 1):
        await own.make_if_due(day(number))
    await own.expire(day(40))
    assert days_kept(own) == [1, 500]


@pytest.mark.parametrize("url", ["postgres"], indirect=True)
async def test_an_upgrade_copy_expires_on_a_machine_that_makes_no_daily_backup(
    own, store, upgrade_copy, tmp_path
):
    elsewhere = Backups(store.database, tmp_path / "elsewhere")
    await elsewhere.make_if_due(START)
    await own.expire(day(30), made_elsewhere=True)
    assert upgrade_copy.exists()
    await elsewhere.make_if_due(day(30))
    await own.expire(day(30), made_elsewhere=True)
    assert not upgrade_copy.exists()


@pytest.fixture(params=["0001", "0002"])
async def behind(postgres_url, request):
    """Two processes' connections to a PostgreSQL database of an earlier release, and its revision."""
    databases = [Database(postgres_url) for _ in range(2)]
    await databases[0].write(migrate.run_scripts, request.param)
    columns = "id, guild, version, depth, format, document"
    await sql(postgres_url, f"INSERT INTO tables ({columns}) VALUES ({TABLE}, {GUILD}, 1, 0, 1, '{{}}')")
    yield databases, request.param
    for database in databases:
        await database.close()


async def test_postgres_is_backed_up_once_at_its_old_schema_before_a_migration(
    behind, postgres_url, tmp_path
):
    databases, old = behind
    machines = [Backups(database, tmp_path / str(number)) for number, database in enumerate(databases)]
    await asyncio.gather(
        *map(migrate.upgrade_postgres, databases, (each.save_before_upgrade for each in machines))
    )
    (backup,) = (backup for each in machines for backup in each.before_upgrades())
    with closing(sqlite3.connect(backup.path)) as copy:
        assert copy.execute("SELECT * FROM alembic_version").fetchall() == [(old,)]
        assert copy.execute("SELECT id, document FROM tables").fetchall() == [(TABLE, b"{}")]
    assert await sql(postgres_url, "SELECT * FROM alembic_version") == [(schema.REVISION,)]


async def test_postgres_is_not_migrated_if_its_backup_fails(behind, postgres_url, tmp_path, caplog):
    (database, _), old = behind
    (tmp_path / "backups").write_text("a file is in the way")
    with pytest.raises(StoreError) as refused:
        await migrate.upgrade_postgres(database, Backups(database, tmp_path / "backups").save_before_upgrade)
    assert refused.value.fault is Fault.DISK
    assert "so it is not upgraded" in caplog.text
    assert await sql(postgres_url, "SELECT * FROM alembic_version") == [(old,)]


async def test_backups_that_stay_behind_when_the_folder_is_moved_expire_too(own, store, tmp_path):
    await hourly_round(own, START)
    moved = Backups(store.database, tmp_path / "elsewhere", own.folder)
    await hourly_round(moved, START + timedelta(hours=1))
    assert [backup.path.parent for backup in moved.daily()] == [own.folder, moved.folder]
    await hourly_round(moved, day(30))
    assert own.daily() == []
