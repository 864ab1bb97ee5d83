"""The cards on which a ready-made character is chosen."""

from collections.abc import Sequence

from bot.cards.characters import sheet_pages
from bot.cards.characters.views.sheets import SheetView
from bot.cards.common.actions import Action
from bot.cards.common.card import SELECT_OPTIONS, Button, Card, Select, Tone, lines, primary
from bot.cards.common.option import Option
from bot.cards.common.text import MAX_CHARACTERS, clip, escape, size
from bot.rules.model.names import command
from bot.rules.model.values import replace

BUTTONS = 4  # Two rows of two names fit a phone.
LONGEST_LABEL = 14  # A longer name does not fit half of a row.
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
        "\n-# You can swap until you first play them.",
    )
    read = Select("Read a sheet first", Action.PREVIEW(0), [(f"📖 {o.name}", o.name) for o in shown])
    if len(shown) > BUTTONS or any(len(o.name) > LONGEST_LABEL for o in shown):
        menu = Select("Take a character", Action.TAKE(), [(o.name, o.name) for o in shown])
        return Card(body, Tone.WAITING, [menu, read])
    buttons = [Button(o.name, Action.TAKE(o.name)) for o in shown]
    return Card(body, Tone.WAITING, [buttons[:2], buttons[2:], read])


def preview(view: SheetView, line: str, page: int) -> Card:
    """Show a page of a sheet that is on offer."""
    pages = sheet_pages.of(view)
    page = max(0, min(page, len(pages) - 1))
    body = lines(
        f"### {escape(view.name)}", f"-# {pages[page].title if page else escape(line)}", *pages[page].lines
    )
    turns = sheet_pages.turns(pages, page, lambda to: Action.PREVIEW(to, view.name))
    ends = [primary("Take", Action.TAKE(view.name)), Button("See the others", Action.READY())]
    return Card(clip(body, MAX_CHARACTERS - 10), Tone.WAITING, [turns, ends])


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
