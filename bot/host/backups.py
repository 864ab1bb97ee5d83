"""`lastword db`: backing up, restoring and moving the games. A backup is always one SQLite file."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from bot.host.problems import HostError, about_database
from bot.store import StoreError, files, transfer
from bot.store.database import Database
from bot.store.migrate import revision


def _stamp() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S}"


def _file(path: Path) -> Database:
    return Database(f"sqlite:///{path.absolute()}")


@contextmanager
def _blaming(name: object) -> Iterator[None]:
    try:
        yield
    except StoreError as error:
        raise about_database(error, name) from None
    except OSError as error:
        raise HostError(f"Cannot use {name}: {error.strerror}.") from None


def _need(path: Path | None) -> None:
    if path is not None and not path.is_file():
        raise HostError(f"There is no database at {path}.")


def _need_stopped(database: Database) -> None:
    if database.path and files.in_use(database.path):
        raise HostError(f"{database} is in use. Stop the bot first. Nothing was changed.")


def _transfer(source: Database, target: Database) -> int:
    async def pour(bar: Progress) -> int:
        task = bar.add_task("Copying", total=None)
        try:
            return await transfer.copy(source, target, lambda n, of: bar.update(task, completed=n, total=of))
        finally:
            await source.close()
            await target.close()

    with _blaming(f"{source} to fill {target}"), Progress(console=Console(stderr=True)) as bar:
        return asyncio.run(pour(bar))


def backup(url: str, target: Path | None) -> Path:
    """Save the games as they are at one moment, without stopping the bot."""
    source = Database(url)
    if target is None or target.is_dir():
        target = (target or Path()) / f"lastword-{_stamp()}.db"
    _need(source.path)
    if target.exists():
        raise HostError(f"{target} already exists. Choose another name.")
    try:
        if source.path is None:
            _transfer(source, _file(target))
        with _blaming(f"{source} to fill {target}"):
            if source.path:
                files.snapshot(source.path, target)
            files.verify(target)
    except BaseException:
        target.unlink(missing_ok=True)
        raise
    return target


def restore(url: str, saved: Path) -> Path | None:
    """Bring a backup back, and give the name under which the file that it replaced was kept."""
    target = Database(url)
    _need(saved)
    with _blaming(saved):
        files.verify(saved)
        if files.read(saved, revision) is None:
            raise HostError(f"{saved} is not a Last Word backup. Nothing was changed.")
    if target.path is None:
        _transfer(_file(saved), target)
        return None
    _need_stopped(target)
    live = target.path
    fresh, kept = (live.with_name(f"{live.name}.{tail}") for tail in ("restoring", f"replaced-{_stamp()}"))
    if kept.exists():
        raise HostError(f"{kept} already exists. Try again in a second.")
    with _blaming(target):
        live.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        files.snapshot(saved, fresh)
        # A journal left beside the restored file would be replayed into it.
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{live}{suffix}")).exists():
                part.rename(f"{kept}{suffix}")
        fresh.rename(live)
    return kept if kept.exists() else None


def copy(url: str, to: str) -> int:
    """Copy every game into an empty database, and count them."""
    try:
        source, target = Database(url), Database(to)
    except ValueError as error:
        raise HostError(f"The target is not a database address: {error}.") from None
    _need(source.path)
    _need_stopped(source)
    return _transfer(source, target)
