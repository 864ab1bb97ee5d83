"""What the store knows without a query, and how it is kept true."""

import math
import secrets

from bot.store.cache import Cache
from bot.store.feed import Change
from bot.store.posts import Post
from bot.store.reads import Saved
from bot.store.writes import Write

JSON_KEPT = 8_000_000
SMALLEST_TABLE = 4_000
ABSENCES_KEPT = 20_000
USERS_KEPT = 5_000
POSTS_KEPT = 10_000
TABLES_WITHOUT_POSTS = 2_000


def _weight(saved: Saved) -> int:
    """Count a table by its JSON. However large, it leaves room for others, and does not make way for each."""
    return 0 if saved.table is None else min(max(saved.size, SMALLEST_TABLE), JSON_KEPT // 3)


class Memory:
    """Recent tables, recent users' seats, and a time before which no reminder is due."""

    def __init__(self) -> None:
        self.sender = secrets.token_hex(8)
        self.tables = Cache(JSON_KEPT, _weight, weightless=ABSENCES_KEPT)
        self.seats: Cache[tuple[int, ...]] = Cache(USERS_KEPT, len, weightless=USERS_KEPT)
        self.posts: Cache[dict[int, Post]] = Cache(POSTS_KEPT, len, weightless=TABLES_WITHOUT_POSTS)
        self.quiet_until = -math.inf

    def expect(self, due: float | None) -> None:
        """Note that a reminder will be due."""
        if due is not None:
            self.quiet_until = min(self.quiet_until, due)

    def wrote(self, write: Write, saved: bool) -> None:
        """Take in a write of this process. One that seemed to fail may still have landed."""
        if saved:
            self.tables.put(write.table_id, write.after, write.since)
        else:
            self.tables.drop(write.table_id)
        for channel in write.relinks or ():
            self.tables.drop(channel)
        if write.before.seated is not write.after.seated:
            for user in write.before.seated ^ write.after.seated:
                self.seats.drop(user)
        self.expect(write.due)

    def heard(self, change: Change | None) -> None:
        """Take in a write of another process, or with None, the chance that some were missed."""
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
