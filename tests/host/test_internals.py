"""What the bot knows of discord.py's insides still holds. After an upgrade, these fail first."""

import asyncio
import io

import discord
import pytest
import simcord
from discord.gateway import DiscordWebSocket

from bot.app import create_bot
from bot.cogs.checks.rolls import Checks
from bot.config import Settings
from bot.runtime import internals


@pytest.fixture
def bot(sqlite_url):
    return create_bot(Settings(database_url=sqlite_url))


async def test_the_message_content_intent_can_be_dropped(bot):
    internals.drop_message_content(bot)
    assert bot.intents == discord.Intents(guilds=True, messages=True)


def test_requests_go_to_the_address_given(monkeypatch):
    monkeypatch.setattr(discord.http.Route, "BASE", discord.http.Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    internals.use_addresses("http://127.0.0.1:1/api/", "ws://127.0.0.1:2")
    assert discord.http.Route("GET", "/x").url == "http://127.0.0.1:1/api/x"
    assert (internals.api_host(), DiscordWebSocket.DEFAULT_GATEWAY.port) == ("127.0.0.1", 2)


async def test_a_new_rate_limit_lets_two_requests_through_and_a_known_one_is_left_alone(bot):
    bucket = bot.http.get_ratelimit("route")
    assert (bucket.limit, bucket.remaining) == (2, 2)
    await bucket.acquire()
    assert bot.http.get_ratelimit("route").remaining == 1


async def test_a_wrapped_request_that_is_sent_again_has_its_whole_file(bot):
    uploads = []

    async def upload(_route, *, files):
        uploads.append(files[0].fp.read())

    async def twice(send):
        await send()
        await send()

    bot.http.request = upload
    internals.wrap_requests(bot, twice)
    await bot.http.request(discord.http.Route("POST", "/x"), files=[discord.File(io.BytesIO(b"log"), "log")])
    assert uploads == [b"log", b"log"]


def test_the_other_names_are_there():
    assert "odds" in [command.name for command in internals.declared_commands(Checks)]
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
        channel, member = guild.create_text_channel("table"), guild.add_member(env.create_user("vex"))
        monkeypatch.setattr(bot.store, "get", spy)
        for action in (member.send(channel, "hello"), member.slash(channel, "status")):
            handlers.clear()
            await action
            assert set(handlers) == {True}
        assert len(await internals.registered_commands(bot)) == len(bot.tree.get_commands())
        assert not internals.is_handler(asyncio.current_task())


async def test_an_event_that_the_bot_skips_still_reaches_a_listener_that_is_added(bot):
    heard = []

    async def on_app_command_completion(_interaction, command):
        heard.append(command.name)

    bot.add_listener(on_app_command_completion)
    async with simcord.run(bot) as env:
        guild = env.create_guild()
        await guild.add_member(env.create_user("vex")).slash(guild.create_text_channel("table"), "status")
    assert heard == ["status"]
