"""Whom something is shown to."""

from bot.rules.model.values import ChannelId, UserId, Value


class Viewer(Value, frozen=True):
    """Whom something is shown to. The default is the whole channel."""

    user: UserId | None = None
    gm: bool = False
    channel: ChannelId | None = None  # Where they are looking. Only there is a private thread's play seen.


PUBLIC = Viewer()
