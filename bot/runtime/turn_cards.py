"""Keeping each encounter's turn card true: one live card, new at each turn, redrawn in between."""

from bot.rules.model.encounter import Encounter
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, replace
from bot.rules.model.viewer import PUBLIC
from bot.runtime.responder import Responder
from bot.runtime.sender import Sender
from bot.store import Post, Store
from bot.ui import board
from bot.views import board as view


def mark(encounter: Encounter) -> int:
    """Give what a board was drawn for: a turn, or the wait in a round that has none."""
    return encounter.turn.id if encounter.turn else -encounter.round


class TurnCards:
    """Draws boards from the table as it now stands, so that doing it twice or late is harmless."""

    def __init__(self, store: Store, sender: Sender) -> None:
        self._store = store
        self._sender = sender

    async def after_move(self, before: Table, after: Table, here: ChannelId, reply: Responder | None) -> None:
        """Bring up to date each board that a move changed, and this channel's if it is missing or behind."""
        posts = await self._sender.posts(after.id) if before.encounters or after.encounters else {}
        for channel, old in before.encounters.items():
            if channel not in after.encounters or after.encounters[channel].id != old.id:
                async with self._sender.lock(after.id, old.id):
                    await self._retire(old.id, (await self._sender.posts(after.id)).get(old.id), reply)
                    self._store.messages.place(after.id, old.id, None)
        for channel, new in after.encounters.items():
            was, post = before.encounters.get(channel), posts.get(new.id)
            behind = channel == here and (post is None or post.mark != mark(new))
            same = was is new and all(getattr(before, part) is getattr(after, part) for part in _DRAWN_FROM)
            if (
                behind
                or was is None
                or (not same and view.view(before, was, PUBLIC) != view.view(after, new, PUBLIC))
            ):
                await self.show(after.id, new, reply)

    async def show(
        self, table_id: ChannelId, encounter: Encounter, reply: Responder | None, *, anew: bool = False
    ) -> None:
        """Draw a board. It is posted afresh for a new turn, when it is gone, or when asked for `anew`."""
        async with self._sender.lock(table_id, encounter.id):
            table = await self._store.get(table_id)
            now = table.encounters.get(encounter.channel) if table else None
            if table is None or now is None or now.id != encounter.id:
                return
            seen, post = view.view(table, now, PUBLIC), (await self._sender.posts(table_id)).get(now.id)
            current = post is not None and post.mark == mark(now)
            if current and not anew and await self._sender.edit(now.id, post, board.card(seen), reply):
                return
            pressed = reply is not None and reply.card == now.id and not reply.answered
            if pressed:
                await self._retire(now.id, post, reply)
            posted = await self._sender.post(table, now.channel, board.card(seen, ping=not current), reply)
            if posted:
                await self._sender.remember(
                    table_id, now.id, replace(posted, mark=mark(now), caption=board.caption(seen))
                )
            if posted and not pressed and (anew or not current):
                await self._retire(now.id, post, None)

    async def _retire(self, key: int, post: Post | None, reply: Responder | None) -> None:
        await self._sender.edit(key, post, board.retired(post.caption if post else ""), reply)


_DRAWN_FROM = ("characters", "phrases", "away", "active", "gms", "checks")
