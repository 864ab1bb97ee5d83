"""Keeping each live card true: one message for each turn, open check and scene, as the table now has it."""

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
from bot.cards.common import closed
from bot.cards.common.actions import card_id
from bot.cards.common.card import Card, Select
from bot.cards.common.outbox import Draw, Expire
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, replace
from bot.runtime import wire
from bot.runtime.failures import SEND_ERRORS
from bot.runtime.responder import Responder
from bot.runtime.sender import Sender
from bot.store import Post, Store

Poster: TypeAlias = Callable[[Card], Awaitable[Post]]


def _digest(card: Card) -> int:
    return zlib.crc32(msgspec.json.encode((card.body, card.tone, card.rows))) or 1


def _drawn_for(message: discord.Message) -> int | None:
    return card_id(wire.custom_ids(message))


class LiveCards:
    """A card is drawn from the table at the time, so draws that wait merge, and a late one does no harm."""

    def __init__(self, store: Store, sender: Sender) -> None:
        self._store = store
        self._messages = store.messages
        self._sender = sender
        self._locks: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()
        self._finished: LRUCache[tuple[int, int], None] = LRUCache(5000)
        self._tried: LRUCache[tuple[int, int], None] = LRUCache(5000)

    async def draw(
        self, table_id: int, job: Draw, post_it: Poster, reply: Responder | None, *, anew: bool = False
    ) -> Post | None:
        """Bring one card up to date, and give its place. With `anew` it is posted afresh in any case."""
        async with self._lock(table_id, job.key):
            if reply and reply.interaction.message and not reply.answered and not anew:
                await self._answer_press(table_id, job, reply, reply.interaction.message)
            post, live = await self._find(table_id, job), await self._live(table_id, job.key)
            if live:
                self._finished.pop((table_id, job.key), None)
                post = await self._show(table_id, job, live, post, post_it, anew)
            elif (table_id, job.key) not in self._finished:
                post = await self._finish(table_id, job, post, post_it)
            return post

    async def offer(self, table_id: int, key: int, card: Card, post_it: Poster) -> Post:
        """Post a card whose buttons will expire, and keep its place. A late one goes without the expired."""
        async with self._lock(table_id, key):
            table = await self._store.get(table_id) or Table(table_id, 0)
            rows = [
                row if isinstance(row, Select) else [each for each in row if expiry.applies(table, each.id)]
                for row in card.rows
            ]
            post = await post_it(replace(card, rows=rows))
            self._messages.place(table_id, key, post if key in table.offered else None)
            return post

    async def expire(self, table_id: int, job: Expire) -> None:
        """Take buttons off a card, and forget its place once it has none left that will expire."""
        async with self._lock(table_id, job.key):
            if (post := await self._post(table_id, job.key)) is None:
                return
            table = await self._store.get(table_id) or Table(table_id, 0)
            await self._sender.remove_buttons(
                post, lambda button: button in job.buttons or not expiry.applies(table, button)
            )
            if job.key not in table.offered:
                self._messages.place(table_id, job.key, None)

    async def adopt(self, table_id: int, channel: ChannelId) -> None:
        """Find the live cards that were posted and never recorded, as when the bot was killed in between."""
        for key, found in (await self._posted_in(channel)).items():
            if await self._post(table_id, key) is None:
                async with self._lock(table_id, key):
                    if await self._post(table_id, key) is None and (table_id, key) not in self._finished:
                        self._messages.place(table_id, key, found)

    async def lost(self, table_id: int, messages: set[int]) -> list[Draw]:
        """Take in that someone deleted messages, and give the draws that bring live ones back."""
        gone = {
            key: post
            for key, post in (await self._messages.posts(table_id)).items()
            if post.message in messages
        }
        jobs = []
        for key, post in gone.items():
            async with self._lock(table_id, key):
                if await self._post(table_id, key) == post and await self._live(table_id, key):
                    self._messages.place(table_id, key, Post(post.channel, 0))
                    jobs.append(Draw(key, post.channel))
        return jobs

    def _lock(self, table_id: int, key: int) -> asyncio.Lock:
        return self._locks.setdefault((table_id, key), asyncio.Lock())

    async def _live(self, table_id: int, key: int) -> Card | None:
        table = await self._store.get(table_id)
        return redraws.live(table, key) if table else None

    async def _post(self, table_id: int, key: int) -> Post | None:
        return (await self._messages.posts(table_id)).get(key)

    async def _find(self, table_id: int, job: Draw) -> Post | None:
        """Give a card's place. If an earlier post of it may have arrived unrecorded, look in the channel."""
        post, card = await self._post(table_id, job.key), (table_id, job.key)
        if (post and post.message) or card in self._finished or (job.new and card not in self._tried):
            return post
        if found := (await self._posted_in(job.channel)).get(job.key):
            self._messages.place(table_id, job.key, found)
        return found or post

    async def _posted_in(self, channel: ChannelId) -> dict[int, Post]:
        """Search a channel's latest messages, and give the newest place of each card among them."""
        return {
            key: Post(channel, message.id, wire.is_classic(message))
            for message in reversed(await self._sender.latest(channel))
            if (key := _drawn_for(message))
        }

    async def _answer_press(
        self, table_id: int, job: Draw, reply: Responder, pressed: discord.Message
    ) -> None:
        """Redraw the pressed card as the answer, which counts against no limit."""
        post = await self._post(table_id, job.key)
        own = post.message == pressed.id if post and post.message else _drawn_for(pressed) == job.key
        if not own or pressed.flags.ephemeral or (table_id, job.key) in self._finished:
            return
        card = await self._live(table_id, job.key) or job.card
        if card is None and reply.can_only_answer:
            card = closed.OVER  # The next card can only be a reply to this one, so this one stays.
        elif card is None and job.closes:
            await reply.acknowledge()  # While the pressed message still exists.
        updated = card is not None and await self._sender.update(reply, job.channel, card)
        if updated or post is None:
            digest = _digest(card) if card and updated else 0
            self._messages.place(
                table_id, job.key, Post(job.channel, pressed.id, wire.is_classic(pressed), digest)
            )

    async def _show(
        self, table_id: int, job: Draw, card: Card, old: Post | None, post_it: Poster, anew: bool = False
    ) -> Post:
        """Edit a card, or post it if it has no message that can be edited. It pings only the first time."""
        digest = _digest(card)
        if old and not anew and old.digest == digest:
            return old
        if old and not anew and await self._edit(table_id, job.key, old, card):
            post = old
        else:
            first = old is None and (job.new or (table_id, job.key) in self._tried)
            self._tried[table_id, job.key] = None
            post = await post_it(card if first else replace(card, ping=()))
        post = replace(post, digest=digest)
        self._messages.place(table_id, job.key, post)
        if old and old.message != post.message:
            with suppress(*SEND_ERRORS):
                await self._remove(old)
        return post

    async def _edit(self, table_id: int, key: int, post: Post, card: Card) -> bool:
        try:
            return await self._sender.edit(post, card)
        except SEND_ERRORS:  # It may have arrived all the same.
            self._messages.place(table_id, key, replace(post, digest=0))
            raise

    async def _finish(self, table_id: int, job: Draw, post: Post | None, post_it: Poster) -> Post | None:
        """Draw a card that the table no longer has. Its place is kept until its `last` draw."""
        if job.waiting:
            return post  # What it waited for is over, and a later move owes the card that says so.
        if job.card and not job.closes:
            post = await self._show(table_id, job, job.card, post, post_it)
        elif job.closes and post and job.card:
            if post.digest != _digest(job.card):
                await self._sender.edit(post, job.card)
        elif job.closes and post:
            await self._remove(post)
        if job.last:
            self._messages.place(table_id, job.key, None)
            if post:
                self._finished[table_id, job.key] = None
        return post

    async def _remove(self, post: Post) -> None:
        if post.digest != _digest(closed.OVER) and not await self._sender.delete(post):
            await self._sender.edit(post, closed.OVER)
