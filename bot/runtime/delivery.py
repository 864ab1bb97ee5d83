"""The channel follows the store: what moves owe is sent after each, after a failure, and at the start."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import msgspec
from cachetools import LRUCache

from bot.cards import expiry, presenter, redraws
from bot.cards.common import closed, outbox, undelivered
from bot.cards.common.card import Card, repeated
from bot.cards.common.outbox import Draw, Dropped, Expire, Item, Show, Strike, Whisper
from bot.rules.model.events import Outcome
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, UserId, replace
from bot.runtime.client import GameClient
from bot.runtime.complaints import Complaints
from bot.runtime.failures import SEND_ERRORS, Failure, describe, kind_of
from bot.runtime.live_cards import LiveCards
from bot.runtime.responder import Responder
from bot.runtime.retries import Retries
from bot.runtime.sender import Sender
from bot.store import OutboxKey, Post, StoreError

log = logging.getLogger(__name__)

IN_ORDER = 1.0
"""How long a new message waits for the one before it."""
BETWEEN_TABLES = 0.1
MAX_BACKLOG = 50


class _BlockedError(Exception):
    """The channel has just refused another card, so this one is not tried."""


class Round(msgspec.Struct):
    """One go at some of a table's cards."""

    table: int
    reply: Responder | None = None
    late: bool = False  # They may have been sent before.
    failed: bool = False
    unanswered: bool = False  # Discord failed or timed out, as opposed to refusing.
    refusing: set[ChannelId] = set()
    trail: list[tuple[int, Post]] = []
    unreached: list[UserId] = []  # Those whose DMs are closed.


class Delivery:
    """Sends owed cards, each on its own task, and strikes each off once Discord has it."""

    def __init__(self, client: GameClient, sender: Sender) -> None:
        self._client = client
        self._store = client.store
        self._messages = client.store.messages
        self._sender = sender
        self._cards = LiveCards(client.store, sender)
        self._retries = Retries(client, self.recover)
        self._taken: LRUCache[OutboxKey, None] = LRUCache(20_000)
        self._sent: LRUCache[OutboxKey, None] = LRUCache(
            2_000
        )  # A read that is under way may still list these.
        self._unanswered_since: dict[int, float] = {}
        self.complaints = Complaints(client, sender)
        self._own = list(client.shard_ids or range(client.shard_count or 1))
        client.store.shard = min(self._own)

    def take(self, outcome: Outcome, items: Sequence[Item]) -> list[tuple[OutboxKey | None, Item]]:
        """Claim a move's cards as soon as it is committed, so that no retry sends them too."""
        if not outcome.version:
            return [(None, item) for item in items]
        return [
            (outbox_key, item)
            for number, item in enumerate(items)
            if self._claim(outbox_key := OutboxKey(outcome.table.id, outcome.version, number))
        ]

    def seconds_stuck(self) -> float:
        """Give how long Discord has been failing to take some table's cards. A refusal does not count."""
        now = time.monotonic()
        return now - min(self._unanswered_since.values(), default=now)

    async def after_move(
        self, outcome: Outcome, items: Sequence[tuple[OutboxKey | None, Item]], reply: Responder | None
    ) -> Round:
        """Send a move's cards."""
        round_ = Round(outcome.table.id, reply)
        await self._send(round_, items)
        if outcome.step and round_.trail and outcome.snapshot:
            self._messages.leave_trail(round_.table, outcome.step, round_.trail)
        return round_

    async def catch_up(self, table_id: int) -> None:
        """Try again at once, if a table is behind. Something has changed there, such as a new move."""
        if table_id in self._retries:
            await self.recover(table_id)

    async def catch_up_in(self, guild: int) -> None:
        """Try again at each table that is behind in a server whose channels or roles have changed."""
        for table_id in self._retries.tables():
            with suppress(StoreError):
                if (table := await self._store.get(table_id)) and table.guild == guild:
                    await self.recover(table_id)

    async def start(self) -> None:
        """Send what was owed when the bot last stopped. Only those tables are read, at ten a second."""
        count = self._client.shard_count or 1
        tables_with_outbox = await self._messages.tables_with_outbox()
        self._own += {shard for _, shard in tables_with_outbox if shard >= count and 0 in self._own}
        async with asyncio.TaskGroup() as group:
            for index, table_id in enumerate(
                {table for table, shard in tables_with_outbox if shard in self._own}
            ):
                await asyncio.sleep(BETWEEN_TABLES if index else 0)
                group.create_task(self.recover(table_id), name="lastword: recovery")

    def stop(self) -> None:
        """Try nothing again. What is still owed goes out at the next start."""
        self._retries.stop()

    async def recover(self, table_id: int, *, late: bool = True) -> None:
        """Send all that a table is still owed."""
        round_ = Round(table_id, late=late)
        failures_before = self._retries.failures
        try:
            rows = await self._messages.outbox(table_id, self._own)
        except StoreError:
            self._retries.back_off(table_id)
            return
        items = self._trimmed(
            [(outbox_key, outbox.decode(row)) for outbox_key, row in rows if self._claim(outbox_key)]
        )
        for channel in {item.channel for _, item in items if late and isinstance(item, Draw)}:
            try:
                await self._cards.adopt(table_id, channel)
            except (*SEND_ERRORS, StoreError) as error:
                round_.refusing.add(channel)
                self._try_later(round_, error)
        await self._send(round_, items)
        if not round_.unanswered and (items or not rows):
            self._unanswered_since.pop(table_id, None)
        if len(items) == len(rows):
            self._retries.mark_caught_up(table_id, failures_before)

    async def bring_down(self, table_id: int, job: Draw, reply: Responder) -> None:
        """Post a live card afresh, at the bottom of its channel."""
        with suppress(*SEND_ERRORS):
            await self._cards.draw(
                table_id, job, partial(self._post, Round(table_id, reply), job.channel), reply, anew=True
            )

    async def restore(self, table_id: int, deleted: set[int]) -> None:
        """Bring back the live cards among some deleted messages."""
        await self._send(Round(table_id), [(None, job) for job in await self._cards.lost(table_id, deleted)])

    async def close_all(self, table: Table, posts: dict[int, Post]) -> None:
        """Try once to close the live cards of a table that has just been erased, and its posts with it."""
        for job in redraws.between(table, Table(table.id, table.guild)):
            if job.closes and (post := posts.get(job.key)):
                with suppress(*SEND_ERRORS):
                    await (self._sender.edit(post, job.card) if job.card else self._sender.delete(post))
        for key, buttons in table.offered.items():
            if post := posts.get(key):
                with suppress(*SEND_ERRORS):
                    await self._sender.remove_buttons(post, buttons.__contains__)

    def _claim(self, outbox_key: OutboxKey) -> bool:
        if outbox_key in self._taken or outbox_key in self._sent:
            return False
        self._taken[outbox_key] = None
        return True

    def _mark_sent(self, outbox_key: OutboxKey) -> None:
        self._taken.pop(outbox_key, None)
        self._sent[outbox_key] = None
        self._messages.mark_sent(outbox_key)

    def _try_later(self, round_: Round, error: Exception) -> None:
        """Plan another try after a passing failure."""
        self._retries.back_off(round_.table)
        if not isinstance(error, StoreError):
            round_.unanswered = True
            self._unanswered_since.setdefault(round_.table, time.monotonic())

    def _trimmed(self, items: list[tuple[OutboxKey, Item | None]]) -> list[tuple[OutboxKey | None, Item]]:
        """Strike off the unreadable, the oldest of a long backlog, and redraws that a later one covers."""
        latest = {item.key: outbox_key for outbox_key, item in items if isinstance(item, Draw)}
        kept: list[tuple[OutboxKey | None, Item]] = []
        for outbox_key, item in self._shortened(items).items():
            covered = (
                isinstance(item, Draw) and not (item.new or item.card) and latest[item.key] != outbox_key
            )
            if item is None or covered:
                self._mark_sent(outbox_key)
            else:
                kept.append((outbox_key, item))
        return kept

    def _shortened(self, items: list[tuple[OutboxKey, Item | None]]) -> dict[OutboxKey, Item | None]:
        """Turn the oldest cards of a long backlog into None, and owe each channel one count of them."""
        stale = set([outbox_key for outbox_key, item in items if outbox.only_tells(item)][:-MAX_BACKLOG])
        backlog = dict(items)
        counts: Counter[ChannelId] = Counter()
        last: dict[ChannelId, OutboxKey] = {}
        for outbox_key, item in items if stale else ():
            if isinstance(item, Dropped) or (outbox_key in stale and isinstance(item, Show | Draw)):
                counts[item.channel] += item.count if isinstance(item, Dropped) else 1
                last[item.channel] = outbox_key
                backlog[outbox_key] = None
        for channel, outbox_key in last.items():
            notice = Dropped(channel, counts[channel])
            backlog[outbox_key] = notice
            self._messages.rewrite(outbox_key, msgspec.json.encode(notice))
        return backlog

    async def _send(self, round_: Round, items: Sequence[tuple[OutboxKey | None, Item]]) -> None:
        """Send edits side by side, and new messages in order unless one hangs."""
        if len(items) == 1:
            await self._settle(round_, *items[0])
            return
        async with asyncio.TaskGroup() as group:
            for outbox_key, item in items:
                task = group.create_task(self._settle(round_, outbox_key, item), name="lastword: card")
                if isinstance(item, Show | Strike | Dropped) or (isinstance(item, Draw) and item.new):
                    await asyncio.wait([task], timeout=IN_ORDER)
                else:
                    await asyncio.sleep(0)  # Other tables get a turn between one card's drawing and the next.

    async def _settle(self, round_: Round, outbox_key: OutboxKey | None, item: Item) -> None:
        """Send one item, and strike it off unless it is worth another try."""
        try:
            await self._send_one(round_, outbox_key, item)
        except (*SEND_ERRORS, StoreError, _BlockedError) as error:
            kind = Failure.LASTING if isinstance(error, _BlockedError) else kind_of(error)
            if outbox_key and kind in (Failure.PASSING, Failure.LASTING):
                round_.failed = True
                self._taken.pop(outbox_key, None)
                if kind is Failure.PASSING:
                    self._try_later(round_, error)
                else:
                    self._retries.mark_behind(round_.table)
                return
        except Exception:
            if self._client.is_closed():
                return  # The connection was closed under it, so it stays owed.
            log.exception("A card could not be drawn")
        if outbox_key:
            self._mark_sent(outbox_key)

    async def _send_one(self, round_: Round, outbox_key: OutboxKey | None, item: Item) -> None:
        nonce = f"{outbox_key.version}-{outbox_key.number}" if outbox_key else None
        match item:
            case Show(channel, card, key):
                post_it = partial(self._post, round_, channel, nonce=nonce)
                shown = await (self._cards.offer(round_.table, key, card, post_it) if key else post_it(card))
                round_.trail.append((0, shown))
            case Expire():
                await self._cards.expire(round_.table, item)
            case Draw():
                if item.channel in round_.refusing and not round_.reply:
                    raise _BlockedError
                post_it = partial(self._post, round_, item.channel)
                post = await self._cards.draw(round_.table, item, post_it, round_.reply)
                if post and item.card and not item.closes:
                    round_.trail.append((item.key, post))
                if post and (watched := expiry.key_of(item)):
                    await self._keep_place(round_.table, watched, post)
            case Dropped(channel, count):
                # Its nonce differs from that of the card whose place it took, which may have arrived.
                await self._post(round_, channel, undelivered.only_in_the_log(count), f"{nonce}+")
            case Strike():
                await self._strike(round_.table, item)
            case Whisper():
                await self._whisper(round_, item, nonce)

    async def _keep_place(self, table_id: int, key: int, post: Post) -> None:
        """Note where a check's expiring buttons are. If the card was drawn late, they may go at once."""
        self._messages.place(table_id, key, post)
        table = await self._store.get(table_id)
        if table is None or key not in table.offered:
            await self._cards.expire(table_id, Expire(key, ()))

    async def _post(self, round_: Round, channel: ChannelId, card: Card, nonce: str | None = None) -> Post:
        """Post a card: as a reply where that is safe, else as a message, else as a follow-up after all."""
        reply, card = round_.reply, repeated(card) if round_.late else card
        try:
            if reply and (post := await self._sender.answer(reply, channel, card)):
                return post
        except SEND_ERRORS:
            if card.is_live:
                raise  # It may have arrived, and a retry looks for it.
            card = repeated(card)
        if channel in round_.refusing:
            if reply and (post := await self._sender.answer(reply, channel, card, insist=True)):
                return post
            raise _BlockedError
        try:
            post = await self._sender.send(channel, card, nonce)
        except SEND_ERRORS as error:
            lasting = kind_of(error) is Failure.LASTING
            if lasting:
                round_.refusing.add(channel)
            # After a passing failure the card may have arrived, and only a retry can look for it.
            post = await self._sender.answer(reply, channel, card, insist=True) if reply and lasting else None
            news = await self.complaints.make(round_.table, channel, error, reply, shown=post is not None)
            if post:
                return post
            if news and lasting and not self.complaints.explained(channel):
                self._retries.back_off(round_.table)  # Once, in case Discord's refusal was a slip.
            raise
        await self.complaints.drop(round_.table, channel)
        return post

    async def _strike(self, table_id: int, item: Strike) -> None:
        """Mark an undone move's messages. A check that is open again takes its old card back."""
        trail, table = await self._messages.trail(table_id, item.step), await self._store.get(table_id)
        posts, marked = await self._messages.posts(table_id), []
        for key, post in trail:
            if table is None or key not in table.checks or table.checks[key].private:
                marked.append((key, post))
            elif key not in posts:
                self._messages.place(table_id, key, replace(post, digest=0))
        for key, post in marked:
            if key not in posts or (table and key in table.checks):
                await self._sender.edit(
                    post, item.card if post.channel == item.channel else closed.undone("")
                )

    async def _whisper(self, round_: Round, item: Whisper, nonce: str | None) -> None:
        table = await self._store.get(round_.table)
        message = presenter.direct_message(table, item, self._client.reads_chat) if table else None
        if message is None:
            return
        try:
            await self._sender.whisper(
                item.to, repeated(message.card) if round_.late else message.card, nonce
            )
        except SEND_ERRORS as error:
            if kind_of(error) is Failure.PASSING:
                raise
            log.info("A phrase could not be sent: %s", describe(error))
            round_.unreached.append(item.to)
            if message.if_closed:
                await self._post(round_, item.channel, message.if_closed, nonce)
