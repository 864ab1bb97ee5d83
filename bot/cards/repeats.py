"""Finding the private receipts that would say a thing twice."""

from bot.cards.common.card import Card
from bot.cards.common.outbox import Draw, Show
from bot.cards.common.presentation import Presentation
from bot.rules.model.log import Note
from bot.rules.model.values import ChannelId


def only_repeats(cards: Presentation, receipt: Card, channel: ChannelId | None) -> bool:
    """Tell whether a receipt adds nothing to the new cards that the move posts in the caller's channel."""
    has_secrets = any(isinstance(event, Note) and event.only is not None for event in cards.events)
    if receipt.rows or cards.afterword or has_secrets:
        return False
    new = (item for item in cards.outbox if isinstance(item, Show) or (isinstance(item, Draw) and item.new))
    return any(item.channel == channel for item in new)
