"""Bounded memory of what the database holds."""

from collections.abc import Callable
from typing import Generic, TypeVar

from cachetools import LRUCache

V = TypeVar("V")

_CHANGES_KEPT = 4096


class Cache(Generic[V]):
    """Recently used values by id. It refuses one that changed while it was being read or written.

    Note `clock` before going to the database, and pass it back as `since`. Values of weight 0, such as
    "there is no table here", are kept apart, so that they never push out the others.
    """

    def __init__(self, capacity: int, weigh: Callable[[V], int], *, weightless: int) -> None:
        self.clock = 0
        self._cleared = 0
        self._weigh = weigh
        self._heavy: LRUCache[int, V] = LRUCache(capacity, lambda value: min(weigh(value), capacity))
        self._light: LRUCache[int, V] = LRUCache(weightless)
        self._changed: LRUCache[int, int] = LRUCache(_CHANGES_KEPT)

    def get(self, key: int) -> V | None:
        """Give the value, if it is known."""
        found = self._heavy.get(key)
        return self._light.get(key) if found is None else found

    def fill(self, key: int, value: V, since: int) -> None:
        """Keep what was just read."""
        if self._unchanged(key, since):
            self._keep(key, value)

    def put(self, key: int, value: V, since: int) -> None:
        """Keep what was just written, and outdate every read that is under way."""
        newest = self._unchanged(key, since)
        self.drop(key)
        if newest:
            self._keep(key, value)

    def drop(self, key: int) -> None:
        """Note that a value has changed."""
        self.clock += 1
        self._changed[key] = self.clock
        self._heavy.pop(key, None)
        self._light.pop(key, None)

    def clear(self) -> None:
        """Note that anything may have changed."""
        self.clock += 1
        self._cleared = self.clock
        self._heavy.clear()
        self._light.clear()

    def _unchanged(self, key: int, since: int) -> bool:
        return max(self._cleared, self._changed.get(key, 0)) <= since

    def _keep(self, key: int, value: V) -> None:
        (self._heavy if self._weigh(value) else self._light)[key] = value
