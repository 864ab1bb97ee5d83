"""Buttons and drop-downs that pick among characters or names."""

from collections.abc import Sequence

from bot.cards.common import text
from bot.cards.common.actions import key
from bot.cards.common.card import SELECT_OPTIONS, Button, Card, Select, Tone, lines, packed, page_turns
from bot.cards.common.option import ABOARD, Option
from bot.rules.model.values import replace

MOST_ROWS = 2
MENUS_ON_A_PAGE = 4

TAPS = 5  # A choice of more than this is a drop-down, and not buttons.
TAP_ROWS = 4  # So is one whose buttons need more rows than this.


def by_name(custom_id: str, names: Sequence[str], placeholder: str) -> Sequence[Button] | Select:
    """Offer names: as buttons if they fit two rows, and else as a drop-down."""
    taps = [Button(name, f"{custom_id}:{key(name)}") for name in names]
    if len(packed(taps)) <= MOST_ROWS:
        return taps
    return Select(placeholder, custom_id, [(name, key(name)) for name in names[:SELECT_OPTIONS]])


def foe_first(
    custom_id: str, options: Sequence[Option], asked: str = "Attack whom?"
) -> list[Sequence[Button] | Select]:
    """Offer targets. If listing them all takes a drop-down, the first foes still get buttons above it."""
    everyone = picker(custom_id, options, asked)
    if any(option.mark == ABOARD for option in options):
        everyone = Select(asked, custom_id, _choices(options))
    if isinstance(everyone, Select) and (foes := _likeliest(custom_id, options)):
        return [foes, replace(everyone, placeholder="Someone else…")]
    return [everyone]


def _likeliest(custom_id: str, options: Sequence[Option]) -> list[Button]:
    """Give buttons for the first of those who have no mark of warning."""
    unmarked = [option for option in options if not option.mark]
    return [Button(_marked(option), f"{custom_id}:{option.id}") for option in unmarked[:TAP_ROWS]]


def one_or_more(custom_id: str, options: Sequence[Option]) -> list[Sequence[Button] | Select]:
    """Offer characters: buttons to pick one of the likeliest, and a drop-down to pick several."""
    taps = picker(custom_id, [option for option in options if option.mark != ABOARD], "")
    buttons = _likeliest(custom_id, options) if isinstance(taps, Select) else taps
    rows: list[Sequence[Button] | Select] = [buttons] if buttons else []
    if len(options) > 1:
        placeholder = "Several…" if rows else "Pick one or more"
        rows.append(Select(placeholder, custom_id, _choices(options), several=True))
    return rows


def _choices(options: Sequence[Option]) -> list[tuple[str, str]]:
    return [(f"{o.name} {f'({o.mark})' if o.mark else o.hint}", str(o.id)) for o in options[:SELECT_OPTIONS]]


def picker(
    custom_id: str, options: Sequence[Option], placeholder: str, label: str = "{}"
) -> Sequence[Button] | Select:
    """Offer a choice of characters: one tap each while they are few, else a drop-down."""
    if len(options) <= TAPS:
        taps = [Button(label.format(_marked(o)), f"{custom_id}:{o.id}") for o in options]
        if len(packed(taps)) <= TAP_ROWS:
            return taps
    return Select(
        placeholder,
        custom_id,
        [(_marked(o) if o.mark else f"{o.name} {o.hint}", str(o.id)) for o in options[:SELECT_OPTIONS]],
    )


def _marked(option: Option) -> str:
    return text.bare(option.name, 48) + text.bracketed(option.mark)


def choice(asked: str, custom_id: str, options: Sequence[Option]) -> Card:
    """Ask the caller to pick one."""
    more = "-# For one that is not listed, use the slash command." if len(options) > SELECT_OPTIONS else None
    return Card(lines(f"**{asked}**", more), Tone.WAITING, [picker(custom_id, options, asked)])


def long_menu(
    placeholder: str, custom_id: str, options: Sequence[tuple[str, str]], turn_id: str, page: int = 0
) -> list[Sequence[Button] | Select]:
    """Offer any number of (label, value): in up to four drop-downs, and past that in pages.

    Previous and Next have the id `turn_id`, with the page's number as its last argument.
    """
    groups = [options[at : at + SELECT_OPTIONS] for at in range(0, len(options), SELECT_OPTIONS)]
    if len(groups) < 2:
        return [Select(placeholder, custom_id, group) for group in groups]
    last_page = (len(groups) - 1) // MENUS_ON_A_PAGE
    page = min(page, last_page)
    shown = groups[page * MENUS_ON_A_PAGE : (page + 1) * MENUS_ON_A_PAGE]
    word, colon, arguments = custom_id.partition(":")
    menus = [
        Select(f"{group[0][0]} to {group[-1][0]}", f"{word}~{number}{colon}{arguments}", group)
        for number, group in enumerate(shown)
    ]
    return [*menus, page_turns(turn_id, page, last_page + 1)]
