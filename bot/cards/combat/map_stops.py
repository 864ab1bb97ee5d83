"""The rows of a map."""

from bot.cards.combat.map_picture import MAX_NAMED, stops

__all__ = ["MAX_NAMED", "stops"]
