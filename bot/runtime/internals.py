"""The few things that the bot needs of discord.py and that its documented interface does not offer.

tests/host/test_internals.py fails if a release of discord.py changes one of them.
"""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Any

import discord
import yarl
from discord.gateway import DiscordWebSocket

HANDLER_TASKS = ("CommandTree-invoker", "discord.py: on_")
"""How discord.py names the tasks in which it runs commands and listeners."""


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


async def registered_commands(client: discord.Client) -> Sequence[Mapping[str, Any]]:
    """Fetch the global commands as raw JSON. `AppCommand` loses the first of their contexts and installs."""
    assert client.application_id is not None
    return await client.http.get_global_commands(client.application_id)


async def advised_shards(client: discord.Client) -> int:
    """Ask how many shards Discord advises."""
    return (await client.http.get_bot_gateway())[0]


def uploaded(interaction: discord.Interaction) -> list[discord.Attachment]:
    """Give the files in a form. discord.py builds them only for a `Modal` that still waits for its answer."""
    data: Any = interaction.data or {}
    files = data.get("resolved", {}).get("attachments", {}).values()
    return [discord.Attachment(data=file, state=interaction._state) for file in files]


def silence_voice_warnings() -> None:
    """Stop the warnings about libraries for voice, which the bot does not use."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
