"""A table's story as rows: one for each item, and one for each picture. See `rules/model/story.py`."""

import logging
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import msgspec
import sqlalchemy as sa

from bot.rules.model.story import COLLECTIONS, EMPTY, Item, Picture, Story, StoryChange, users_in
from bot.store import bulk, documents
from bot.store.bulk import Row
from bot.store.errors import Fault, StoreError, report
from bot.store.schema import pictures, story_items

log = logging.getLogger(__name__)

Key: TypeAlias = tuple[bool, str, str]
"""Whether an item is a waiting import's, its collection, and its key there as text."""

_ITEM_WEIGHT = 300


class Rows(NamedTuple):
    """What a move writes. With `keeps`, it also deletes any other row, such as one that cannot be read."""

    after: Story
    users: set[int]
    items: list[Row]
    removed: list[Key]
    uploads: list[Row]
    unused: list[str]
    keeps: tuple[set[Key], set[str]] | None


def fetch(connection: sa.Connection, table_id: int) -> Sequence[sa.Row[bool, str, str, int, bytes]]:
    columns = story_items.c
    document = sa.cast(columns.document, sa.LargeBinary).label("document")
    query = sa.select(columns.waiting, columns.collection, columns.item, columns.format, document)
    return connection.execute(query.where(columns.table_id == table_id)).all()


def build(table_id: int, rows: Sequence[sa.Row[bool, str, str, int, bytes]]) -> Story:
    """Decode a story an item at a time, so that other threads can run. A damaged item is left out."""
    own: dict[str, Any] = {name: {} for name in COLLECTIONS}
    waiting: dict[str, Any] = {name: {} for name in COLLECTIONS}
    for row in rows:
        documents.require_known(row.format)
        try:
            item = msgspec.json.decode(row.document, type=COLLECTIONS[row.collection])
            key = row.item if row.collection == "portraits" else int(row.item)
        except (ValueError, KeyError, msgspec.MsgspecError):
            log.warning("Table %d has an item in its story that cannot be read", table_id)
        else:
            (waiting if row.waiting else own)[row.collection][key] = item
    return Story(**own, waiting=Story(**waiting) if any(waiting.values()) else None)


def weight(story: Story) -> int:
    """Estimate the size of a story in characters."""
    items = sum(len(getattr(story, name)) for name in COLLECTIONS)
    pages = sum(len(page.text) + page.copied_length for page in story.pages.values())
    posts = sum(len(post.text) for post in story.kept.values())
    summaries = sum(len(chapter.summary) for chapter in story.chapters.values())
    return items * _ITEM_WEIGHT + pages + posts + summaries + (weight(story.waiting) if story.waiting else 0)


def _items(story: Story, *, waiting: bool = False) -> Iterator[tuple[Key, Item]]:
    for name in COLLECTIONS:
        for key, item in getattr(story, name).items():
            yield (waiting, name, str(key)), item
    if story.waiting:
        yield from _items(story.waiting, waiting=True)


def _pictures(story: Story) -> set[Picture]:
    return story.pictures() | (story.waiting or EMPTY).pictures()


def prepare(table_id: int, change: StoryChange, *, erasing: bool) -> Rows:
    """Turn a change into rows for only the items that differ, without touching the database."""
    old = dict(_items(change.before))
    new = dict(_items(change.after))
    changed = {key: item for key, item in new.items() if old.get(key) != item}
    had = _pictures(change.before)
    has = _pictures(change.after)
    if not has - had <= change.uploads.keys():
        raise report(StoreError(Fault.OTHER, "a picture without its bytes"), "store a story")
    digests = {picture.digest for picture in has}
    return Rows(
        after=change.after,
        users={user for item in changed.values() for user in users_in(item)},
        items=[_row(table_id, key, item) for key, item in changed.items()],
        removed=list(old.keys() - new.keys()),
        uploads=[{"table_id": table_id, "digest": p.digest, "data": change.uploads[p]} for p in has - had],
        unused=[picture.digest for picture in had - has],
        keeps=(set(new), digests) if erasing else None,
    )


def _row(table_id: int, key: Key, item: Item) -> Row:
    document = documents.encode(item)
    try:
        msgspec.json.decode(document, type=type(item))
    except msgspec.ValidationError:
        raise report(StoreError(Fault.OTHER, "a value outside its limits"), "store a story") from None
    waiting, collection, name = key
    return {
        "table_id": table_id,
        "waiting": waiting,
        "collection": collection,
        "item": name,
        "format": documents.current_format(),
        "document": document,
    }


def write(connection: sa.Connection, table_id: int, rows: Rows) -> None:
    removed = rows.removed
    unused = rows.unused
    if rows.keeps:
        kept_keys, kept_digests = rows.keeps
        columns = story_items.c
        keys = sa.select(columns.waiting, columns.collection, columns.item).filter_by(table_id=table_id)
        digests = sa.select(pictures.c.digest).filter_by(table_id=table_id)
        removed = [(row[0], row[1], row[2]) for row in connection.execute(keys) if row not in kept_keys]
        unused = list(set(connection.scalars(digests)) - kept_digests)
    bulk.delete(connection, story_items, [(table_id, *key) for key in removed])
    bulk.delete(connection, pictures, [(table_id, digest) for digest in unused])
    bulk.upsert(connection, story_items, rows.items)
    bulk.upsert(connection, pictures, rows.uploads)


def read_pictures(
    connection: sa.Connection, table_id: int, wanted: Collection[Picture]
) -> dict[Picture, bytes]:
    """Read pictures with a query each, so that the event loop runs in between."""
    data = sa.select(sa.cast(pictures.c.data, sa.LargeBinary)).where(pictures.c.table_id == table_id)
    found = {each: connection.scalar(data.where(pictures.c.digest == each.digest)) for each in wanted}
    return {picture: held for picture, held in found.items() if held and len(held) == picture.size}
