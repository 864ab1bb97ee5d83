"""What the bot says in chat, when a mention is not a roll that it can make."""

from bot.cards.common.card import Card, Tone
from bot.rules.model.names import command

HINT = Card(
    "To roll, mention me and then type dice, like `d100+5`, or a check, like `athletics 40`.\n"
    f"-# {command('roll')} · {command('check')} · {command('help')}"
)
IN_THREAD = Card(
    "I am in this thread now, and can keep its cards up to date.\n"
    "-# To roll, mention me and then type dice, like `d100+5`."
)
ROLE_UNREAD = Card(
    "That mentions my role, and Discord does not let me read it. Mention me instead: pick the one marked App."
)
NO_INLINE = Card(
    "This bot cannot read chat, as its Message Content intent is off. "
    "Until its host switches that on, inline rolls work only in a post that mentions the bot.",
    Tone.WARNING,
)
TOO_FAST = Card("Too fast: that was not rolled. Wait a moment, and send it again.")
