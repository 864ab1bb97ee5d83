"""All that the bot knows of discord.py beyond its documented interface. A test holds each of these."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, NamedTuple

import discord
import msgspec
import yarl
from discord import app_commands
from discord.ext import commands
from discord.gateway import DiscordWebSocket
from discord.webhook.async_ import async_context, interaction_message_response_params

from bot.cards.common.card import Card
from bot.runtime import wire

HANDLER_TASKS = ("CommandTree-invoker", "discord.py: on_")
"""How discord.py names the tasks in which it runs commands and listeners."""
UNHEARD = frozenset({"socket_event_type", "app_command_completion"})
"""Events that come with every command, and that nothing in the bot or in discord.py listens for."""

_MESSAGE = discord.InteractionResponseType.channel_message
_EPHEMERAL = discord.MessageFlags.ephemeral.flag


class _Drawn(discord.ui.LayoutView):
    """Takes ready-made components to wherever discord.py wants a view. It listens for nothing."""

    timeout = None

    def __init__(self, components: list[wire.Component]) -> None:
        self._components = components

    def to_components(self) -> list[wire.Component]:
        return self._components

    def has_components_v2(self) -> bool:
        return bool(self._components) and self._components[0]["type"] == wire.CONTAINER

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False


def to_send(card: Card) -> dict[str, Any]:
    """Give the arguments with which discord.py sends a card."""
    return _with_view(wire.message(card))


def to_edit(card: Card, *, classic: bool = False) -> dict[str, Any]:
    """Give the arguments with which discord.py turns a message into a card."""
    return _with_view(wire.edit(card, classic=classic))


def _with_view(arguments: dict[str, Any]) -> dict[str, Any]:
    arguments["view"] = _Drawn(arguments.pop("components"))
    return arguments


class Answer(NamedTuple):
    """What Discord says of an interaction's first message. Its id is 0 if that is unknown."""

    message_id: int
    ephemeral: bool


async def respond(interaction: discord.Interaction, *, ephemeral: bool = False, **arguments: Any) -> Answer:  # noqa: ANN401
    """Answer as `response.send_message` does, but do not parse the new message.

    `interaction.response` does not hear of it.
    """
    flags, http = discord.MessageFlags._from_value(_EPHEMERAL if ephemeral else 0), interaction.client.http
    answer = await async_context.get().create_interaction_response(
        interaction.id,
        interaction.token,
        session=interaction._session,
        proxy=http.proxy,
        proxy_auth=http.proxy_auth,
        params=interaction_message_response_params(type=_MESSAGE.value, flags=flags, **arguments),
    )
    about = answer["interaction"]
    return Answer(int(about.get("response_message_id") or 0), bool(about.get("response_message_ephemeral")))


def use_fast_json() -> None:
    """Have discord.py read and write JSON with msgspec, for the whole process."""
    discord.utils._from_json, discord.utils._to_json = _from_json, _to_json


def _from_json(text: str) -> Any:  # noqa: ANN401
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError:  # Half of a surrogate pair must not close the gateway.
        return json.loads(text)


def _to_json(obj: object) -> str:
    try:
        return msgspec.json.encode(obj).decode()
    except (UnicodeError, TypeError):
        return json.dumps(obj)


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


def let_go(interaction: discord.Interaction) -> None:
    """Break the cycle between an interaction and its response, which would wait for the garbage collector."""
    if hasattr(interaction, "_cs_response"):
        del interaction._cs_response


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
