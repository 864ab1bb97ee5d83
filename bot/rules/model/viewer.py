"""Whom something is shown to."""

from bot.rules.model.values import UserId, Value


class Viewer(Value, frozen=True):
    """Whom something is shown to. The default is the whole channel."""

    user: UserId | None = None
    gm: bool = False


PUBLIC = Viewer()
