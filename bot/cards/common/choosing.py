"""Buttons and drop-downs that pick among characters or names, and the pages of a long list."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from bot.cards.common import text
from bot.cards.common.actions import Action, key
from bot.cards.common.card import (
    SELECT_OPTIONS,
    Button,
    Card,
    Select,
    Tone,
    danger,
    lines,
    packed,
    page_turns,
    refusal,
)
from bot.cards.common.option import ABOARD, Option
from bot.rules.campaign.casts import ANSWERS
from bot.rules.model.values import replace

T = TypeVar("T")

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
    return [(_marked(o) if o.mark else f"{o.name} {o.hint}", str(o.id)) for o in options[:SELECT_OPTIONS]]


def picker(
    custom_id: str, options: Sequence[Option], placeholder: str, label: str = "{}"
) -> Sequence[Button] | Select:
    """Offer a choice of characters: one tap each while they are few, else a drop-down."""
    if len(options) <= TAPS:
        taps = [Button(label.format(_marked(o)), f"{custom_id}:{o.id}") for o in options]
        if len(packed(taps)) <= TAP_ROWS:
            return taps
    return Select(placeholder, custom_id, _choices(options))


def _marked(option: Option) -> str:
    return text.bare(option.name, 48) + text.bracketed(option.mark)


def choice(asked: str, custom_id: str, options: Sequence[Option]) -> Card:
    """Ask the caller to pick one."""
    more = "-# For one that is not listed, use the slash command." if len(options) > SELECT_OPTIONS else None
    return Card(lines(f"**{asked}**", more), Tone.WAITING, [picker(custom_id, options, asked)])


def name_clash(asked: str, save: Action, token: int) -> Card:
    """Ask whether the import that waits under `token` replaces what has its names, or stands beside it."""
    buttons = [
        (Button if keep_both else danger)(label, save(token, int(keep_both)))
        for label, keep_both in ANSWERS.items()
    ]
    no = Button("No, leave it", Action.DECLINE(token))
    return Card(refusal(asked).body, Tone.WARNING, [[*buttons, no]])


def menu_sized(entries: Sequence[T]) -> list[Sequence[T]]:
    """Split entries into groups that each fit one drop-down."""
    return [entries[at : at + SELECT_OPTIONS] for at in range(0, len(entries), SELECT_OPTIONS)]


class Page(NamedTuple, Generic[T]):
    """One page of a list, with its number from 0 and the buttons to its neighbours."""

    shown: Sequence[T]
    number: int
    turns: list[Button]


def paginate(entries: Sequence[T], size: int, number: int, turn_id: str) -> Page[T]:
    """Give the page with this number, or the last one if the list has since become shorter."""
    last = max(0, len(entries) - 1) // size
    number = min(number, last)
    return Page(entries[number * size : (number + 1) * size], number, page_turns(turn_id, number, last + 1))


def long_menu(
    placeholder: str, custom_id: str, options: Sequence[tuple[str, str]], turn_id: str, page: int = 0
) -> list[Sequence[Button] | Select]:
    """Offer any number of (label, value): in up to four drop-downs, and past that in pages.

    Previous and Next have the id `turn_id`, with the page's number as its last argument.
    """
    groups = menu_sized(options)
    if len(groups) < 2:
        return [Select(placeholder, custom_id, group) for group in groups]
    page_of_menus = paginate(groups, MENUS_ON_A_PAGE, page, turn_id)
    word, colon, arguments = custom_id.partition(":")
    menus = [
        Select(f"{group[0][0]} to {group[-1][0]}", f"{word}~{number}{colon}{arguments}", group)
        for number, group in enumerate(page_of_menus.shown)
    ]
    return [*menus, page_of_menus.turns]
