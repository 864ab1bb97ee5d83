"""Keeping each check's card true: posted once, redrawn as it changes, and closed when it is gone."""

from dataclasses import replace

from cachetools import FIFOCache

from bot.cogs.core.courier import Courier
from bot.cogs.core.reply import Reply
from bot.rules.base import ChannelId
from bot.rules.rolls import Check
from bot.rules.state import PUBLIC, Table
from bot.rules.views import checks as view
from bot.store import Post, Store
from bot.ui import checks
from bot.ui.card import Card

_DRAWN_FROM = ("checks", "characters", "assists", "away", "stress", "thread_stress", "house")


class CheckCards:
    """Draws checks. Each move has a rising `number`, so that a card never goes back to an older state."""

    def __init__(self, store: Store, courier: Courier) -> None:
        self._messages = store.messages
        self._courier = courier
        self._drawn: FIFOCache[tuple[ChannelId, int], int] = FIFOCache(5000)

    async def show(
        self, table: Table, check: Check, number: int, reply: Reply | None, *, new: bool
    ) -> Post | None:
        """Edit a check's card where it stands, or post it, and give its place."""
        card, live = checks.card(view.view(table, check, PUBLIC)), check.id in table.checks
        if new and not live:
            return await self._courier.post(table, check.channel, card, reply)
        async with self._courier.lock(table.id, check.id):
            if not self._newest(table, check.id, number):
                return None
            post = old = (await self._courier.posts(table.id)).get(check.id)
            if new or not await self._courier.edit(check.id, old, card, reply):
                post = await self._courier.post(
                    table, check.channel, card if new else replace(card, ping=()), reply
                )
            if live and post and post is not old:
                await self._courier.remember(table.id, check.id, post)
            return post

    async def follow(self, before: Table, after: Table, number: int, shown: set[int], closed: Card) -> None:
        """Redraw the open cards that a move changed in passing. Those that it dropped become `closed`."""
        if not before.checks or all(getattr(before, part) is getattr(after, part) for part in _DRAWN_FROM):
            return
        for key, old in before.checks.items():
            new = after.checks.get(key)
            if key not in shown and not old.private and not old.over:
                if new is None:
                    await self._close(after, key, number, closed)
                elif view.view(before, old, PUBLIC) != view.view(after, new, PUBLIC):
                    await self.show(after, new, number, None, new=False)
            if new is None:
                self._messages.place(after.id, key, None)

    async def _close(self, table: Table, key: int, number: int, closed: Card) -> None:
        async with self._courier.lock(table.id, key):
            if self._newest(table, key, number):
                await self._courier.edit(key, (await self._courier.posts(table.id)).get(key), closed, None)

    def _newest(self, table: Table, key: int, number: int) -> bool:
        if self._drawn.get((table.id, key), -1) > number:
            return False
        self._drawn[table.id, key] = number
        return True
