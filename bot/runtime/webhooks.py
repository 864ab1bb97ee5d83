"""The bot's own webhook in each channel. Their tokens are secrets, and are kept only in memory."""

import asyncio
import logging
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache, TTLCache

from bot.rules.model.values import ChannelId
from bot.runtime.failures import Failure, describe, kind_of

log = logging.getLogger(__name__)

NAME = "Last Word"
UNKNOWN_WEBHOOK = 10015
SECONDS_AFTER_REFUSAL = 300

_HOLDERS = (discord.TextChannel, discord.ForumChannel, discord.VoiceChannel, discord.StageChannel)


class Webhooks:
    """Finds or makes a channel's webhook when it is first needed."""

    def __init__(self) -> None:
        self._known: LRUCache[ChannelId, discord.Webhook] = LRUCache(5000)
        self._refused: TTLCache[ChannelId, None] = TTLCache(5000, SECONDS_AFTER_REFUSAL)
        self._locks: WeakValueDictionary[ChannelId, asyncio.Lock] = WeakValueDictionary()

    async def of(self, channel: object) -> discord.Webhook | None:
        """Give the webhook for a channel or thread, or None if the bot may have none. A failure is raised."""
        home = channel.parent if isinstance(channel, discord.Thread) else channel
        if not isinstance(home, _HOLDERS):
            return None
        home = home.guild.get_channel(home.id)  # An interaction's copy of it has no overwrites.
        if not isinstance(home, _HOLDERS) or not home.permissions_for(home.guild.me).manage_webhooks:
            return None
        async with self._locks.setdefault(home.id, asyncio.Lock()):
            if home.id not in self._known and home.id not in self._refused:
                try:
                    own = (
                        each for each in await home.webhooks() if each.user == home.guild.me and each.token
                    )
                    self._known[home.id] = next(own, None) or await home.create_webhook(name=NAME)
                except discord.HTTPException as error:
                    if kind_of(error) is Failure.PASSING:
                        raise
                    log.info("Channel %d can have no webhook: %s", home.id, describe(error))
                    self._refused[home.id] = None
            return self._known.get(home.id)

    def forget(self, webhook: discord.Webhook) -> None:
        """Drop a webhook that was deleted, or moved to another channel."""
        self._known.pop(webhook.channel_id or 0, None)
