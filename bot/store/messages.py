"""Where the bot's messages are. This is kept beside the game, so that a card costs no second move."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import TypeAlias

import msgspec
import sqlalchemy as sa

from bot.rules.model.values import ChannelId, Value
from bot.store import bulk, feed
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.memory import Memory
from bot.store.schema import posts, tables, trails


class Post(Value, frozen=True):
    """Where a card that will be edited was posted. A turn card also notes the turn that it was drawn for."""

    channel: ChannelId
    message: int
    mark: int = 0
    caption: str = ""


Trail: TypeAlias = Sequence[tuple[int, Post]]
"""The messages of one move, each with the id of its check, or 0."""


class Messages:
    """Changes take effect in memory at once, and reach the disk together, on `flush`."""

    def __init__(self, database: Database, memory: Memory) -> None:
        self._database = database
        self._memory = memory
        self._posts: dict[int, dict[int, Post | None]] = {}
        self._trails: dict[tuple[int, int], tuple[int, Trail]] = {}
        self._turn = asyncio.Lock()

    @property
    def unsaved(self) -> bool:
        """Tell whether anything waits to be written."""
        return bool(self._posts or self._trails)

    async def posts(self, table_id: int) -> dict[int, Post]:
        """Give a table's live cards, by the id of their encounter, check or phrase."""
        cache = self._memory.posts
        stored = cache.get(table_id)
        if stored is None:
            async with self._turn:
                since = cache.clock
                stored = await self._database.read(_read_posts, table_id)
                cache.fill(table_id, stored, since)
        changes = self._posts.get(table_id)
        return {card: post for card, post in (stored | changes).items() if post} if changes else stored

    def place(self, table_id: int, card: int, post: Post | None) -> None:
        """Note where a card is, or that it needs no more edits."""
        self._posts[table_id] = self._posts.get(table_id, {}) | {card: post}

    def leave_trail(self, table_id: int, step: tuple[int, int], trail: Trail) -> None:
        """Note the messages of a move that can be undone."""
        self._trails[table_id, step[0]] = (step[1], trail)

    async def trail(self, table_id: int, step: tuple[int, int]) -> Trail:
        """Give the messages of the move at a step of the undo stack."""
        await self.flush()
        return await self._database.read(_read_trail, table_id, step)

    async def flush(self) -> None:
        """Write what is waiting. On a failure, which the database logs, it waits for the next time."""
        async with self._turn:
            changes, walked = dict(self._posts), dict(self._trails)
            if not changes and not walked:
                return
            with suppress(StoreError):
                await self._database.write(_write, changes, walked, self._memory.sender)
                for table_id, changed in changes.items():
                    self._absorb(table_id, changed)
                self._trails = {
                    key: kept for key, kept in self._trails.items() if walked.get(key) is not kept
                }

    def _absorb(self, table_id: int, changed: dict[int, Post | None]) -> None:
        cache = self._memory.posts
        if (stored := cache.get(table_id)) is not None:
            cache.put(
                table_id, {card: post for card, post in (stored | changed).items() if post}, cache.clock
            )
        if self._posts[table_id] is changed:
            del self._posts[table_id]


def _read_posts(connection: sa.Connection, table_id: int) -> dict[int, Post]:
    rows = connection.execute(sa.select(posts.c.card, posts.c.document).where(posts.c.table_id == table_id))
    return {card: msgspec.json.decode(document, type=Post) for card, document in rows}


def _read_trail(connection: sa.Connection, table_id: int, step: tuple[int, int]) -> Trail:
    here = (trails.c.table_id == table_id, trails.c.slot == step[0], trails.c.version == step[1])
    document = connection.scalar(sa.select(trails.c.document).where(*here))
    return msgspec.json.decode(document, type=list[tuple[int, Post]]) if document else []


def _write(
    connection: sa.Connection,
    changes: dict[int, dict[int, Post | None]],
    walked: dict[tuple[int, int], tuple[int, Trail]],
    sender: str,
) -> None:
    ids = list({*changes, *(table_id for table_id, _ in walked)})
    standing = set(connection.scalars(sa.select(tables.c.id).where(tables.c.id.in_(ids))))
    placed = []
    for table_id in changes.keys() & standing:
        if gone := [card for card, post in changes[table_id].items() if post is None]:
            connection.execute(posts.delete().where(posts.c.table_id == table_id, posts.c.card.in_(gone)))
        placed += [
            {"table_id": table_id, "card": card, "document": msgspec.json.encode(post)}
            for card, post in changes[table_id].items()
            if post
        ]
    bulk.insert(connection, posts, placed, replace=True)
    rows = (
        {"table_id": table_id, "slot": slot, "version": version, "document": msgspec.json.encode(trail)}
        for (table_id, slot), (version, trail) in walked.items()
        if table_id in standing
    )
    bulk.insert(connection, trails, rows, replace=True)
    feed.announce(connection, [feed.Change(sender, table_id, None, seats=False) for table_id in changes])
