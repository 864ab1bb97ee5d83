"""The cards that take a damaged table back to its last good state."""

from collections.abc import Sequence

from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Card, danger, notice, question
from bot.rules.model.names import counted, listed, mention
from bot.rules.model.values import UserId, replace


def rescue(move: str, later: int) -> Card:
    """Ask whether to take a damaged table back to before a move, which others may have followed."""
    asked = f"This table's saved game cannot be read. Go back to just before this move?\n“{move}”"
    also = f"\nThe {counted(later, 'move')} after it will be lost too." if later else ""
    return question(asked + also, danger("Go back", Action.RESCUE()))


def phrases_missing(players: Sequence[UserId]) -> Card:
    """Offer to deal phrases to the players who have none after a rescue."""
    told = f"No Kill Switch phrase could be read for {listed(map(mention, players))}. Any others are kept."
    return replace(notice([told]), rows=[[Button("Deal phrases", Action.DEAL())]])
