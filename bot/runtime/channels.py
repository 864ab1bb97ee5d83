"""Facts about channels that discord.py's cache lacks: archived threads, and hidden channels' true names."""

import asyncio
import logging
import math
import time
from typing import Any

import discord
import msgspec
from cachetools import LRUCache
from discord.abc import GuildChannel

from bot.rules.model.values import ChannelId
from bot.runtime.failures import SEND_ERRORS, Failure, describe, kind_of

log = logging.getLogger(__name__)

HIDDEN_NAME = "___hidden___"
REMEMBERED = 10_000
LOOKUP_SECONDS = 3
REFUSAL_SECONDS = 60
"""How long a refused channel is left alone. Discord bans an address that is refused too often."""


def is_hidden(channel: object) -> bool:
    """Tell whether the bot cannot view a channel, so that its name and permissions are made up.

    Discord also marks such a channel with a flag, but discord.py keeps no flags for text or voice channels.
    """
    return isinstance(channel, GuildChannel) and channel.name == HIDDEN_NAME


class KnownChannels:
    """Remembers what never changes about a channel: whether it is a private thread, and a thread's parent.

    The cache lacks archived threads, private threads without the bot, and the servers of other shards.
    """

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._uncached: LRUCache[ChannelId, object] = LRUCache(REMEMBERED)
        self._no_fetch_until: LRUCache[ChannelId, float] = LRUCache(REMEMBERED)
        self._true_names: LRUCache[ChannelId, str] = LRUCache(REMEMBERED)

    def get(self, channel_id: ChannelId) -> object:
        """Give a channel or thread with no request, or None. Its name and permissions may be out of date."""
        return self._client.get_channel(channel_id) or self._uncached.get(channel_id)

    def uncached_thread(self, channel_id: ChannelId) -> discord.Thread | None:
        channel = self._uncached.get(channel_id)
        return channel if isinstance(channel, discord.Thread) else None

    def remember(self, channel: discord.abc.Snowflake) -> None:
        """Keep a channel that the cache does not hold, or is about to drop."""
        self._uncached[channel.id] = channel

    def forget(self, channel_id: ChannelId) -> None:
        self._uncached.pop(channel_id, None)

    async def fetch(self, channel_id: ChannelId) -> object:
        """Give a channel or thread, asking Discord only if it is unknown. Give None if that fails."""
        if known := self.get(channel_id):
            return known
        if time.monotonic() < self._no_fetch_until.get(channel_id, -math.inf):
            return None
        try:
            async with asyncio.timeout(LOOKUP_SECONDS):
                channel = await self._client.fetch_channel(channel_id)
        except (*SEND_ERRORS, discord.InvalidData) as error:
            log.info("Channel %d could not be looked up: %s", channel_id, describe(error))
            if kind_of(error) is Failure.GONE:
                self._no_fetch_until[channel_id] = math.inf
            elif kind_of(error) is not Failure.PASSING:
                self._no_fetch_until[channel_id] = time.monotonic() + REFUSAL_SECONDS
            return None
        self.remember(channel)
        return channel

    def name(self, channel_id: ChannelId) -> str | None:
        """Give a channel's name, if it is known. That of a hidden one is known only from an interaction."""
        channel = self.get(channel_id)
        return self._true_names.get(channel_id) if is_hidden(channel) else getattr(channel, "name", None)

    def note_interaction(self, interaction: discord.Interaction[Any], payload: str) -> None:
        """Learn what an interaction says of its channel. `payload` is the gateway message that it came in."""
        channel = interaction.channel
        if channel is None or interaction.guild is None:
            return
        if is_hidden(channel):
            if name := _name_in(payload, channel.id):
                self._true_names[channel.id] = name
        elif interaction.guild.get_channel_or_thread(channel.id) is None:
            self.remember(channel)


class _Channel(msgspec.Struct):
    id: str
    name: str


class _Interaction(msgspec.Struct):
    channel: _Channel


class _GatewayMessage(msgspec.Struct):
    d: _Interaction


def _name_in(payload: str, channel_id: ChannelId) -> str | None:
    """Read a channel's true name, which discord.py drops from an interaction in favour of its cache."""
    try:
        channel = msgspec.json.decode(payload, type=_GatewayMessage).d.channel
    except msgspec.DecodeError:
        return None
    return channel.name if channel.id == str(channel_id) and channel.name != HIDDEN_NAME else None
