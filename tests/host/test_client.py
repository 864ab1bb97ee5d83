"""The client under simcord: intents, syncing, and servers that remove the bot."""

import copy
import logging
from datetime import timedelta

import discord
import pytest
import simcord
from msgspec.structs import replace

from bot.app import create_bot
from bot.config import Settings
from bot.host import housekeeping, logs, sync
from bot.rules.model.events import Outcome
from bot.rules.model.log import Entry, Note
from tests.loopback import payloads
from tests.store.moves import GUILD, move

DAY = 86_400


@pytest.fixture
def settings(sqlite_url):
    return Settings(database_url=sqlite_url)


def syncs(env):
    return sum(request.method == "PUT" for request in env.http_requests)


async def test_commands_are_synced_only_when_discord_lacks_them(settings):
    for _ in range(2):
        async with simcord.run(create_bot(settings)) as env:
            await env.restart_bot(create_bot(settings))
            assert syncs(env) == 1


async def test_it_asks_for_little_and_pings_nobody_by_default(settings):
    bot = create_bot(settings)
    assert bot.intents == discord.Intents(guilds=True, messages=True, message_content=True)
    assert bot.allowed_mentions.to_dict() == {"parse": []}
    assert not create_bot(Settings(database_url=settings.database_url, read_chat=False)).reads_chat


@pytest.mark.parametrize(
    "change",
    [
        lambda c: c.update(description="other"),
        lambda c: c.update(contexts=[0, 1]),
        lambda c: c["options"].reverse(),
        lambda c: c["options"][0].update(required=True),
        lambda c: c["options"][0].pop("min_value"),
        lambda c: c["options"][1]["choices"].pop(),
    ],
)
def test_any_change_to_a_command_is_noticed(change):
    options = [
        {"name": "a", "type": 4, "required": False, "min_value": 0},
        {"name": "b", "type": 3, "choices": [{"name": "x", "value": "x"}]},
    ]
    ours = {
        "name": "roll",
        "type": 1,
        "description": "Roll",
        "nsfw": False,
        "contexts": [0],
        "options": options,
    }
    theirs = [payloads.registered(copy.deepcopy(ours))]
    assert sync.same([ours], theirs)
    change(ours)
    assert not sync.same([ours], theirs)


@pytest.mark.slow
async def test_a_server_that_removed_the_bot_loses_its_tables_unless_it_comes_back(
    settings, monkeypatch, request
):
    days = 30
    if not request.config.getoption("--long"):
        monkeypatch.setattr(housekeeping, "GRACE", timedelta(days=(days := 3)))
    gone, back, back_and_gone, down = guilds = [GUILD + n for n in range(4)]

    async def happen(event, guild, **fields):
        env.backend.emit(event, payloads.guild(guild, []) | {"unavailable": None} | fields)
        await env.settle()

    async def kept_after(count):
        for _ in range(count):
            await env.advance_time(DAY)
        return [guild for guild in guilds if await env.bot.store.get(guild)]

    async with simcord.run(create_bot(settings)) as env:
        for guild in guilds:
            await happen("GUILD_CREATE", guild)
            await env.bot.store.apply(guild, move(), guild=guild)
            await happen("GUILD_DELETE", guild, unavailable=guild == down)
        assert await kept_after(days - 1) == guilds
        await happen("GUILD_CREATE", back)
        await happen("GUILD_CREATE", back_and_gone)
        await happen("GUILD_DELETE", back_and_gone)
        assert set(guilds) - set(await kept_after(2)) == {gone}


@pytest.mark.slow
async def test_a_table_in_play_is_kept_in_a_server_that_has_commands_but_no_bot(settings, monkeypatch):
    monkeypatch.setattr(housekeeping, "GRACE", timedelta(days=3))
    played, idle = tables = [GUILD + 1, GUILD + 2]

    def now(table):
        entry = Entry(1, table.id, discord.utils.utcnow().timestamp(), (Note("A move."),))
        return Outcome(replace(table, serial=table.serial + 1), (), entry)

    async def kept_after(days, *playing):
        for _ in range(days):
            for table in playing:
                await env.bot.store.apply(table, now, guild=GUILD)
            await env.advance_time(DAY)
        return [table for table in tables if await env.bot.store.get(table)]

    async with simcord.run(create_bot(settings)) as env:
        assert await kept_after(1, played, idle) == tables
        assert await kept_after(5, played) == [played]
        assert await kept_after(1) == [played]
        assert await kept_after(2) == []


def test_the_log_blanks_tokens_and_passwords():
    error = OSError("POST /interactions/1/aW50.er-act/callback as hunter2, postgresql://me:swordfish@db/x")
    record = logging.LogRecord("bot", logging.ERROR, "", 0, "failed", (), (OSError, error, None))
    line = logs.Redacting(["hunter2"]).format(record)
    assert "POST /interactions/1/***/callback as ***, postgresql://me:***@db/x" in line
