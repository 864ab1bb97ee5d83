"""What the bot knows of discord.py's insides still holds. After an upgrade, these fail first."""

import asyncio

import discord
import pytest
import simcord
from discord.gateway import DiscordWebSocket

from bot.app import create_bot
from bot.config import Settings
from bot.runtime import internals


@pytest.fixture
def bot(sqlite_url):
    return create_bot(Settings(database_url=sqlite_url))


async def test_the_client_sees_a_later_change_to_the_intents_that_it_was_given(bot):
    bot.wanted_intents.message_content = False
    assert bot.intents == discord.Intents(guilds=True, messages=True)


def test_requests_go_to_the_address_given(monkeypatch):
    monkeypatch.setattr(discord.http.Route, "BASE", discord.http.Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    internals.use_addresses("http://127.0.0.1:1/api/", "ws://127.0.0.1:2")
    assert discord.http.Route("GET", "/x").url == "http://127.0.0.1:1/api/x"
    assert (internals.api_host(), DiscordWebSocket.DEFAULT_GATEWAY.port) == ("127.0.0.1", 2)


def test_the_other_names_are_there():
    assert {"warn_nacl", "warn_dave"} <= set(vars(discord.VoiceClient))
    assert {"get_bot_gateway", "get_global_commands"} <= set(vars(discord.http.HTTPClient))


async def test_commands_and_listeners_run_in_tasks_that_are_known_by_name(bot, monkeypatch):
    handlers = []
    get = bot.store.get

    async def spy(table):
        handlers.append(internals.is_handler(asyncio.current_task()))
        return await get(table)

    async with simcord.run(bot) as env:
        guild = env.create_guild()
        channel = guild.create_text_channel("table")
        member = guild.add_member(env.create_user("vex"))
        monkeypatch.setattr(bot.store, "get", spy)
        for action in (member.send(channel, "hello"), member.slash(channel, "status")):
            handlers.clear()
            await action
            assert set(handlers) == {True}
        assert len(await internals.registered_commands(bot)) == len(bot.tree.get_commands())
        assert not internals.is_handler(asyncio.current_task())
