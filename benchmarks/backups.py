"""How long a move waits during the daily backup of a large database: `python -m benchmarks.backups`."""

import asyncio
import os
import statistics
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

import sqlalchemy as sa

from benchmarks import games, growth
from benchmarks.waits import BUSY, BYSTANDER, longest_wait
from bot.host.run import tune_python
from bot.rules.model.events import Outcome
from bot.store import Store, backups, schema

SIZE = 200_000_000
GOAL_MS = 100
ROUNDS = 5
AFTERMATH = 1
"""The seconds for which checks go on after a backup, to take in the checkpoint that it put off."""


async def _fill(store: Store, path: Path) -> None:
    """Add copies of a real log entry until the file is large enough."""
    await store.apply(BUSY, lambda _: Outcome(games.party(BUSY)), guild=games.GUILD)
    version = (await store.apply(BUSY, games.check)).version
    latest = schema.entries.select().filter_by(table_id=BUSY, version=version)
    entry = await store.database.read(lambda connection: connection.execute(latest).one()._asdict())

    def add_entries(connection: sa.Connection, first: int) -> int:
        rows = [entry | {"version": number} for number in range(first, first + 10_000)]
        connection.execute(schema.entries.insert(), rows)
        return path.stat().st_size

    first = 1
    while await store.database.write(add_entries, first) < SIZE:
        first += 10_000


async def _hourly_round(own: backups.Backups, now: datetime) -> float:
    """Do what the bot does each hour, and give the seconds that it took."""
    start = time.perf_counter()
    await own.make_if_due(now)
    await own.expire(now)
    seconds = time.perf_counter() - start
    assert (now - own.daily()[-1].made).total_seconds() < 1, "No backup was made."
    await asyncio.sleep(AFTERMATH)
    return seconds


async def main() -> None:
    """Print the figures."""
    seconds = []
    during = []
    without = []
    with tempfile.TemporaryDirectory(prefix="lastword-bench-", dir="/var/tmp") as folder:
        path = Path(folder, "game.db")
        async with growth.holding(path, games.party(BYSTANDER)) as store:
            await _fill(store, path)
            tune_python()
            own = backups.Backups(store.database, Path(folder, "backups"))
            now = datetime.now(UTC)
            await own.make_if_due(now)
            for _ in range(ROUNDS):
                now += backups.LIFETIME  # So that each round also checks its backup again and deletes one.
                backing_up = asyncio.create_task(_hourly_round(own, now))
                during.append(await longest_wait(store, backing_up))
                seconds.append(backing_up.result())
                without.append(await longest_wait(store, asyncio.sleep(seconds[-1] + AFTERMATH)))
            megabytes = own.daily()[-1].path.stat().st_size / 1e6
    print(f"A daily backup of {megabytes:.0f} MB takes {statistics.median(seconds):.1f} s")
    print(f"The slowest check, as the median and worst of {ROUNDS}, at load average {os.getloadavg()[0]:.2f}")
    for name, waits in (("during a backup", during), ("for as long with no backup", without)):
        print(f"  {name:44}{statistics.median(waits):6.0f} ms{max(waits):6.0f} ms")
    print(f"  The goal of {GOAL_MS} ms is {'met' if max(during) <= GOAL_MS else 'MISSED'}.")


if __name__ == "__main__":
    asyncio.run(main())
