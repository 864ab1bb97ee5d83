"""Sends the cards in the outbox: after each move, again after a failure, and at the start.

A move's cards are committed with it, and each leaves the outbox only when Discord has it or never will. So a
crash or an outage can delay or repeat a card, but not lose it. A passing failure is retried on a timer. A
refusal, such as a missing permission, waits until something changes at the table.
"""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import discord
import msgspec
from cachetools import LRUCache

from bot.cards import expiry, presenter, redraws
from bot.cards.common import outbox, placeholders
from bot.cards.common.card import Card, repeated
from bot.cards.common.outbox import Draw, Dropped, Expire, Handout, Item, Show, Strike, Whisper
from bot.rules.model.events import Outcome
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, UserId, replace
from bot.runtime.client import GameClient
from bot.runtime.complaints import Complaints
from bot.runtime.failures import SEND_ERRORS, Failure, describe, kind_of
from bot.runtime.live_cards import LiveCards
from bot.runtime.responder import Responder
from bot.runtime.sender import Sender
from bot.store import OutboxKey, Post, StoreError

log = logging.getLogger(__name__)

ORDER_WAIT_SECONDS = 1.0
"""How long a new message waits for the one before it."""
SECONDS_BETWEEN_TABLES = 0.1
EARLY_RETRY_SECONDS = 8
MAX_RETRY_SECONDS = 300
MAX_BACKLOG = 50


class _ChannelRefusesError(Exception):
    """The channel has just refused another card, so this one is not tried."""


class Batch(msgspec.Struct):
    """The state of one attempt to send some of a table's cards."""

    table: int
    reply: Responder | None = None
    may_repeat: bool = False  # The cards may have been sent before, and will say so.
    failed: bool = False  # Some card stays in the outbox.
    unanswered: bool = False  # Discord failed or timed out, as opposed to refusing.
    refusing: set[ChannelId] = set()  # Channels that are not tried again in this batch.
    trail: list[tuple[int, Post]] = []  # The messages that an undo of the move would mark.
    unreached: list[UserId] = []  # Those whose DMs are closed.


class Delivery:
    """Sends outbox items. Each is claimed in memory first, so that two tasks never send the same one."""

    def __init__(self, client: GameClient, sender: Sender) -> None:
        self._client = client
        self._store = client.store
        self._messages = client.store.messages
        self._sender = sender
        self._cards = LiveCards(client, sender)
        self._retries = Retries(client, self.send_outbox)
        self._claimed: LRUCache[OutboxKey, None] = LRUCache(20_000)
        # A read of the outbox that is under way may still list the items that were sent last.
        self._sent: LRUCache[OutboxKey, None] = LRUCache(2_000)
        self._unanswered_since: dict[int, float] = {}
        self.complaints = Complaints(client, sender)
        self._shards = list(client.shard_ids or range(client.shard_count or 1))
        client.store.shard = min(self._shards)

    def claim_all(self, outcome: Outcome, items: Sequence[Item]) -> list[tuple[OutboxKey | None, Item]]:
        """Claim a move's cards as soon as it is committed, so that no retry sends them too."""
        if not outcome.version:
            return [(None, item) for item in items]
        claimed: list[tuple[OutboxKey | None, Item]] = []
        for number, item in enumerate(items):
            outbox_key = OutboxKey(outcome.table.id, outcome.version, number)
            if self._claim(outbox_key):
                claimed.append((outbox_key, item))
        return claimed

    def seconds_stuck(self) -> float:
        """Give how long Discord has been failing to take some table's cards. A refusal does not count."""
        now = time.monotonic()
        return now - min(self._unanswered_since.values(), default=now)

    async def after_move(
        self, outcome: Outcome, items: Sequence[tuple[OutboxKey | None, Item]], reply: Responder | None
    ) -> Batch:
        """Send a move's cards, and record their messages for an undo to mark."""
        batch = Batch(outcome.table.id, reply)
        await self._send(batch, items)
        if outcome.step and batch.trail and outcome.snapshot:
            self._messages.leave_trail(batch.table, outcome.step, batch.trail)
        return batch

    async def catch_up(self, table_id: int) -> None:
        """Retry at once if a table has cards that failed. Call this when something has changed there."""
        if table_id in self._retries:
            await self.send_outbox(table_id)

    async def catch_up_in(self, guild: int) -> None:
        """Do `catch_up` for each table of a server, as when its channels or roles have changed."""
        for table_id in self._retries.tables():
            with suppress(StoreError):
                if (table := await self._store.get(table_id)) and table.guild == guild:
                    await self.send_outbox(table_id)

    async def start(self) -> None:
        """Send what was in the outbox when the bot last stopped, at ten tables a second."""
        count = self._client.shard_count or 1
        tables_with_outbox = await self._messages.tables_with_outbox()
        if 0 in self._shards:  # Shard 0 takes over from shards that a lower shard count has removed.
            self._shards += {shard for _, shard in tables_with_outbox if shard >= count}
        own_tables = {table for table, shard in tables_with_outbox if shard in self._shards}
        async with asyncio.TaskGroup() as group:
            for index, table_id in enumerate(own_tables):
                await asyncio.sleep(SECONDS_BETWEEN_TABLES if index else 0)
                group.create_task(self.send_outbox(table_id), name="lastword: recovery")

    def stop(self) -> None:
        """Stop retrying. What is left in the outbox goes out at the next start."""
        self._retries.stop()

    async def send_outbox(self, table_id: int, *, late: bool = True) -> None:
        """Send everything in a table's outbox. `late` means that some of it may have arrived already."""
        batch = Batch(table_id, may_repeat=late)
        failures_before = self._retries.failures
        try:
            rows = await self._messages.outbox(table_id, self._shards)
        except StoreError:
            self._retries.back_off(table_id)
            return
        items = self._drop_needless(
            [(outbox_key, outbox.decode(row)) for outbox_key, row in rows if self._claim(outbox_key)]
        )
        for channel in {item.channel for _, item in items if late and isinstance(item, Draw)}:
            try:
                await self._cards.find_unrecorded(table_id, channel)
            except (*SEND_ERRORS, StoreError) as error:
                batch.refusing.add(channel)
                self._plan_retry(batch, error)
        await self._send(batch, items)
        if not batch.unanswered and (items or not rows):
            self._unanswered_since.pop(table_id, None)
        if len(items) == len(rows):
            self._retries.mark_caught_up(table_id, failures_before)

    async def repost(self, table_id: int, item: Draw, reply: Responder) -> None:
        """Post a live card afresh, at the bottom of its channel."""
        with suppress(*SEND_ERRORS):
            await self._cards.draw(
                table_id, item, partial(self._post, Batch(table_id, reply), item.channel), reply, repost=True
            )

    async def repost_deleted(self, table_id: int, deleted: set[int]) -> None:
        """Bring back the live cards among some deleted messages."""
        items = await self._cards.after_deletion(table_id, deleted)
        await self._send(Batch(table_id), [(None, item) for item in items])

    async def close_all(self, table: Table, posts: dict[int, Post]) -> None:
        """Close the live cards of a table that was just erased. Its outbox is gone, so each gets one try."""
        for item in redraws.between(table, Table(table.id, table.guild)):
            if item.closes and (post := posts.get(item.key)):
                with suppress(*SEND_ERRORS):
                    await (self._sender.edit(post, item.card) if item.card else self._sender.delete(post))
        for key, buttons in table.offered.items():
            if post := posts.get(key):
                with suppress(*SEND_ERRORS):
                    await self._sender.remove_buttons(post, buttons.__contains__)

    def _claim(self, outbox_key: OutboxKey) -> bool:
        if outbox_key in self._claimed or outbox_key in self._sent:
            return False
        self._claimed[outbox_key] = None
        return True

    def _mark_sent(self, outbox_key: OutboxKey) -> None:
        self._claimed.pop(outbox_key, None)
        self._sent[outbox_key] = None
        self._messages.mark_sent(outbox_key)

    def _plan_retry(self, batch: Batch, error: Exception) -> None:
        """Plan another try after a passing failure."""
        self._retries.back_off(batch.table)
        if not isinstance(error, StoreError):
            batch.unanswered = True
            self._unanswered_since.setdefault(batch.table, time.monotonic())

    def _drop_needless(
        self, items: list[tuple[OutboxKey, Item | None]]
    ) -> list[tuple[OutboxKey | None, Item]]:
        """Remove unreadable items, the oldest of a long backlog, and redraws that a later one covers."""
        latest = {item.key: outbox_key for outbox_key, item in items if isinstance(item, Draw)}
        kept: list[tuple[OutboxKey | None, Item]] = []
        for outbox_key, item in self._cap_backlog(items).items():
            covered = (
                isinstance(item, Draw) and not (item.new or item.card) and latest[item.key] != outbox_key
            )
            if item is None or covered:
                self._mark_sent(outbox_key)
            else:
                kept.append((outbox_key, item))
        return kept

    def _cap_backlog(self, items: list[tuple[OutboxKey, Item | None]]) -> dict[OutboxKey, Item | None]:
        """Replace the oldest cards of a long backlog by None, with one notice to each channel of how many."""
        droppable = [outbox_key for outbox_key, item in items if outbox.only_tells(item)]
        stale = set(droppable[:-MAX_BACKLOG])
        if not stale:
            return dict(items)
        backlog = dict(items)
        counts: Counter[ChannelId] = Counter()
        last: dict[ChannelId, OutboxKey] = {}
        for outbox_key, item in items:
            if isinstance(item, Dropped) or (outbox_key in stale and isinstance(item, Show | Draw)):
                counts[item.channel] += item.count if isinstance(item, Dropped) else 1
                last[item.channel] = outbox_key
                backlog[outbox_key] = None
        for channel, outbox_key in last.items():
            notice = Dropped(channel, counts[channel])
            backlog[outbox_key] = notice
            self._messages.rewrite(outbox_key, msgspec.json.encode(notice))
        return backlog

    async def _send(self, batch: Batch, items: Sequence[tuple[OutboxKey | None, Item]]) -> None:
        """Send edits side by side, and new messages in order unless one hangs."""
        if len(items) == 1:
            await self._deliver(batch, *items[0])
            return
        async with asyncio.TaskGroup() as group:
            for outbox_key, item in items:
                task = group.create_task(self._deliver(batch, outbox_key, item), name="lastword: card")
                is_new_card = isinstance(item, Draw) and item.new
                if is_new_card or isinstance(item, Show | Strike | Dropped | Handout):
                    await asyncio.wait([task], timeout=ORDER_WAIT_SECONDS)
                else:
                    await asyncio.sleep(0)  # Other tables get a turn between one card's drawing and the next.

    async def _deliver(self, batch: Batch, outbox_key: OutboxKey | None, item: Item) -> None:
        """Send one item, and remove it from the outbox unless it failed and is worth another try."""
        try:
            await self._send_one(batch, outbox_key, item)
        except (*SEND_ERRORS, StoreError, _ChannelRefusesError) as error:
            kind = Failure.LASTING if isinstance(error, _ChannelRefusesError) else kind_of(error)
            if outbox_key and kind in (Failure.PASSING, Failure.LASTING):
                batch.failed = True
                self._claimed.pop(outbox_key, None)
                if kind is Failure.PASSING:
                    self._plan_retry(batch, error)
                else:
                    self._retries.mark_behind(batch.table)
                return
        except Exception:
            if self._client.is_closed():
                return  # The connection was closed under it, so it stays in the outbox.
            log.exception("A card could not be drawn")
        if outbox_key:
            self._mark_sent(outbox_key)

    async def _send_one(self, batch: Batch, outbox_key: OutboxKey | None, item: Item) -> None:
        nonce = f"{outbox_key.version}-{outbox_key.number}" if outbox_key else None
        match item:
            case Show(channel, card, key):
                post_card = partial(self._post, batch, channel, nonce=nonce)
                if key:
                    shown = await self._cards.post_expiring(batch.table, key, card, post_card)
                else:
                    shown = await post_card(card)
                batch.trail.append((0, shown))
            case Expire():
                await self._cards.expire(batch.table, item)
            case Draw():
                if item.channel in batch.refusing and not batch.reply:
                    raise _ChannelRefusesError
                post_card = partial(self._post, batch, item.channel)
                post = await self._cards.draw(batch.table, item, post_card, batch.reply)
                if post and item.card and not item.closes:
                    batch.trail.append((item.key, post))
                if post and (watched := expiry.key_of(item)):
                    await self._remember_expiring(batch.table, watched, post)
            case Dropped(channel, count):
                # Its nonce differs from that of the card whose place it took, which may have arrived.
                await self._post(batch, channel, placeholders.only_in_the_log(count), f"{nonce}+")
            case Strike():
                await self._mark_undone(batch.table, item)
            case Whisper():
                await self._send_phrase(batch, item, nonce)
            case Handout():
                await self._send_handout(batch, item, nonce)

    async def _remember_expiring(self, table_id: int, key: int, post: Post) -> None:
        """Record the message that has a check's expiring buttons, and remove any that have expired."""
        self._messages.place(table_id, key, post)
        table = await self._store.get(table_id)
        if table is None or key not in table.offered:
            await self._cards.expire(table_id, Expire(key, ()))

    async def _post(self, batch: Batch, channel: ChannelId, card: Card, nonce: str | None = None) -> Post:
        """Post a card as a reply if it may be one, else as a message, and if that fails as a follow-up."""
        reply = batch.reply
        card = repeated(card) if batch.may_repeat else card
        try:
            if reply and (post := await self._sender.answer(reply, channel, card)):
                return post
        except SEND_ERRORS:
            if card.is_live:
                raise  # It may have arrived, and a retry looks for it.
            card = repeated(card)
        if channel in batch.refusing:
            if reply and (post := await self._sender.answer(reply, channel, card, last_resort=True)):
                return post
            raise _ChannelRefusesError
        try:
            post = await self._sender.send(channel, card, nonce)
        except SEND_ERRORS as error:
            lasting = kind_of(error) is Failure.LASTING
            if lasting:
                batch.refusing.add(channel)
            # After a passing failure the card may have arrived, and only a retry can look for it.
            post = None
            if reply and lasting:
                post = await self._sender.answer(reply, channel, card, last_resort=True)
            first_report = await self.complaints.report(
                batch.table, channel, error, reply, shown=post is not None
            )
            if post:
                return post
            if first_report and lasting and not self.complaints.lacks_permissions(channel):
                self._retries.back_off(batch.table)  # Once, in case Discord's refusal was a slip.
            raise
        await self.complaints.clear(batch.table, channel)
        return post

    async def _mark_undone(self, table_id: int, item: Strike) -> None:
        """Edit an undone move's messages to say so. A check that is open again gets its old card back."""
        trail = await self._messages.trail(table_id, item.step)
        table = await self._store.get(table_id)
        posts = await self._messages.posts(table_id)
        marked = []
        for key, post in trail:
            if table is None or key not in table.checks or table.checks[key].private:
                marked.append((key, post))
            elif key not in posts:
                self._messages.place(table_id, key, replace(post, digest=0))
        struck = [post for key, post in marked if key not in posts or (table and key in table.checks)]
        first = min((post.message for post in struck if post.channel == item.channel), default=None)
        for post in struck:
            await self._sender.edit(post, item.card if post.message == first else placeholders.undone(""))

    async def _send_phrase(self, batch: Batch, item: Whisper, nonce: str | None) -> None:
        table = await self._store.get(batch.table)
        message = presenter.direct_message(table, item, self._client.reads_chat) if table else None
        if message is None:
            return
        arrived = await self._send_dm(batch, item.to, message.card, nonce)
        if message.if_closed and not arrived:
            await self._post(batch, item.channel, message.if_closed, nonce)

    async def _send_handout(self, batch: Batch, item: Handout, nonce: str | None) -> None:
        """Post or whisper what was shown of a page, unless it has been taken back meanwhile."""
        table = await self._store.get(batch.table)
        page = (await self._store.story(batch.table)).pages.get(item.page)
        showing = next((each for each in page.shown if each.id == item.showing), None) if page else None
        if table is None or showing is None:
            return
        pictures = await self._store.pictures(batch.table, [showing.picture] if showing.picture else [])
        by = batch.reply.interaction.user.id if batch.reply else None  # Not stored, so a retry names nobody.
        card = presenter.handout(table, item, showing, next(iter(pictures.values()), None), by)
        if item.to:
            await self._send_dm(batch, item.to, card, nonce)
        else:
            await self._post(batch, item.channel, card, nonce)

    async def _send_dm(self, batch: Batch, user: UserId, card: Card, nonce: str | None) -> bool:
        """Tell whether a DM arrived, and raise only a passing failure."""
        try:
            await self._sender.send_dm(user, repeated(card) if batch.may_repeat else card, nonce)
        except SEND_ERRORS as error:
            if kind_of(error) is Failure.PASSING:
                raise
            log.info("A DM could not be sent: %s", describe(error))
            batch.unreached.append(user)
            return False
        return True


def delay(tries: int, waited: float) -> float:
    """Give the seconds before the next try: doubling to 8, and after two minutes growing to five minutes."""
    doubling = min(2 ** min(tries, 8), EARLY_RETRY_SECONDS)
    growing = waited / 15
    return min(max(doubling, growing), MAX_RETRY_SECONDS)


@dataclass(slots=True)
class _Behind:
    tries: int = 0
    waited: float = 0
    last_failure: int = 0  # The value of `Retries.failures` at that time.
    planned: bool = False


class Retries:
    """The tables that are behind, meaning that some of their cards failed, and when each is tried again."""

    def __init__(self, client: discord.Client, retry: Callable[[int], Awaitable[None]]) -> None:
        self.failures = 0
        self._client = client
        self._retry = retry
        self._behind: dict[int, _Behind] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopped = False

    def __contains__(self, table_id: int) -> bool:
        return table_id in self._behind

    def tables(self) -> list[int]:
        return list(self._behind)

    def mark_behind(self, table_id: int) -> None:
        """Record a failure, but plan no retry."""
        self.failures += 1
        self._behind.setdefault(table_id, _Behind()).last_failure = self.failures

    def back_off(self, table_id: int) -> None:
        """Record a failure, and plan a retry unless one is planned."""
        self.mark_behind(table_id)
        behind = self._behind[table_id]
        if behind.planned or self._stopped:
            return
        seconds = delay(behind.tries, behind.waited)
        behind.tries += 1
        behind.waited += seconds
        behind.planned = True
        task = asyncio.create_task(self._retry_after(seconds, table_id, behind))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _retry_after(self, seconds: float, table_id: int, behind: _Behind) -> None:
        # simcord puts `wait_for` on its virtual clock, whereas it would sit through a short sleep.
        with suppress(TimeoutError):
            await self._client.wait_for(f"caught_up_{table_id}", timeout=seconds)
        behind.planned = False
        if self._behind.get(table_id) is behind:
            await self._retry(table_id)

    def stop(self) -> None:
        """Cancel every retry, planned or under way, and plan no more."""
        self._stopped = True
        for task in self._tasks:
            task.cancel()

    def mark_caught_up(self, table_id: int, failures_before: int) -> None:
        """Record that a table has all its cards, unless one failed after `failures` had this value."""
        behind = self._behind.get(table_id)
        if behind and behind.last_failure <= failures_before:
            del self._behind[table_id]
            self._client.dispatch(f"caught_up_{table_id}")
