"""Keeping each check's card true: posted once, redrawn as it changes, and closed when it is gone."""

from dataclasses import replace

from cachetools import FIFOCache

from bot.rules.model.checks import Check
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId
from bot.rules.model.viewer import PUBLIC
from bot.runtime.responder import Responder
from bot.runtime.sender import Sender
from bot.store import Post, Store
from bot.ui import checks
from bot.ui.card import Card
from bot.views import checks as view

_DRAWN_FROM = ("checks", "characters", "assists", "away", "stress", "thread_stress", "house")


class CheckCards:
    """Draws checks. Each move has a rising `number`, so that a card never goes back to an older state."""

    def __init__(self, store: Store, sender: Sender) -> None:
        self._messages = store.messages
        self._sender = sender
        self._drawn: FIFOCache[tuple[ChannelId, int], int] = FIFOCache(5000)

    async def show(
        self, table: Table, check: Check, number: int, reply: Responder | None, *, new: bool
    ) -> Post | None:
        """Edit a check's card where it stands, or post it, and give its place."""
        card, live = checks.card(view.view(table, check, PUBLIC)), check.id in table.checks
        if new and not live:
            return await self._sender.post(table, check.channel, card, reply)
        async with self._sender.lock(table.id, check.id):
            if not self._newest(table, check.id, number):
                return None
            post = old = (await self._sender.posts(table.id)).get(check.id)
            if new or not await self._sender.edit(check.id, old, card, reply):
                post = await self._sender.post(
                    table, check.channel, card if new else replace(card, ping=()), reply
                )
            if live and post and post is not old:
                await self._sender.remember(table.id, check.id, post)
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
        async with self._sender.lock(table.id, key):
            if self._newest(table, key, number):
                await self._sender.edit(key, (await self._sender.posts(table.id)).get(key), closed, None)

    def _newest(self, table: Table, key: int, number: int) -> bool:
        if self._drawn.get((table.id, key), -1) > number:
            return False
        self._drawn[table.id, key] = number
        return True
