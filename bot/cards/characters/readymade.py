"""The cards on which a ready-made character is chosen."""

from collections.abc import Sequence

from bot.cards.common.actions import Action
from bot.cards.common.card import SELECT_OPTIONS, Button, Card, Select, Tone, lines
from bot.cards.common.option import Option
from bot.cards.common.text import clip, escape, size
from bot.rules.model.names import command
from bot.rules.model.values import replace

BUTTONS = 4  # Two rows of two names fit a phone.
LONGEST_LABEL = 14  # Of such a name.
POST = Button("Post the pregens", Action.PREGENS())

_ROOM = 3_600


def choice(offered: Sequence[Option]) -> Card:
    """Offer ready-made characters: as buttons while they are few, and else as a drop-down."""
    shown = offered[:SELECT_OPTIONS]
    body = lines(
        "### Pick a character",
        *_entries(shown),
        "\nFor one that is taken, you get a numbered copy." if any(o.mark for o in shown) else None,
        f"For one that is not listed, name it in {command('character ready')}."
        if offered[SELECT_OPTIONS:]
        else None,
    )
    if len(shown) > BUTTONS or any(len(o.name) > LONGEST_LABEL for o in shown):
        menu = Select("Pick a character", Action.TAKE(), [(o.name, o.name) for o in shown])
        return Card(body, Tone.WAITING, [menu])
    buttons = [Button(o.name, Action.TAKE(o.name)) for o in shown]
    return Card(body, Tone.WAITING, [buttons[:2], buttons[2:]])


def posted(pregens: Sequence[Option]) -> Card:
    """Offer the pregens to the whole table. It is never redrawn, so it does not say who is taken."""
    return choice([replace(each, mark="") for each in pregens])


def listing(pregens: Sequence[Option]) -> Card:
    """List the pregens for the GM."""
    footer = f"\nTo stop offering one, name it in the remove option of {command('character pregens')}."
    return Card(lines("### Pregens", *_entries(pregens), footer), rows=[[POST]])


def _entries(offered: Sequence[Option]) -> list[str]:
    """Write each name with its description, clipped to an equal share of the card."""
    names = [f"**{escape(o.name)}**{f' · {o.mark}' if o.mark else ''}\n-# " for o in offered]
    share = (_ROOM - sum(map(size, names))) // len(names)
    return [name + clip(escape(o.hint), share) for name, o in zip(names, offered, strict=True)]
