"""What a host is told when the bot cannot start, and by `doctor` and `health`."""

import os
import socket
import subprocess
import sys

import pytest

from bot.host import health
from tests.loopback import TOKEN
from tests.store.databases import sql
from tests.store.moves import GUILD, TABLE, move


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


async def test_with_no_token_it_gives_the_steps_and_points_to_the_demo(lastword, monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN")
    status, output = await lastword("run")
    assert status == 78
    assert "Reset Token" in output
    assert "make demo" in output


@pytest.mark.parametrize(
    ("variable", "value", "status", "said"),
    [
        ("DISCORD_TOKEN", "hunter2", 78, "Discord rejected the token from DISCORD_TOKEN"),
        ("DISCORD_TOKEN", "hunter2\nmore", 78, "Copy it again"),
        ("LASTWORD_API_URL", "http://127.0.0.1:{port}/api/v10", 1, "Cannot reach Discord at 127.0.0.1"),
        ("LASTWORD_CONFIG", "missing.toml", 78, "missing.toml cannot be read"),
        ("LASTWORD_DATABASE_URL", "sqlite:///novel.txt", 78, "novel.txt: it is damaged"),
        ("LASTWORD_DATABASE_URL", "sqlite:///novel.txt/games.db", 78, "cannot be opened or written"),
        ("LASTWORD_DATABASE_URL", "postgresql://me:hunter2@127.0.0.1:{port}/db", 1, "the server is down"),
    ],
)
async def test_a_failed_start_is_one_clear_line(
    lastword, monkeypatch, tmp_path, closed_port, variable, value, status, said
):
    (tmp_path / "novel.txt").write_text("It was a dark night. " * 99)
    monkeypatch.setenv(variable, value.format(port=closed_port))
    found, output = await lastword("run")
    assert (found, output.count("\n")) == (status, 1)
    assert said in output
    assert "hunter2" not in output


@pytest.mark.parametrize(("arguments", "listed"), [((), "Start the bot"), (("db",), "Bring a backup back")])
async def test_with_no_subcommand_it_lists_them(lastword, arguments, listed):
    status, output = await lastword(*arguments)
    assert listed in output
    assert status == 2  # A service that was set up without `run` must not seem to have ended well.


@pytest.mark.parametrize("arguments", [("start",), ("doctor", "--channel", "#table"), ("db", "restore")])
async def test_a_wrong_command_line_is_refused_with_its_usage(lastword, arguments):
    status, output = await lastword(*arguments)
    assert status == 2
    assert output.startswith("usage: lastword")


async def test_the_demo_without_its_extra_says_how_to_get_it(lastword, monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    status, output = await lastword("demo", "--transcript")
    assert (status, output.count("\n")) == (78, 1)
    assert '".[demo]"' in output


async def test_doctor_uses_the_saved_token_and_creates_nothing(lastword, discord, monkeypatch, tmp_path):
    monkeypatch.delenv("DISCORD_TOKEN")
    monkeypatch.setattr("bot.host.credentials.saved_path", lambda: tmp_path / "token")
    (tmp_path / "token").write_text(TOKEN)
    discord.gateway.flags = 0
    status, output = await lastword("doctor")
    assert status == 0
    assert "Message Content is off in the Developer Portal" in output
    assert "will be created" in output
    assert TOKEN not in output
    assert (discord.syncs, discord.gateway.identifies, list(tmp_path.glob("games*"))) == (0, 0, [])


async def test_doctor_reports_every_problem(lastword, monkeypatch, url, open_store):
    await (await open_store(url)).apply(TABLE, move(), guild=GUILD)
    await sql(url, "UPDATE tables SET format = 999")
    monkeypatch.setenv("LASTWORD_DATABASE_URL", url)
    monkeypatch.setenv("DISCORD_TOKEN", "wrong")
    status, output = await lastword("doctor")
    assert status == 1
    assert [line.split()[1] for line in output.splitlines() if line.startswith("FAIL")] == [
        "token",
        "database",
    ]
    assert f"channel {TABLE} cannot be read: format 999" in output


async def test_health_passes_only_while_the_heartbeat_is_fresh(lastword, monkeypatch, tmp_path):
    monkeypatch.setenv("LASTWORD_HEALTH_FILE", str(path := tmp_path / "beat"))
    assert (await lastword("health"))[0] == 1
    health.beat(path)
    assert await lastword("health") == (0, "Healthy.\n")
    os.utime(path, (0, 0))
    assert (await lastword("health"))[0] == 1


@pytest.mark.slow
def test_the_readers_and_writers_of_files_are_not_loaded_at_the_start():
    code = "import sys, bot.app; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True).stdout
    late = {
        "bot.formats.export",
        "bot.formats.journals",
        "bot.formats.sheets.bulk_import",
        "bot.formats.sheets.foundry",
        "bot.cards.story.book",
        "statistics",
    }
    assert "bot.cogs" in loaded.split()
    assert late.isdisjoint(loaded.split())
