import asyncio
import logging
import sys

import discord as discord_py
import pytest
from discord.gateway import DiscordWebSocket

from bot import cli
from tests.loopback import Discord, environment


@pytest.fixture
async def discord():
    async with Discord() as server:
        yield server


@pytest.fixture
def lastword(discord, tmp_path, sqlite_url, monkeypatch, capsys):
    """Run the command line in a thread, pointed at the loopback Discord, and give its status and output."""
    monkeypatch.chdir(tmp_path)
    for name, value in environment(discord, tmp_path, database_url=sqlite_url).items():
        monkeypatch.setenv(name, value)
    # A real run owns its process. Here its signals, logging and addresses must not outlast the test.
    monkeypatch.setattr("uvloop.Loop.add_signal_handler", lambda *_: None)
    monkeypatch.setattr(logging, "basicConfig", lambda **_: None)
    monkeypatch.setattr("bot.host.logs.set_up", lambda *_: None)
    monkeypatch.setattr(discord_py.http.Route, "BASE", discord.api_url)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)

    def main():
        try:
            cli.main()
        except SystemExit as stop:
            return stop.code
        return 0

    async def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["lastword", *map(str, arguments)])
        status = await asyncio.to_thread(main)
        return status, "".join(capsys.readouterr())

    return run
