"""Bounded memory of what the database holds."""

from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar

from cachetools import FIFOCache, LRUCache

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
        self._capacity = self._room = capacity
        self._heavy: OrderedDict[int, tuple[V, int]] = OrderedDict()
        self._light: LRUCache[int, V] = LRUCache(weightless)
        self._changed: FIFOCache[int, int] = FIFOCache(_CHANGES_KEPT)

    def get(self, key: int) -> V | None:
        """Give the value, if it is known."""
        if key in self._heavy:
            self._heavy.move_to_end(key)
            return self._heavy[key][0]
        return self._light.get(key)

    def fill(self, key: int, value: V, since: int) -> None:
        """Keep what was just read."""
        if self._unchanged(key, since):
            self._remove(key)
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
        self._remove(key)

    def clear(self) -> None:
        """Note that anything may have changed."""
        self.clock += 1
        self._cleared, self._room = self.clock, self._capacity
        self._heavy.clear()
        self._light.clear()

    def _unchanged(self, key: int, since: int) -> bool:
        return self._cleared <= since and self._changed.get(key, 0) <= since

    def _remove(self, key: int) -> None:
        if key in self._heavy:
            self._room += self._heavy.pop(key)[1]
        else:
            self._light.pop(key, None)

    def _keep(self, key: int, value: V) -> None:
        if not (weight := min(self._weigh(value), self._capacity)):
            self._light[key] = value
            return
        while self._room < weight:
            self._remove(next(iter(self._heavy)))
        self._heavy[key] = (value, weight)
        self._room -= weight
