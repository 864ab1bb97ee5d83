"""Single requests that post, edit or delete a message, each with a timeout."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord
from cachetools import LRUCache

from bot.cards.common.card import Card
from bot.rules.model.values import ChannelId, UserId, replace
from bot.runtime import faces, membership, permissions, wire
from bot.runtime.channels import is_hidden
from bot.runtime.client import GameClient
from bot.runtime.failures import (
    SEND_ERRORS,
    Failure,
    describe,
    kind_of,
    send_with_fallbacks,
    show_or_explain_block,
)
from bot.runtime.responder import Responder
from bot.store import Post

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 20
HISTORY_LIMIT = 30


class Sender:
    """Sends cards to channels and DMs, without mentions that would add someone to a private thread."""

    def __init__(self, client: GameClient) -> None:
        self._client = client
        # Where the bot has no access, a message sent through an interaction can be reached only through that.
        self._webhooks: LRUCache[int, discord.Webhook] = LRUCache(1000)
        # Messages that a public card replies to. Deleting one would leave that card quoting nothing.
        self._replied_to: LRUCache[int, None] = LRUCache(1000)

    async def answer(
        self, reply: Responder, channel: ChannelId, card: Card, *, last_resort: bool = False
    ) -> Post | None:
        """Post a card as a reply to an interaction. Give None if it must be a message of its own."""
        last_resort = last_resort or reply.bot_is_outside
        if await reply.needs_own_message(card, channel, last_resort=last_resort):
            return None  # Before any thread's members are looked up, as `send` will do that.
        shown = await self._as_shown(channel, card, reply.interaction)
        if shown.ping:
            shown = replace(shown, embeds=reply.interaction.app_permissions.embed_links)
        message = await reply.public(shown, channel, last_resort=last_resort)
        if message is None:
            return None
        if message and (last_resort or reply.bot_cannot_post):
            self._webhooks[message] = reply.interaction.followup
            pressed = reply.interaction.message
            for earlier in {reply.first_message, pressed.id if pressed else 0} - {0, message}:
                self._replied_to[earlier] = None
        self._report_withheld_pings(channel, card, shown)
        return Post(channel, message, shown.classic)

    async def update(self, reply: Responder, channel: ChannelId, card: Card) -> bool:
        """Redraw the pressed card as the answer. Tell whether that was done."""
        return await reply.update(await self._as_shown(channel, card, reply.interaction))

    async def send(self, channel: ChannelId, card: Card, nonce: str | None = None) -> Post:
        """Send a message of its own. Discord drops a repeat of a recent `nonce`."""
        shown = await self._as_shown(channel, card)
        where = self._client.get_partial_messageable(channel)
        async with asyncio.timeout(TIMEOUT_SECONDS):
            sent: discord.Message = await send_with_fallbacks(
                where.send, self._fit_to_permissions(channel, shown), nonce=nonce
            )
        self._report_withheld_pings(channel, card, shown)
        return Post(channel, sent.id, wire.is_classic(sent))

    async def edit(self, post: Post, card: Card) -> bool:
        """Edit a message into a card. Give False if Discord will not, and raise only a passing failure."""
        if not self._can_reach(post):
            return False
        card = await self._as_shown(post.channel, card)
        webhook = self._webhooks.get(post.message)
        edit = partial(webhook.edit_message, post.message) if webhook else self._message(post).edit
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await show_or_explain_block(
                    lambda shown: edit(**wire.edit(shown, classic=post.classic)), card
                )
        except SEND_ERRORS as error:
            if kind_of(error) is Failure.PASSING:
                raise
            log.log(
                logging.WARNING if kind_of(error) is Failure.REJECTED else logging.INFO,
                "A card could not be edited: %s",
                describe(error),
            )
            return self._webhooks.pop(post.message, None) is not None and await self.edit(post, card)
        return True

    async def remove_buttons(self, post: Post, expired: Callable[[str], bool]) -> None:
        """Take some buttons off a message. Its words are not stored, so it is read back from Discord."""
        if not self._can_reach(post):
            return
        webhook = self._webhooks.get(post.message)
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                message = await (
                    webhook.fetch_message(post.message) if webhook else self._message(post).fetch()
                )
                mentioned = [user.id for user in message.mentions]
                mentioned = await membership.mentionable(self._client, post.channel, mentioned)
                if arguments := wire.without_buttons(message, expired, mentioned):
                    await message.edit(**arguments)
        except SEND_ERRORS as error:
            if kind_of(error) is Failure.PASSING:
                raise
            log.info("A card's buttons could not be removed: %s", describe(error))
            if self._webhooks.pop(post.message, None):  # Its token has expired.
                await self.remove_buttons(post, expired)

    async def delete(self, post: Post) -> bool:
        """Delete a message, unless a public card replies to it. Tell whether it is gone."""
        if post.message in self._replied_to or not self._can_reach(post):
            return not post.message
        webhook = self._webhooks.get(post.message)
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await (webhook.delete_message(post.message) if webhook else self._message(post).delete())
        except SEND_ERRORS as error:
            if kind_of(error) is Failure.PASSING:
                raise
            log.info("A card could not be deleted: %s", describe(error))
            if self._webhooks.pop(post.message, None):  # Its token has expired.
                return await self.delete(post)
            return isinstance(error, discord.NotFound)
        return True

    async def recent_own_messages(self, channel: ChannelId) -> list[discord.Message]:
        """List the bot's latest messages in a channel, newest first, or none if it may not read them."""
        if self._is_shut_out(channel):
            return []
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                history = self._client.get_partial_messageable(channel).history(limit=HISTORY_LIMIT)
                return [message async for message in history if message.author == self._client.user]
        except SEND_ERRORS as error:
            if kind_of(error) is Failure.PASSING:
                raise
            return []

    async def send_dm(self, user: UserId, card: Card, nonce: str | None = None) -> None:
        """Send a DM, and raise if that fails."""
        async with asyncio.timeout(TIMEOUT_SECONDS):
            channel = await self._client.create_dm(discord.Object(user))
            await send_with_fallbacks(channel.send, card, nonce=nonce)

    async def try_dm(self, user: UserId, card: Card) -> bool:
        """Try a DM once, and tell whether it arrived."""
        try:
            await self.send_dm(user, card)
        except SEND_ERRORS as error:
            log.info("A DM could not be sent: %s", describe(error))
            return False
        return True

    async def try_to_send(self, channel: ChannelId, card: Card) -> None:
        """Try once to post a card that is not in the outbox."""
        with suppress(*SEND_ERRORS):
            await self.send(channel, card)

    async def _as_shown(
        self, channel: ChannelId, card: Card, interaction: discord.Interaction | None = None
    ) -> Card:
        """Fetch a card's portrait if the bot may attach it, and drop any mention of an outsider."""
        if card.face:
            where = self._client.get_channel(channel)
            granted = interaction.app_permissions if interaction else discord.Permissions.none()
            if isinstance(where, discord.abc.GuildChannel | discord.Thread) and not is_hidden(where):
                granted = where.permissions_for(where.guild.me)
            card = await faces.with_avatar(self._client.store, card, may_attach=granted.attach_files)
        return await membership.without_outsiders(self._client, channel, card, interaction)

    def _report_withheld_pings(self, channel: ChannelId, card: Card, shown: Card) -> None:
        """Dispatch `pings_withheld` if a card was posted without some of its pings."""
        if withheld := [user for user in card.ping if user not in shown.ping]:
            self._client.dispatch("pings_withheld", channel, card, withheld)

    def _fit_to_permissions(self, channel: ChannelId, card: Card) -> Card:
        """Do without an embed where the bot lacks Embed Links, since Discord would drop it."""
        where = self._client.get_channel(channel) if card.ping else None
        if isinstance(where, discord.abc.GuildChannel | discord.Thread) and not is_hidden(where):
            return replace(card, embeds=where.permissions_for(where.guild.me).embed_links)
        return card

    def _can_reach(self, post: Post) -> bool:
        """Tell whether a request about a message could succeed."""
        return post.message in self._webhooks or (bool(post.message) and not self._is_shut_out(post.channel))

    def _is_shut_out(self, channel: ChannelId) -> bool:
        """Tell whether the bot is known to have no access to a channel, or to a thread's parent."""
        where = self._client.known_channels.get(channel)
        if isinstance(where, discord.Thread):
            where = where.parent
        if not isinstance(where, discord.abc.GuildChannel) or self._client.get_channel(where.id) is None:
            return False
        return bool(permissions.missing_to_see(where.permissions_for(where.guild.me), where))

    def _message(self, post: Post) -> discord.PartialMessage:
        return self._client.get_partial_messageable(post.channel).get_partial_message(post.message)
