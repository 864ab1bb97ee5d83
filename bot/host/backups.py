"""`lastword db`: backing up and moving the games. A backup is always one SQLite file."""

import asyncio
from datetime import UTC, datetime
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from bot.host.problems import HostError, blaming
from bot.store import files, transfer
from bot.store.backups import save
from bot.store.database import Database


def stamp() -> str:
    """Write the time, for a file's name."""
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S}"


def _require_file(path: Path | None) -> None:
    if path is not None and not path.is_file():
        raise HostError(f"There is no database at {path}.")


def in_use(database: Database) -> HostError:
    """Give the error for a database that a bot is running on."""
    return HostError(f"{database} is in use. Stop the bot first. Nothing was changed.")


def need_stopped(database: Database) -> None:
    """Refuse a SQLite file that a bot has open."""
    if database.path and files.in_use(database.path):
        raise in_use(database)


def _transfer(source: Database, target: Database) -> int:
    async def copy_rows(bar: Progress) -> int:
        task = bar.add_task("Copying", total=None)
        try:
            return await transfer.copy(source, target, lambda n, of: bar.update(task, completed=n, total=of))
        finally:
            await source.close()
            await target.close()

    with blaming(f"{source} to fill {target}"), Progress(console=Console(stderr=True)) as bar:
        return asyncio.run(copy_rows(bar))


def backup(url: str, target: Path | None) -> Path:
    """Save the games as they are at one moment, without stopping the bot."""
    source = Database(url)
    if target is None or target.is_dir():
        target = (target or Path()) / f"lastword-{stamp()}.db"
    _require_file(source.path)
    if target.exists():
        raise HostError(f"{target} already exists. Choose another name.")
    try:
        with blaming(f"{source} to fill {target}"):
            save(source, target)
            files.verify(target)
    except BaseException:
        target.unlink(missing_ok=True)
        raise
    return target


def copy(url: str, to: str) -> int:
    """Copy every game into an empty database, and count them."""
    try:
        source = Database(url)
        target = Database(to)
    except ValueError as error:
        raise HostError(f"The target is not a database address: {error}.") from None
    _require_file(source.path)
    need_stopped(source)
    return _transfer(source, target)
