"""What replaces a card that no longer applies."""

from bot.cards.common.card import (
    Card,
)
from bot.cards.common.text import clip, plain

CLOSED = Card("-# This roll was closed before it was finished.")
OVER = Card("-# This turn is over.")


def undone(told: str) -> Card:
    """Draw what replaces a card once its move is undone. `told` describes the move."""
    return Card(f"-# ↩️ Undone: ~~{clip(plain(told), 400)}~~" if told else "-# ↩️ Undone.")
