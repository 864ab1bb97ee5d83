"""The memory that large uploads and downloads add, on Linux: `python -m benchmarks.memory`.

Each case has a fresh process, which may allocate 100 MB more for uploads, or 30 MB more for the download.
"""

import asyncio
import multiprocessing
import random
import re
import resource
import tempfile
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from benchmarks import games, growth, limits
from bot.cogs.common import uploads
from bot.cogs.story.log import log_file
from bot.formats import export
from bot.host.run import tune_python
from bot.rules.engine.play import Play
from bot.rules.model.values import RuleError
from bot.store import Store

_TABLE = b'{"format":"lastword-table","version":1,"house":{},"characters":'


class Upload:
    """Stands in for an attachment. Each download is a copy of its own."""

    def __init__(self, path: Path) -> None:
        self.filename = path.name
        self.size = path.stat().st_size
        self._path = path

    async def read(self) -> bytes:
        """Download the file."""
        return self._path.read_bytes()


def megabytes(field: str) -> float:
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024 / 1e6


@contextmanager
def _capped(name: str, budget: int) -> Iterator[None]:
    """Let the process allocate only so many MB more, and print how far its resident memory rose."""
    tune_python()
    cap = int((megabytes("VmData") + budget) * 1e6)
    resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
    before = megabytes("VmRSS")
    yield
    print(f"  {name:52}{megabytes('VmHWM') - before:5.0f} MB", flush=True)


async def importing(name: str, read: Callable[[Any], Awaitable[object]], path: Path) -> None:
    """Upload a file four times at once."""

    async def upload() -> None:
        with suppress(RuleError):  # The router answers a refusal, and drops it.
            await read(Upload(path))

    with _capped(name, 100):
        await asyncio.gather(*(upload() for _ in range(4)))


async def fill(path: Path) -> None:
    """Store a table with a long log."""
    async with growth.holding(path, games.party(1)) as store:
        await growth.lengthen(store, 1)


async def downloading(path: Path) -> None:
    """Download that log."""
    store = Store(f"sqlite:///{path}")
    await store.open()
    try:
        play = Play(await store.get(1) or games.party(1), games.GM, 1, 0, random)
        with _capped(f"/log download of {growth.ENTRIES:,} entries", 30):
            await log_file(store, play, 0)
    finally:
        await store.close()


def _files() -> Iterator[tuple[str, Callable[[Any], Awaitable[object]], bytes]]:
    lists = b"[" + b"[]," * 2_700_000 + b"[]]}"
    keys = b"{" + b",".join(b'"%d":0' % (10**14 + n) for n in range(390_000)) + b"}"
    table = limits.campaign(1, games.GUILD, games.GM, [games.PLAYER])
    full = export.write_table(table)
    wordy = export.write_table(limits.wordy(table))
    yield '/table import, {"a":[[],[],…]}', uploads.table, b'{"a":' + lists
    yield "/table import, that in Windows-1252", uploads.table, b'{"\xe9":' + lists
    yield "/table import, that broken, with an emoji", uploads.table, '{"🎲":'.encode() + lists[:-1] + b"x"
    yield "/table import, junk as characters", uploads.table, _TABLE + lists
    yield "/table import, junk in a sheet", uploads.table, _TABLE + b'[{"sheet":{"stats":%s}}]}' % keys
    yield "/table import, junk as active", uploads.table, _TABLE + b'[],"active":%s}' % keys
    yield "/table import, the fullest table", uploads.table, full
    yield "/table import, the wordiest table", uploads.table, wordy
    yield "/character import, 512 KB of junk", uploads.sheet, b'{"a":' + lists[:523_999] + b"[]]}"


def _run(case: Callable[..., Any], *args: object) -> None:
    asyncio.run(case(*args))


def main() -> None:
    """Print the figures."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["bot.app"])
    print("Memory added by four uploads at once, or by one download")
    with (
        tempfile.TemporaryDirectory(prefix="lastword-bench-") as folder,
        ProcessPoolExecutor(1, context, max_tasks_per_child=1) as fresh,
    ):
        upload = Path(folder, "upload.json")
        database = Path(folder, "game.db")
        for name, read, data in _files():
            upload.write_bytes(data)
            fresh.submit(_run, importing, name, read, upload).result()
        asyncio.run(fill(database))
        fresh.submit(_run, downloading, database).result()


if __name__ == "__main__":
    main()
