"""The store's caches, and how each write, by this process or another, keeps them true."""

import math
import secrets

from bot.rules.model.story import Story
from bot.store import stories
from bot.store.cache import Cache
from bot.store.feed import Change
from bot.store.loading import Saved
from bot.store.posts import Post
from bot.store.writes import Write

JSON_KEPT = 8_000_000
SMALLEST_TABLE = 4_000
ABSENCES_KEPT = 20_000
USERS_KEPT = 5_000
POSTS_KEPT = 10_000
TABLES_WITHOUT_POSTS = 2_000
STORY_TEXT_KEPT = 12_000_000
TABLES_WITHOUT_STORIES = 2_000


def _weight(saved: Saved) -> int:
    """Weigh a table by the size of its JSON, with a cap so that one huge table cannot evict all the rest."""
    return 0 if saved.table is None else min(max(saved.size, SMALLEST_TABLE), JSON_KEPT // 3)


class Memory:
    """Recent tables with their posts and stories, recent users' tables, and when a timer may next be due.

    `sender` names this process in the changes that it announces, so that it can ignore its own.
    """

    def __init__(self) -> None:
        self.sender = secrets.token_hex(8)
        self.tables = Cache(JSON_KEPT, _weight, weightless=ABSENCES_KEPT)
        self.seats: Cache[tuple[int, ...]] = Cache(USERS_KEPT, len, weightless=USERS_KEPT)
        self.posts: Cache[dict[int, Post]] = Cache(POSTS_KEPT, len, weightless=TABLES_WITHOUT_POSTS)
        # A story is as fresh as its table in `tables`, as reading a table from the database drops it.
        self.stories: Cache[Story] = Cache(STORY_TEXT_KEPT, stories.weight, weightless=TABLES_WITHOUT_STORIES)
        self.earliest_due = -math.inf

    def expect(self, due: float | None) -> None:
        """Note that a timer will be due at this time."""
        if due is not None:
            self.earliest_due = min(self.earliest_due, due)

    def on_write(self, write: Write, saved: bool) -> None:
        """Update the caches after a write of this process. One that seemed to fail may be committed."""
        if saved:
            self.tables.put(write.table_id, write.after, write.since)
            if write.story:
                self.stories.put(write.table_id, write.story.after, self.stories.clock)
        else:
            self.tables.drop(write.table_id)
        for channel in write.relinks or ():
            self.tables.drop(channel)
        if write.before.seated is not write.after.seated:
            for user in write.before.seated ^ write.after.seated:
                self.seats.drop(user)
        self.expect(write.due)

    def on_change(self, change: Change | None) -> None:
        """Drop what another process has changed. None means that anything may have changed."""
        if change is None:
            self.tables.clear()
            self.posts.clear()
            self.seats.clear()
            self.expect(-math.inf)
        elif change.sender != self.sender:
            self.tables.drop(change.table_id)
            self.posts.drop(change.table_id)
            self.expect(change.due)
            if change.seats:
                self.seats.clear()
