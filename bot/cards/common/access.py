"""The card for something that was not done, because Discord did not confirm that its sender may post."""

from bot.cards.common.card import Card, danger, primary, refusal
from bot.rules.model.values import replace


def try_again(reason: str, custom_id: str, *, says_phrase: bool, kept: str | None = None) -> Card:
    """Offer to try again. The button's id and the `kept` text hold all that this takes."""
    if says_phrase:
        card = refusal(f"{reason}\nTry again says your phrase: your character succeeds, and dies.")
        button = danger("Try again", custom_id)
    else:
        card = refusal(reason)
        button = primary("Try again", custom_id)
    return replace(card, rows=[[button]], kept=kept)
