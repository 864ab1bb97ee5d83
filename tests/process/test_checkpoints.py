"""Up to SQLite 3.51.2, a checkpoint that races a write on another connection can lose commits."""

import re

import pytest

from tests.loopback import Process
from tests.process.table import sit_down

pytestmark = pytest.mark.slow


async def test_only_the_writers_thread_checkpoints_and_a_backup_beside_it_does_not(
    discord, tmp_path, sqlite_url
):
    gm, vex = discord.seats(2)
    async with Process(discord, tmp_path, "tests.process.traced", "run", database_url=sqlite_url) as bot:
        await bot.connected()
        await sit_down(discord, gm, vex)
        before = (tmp_path / "games.db").read_bytes()
        async with Process(discord, tmp_path, "bot", "db", "backup", database_url=sqlite_url) as backup:
            assert await backup.ended() == 0, backup.output
        assert (tmp_path / "games.db").read_bytes() == before

        asked = await discord.slash(vex, "forget")
        erasing = await discord.press(vex, asked, "Erase my data")
        await discord.until(lambda: any("erased" in sent.text for sent in erasing.sent))
        traced = re.findall(r"^TRACE (.*) in (.*)$", bot.output, re.MULTILINE)
    assert {statement for statement, _ in traced} == {"BEGIN IMMEDIATE", "PRAGMA wal_checkpoint", "VACUUM"}
    assert {thread for _, thread in traced} == {"lastword-writer_0"}
