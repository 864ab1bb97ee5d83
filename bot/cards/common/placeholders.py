"""What stands in for a card that is closed or undone, or that could not be posted."""

from bot.cards.common.card import Card, Tone, lines
from bot.cards.common.text import clip, plain
from bot.rules.model.names import command
from bot.rules.model.values import ChannelId

MADE_PRIVATE = Card(
    "Discord showed that only to you. To roll in public here, you need the permission Use External Apps, "
    "or the server must add this bot.",
    Tone.WARNING,
)
CLOSED = Card("-# This roll was closed before it was finished.")
OVER = Card("-# This turn is over.")


def blocked(card: Card, cause: str, *, with_buttons: bool) -> Card:
    """Draw what replaces a card that Discord refused for its text. It pings the same users."""
    body = lines(
        f"A card could not be shown: {cause}",
        f"Nothing is lost: see {command('status')} and {command('log')}.",
        " ".join(f"<@{user}>" for user in card.ping),
    )
    return Card(body, Tone.WARNING, card.rows if with_buttons else (), card.ping, embeds=False)


def unpinged(card: Card, thread: ChannelId) -> Card:
    """Draw the DM for a GM who was not pinged in a private thread, as they may not be in it."""
    body = lines(
        card.body.partition("\n")[0],
        f"That is in the private thread <#{thread}>, where I could not ping you. "
        "If you are not in it, ask a player to mention you there. If I am not, mention me there.",
    )
    return Card(body, card.tone)


def only_in_the_log(count: int) -> Card:
    """Say how many of a long backlog's cards were dropped."""
    if count == 1:
        return Card(f"1 earlier roll or notice could not be posted. It is in {command('log')}.", Tone.WARNING)
    return Card(
        f"{count} earlier rolls and notices could not be posted. They are in {command('log')}.", Tone.WARNING
    )


def undone(told: str) -> Card:
    """Draw what replaces a card once its move is undone. `told` describes the move."""
    return Card(f"-# ↩️ Undone: ~~{clip(plain(told), 400)}~~" if told else "-# ↩️ Undone.")
