"""A bounded cache of database rows, which stays true while reads and writes overlap."""

from collections.abc import Callable
from typing import Generic, TypeVar

from cachetools import FIFOCache, LRUCache

V = TypeVar("V")

_CHANGES_KEPT = 4096


class Cache(Generic[V]):
    """Recently used values by id, up to a total weight of `capacity`.

    A value may change while a query for it is under way. So note `clock` before the query, and pass it back
    as `since`: a result that is out of date is then not kept. Values of weight 0, such as "there is no
    table here", have a cache of their own with room for `weightless`, so that they never evict the others.
    """

    def __init__(self, capacity: int, weigh: Callable[[V], int], *, weightless: int) -> None:
        self.clock = 0
        self._cleared_at = 0
        self._changed_at: FIFOCache[int, int] = FIFOCache(_CHANGES_KEPT)
        self._weigh = weigh
        self._weighted: LRUCache[int, V] = LRUCache(capacity, lambda value: min(weigh(value), capacity))
        self._weightless: LRUCache[int, V] = LRUCache(weightless)

    def get(self, key: int) -> V | None:
        return self._weighted[key] if key in self._weighted else self._weightless.get(key)

    def fill(self, key: int, value: V, since: int) -> None:
        """Keep what was just read."""
        if self._unchanged(key, since):
            self._remove(key)
            self._keep(key, value)

    def put(self, key: int, value: V, since: int) -> None:
        """Keep what was just written, and outdate every read of it that is under way."""
        newest = self._unchanged(key, since)
        self.drop(key)
        if newest:
            self._keep(key, value)

    def drop(self, key: int) -> None:
        """Forget a value that has changed, and outdate every read of it that is under way."""
        self.clock += 1
        self._changed_at[key] = self.clock
        self._remove(key)

    def clear(self) -> None:
        self.clock += 1
        self._cleared_at = self.clock
        self._weighted.clear()
        self._weightless.clear()

    def _unchanged(self, key: int, since: int) -> bool:
        return self._cleared_at <= since and self._changed_at.get(key, 0) <= since

    def _remove(self, key: int) -> None:
        self._weighted.pop(key, None)
        self._weightless.pop(key, None)

    def _keep(self, key: int, value: V) -> None:
        cache = self._weighted if self._weigh(value) else self._weightless
        cache[key] = value
