"""The card on which a ready-made character is chosen."""

from collections.abc import Sequence

from bot.ui.actions import Action
from bot.ui.card import SELECT_OPTIONS, Button, Card, Select, Tone, lines
from bot.ui.text import escape
from bot.views.options import Option

BUTTONS = 4  # Two rows of two names fit a phone.


def choice(offered: Sequence[Option]) -> Card:
    """Offer characters with a line on each: one tap each while they are few, else a drop-down."""
    shown = offered[:SELECT_OPTIONS]
    body = lines(
        "### Pick a character",
        *(f"**{escape(o.name)}**{f' · {o.mark}' if o.mark else ''}\n-# {escape(o.hint)}" for o in shown),
        "\nFor one that is taken, you get a numbered copy." if any(o.mark for o in shown) else None,
        "For one that is not listed, name it in `/character ready`." if offered[SELECT_OPTIONS:] else None,
    )
    if len(shown) > BUTTONS:
        menu = Select("Pick a character", Action.TAKE(), [(o.name, o.name) for o in shown])
        return Card(body, Tone.WAITING, [menu])
    buttons = [Button(o.name, Action.TAKE(o.name)) for o in shown]
    return Card(body, Tone.WAITING, [buttons[:2], buttons[2:]])
