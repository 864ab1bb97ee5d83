"""The real process backs its games up with no set-up, and deletes its old backups."""

import os
import shutil
import signal
from datetime import UTC, datetime, timedelta

import pytest

from bot.store import migrate, schema
from bot.store.backups import Backups
from bot.store.database import Database
from tests.loopback import Process
from tests.loopback.process import ROOT
from tests.process.table import opened, sit_down, stored
from tests.store.databases import sql
from tests.store.moves import GUILD, TABLE, eventually, move

pytestmark = pytest.mark.slow

KILLED_WHILE_COPYING = """
import os, runpy, signal
os.fsync = lambda file: os.kill(os.getpid(), signal.SIGKILL)
runpy.run_module("bot", run_name="__main__")
"""


async def logs(bot, words):
    async def logged():
        return words in bot.output

    await eventually(logged)


async def test_a_start_makes_the_days_backup_after_a_killed_one_and_keeps_seven(
    discord, launch, store, tmp_path, sqlite_url
):
    await store.apply(TABLE, move(), guild=GUILD)
    own = Backups(store.database, tmp_path / "backups")
    for days in range(7, 0, -1):
        await own.make_if_due(datetime.now(UTC) - timedelta(days=days))
    week = own.daily()
    hosts = shutil.copy(week[0].path, own.folder / "auto-before-the-finale.db")
    await store.apply(TABLE, move())

    (tmp_path / "killed.py").write_text(KILLED_WHILE_COPYING)
    async with Process(discord, tmp_path, "killed", "run", database_url=sqlite_url) as killed:
        assert await killed.ended() == -signal.SIGKILL
    assert list(own.folder.glob("*.partial"))
    assert own.daily() == week

    await logs(await launch(), "Deleted the backup")
    *older, newest = own.daily()
    assert older == week[1:]
    assert set(own.folder.iterdir()) == {hosts, newest.path, *(backup.path for backup in older)}
    async with opened(f"sqlite:///{newest.path}") as copy:
        assert (await copy.get(TABLE)).serial == 2


async def test_after_an_upgrade_forget_tells_of_the_copies_and_they_go_30_days_later(
    discord, launch, tmp_path, sqlite_url
):
    released = ROOT / "tests" / "released" / "schema-0002-format-2.sqlite"
    shutil.copy(released, tmp_path / "games.db")
    copies = {tmp_path / "games.db.before-0002", tmp_path / f"games.db.before-{schema.REVISION}"}
    shutil.copy(released, tmp_path / "games.db.before-0002")
    replaced = shutil.copy(released, tmp_path / "games.db.replaced-20200101-120000")
    for path in (replaced, tmp_path / "games.db.before-0002"):
        os.utime(path, (1, 1))
    gm, vex = discord.seats(2)
    bot = await launch()
    await logs(bot, "Saved and checked the daily backup")
    await sit_down(discord, gm, vex)
    erasing = await discord.press(vex, await discord.slash(vex, "forget"), "Erase my data")
    await discord.until(lambda: any("erased" in sent.text for sent in erasing.sent))
    assert "30 days" in erasing.sent[-1].text
    await bot.stop()
    assert set(tmp_path.glob("*.before-*")) == copies

    month = timedelta(days=30).total_seconds()
    await sql(sqlite_url, "UPDATE times SET at = at - :month", month=month)
    for path in copies:
        os.utime(path, (path.stat().st_mtime - month,) * 2)
    await logs(await launch(), f"before-{schema.REVISION}, as it is 30 days old")
    assert not list(tmp_path.glob("*.before-*"))
    assert replaced.exists()


async def test_on_postgres_an_upgrade_is_backed_up_and_only_shard_0_makes_the_daily_backup(
    discord, launch, tmp_path, postgres_url
):
    database = Database(postgres_url)
    await database.write(migrate.run_scripts, "0002")
    await database.close()
    folder = tmp_path / "lastword" / "backups"
    fleet = {"database_url": postgres_url, "shard_count": 2}
    (vex,) = discord.seats(1)

    await (await launch(**fleet, shard_ids=0)).stop()
    (copy,) = folder.iterdir()
    assert await sql(f"sqlite:///{copy}", "SELECT * FROM alembic_version") == [("0002",)]

    async with opened(postgres_url) as store:
        await store.apply(vex.channel, move(), guild=vex.guild)
    await (await launch(**fleet, shard_ids=1)).stop()
    assert list(folder.iterdir()) == [copy]
    await logs(await launch(**fleet, shard_ids=0), "Saved and checked the daily backup")
    (daily,) = folder.glob("auto-*.db")
    assert (await stored(f"sqlite:///{daily}", vex)).serial == 1
