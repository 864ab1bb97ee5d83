"""The channels that a server's tables are known to use, found without reading any game."""

from collections import defaultdict

import msgspec
import sqlalchemy as sa

from bot.store.posts import Post
from bot.store.schema import links, posts, tables


def in_guild(connection: sa.Connection, guild: int) -> dict[int, set[int]]:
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
