"""What is known of the bot's messages. It is kept beside the game, so that a card costs no second move."""

from collections.abc import Callable, Collection

from bot.store import posts as sql
from bot.store.database import Database
from bot.store.memory import Memory
from bot.store.posts import Changes, OutboxKey, Post, Trail


class Messages:
    """A change takes effect in memory at once. `wake` has the writer take it along with its next commit."""

    def __init__(self, database: Database, memory: Memory, wake: Callable[[], None]) -> None:
        self._database = database
        self._cache = memory.posts
        self._wake = wake
        self._unsaved = Changes()

    async def posts(self, table_id: int) -> dict[int, Post]:
        """Give where a table's live cards are."""
        while (stored := self._cache.get(table_id)) is None:
            since = self._cache.clock
            self._cache.fill(table_id, await self._database.read(sql.read_posts, table_id), since)
        return _with(stored, self._unsaved.posts.get(table_id))

    def place(self, table_id: int, card: int, post: Post | None) -> None:
        """Note where a card is, or that it needs no more edits."""
        self._unsaved.posts[table_id] = self._unsaved.posts.get(table_id, {}) | {card: post}
        self._wake()

    async def trail(self, table_id: int, step: tuple[int, int]) -> Trail:
        """Give the messages of the move at a step of the undo stack."""
        version, trail = self._unsaved.trails.get((table_id, step[0]), (None, ()))
        return trail if version == step[1] else await self._database.read(sql.read_trail, table_id, step)

    def leave_trail(self, table_id: int, step: tuple[int, int], trail: Trail) -> None:
        """Note the messages of a move that can be undone."""
        self._unsaved.trails[table_id, step[0]] = (step[1], trail)
        self._wake()

    async def tables_with_outbox(self) -> list[tuple[int, int]]:
        """List each table that is owed a card, with the shard that owes it. No game is read."""
        return await self._database.read(sql.read_tables_with_outbox)

    async def outbox(self, table_id: int, shards: Collection[int]) -> list[tuple[OutboxKey, bytes]]:
        """Give what these shards still owe a table, oldest first."""
        sent = set(self._unsaved.sent)
        rewritten = dict(self._unsaved.rewritten)
        rows = await self._database.read(sql.read_outbox, table_id, shards)
        return [(key, rewritten.get(key, document)) for key, document in rows if key not in sent]

    def rewrite(self, key: OutboxKey, document: bytes) -> None:
        """Note that something else is owed in place of a card."""
        self._unsaved.rewritten[key] = document
        self._wake()

    def mark_sent(self, key: OutboxKey) -> None:
        """Note that an owed card has arrived, or never can."""
        self._unsaved.sent.add(key)
        self._wake()

    def unsaved(self) -> Changes:
        """Give a copy of what waits to be written."""
        unsaved = self._unsaved
        return Changes(dict(unsaved.posts), dict(unsaved.trails), set(unsaved.sent), dict(unsaved.rewritten))

    def saved(self, changes: Changes) -> None:
        """Take in that these were written. What has changed again since then still waits."""
        unsaved = self._unsaved
        for table_id, changed in changes.posts.items():
            if (stored := self._cache.get(table_id)) is None:
                self._cache.drop(table_id)
            else:
                self._cache.put(table_id, _with(stored, changed), self._cache.clock)
            if unsaved.posts[table_id] is changed:
                del unsaved.posts[table_id]
        unsaved.trails = {
            key: kept for key, kept in unsaved.trails.items() if changes.trails.get(key) is not kept
        }
        unsaved.sent -= changes.sent
        unsaved.rewritten = {
            key: kept for key, kept in unsaved.rewritten.items() if changes.rewritten.get(key) is not kept
        }


def _with(stored: dict[int, Post], changes: dict[int, Post | None] | None) -> dict[int, Post]:
    return {card: post for card, post in (stored | changes).items() if post} if changes else stored
