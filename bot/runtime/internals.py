"""All that the bot knows of discord.py beyond its documented interface. A test holds each of these."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

import discord
import yarl
from discord import app_commands
from discord.ext import commands
from discord.gateway import DiscordWebSocket

HANDLER_TASKS = ("CommandTree-invoker", "discord.py: on_")
"""How discord.py names the tasks in which it runs commands and listeners."""
UNHEARD = frozenset({"socket_event_type", "app_command_completion"})
"""Events that come with every command, and that nothing in the bot or in discord.py listens for."""


def is_handler(task: asyncio.Task[Any]) -> bool:
    """Tell whether a task is discord.py's running of a command or a listener."""
    return task.get_name().startswith(HANDLER_TASKS)


def use_addresses(api: str, gateway: str) -> None:
    """Point discord.py at a proxy or a test server. It keeps these addresses for the whole process."""
    if api:
        discord.http.Route.BASE = api.rstrip("/")
    if gateway:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)


def api_host() -> str | None:
    """Name the host that requests go to."""
    return yarl.URL(discord.http.Route.BASE).host


def widen_new_buckets(client: discord.Client) -> None:
    """Let two requests use a rate limit that is not yet known, so that one which hangs holds up no other.

    discord.py lets only one through until an answer's headers give the limit, for each route and channel.
    """
    http, find = client.http, client.http.get_ratelimit

    def get_ratelimit(key: str) -> discord.http.Ratelimit:
        known, bucket = key in http._buckets, find(key)
        if not known:
            bucket.limit = bucket.remaining = 2
        return bucket

    http.get_ratelimit = get_ratelimit  # type: ignore[method-assign]


def wrap_requests(
    client: discord.Client, wrapper: Callable[[Callable[[], Awaitable[object]]], Awaitable[object]]
) -> None:
    """Hand each request to `wrapper`, which may send it more than once. Interactions do not pass here."""
    original = client.http.request

    async def request(route: discord.http.Route, **arguments: Any) -> object:  # noqa: ANN401
        def send() -> Awaitable[object]:
            for file in arguments.get("files") or ():
                file.reset()
            return original(route, **arguments)

        return await wrapper(send)

    client.http.request = request  # type: ignore[method-assign]


def drop_message_content(client: discord.Client) -> None:
    """Stop asking for the Message Content intent. `Client.intents` gives only a copy."""
    client._connection._intents.message_content = False


async def registered_commands(client: discord.Client) -> Sequence[Mapping[str, Any]]:
    """Fetch the global commands as Discord holds them, with the fields that `AppCommand` drops."""
    assert client.application_id is not None
    return await client.http.get_global_commands(client.application_id)


async def advised_shards(client: discord.Client) -> int:
    """Ask how many shards Discord advises."""
    return (await client.http.get_bot_gateway())[0]


def declared_commands(
    cog: type[commands.Cog],
) -> Sequence[app_commands.Command[Any, ..., Any] | app_commands.Group]:
    """List a cog's commands, with no instance of it."""
    return cog.__cog_app_commands__


def silence_voice_warnings() -> None:
    """Stop the warnings about libraries for voice, which the bot does not use."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
