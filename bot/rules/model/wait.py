"""Something that holds the table up."""

from typing import TypeAlias

from bot.rules.model.values import ChannelId, UserId, Value

Outage: TypeAlias = tuple[float, float]
"""From when until when the bot was down, in seconds since the epoch."""


class Wait(Value, frozen=True):
    """A turn, or with `what` a roll, that is awaited."""

    id: int  # The turn's, or the seat's.
    card: int  # The turn card's id, or the check's.
    channel: ChannelId
    player: UserId | None  # None is the GM.
    name: str | None  # None is a hidden NPC.
    since: float
    round: int = 0
    what: str | None = None
    paused: bool = False
    private: bool = False
