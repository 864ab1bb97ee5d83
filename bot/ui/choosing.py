"""Controls that pick among names, laid out so that no row wraps on a phone."""

from collections.abc import Sequence

from bot.ui.actions import key
from bot.ui.card import ROW, SELECT_OPTIONS, Button, Select, picker
from bot.views.options import Option

WIDTH = 36
"""A phone's row, in letters. Each button's padding takes `PADDING` of them."""
PADDING = 4
MOST_ROWS = 2


def packed(buttons: Sequence[Button]) -> list[Sequence[Button] | Select]:
    """Lay buttons out in order, starting a new row where one would wrap."""
    rows: list[list[Button]] = []
    used = WIDTH
    for button in buttons:
        needs = len(button.label) + PADDING
        if used + needs > WIDTH or len(rows[-1]) == ROW:
            rows.append([])
            used = 0
        rows[-1].append(button)
        used += needs
    return list(rows)


def by_name(custom_id: str, names: Sequence[str], placeholder: str) -> list[Sequence[Button] | Select]:
    """Offer names: a tap each while they fit two rows, and else a drop-down."""
    rows = packed([Button(name, f"{custom_id}:{key(name)}") for name in names])
    if len(rows) <= MOST_ROWS:
        return rows
    return [Select(placeholder, custom_id, [(name, key(name)) for name in names[:SELECT_OPTIONS]])]


def one_of(
    custom_id: str, options: Sequence[Option], placeholder: str, label: str = "{}"
) -> list[Sequence[Button] | Select]:
    """Offer characters: a tap each while they are few, and else a drop-down."""
    taps = picker(custom_id, options, placeholder, label)
    return [taps] if isinstance(taps, Select) else packed(taps)


def one_or_more(custom_id: str, options: Sequence[Option]) -> list[Sequence[Button] | Select]:
    """Offer characters: one with a tap while they are few, and several from a drop-down."""
    taps = picker(custom_id, options, "")
    rows = [] if isinstance(taps, Select) else packed(taps)
    if len(options) > 1:
        listed = [
            (f"{o.name} {f'({o.mark})' if o.mark else o.hint}", str(o.id)) for o in options[:SELECT_OPTIONS]
        ]
        rows.append(Select("Several…" if rows else "Pick one or more", custom_id, listed, several=True))
    return rows
