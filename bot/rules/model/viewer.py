"""Whom something is shown to."""

from collections.abc import Callable
from typing import NamedTuple

from bot.rules.model.values import ChannelId, UserId, Value


class Viewer(Value, frozen=True):
    """Whom something is shown to. The default is the whole channel."""

    user: UserId | None = None
    gm: bool = False
    channel: ChannelId | None = None  # Where they are looking. Only there is a private thread's play seen.
    reads: frozenset[ChannelId] = frozenset()  # The linked channels that they can read.
    home: bool = True  # They can read the table's own channel.

    def admitted(self, room: ChannelId | None) -> bool:
        """Tell whether they may know what happens in a private thread or linked channel (`Table.room`)."""
        return self.gm or (self.home if room is None else room == self.channel or room in self.reads)


class Sight(NamedTuple):
    """What Discord's permissions say about a linked table's channels, for one move.

    `caller` has those that the caller can read, and `everyone()` those that all readers of this channel can.
    """

    caller: frozenset[ChannelId] = frozenset()
    everyone: Callable[[], frozenset[ChannelId]] = frozenset
    private: Callable[[], bool] = lambda: True  # Someone who reads another of them cannot read this one.
    shared: Callable[[], frozenset[ChannelId]] = frozenset  # Those that the readers of every one can read.


PUBLIC = Viewer()
BLIND = Sight()
