"""Keeps the message of each turn, open check and scene in step with the table.

The outbox names such a live card by its id, and it is drawn from the table only when it is sent. So redraws
that wait merge into one, and a late one does no harm. A `Post` records a card's message.
"""

import asyncio
import zlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeAlias
from weakref import WeakValueDictionary

import discord
import msgspec
from cachetools import LRUCache

from bot.cards import expiry, redraws
from bot.cards.common import placeholders
from bot.cards.common.actions import card_id
from bot.cards.common.card import Card, Select
from bot.cards.common.outbox import WELCOME, Draw, Expire
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, replace
from bot.runtime import wire
from bot.runtime.client import GameClient
from bot.runtime.failures import SEND_ERRORS
from bot.runtime.responder import Responder
from bot.runtime.sender import Sender
from bot.store import Post

Poster: TypeAlias = Callable[[Card], Awaitable[Post]]


def _digest(card: Card) -> int:
    """Give a checksum by which an unchanged card is skipped. It is never 0, which means unknown."""
    return zlib.crc32(msgspec.json.encode((card.body, card.tone, card.rows))) or 1


def _card_id_of(message: discord.Message) -> int | None:
    return card_id(wire.custom_ids(message))


class LiveCards:
    """Posts, edits and removes live cards, with one request at a time for each."""

    def __init__(self, client: GameClient, sender: Sender) -> None:
        self._client = client
        self._store = client.store
        self._messages = client.store.messages
        self._sender = sender
        self._locks: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()
        self._finished: LRUCache[tuple[int, int], None] = LRUCache(5000)
        self._post_attempted: LRUCache[tuple[int, int], None] = LRUCache(5000)

    async def draw(
        self, table_id: int, item: Draw, post_card: Poster, reply: Responder | None, *, repost: bool = False
    ) -> Post | None:
        """Bring one card up to date, and give its post. `repost` sends a new message and removes the old."""
        async with self._lock(table_id, item.key):
            if item.key == WELCOME:
                return await self._edit_if_posted(table_id, item.key)
            if reply and reply.interaction.message and not reply.answered and not repost:
                await self._answer_press(table_id, item, reply, reply.interaction.message)
            post = await self._find_post(table_id, item)
            live = await self._current_card(table_id, item.key)
            if live:
                self._finished.pop((table_id, item.key), None)
                post = await self._edit_or_post(table_id, item, live, post, post_card, repost)
            elif (table_id, item.key) not in self._finished:
                post = await self._finish(table_id, item, post, post_card)
            return post

    async def post_expiring(self, table_id: int, key: int, card: Card, post_card: Poster) -> Post:
        """Post a card whose buttons will expire, without any that have already, and record its message."""
        async with self._lock(table_id, key):
            table = await self._store.get(table_id) or Table(table_id, 0)
            rows = [
                row if isinstance(row, Select) else [each for each in row if expiry.applies(table, each.id)]
                for row in card.rows
            ]
            post = await post_card(replace(card, rows=rows))
            self._messages.place(table_id, key, post if key in table.offered or key == WELCOME else None)
            return post

    async def expire(self, table_id: int, item: Expire) -> None:
        """Take expired buttons off a card, and forget its message once no more of them can expire."""
        async with self._lock(table_id, item.key):
            if (post := await self._recorded_post(table_id, item.key)) is None:
                return
            table = await self._store.get(table_id) or Table(table_id, 0)
            await self._sender.remove_buttons(
                post, lambda button: button in item.buttons or not expiry.applies(table, button)
            )
            if item.key not in table.offered:
                self._messages.place(table_id, item.key, None)

    async def find_unrecorded(self, table_id: int, channel: ChannelId) -> None:
        """Find the live cards that were posted and never recorded, as when the bot was killed in between."""
        for key, found in (await self._search_channel(channel)).items():
            if await self._recorded_post(table_id, key) is None:
                async with self._lock(table_id, key):
                    if (
                        await self._recorded_post(table_id, key) is None
                        and (table_id, key) not in self._finished
                    ):
                        self._messages.place(table_id, key, found)

    async def after_deletion(self, table_id: int, messages: set[int]) -> list[Draw]:
        """Forget the deleted messages of live cards, and give the items that will post those again."""
        gone = {
            key: post
            for key, post in (await self._messages.posts(table_id)).items()
            if post.message in messages
        }
        redraws_needed = []
        for key, post in gone.items():
            async with self._lock(table_id, key):
                if await self._recorded_post(table_id, key) == post and await self._current_card(
                    table_id, key
                ):
                    self._messages.place(table_id, key, Post(post.channel, 0))
                    redraws_needed.append(Draw(key, post.channel))
        return redraws_needed

    def _lock(self, table_id: int, key: int) -> asyncio.Lock:
        return self._locks.setdefault((table_id, key), asyncio.Lock())

    async def _current_card(self, table_id: int, key: int) -> Card | None:
        table = await self._store.get(table_id)
        return redraws.live(table, key, reads_chat=self._client.reads_chat) if table else None

    async def _recorded_post(self, table_id: int, key: int) -> Post | None:
        return (await self._messages.posts(table_id)).get(key)

    async def _find_post(self, table_id: int, item: Draw) -> Post | None:
        """Give a card's post. If an earlier try may have arrived unrecorded, search the channel for it."""
        post = await self._recorded_post(table_id, item.key)
        card_key = (table_id, item.key)
        never_posted = item.new and card_key not in self._post_attempted
        if (post and post.message) or never_posted or card_key in self._finished:
            return post
        if found := (await self._search_channel(item.channel)).get(item.key):
            self._messages.place(table_id, item.key, found)
        return found or post

    async def _search_channel(self, channel: ChannelId) -> dict[int, Post]:
        """Give the newest post of each live card among a channel's latest messages."""
        return {
            key: Post(channel, message.id, wire.is_classic(message))
            for message in reversed(await self._sender.recent_own_messages(channel))
            if (key := _card_id_of(message))
        }

    async def _answer_press(
        self, table_id: int, item: Draw, reply: Responder, pressed: discord.Message
    ) -> None:
        """If this card was the one pressed, redraw it as the answer, which counts against no rate limit."""
        post = await self._recorded_post(table_id, item.key)
        is_this_card = (
            post.message == pressed.id if post and post.message else _card_id_of(pressed) == item.key
        )
        if not is_this_card or pressed.flags.ephemeral or (table_id, item.key) in self._finished:
            return
        card = await self._current_card(table_id, item.key) or item.card
        if card is None and reply.bot_cannot_post:
            card = placeholders.OVER  # The next card can only be a reply to this one, so this one stays.
        elif card is None and item.closes:
            await reply.acknowledge()  # While the pressed message still exists.
        updated = card is not None and await self._sender.update(reply, item.channel, card)
        if updated or post is None:
            digest = _digest(card) if card and updated else 0
            self._messages.place(
                table_id, item.key, Post(item.channel, pressed.id, wire.is_classic(pressed), digest)
            )

    async def _edit_or_post(
        self, table_id: int, item: Draw, card: Card, old: Post | None, post_card: Poster, repost: bool = False
    ) -> Post:
        """Edit a card, or post it if it has no message that can be edited. It pings only the first time."""
        digest = _digest(card)
        if old and not repost and old.digest == digest:
            return old
        if old and not repost and await self._edit(table_id, item.key, old, card):
            post = old
        else:
            first = old is None and (item.new or (table_id, item.key) in self._post_attempted)
            self._post_attempted[table_id, item.key] = None
            post = await post_card(card if first else replace(card, ping=()))
        post = replace(post, digest=digest)
        self._messages.place(table_id, item.key, post)
        if old and old.message != post.message:
            with suppress(*SEND_ERRORS):
                await self._remove(old)
        return post

    async def _edit_if_posted(self, table_id: int, key: int) -> Post | None:
        """Bring a card up to date, or forget it if its message is gone or cannot be edited."""
        post = await self._recorded_post(table_id, key)
        card = await self._current_card(table_id, key) if post else None
        if post is None or card is None or post.digest == _digest(card):
            return post
        edited = post.message and await self._edit(table_id, key, post, card)
        post = replace(post, digest=_digest(card)) if edited else None
        self._messages.place(table_id, key, post)
        return post

    async def _edit(self, table_id: int, key: int, post: Post, card: Card) -> bool:
        try:
            return await self._sender.edit(post, card)
        except SEND_ERRORS:  # It may have arrived all the same.
            self._messages.place(table_id, key, replace(post, digest=0))
            raise

    async def _finish(self, table_id: int, item: Draw, post: Post | None, post_card: Poster) -> Post | None:
        """Show the final state of a card that the table has dropped, or remove its message."""
        if item.waiting:
            return post  # The roll that it waited for is made, and that move's own item draws the result.
        if item.card and not item.closes:
            post = await self._edit_or_post(table_id, item, item.card, post, post_card)
        elif item.closes and post and item.card:
            if post.digest != _digest(item.card):
                await self._sender.edit(post, item.card)
        elif item.closes and post:
            await self._remove(post)
        if item.last:
            self._messages.place(table_id, item.key, None)
            if post:
                self._finished[table_id, item.key] = None
        return post

    async def _remove(self, post: Post) -> None:
        """Delete a card's message, or mark it as over if it cannot be deleted."""
        if post.digest != _digest(placeholders.OVER) and not await self._sender.delete(post):
            await self._sender.edit(post, placeholders.OVER)
