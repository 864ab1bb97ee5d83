"""The SQL of the bot's messages: where cards are, what each move showed, and what is still owed."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias, TypeVar

import msgspec
import sqlalchemy as sa

from bot.rules.model.values import ChannelId, Value
from bot.store import bulk, feed
from bot.store.schema import outbox, posts, trails

T = TypeVar("T")


class Post(Value, frozen=True):
    """Where a card was sent. A `message` of 0 is one that is gone, or whose id Discord never gave."""

    channel: ChannelId
    message: int
    classic: bool = False  # It is a message of text and an embed, and must be edited as one.
    digest: int = 0  # Of what it shows, or 0 if that is not known.


class OutboxKey(NamedTuple):
    """Names one owed card: by its table, its move's version, and its place among that move's."""

    table: int
    version: int
    number: int


Trail: TypeAlias = Sequence[tuple[int, Post]]
"""The messages of one move, each with the id of its check, or 0."""


@dataclass(slots=True)
class Changes:
    """What has been noted since the last write."""

    posts: dict[int, dict[int, Post | None]] = field(default_factory=dict)
    trails: dict[tuple[int, int], tuple[int, Trail]] = field(default_factory=dict)
    sent: set[OutboxKey] = field(default_factory=set)
    rewritten: dict[OutboxKey, bytes] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.posts or self.trails or self.sent or self.rewritten)

    def tables(self) -> set[int]:
        """List the tables that would gain a row."""
        return {table_id for table_id, _ in self.trails}.union(self.posts)


def read_posts(connection: sa.Connection, table_id: int) -> dict[int, Post]:
    """Read where a table's live cards are."""
    rows = connection.execute(sa.select(posts.c.card, posts.c.document).where(posts.c.table_id == table_id))
    return {card: post for card, document in rows if (post := _decoded(document, Post))}


def read_trail(connection: sa.Connection, table_id: int, step: tuple[int, int]) -> Trail:
    """Read the messages of the move at a step of the undo stack."""
    here = (trails.c.table_id == table_id, trails.c.slot == step[0], trails.c.version == step[1])
    document = connection.scalar(sa.select(trails.c.document).where(*here))
    return _decoded(document, list[tuple[int, Post]]) or []


def _decoded(document: bytes | None, shape: type[T]) -> T | None:
    """Take a damaged record of messages for none: a card is then looked for, or posted again."""
    with suppress(msgspec.MsgspecError, TypeError, ValueError):
        return msgspec.json.decode(document or b"", type=shape)
    return None


def read_tables_with_outbox(connection: sa.Connection) -> list[tuple[int, int]]:
    """List each table that is owed a card, with the shard that owes it."""
    return [
        (table, shard)
        for table, shard in connection.execute(sa.select(outbox.c.table_id, outbox.c.shard).distinct())
    ]


def read_outbox(
    connection: sa.Connection, table_id: int, shards: Collection[int]
) -> list[tuple[OutboxKey, bytes]]:
    """Read what these shards owe a table, oldest first."""
    query = sa.select(outbox).where(outbox.c.table_id == table_id, outbox.c.shard.in_(shards))
    rows = connection.execute(query.order_by(outbox.c.version, outbox.c.number))
    return [(OutboxKey(table_id, row.version, row.number), row.document) for row in rows]


def write(connection: sa.Connection, changes: Changes, standing: Collection[int], sender: str) -> None:
    """Store what was noted, at the tables that are still `standing`."""
    bulk.delete(connection, outbox, changes.sent)
    for key, document in changes.rewritten.items():
        row = (outbox.c.table_id == key.table, outbox.c.version == key.version, outbox.c.number == key.number)
        connection.execute(outbox.update().where(*row).values(document=document))
    placed = []
    for table_id in changes.posts.keys() & standing:
        if gone := [card for card, post in changes.posts[table_id].items() if post is None]:
            connection.execute(posts.delete().where(posts.c.table_id == table_id, posts.c.card.in_(gone)))
        placed += [
            (table_id, card, msgspec.json.encode(post))
            for card, post in changes.posts[table_id].items()
            if post
        ]
    bulk.insert(connection, posts, placed, replace=True)
    rows = [
        (table_id, slot, version, msgspec.json.encode(trail))
        for (table_id, slot), (version, trail) in changes.trails.items()
        if table_id in standing
    ]
    bulk.insert(connection, trails, rows, replace=True)
    if changes.posts:
        feed.announce(
            connection, [feed.Change(sender, table_id, None, seats=False) for table_id in changes.posts]
        )


def channels_of(placed: Mapping[int, Post]) -> dict[int, ChannelId]:
    """Give the channel of each card that has a message."""
    return {key: post.channel for key, post in placed.items() if post.message}
