"""Which live cards a change of the table may have touched. Drawing one shows whether it did."""

from collections.abc import Collection, Mapping

from bot.cards.common.card import Card
from bot.cards.common.closed import CLOSED
from bot.cards.common.outbox import Draw
from bot.cards.common.registry import TableChange, changed_ids
from bot.cards.topics import REGISTRY
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId


def live(table: Table, key: int) -> Card | None:
    """Draw the card that the table has under an id, if it has one."""
    return next(filter(None, (kind.draw(table, key) for kind in REGISTRY.live_kinds)), None)


def between(before: Table, after: Table, drawn: Collection[int] = (), closed: Card = CLOSED) -> list[Draw]:
    """List the cards to draw, but for those already `drawn`. That of an unfinished roll becomes `closed`."""
    change = TableChange(before, after, changed_ids(before.characters, after.characters), drawn, closed)
    return [draw for kind in REGISTRY.live_kinds for draw in kind.redraws(change)]


def afresh(table: Table, posted: Mapping[int, ChannelId]) -> list[Draw]:
    """List the cards to draw when it is not known what changed.

    Those are all that are live, after closing any that were `posted` and that the table no longer has.
    """
    channels = {key: channel for kind in REGISTRY.live_kinds for key, channel in kind.channels(table).items()}
    closing = [
        Draw(key, channel, CLOSED, last=True, closes=True)
        for key, channel in posted.items()
        if key not in channels and key not in table.offered
    ]
    return closing + [Draw(key, channel) for key, channel in channels.items() if channel is not None]
