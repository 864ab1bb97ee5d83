"""Live cards: those that are edited as the table changes, such as a turn's or an open check's.

This lists the ones that a change may have touched. Delivery then draws each from the table, and edits its
message only if the result differs.
"""

from collections.abc import Collection, Mapping

from bot.cards.common.card import Card
from bot.cards.common.outbox import Draw
from bot.cards.common.placeholders import CLOSED
from bot.cards.common.registry import TableChange, changed_ids
from bot.cards.topics import REGISTRY
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId


def live(table: Table, key: int, *, reads_chat: bool = True) -> Card | None:
    """Draw the live card with this id, or give None if the table has no such thing."""
    for kind in REGISTRY.live_kinds:
        draw = kind.draw if reads_chat else kind.draw_without_chat or kind.draw
        if card := draw(table, key):
            return card
    return None


def between(before: Table, after: Table, drawn: Collection[int] = (), closed: Card = CLOSED) -> list[Draw]:
    """List the live cards that a change may have touched, leaving out those already `drawn`.

    `closed` replaces the card of a check that the change dropped before it was finished.
    """
    change = TableChange(before, after, changed_ids(before.characters, after.characters), drawn, closed)
    return [draw for kind in REGISTRY.live_kinds for draw in kind.redraws(change)]


def afresh(table: Table, posted: Mapping[int, ChannelId]) -> list[Draw]:
    """List every live card, for when it is not known what changed, as after a repair or a restore.

    `posted` has the channel of each card that has a message. Those that the table lacks are closed first.
    """
    channels = {key: channel for kind in REGISTRY.live_kinds for key, channel in kind.channels(table).items()}
    closing = [
        Draw(key, channel, CLOSED, last=True, closes=True)
        for key, channel in posted.items()
        if key not in channels and key not in table.offered
    ]
    return closing + [Draw(key, channel) for key, channel in channels.items() if channel is not None]
