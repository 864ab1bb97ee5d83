"""A turn or a roll that the table is waiting for."""

from typing import TypeAlias

from bot.rules.model.values import ChannelId, UserId, Value

Outage: TypeAlias = tuple[float, float]
"""From when until when the bot was down, in seconds since the epoch."""


class Wait(Value, frozen=True):
    """An awaited roll of the skill or stat `what`, or an awaited turn if that is None."""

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
