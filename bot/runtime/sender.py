"""Single requests to channels and DMs. Each either works or raises, and none hangs for long."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.rules.model.values import ChannelId, UserId, replace
from bot.runtime import internals
from bot.runtime.failures import SEND_ERRORS, Failure, describe, kind_of
from bot.runtime.responder import Responder, or_plain
from bot.store import Post
from bot.store.cache import Recent
from bot.ui import wire
from bot.ui.card import Card

log = logging.getLogger(__name__)

HANG = 20
LATEST = 30


class Sender:
    """Posts, edits, deletes and DMs."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        # Where the bot has no access, a message sent through an interaction can be reached only through that.
        self._webhooks: Recent[int, discord.Webhook] = Recent(1000)

    async def answer(
        self, reply: Responder, channel: ChannelId, card: Card, *, insist: bool = False
    ) -> Post | None:
        """Post a card through an interaction, where that is safe."""
        card = self._fitted(channel, card)
        insist = insist or reply.outside
        message = await reply.public(card, channel, insist=insist)
        if message and insist:
            self._webhooks.keep(message, reply.interaction.followup)
        return None if message is None else Post(channel, message, card.classic)

    async def send(self, channel: ChannelId, card: Card, nonce: str | None = None) -> Post:
        """Send a message of its own. Discord drops a repeat of a recent `nonce`."""
        where = self._client.get_partial_messageable(channel)
        async with asyncio.timeout(HANG):
            sent: discord.Message = await or_plain(where.send, self._fitted(channel, card), nonce=nonce)
        return Post(channel, sent.id, wire.is_classic(sent))

    async def edit(self, post: Post, card: Card) -> bool:
        """Redraw a message. Tell whether that can be done: it may be deleted, archived or too old."""
        arguments = internals.to_edit(card, classic=post.classic)
        try:
            async with asyncio.timeout(HANG):
                if webhook := self._webhooks.get(post.message):
                    await webhook.edit_message(post.message, **arguments)
                elif post.message:
                    await self._message(post).edit(**arguments)
        except SEND_ERRORS as error:
            if kind_of(error) is Failure.PASSING:
                raise
            log.log(
                logging.WARNING if kind_of(error) is Failure.REJECTED else logging.INFO,
                "A card could not be edited: %s",
                describe(error),
            )
            return self._webhooks.pop(post.message, None) is not None and await self.edit(post, card)
        return bool(post.message)

    async def remove_buttons(self, post: Post, expired: Callable[[str], bool]) -> None:
        """Take some buttons off a message. Its words are not stored, so it is read back from Discord."""
        try:
            async with asyncio.timeout(HANG):
                message = await self._message(post).fetch()
                if arguments := wire.without_buttons(message, expired):
                    await message.edit(**arguments)
        except SEND_ERRORS as error:
            if kind_of(error) is Failure.PASSING:
                raise
            log.info("A card's buttons could not be removed: %s", describe(error))

    async def delete(self, post: Post) -> bool:
        """Delete a message. Tell whether it is gone."""
        try:
            async with asyncio.timeout(HANG):
                if webhook := self._webhooks.pop(post.message, None):
                    await webhook.delete_message(post.message)
                elif post.message:
                    await self._message(post).delete()
        except SEND_ERRORS as error:
            if kind_of(error) is Failure.PASSING:
                raise
            log.info("A card could not be deleted: %s", describe(error))
            return isinstance(error, discord.NotFound)
        return True

    async def latest(self, channel: ChannelId) -> list[discord.Message]:
        """List the bot's own among a channel's latest messages, the newest first, if it may read them."""
        try:
            async with asyncio.timeout(HANG):
                history = self._client.get_partial_messageable(channel).history(limit=LATEST)
                return [message async for message in history if message.author == self._client.user]
        except SEND_ERRORS as error:
            if kind_of(error) is Failure.PASSING:
                raise
            return []

    async def whisper(self, user: UserId, card: Card, nonce: str | None = None) -> None:
        """Send a DM."""
        async with asyncio.timeout(HANG):
            channel = await self._client.create_dm(discord.Object(user))
            await or_plain(channel.send, card, nonce=nonce)

    async def dm(self, user: UserId, card: Card) -> bool:
        """Try a DM once, and tell whether it arrived."""
        try:
            await self.whisper(user, card)
        except SEND_ERRORS as error:
            log.info("A DM could not be sent: %s", describe(error))
            return False
        return True

    async def try_to_send(self, channel: ChannelId, card: Card) -> None:
        """Try once to post a card that no stored move owes."""
        with suppress(*SEND_ERRORS):
            await self.send(channel, card)

    def _fitted(self, channel: ChannelId, card: Card) -> Card:
        """Do without an embed where the bot lacks Embed Links, since Discord would drop it."""
        where = self._client.get_channel(channel) if card.ping else None
        if isinstance(where, discord.abc.GuildChannel | discord.Thread):
            return replace(card, embeds=where.permissions_for(where.guild.me).embed_links)
        return card

    def _message(self, post: Post) -> discord.PartialMessage:
        return self._client.get_partial_messageable(post.channel).get_partial_message(post.message)
