"""`lastword db list`: finding the backup to restore, and the id of a table in it."""

import sqlite3
from datetime import UTC, datetime
from pathlib import Path

import sqlalchemy as sa

from bot.config import Settings, backup_folder, default_backup_folder
from bot.host import staging
from bot.host.problems import HostError, blaming
from bot.rules.model.names import counted, listed
from bot.rules.model.viewer import Viewer
from bot.store import Store, StoreError, files, restoring
from bot.store.backups import Backup, Backups
from bot.store.database import Database
from bot.store.errors import CANNOT_READ


def when(moment: datetime) -> str:
    """Write a time for the host."""
    return f"{moment:%Y-%m-%d %H:%M} UTC"


def automatic(settings: Settings) -> list[Backup]:
    """List the automatic backups of the bot's database, oldest first."""
    folder = backup_folder(settings)
    with blaming(folder):
        return Backups(Database(settings.database_url), folder, default_backup_folder(settings)).daily()


def backups(settings: Settings) -> list[str]:
    """Describe each automatic backup, with the newest last."""
    found = automatic(settings)
    if not found:
        raise HostError(
            f"There are no automatic backups in {backup_folder(settings)}. "
            "Unless backup_folder is off, the running bot makes the first within an hour of the first game. "
            "`lastword db restore FILE` also takes a file from `lastword db backup`."
        )
    return [f"{when(backup.made)}  {_size(backup.path):>10}  {backup.path}" for backup in found]


def _size(backup: Path) -> str:
    """Count a backup's tables, which shows up one that was made after the games were lost."""
    try:
        return counted(len(files.read(backup, restoring.versions)), "table")
    except (sqlite3.Error, sa.exc.DBAPIError):
        return "damaged"


async def tables(backup: Path) -> list[str]:
    """Describe each table in a backup."""
    async with staging.staged(backup) as copy:
        ids = await copy.store.database.read(restoring.versions)
        lines = [f"{table_id}  {await _described(copy.store, table_id)}" for table_id in ids]
    return [f"{backup} holds {counted(len(ids), 'table')}.", *lines]


async def _described(store: Store, table_id: int) -> str:
    try:
        table = await store.get(table_id)
    except StoreError as error:
        if error.fault not in CANNOT_READ:
            raise
        return "cannot be read"
    assert table is not None
    facts = [f"server {table.guild}"]
    for newest in (await store.log(table_id, Viewer(gm=True), size=1)).entries:
        facts.append(f"last move {when(datetime.fromtimestamp(newest.entry.at, UTC))}")
    if table.links and table.links.channels:
        facts.append(f"also played in {listed(map(str, table.links.channels))}")
    facts.append(
        listed(who.name for who in table.characters.values() if not who.npc) or "no players' characters"
    )
    return "; ".join(facts)
