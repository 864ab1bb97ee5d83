"""The cards of a pause. None of them says who asked."""

from collections.abc import Sequence

from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Card, Tone, lines
from bot.rules.model.values import UserId

RESUME = Button("Resume", Action.RESUME())
ASKED = Card("Play is paused. Nobody is told that it was you, and the bot keeps no record of it.")


def card(gms: Sequence[UserId], gm_word: str) -> Card:
    """Tell the table, and call the GMs."""
    body = lines(
        "### ⏸️ Play is paused",
        "Someone has asked to stop for a moment. Nobody needs to say who, or why.",
        f"-# Reminders, timers and queued attacks wait until the {gm_word} resumes.",
    )
    return Card(body, Tone.WARNING, [[RESUME]], gms)
