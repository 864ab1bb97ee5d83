"""What is stored about the bot's Discord messages.

Posts say where each live card is. A trail lists the messages of one move, for an undo to mark. The outbox
holds the cards that are still to be sent. All are kept beside the table, so that sending a card takes no
second move.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias, TypeVar

import msgspec
import sqlalchemy as sa

from bot.rules.model.values import ChannelId, Value
from bot.store import bulk, feed
from bot.store.cache import Cache
from bot.store.database import Database
from bot.store.schema import links, outbox, posts, tables, trails

T = TypeVar("T")


class Post(Value, frozen=True):
    """Where a card was sent. A `message` of 0 is one that is gone, or whose id Discord never gave."""

    channel: ChannelId
    message: int
    classic: bool = False  # It is a message of text and an embed, and must be edited as one.
    digest: int = 0  # A checksum of what it shows, or 0 if that is not known.


class OutboxKey(NamedTuple):
    """Names one outbox item: by its table, its move's version, and its place among that move's items."""

    table: int
    version: int
    number: int


Trail: TypeAlias = Sequence[tuple[int, Post]]
"""The messages of one move, each with the id of its check, or 0."""


@dataclass(slots=True)
class Changes:
    """Changes that wait to be written.

    `posts` is by table and then card, with None for a post to delete. `trails` is by table and slot, and has
    the move's version.
    """

    posts: dict[int, dict[int, Post | None]] = field(default_factory=dict)
    trails: dict[tuple[int, int], tuple[int, Trail]] = field(default_factory=dict)
    sent: set[OutboxKey] = field(default_factory=set)
    rewritten: dict[OutboxKey, bytes] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.posts or self.trails or self.sent or self.rewritten)

    def tables(self) -> set[int]:
        """List the tables that would gain a row."""
        return {table_id for table_id, _ in self.trails}.union(self.posts)


def post_row(table_id: int, card: int, post: Post) -> bulk.Row:
    return {"table_id": table_id, "card": card, "document": msgspec.json.encode(post)}


def read_posts(connection: sa.Connection, table_id: int) -> dict[int, Post]:
    """Read where a table's live cards are, by their ids."""
    rows = connection.execute(sa.select(posts.c.card, posts.c.document).where(posts.c.table_id == table_id))
    return {card: post for card, document in rows if (post := _decoded(document, Post))}


def read_trail(connection: sa.Connection, table_id: int, step: tuple[int, int]) -> Trail:
    here = (trails.c.table_id == table_id, trails.c.slot == step[0], trails.c.version == step[1])
    document = connection.scalar(sa.select(trails.c.document).where(*here))
    return _decoded(document, list[tuple[int, Post]]) or []


def _decoded(document: bytes | None, shape: type[T]) -> T | None:
    """Give None for a damaged post or trail. Its card is then looked for, or posted again."""
    with suppress(msgspec.MsgspecError, TypeError, ValueError):
        return msgspec.json.decode(document or b"", type=shape)
    return None


def read_tables_with_outbox(connection: sa.Connection) -> list[tuple[int, int]]:
    return [
        (table, shard)
        for table, shard in connection.execute(sa.select(outbox.c.table_id, outbox.c.shard).distinct())
    ]


def read_outbox(
    connection: sa.Connection, table_id: int, shards: Collection[int]
) -> list[tuple[OutboxKey, bytes]]:
    query = sa.select(outbox).where(outbox.c.table_id == table_id, outbox.c.shard.in_(shards))
    rows = connection.execute(query.order_by(outbox.c.version, outbox.c.number))
    return [(OutboxKey(table_id, row.version, row.number), row.document) for row in rows]


def write(connection: sa.Connection, changes: Changes, existing: Collection[int], sender: str) -> None:
    """Store the changes. Posts and trails are dropped unless their table is among the `existing` ones."""
    bulk.delete(connection, outbox, changes.sent)
    for key, document in changes.rewritten.items():
        row = (outbox.c.table_id == key.table, outbox.c.version == key.version, outbox.c.number == key.number)
        connection.execute(outbox.update().where(*row).values(document=document))
    placed = []
    removed = []
    for table_id in changes.posts.keys() & existing:
        for card, post in changes.posts[table_id].items():
            if post is None:
                removed.append((table_id, card))
            else:
                placed.append(post_row(table_id, card, post))
    bulk.delete(connection, posts, removed)
    bulk.upsert(connection, posts, placed)
    rows = [
        {"table_id": table_id, "slot": slot, "version": version, "document": msgspec.json.encode(trail)}
        for (table_id, slot), (version, trail) in changes.trails.items()
        if table_id in existing
    ]
    bulk.upsert(connection, trails, rows)
    if changes.posts:
        feed.announce(
            connection, [feed.Change(sender, table_id, None, seats=False) for table_id in changes.posts]
        )


def channels_of(placed: Mapping[int, Post]) -> dict[int, ChannelId]:
    """Give the channel of each card that has a message."""
    return {key: post.channel for key, post in placed.items() if post.message}


class Messages:
    """Reads and changes posts, trails and the outbox, without waiting for a commit.

    A change shows in reads at once. It calls `wake`, which has the writer add it to its next commit.
    """

    def __init__(self, database: Database, cache: Cache[dict[int, Post]], wake: Callable[[], None]) -> None:
        self._database = database
        self._cache = cache
        self._wake = wake
        self._unsaved = Changes()

    async def posts(self, table_id: int) -> dict[int, Post]:
        """Give where a table's live cards are."""
        while (stored := self._cache.get(table_id)) is None:
            since = self._cache.clock
            self._cache.fill(table_id, await self._database.read(read_posts, table_id), since)
        return _merged(stored, self._unsaved.posts.get(table_id))

    def place(self, table_id: int, card: int, post: Post | None) -> None:
        """Note where a card is, or that it needs no more edits."""
        self._unsaved.posts[table_id] = self._unsaved.posts.get(table_id, {}) | {card: post}
        self._wake()

    async def trail(self, table_id: int, step: tuple[int, int]) -> Trail:
        """Give the messages of the move at a step of the undo stack."""
        version, trail = self._unsaved.trails.get((table_id, step[0]), (None, ()))
        return trail if version == step[1] else await self._database.read(read_trail, table_id, step)

    def leave_trail(self, table_id: int, step: tuple[int, int], trail: Trail) -> None:
        """Note the messages of a move, for if it is undone."""
        self._unsaved.trails[table_id, step[0]] = (step[1], trail)
        self._wake()

    async def tables_with_outbox(self) -> list[tuple[int, int]]:
        """List each table that has unsent items, with the shard that is to send them. No game is read."""
        return await self._database.read(read_tables_with_outbox)

    async def outbox(self, table_id: int, shards: Collection[int]) -> list[tuple[OutboxKey, bytes]]:
        """Give the items that these shards have still to send to a table, oldest first."""
        sent = set(self._unsaved.sent)
        rewritten = dict(self._unsaved.rewritten)
        rows = await self._database.read(read_outbox, table_id, shards)
        return [(key, rewritten.get(key, document)) for key, document in rows if key not in sent]

    def rewrite(self, key: OutboxKey, document: bytes) -> None:
        """Replace an outbox item."""
        self._unsaved.rewritten[key] = document
        self._wake()

    def mark_sent(self, key: OutboxKey) -> None:
        """Remove an outbox item that has arrived, or never can."""
        self._unsaved.sent.add(key)
        self._wake()

    def unsaved(self) -> Changes:
        """Give a copy of what waits to be written."""
        unsaved = self._unsaved
        return Changes(dict(unsaved.posts), dict(unsaved.trails), set(unsaved.sent), dict(unsaved.rewritten))

    def saved(self, changes: Changes) -> None:
        """Note that a copy from `unsaved` has been written. What has changed again since then still waits."""
        unsaved = self._unsaved
        for table_id, changed in changes.posts.items():
            if (stored := self._cache.get(table_id)) is None:
                self._cache.drop(table_id)
            else:
                self._cache.put(table_id, _merged(stored, changed), self._cache.clock)
            if unsaved.posts[table_id] is changed:
                del unsaved.posts[table_id]
        unsaved.trails = {
            key: kept for key, kept in unsaved.trails.items() if changes.trails.get(key) is not kept
        }
        unsaved.sent -= changes.sent
        unsaved.rewritten = {
            key: kept for key, kept in unsaved.rewritten.items() if changes.rewritten.get(key) is not kept
        }


def _merged(stored: dict[int, Post], changes: dict[int, Post | None] | None) -> dict[int, Post]:
    return {card: post for card, post in (stored | changes).items() if post} if changes else stored


def channels_in_guild(connection: sa.Connection, guild: int) -> dict[int, set[int]]:
    """Give each table's own channel, its linked ones, and those in which it has a live card."""
    ids = sa.select(tables.c.id).where(tables.c.guild == guild)
    used: dict[int, set[int]] = defaultdict(set)
    for table_id in connection.scalars(ids):
        used[table_id].add(table_id)
    if not used:
        return {}
    linked = sa.select(links.c.table_id, links.c.channel).where(links.c.table_id.in_(ids))
    for table_id, channel in connection.execute(linked):
        used[table_id].add(channel)
    cards = sa.select(posts.c.table_id, posts.c.document).where(posts.c.table_id.in_(ids))
    for table_id, document in connection.execute(cards):
        try:
            used[table_id].add(msgspec.json.decode(document, type=Post).channel)
        except msgspec.DecodeError:
            continue
    return used
