"""What a topic registers, so that the presenter and the runtime need to know no topic.

Each topic has a `topic.py` whose `register` function fills in the one `Registry`.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias, TypeVar, get_args

from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Card, Select
from bot.cards.common.outbox import Draw, Handout, Whisper
from bot.cards.common.presentation import Presentation
from bot.rules.engine.play import Play
from bot.rules.model.events import Event
from bot.rules.model.log import Note, Recap
from bot.rules.model.story import Showing
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, UserId

Cue = TypeVar("Cue")
Rows: TypeAlias = list[Sequence[Button] | Select]


class Line(NamedTuple):
    """A fact in plain text."""

    text: str
    gm_text: str | None = None  # What GMs read instead, where they may know more.
    silent: bool = False  # It is logged but not posted, because a card already says it.
    reveals: int | None = None  # The id of an unseen roll that it tells a GM of, for a Reveal button.
    quotes: Note | None = None  # An earlier note that it repeats, and so is as private as.
    recap: Recap | None = None  # A session's recap, to be shown before it.
    brief: str | None = None  # The text without its working, for a page of the log.
    gm_brief: str | None = None


class Offer(NamedTuple):
    """A row of buttons that a cue puts under a move's notice, such as Ready-made character after a death."""

    buttons: Sequence[Button]
    private: bool = False  # It belongs under the caller's own notice, and not the table's.
    stays_with_caller: bool = False  # It never goes under a notice that is posted in another channel.
    with_asides: bool = False  # It belongs under what only the caller is told, and the log does not keep.


class Expiring(NamedTuple):
    """When a public button stops applying, and is taken off its card."""

    arguments: int  # How many of the numbers in its id are passed to `applies`, after the table.
    applies: Callable[..., bool]


class TableChange(NamedTuple):
    """A table before and after a move, for finding the live cards that may need drawing again."""

    before: Table
    after: Table
    characters: set[int]  # The ids of those who were added, removed or changed.
    drawn: Collection[int]  # The cards that the move has drawn already.
    closed: Card  # What replaces the card of something that was dropped before it was finished.

    def touches(self, *fields: str) -> bool:
        """Tell whether any of these fields of the table has changed."""
        pairs = ((getattr(self.before, name), getattr(self.after, name)) for name in fields)
        return any(old is not new and old != new for old, new in pairs)


def changed_ids(before: Mapping[int, object], after: Mapping[int, object]) -> set[int]:
    """Give the ids of what was added, removed or changed."""
    if before is after:
        return set()
    replaced = {key for key, new in after.items() if before.get(key) is not new}
    return {key for key in replaced if before.get(key) != after[key]} | (before.keys() - after.keys())


class LiveKind(NamedTuple):
    """A kind of card that is edited as the table changes. Each is known by the id of what it shows.

    `draw` gives the card under an id, or None if the table has nothing of this kind there. `redraws` lists
    those that a change may have touched. `channels` gives the channel of each one that is open, or None for
    one that keeps its message but needs no drawing. `draw_without_chat` takes the place of `draw` where the
    bot cannot read chat, if the card says so.
    """

    draw: Callable[[Table, int], Card | None]
    redraws: Callable[[TableChange], Iterable[Draw]]
    channels: Callable[[Table], Mapping[int, ChannelId | None]]
    draw_without_chat: Callable[[Table, int], Card | None] | None = None


class DirectMessage(NamedTuple):
    """A card to send by DM, and what the table is shown if that user's DMs are closed."""

    card: Card
    if_closed: Card | None


@dataclass
class Registry:
    """The words, cards and buttons of every topic."""

    lines: dict[type, Callable[[Play, Any], Line]] = field(default_factory=dict)
    cues: dict[type, Callable[[Presentation, Any], None]] = field(default_factory=dict)
    offers: dict[type, Callable[[Table, Any], Offer]] = field(default_factory=dict)
    expiring: dict[str, Expiring] = field(default_factory=dict)
    live_kinds: list[LiveKind] = field(default_factory=list)

    rearrangers: list[Callable[[Presentation, Sequence[Event]], Sequence[Event]]] = field(
        default_factory=list
    )
    """Each may drop or reorder a move's events before they become cards."""
    notice_rows: list[Callable[[Presentation, Sequence[Note]], Rows]] = field(default_factory=list)
    """Each may add buttons to the private notice that tells the caller these notes."""
    next_steps: Callable[[Presentation], Card | None] = field(init=False)
    """May draw the private answer to a move, with what the caller can do next."""
    whisper: Callable[[Table, Whisper, bool], DirectMessage | None] = field(init=False)
    """Draws a phrase's DM, given whether the bot reads chat."""
    handout: Callable[[Table, Handout, Showing, bytes | None, UserId | None], Card] = field(init=False)
    """Draws a shown page, given the bytes of its picture and who showed it, if that is known."""
    after_delivery: list[Callable[[Presentation, Sequence[UserId], bool], list[Card]]] = field(
        default_factory=list
    )
    """Each may tell the caller more, given whose DMs were closed and whether the bot reads chat."""

    def words(self, facts: object, line: Callable[[Play, Any], Line]) -> None:
        """Have `line` put each fact of a union, such as `CheckFact`, into words."""
        self.lines |= dict.fromkeys(get_args(facts), line)

    def cue(self, kind: type[Cue], present: Callable[[Presentation, Cue], None]) -> None:
        """Have `present` add the cards for each event of this kind."""
        self.cues[kind] = present

    def offer(self, kind: type[Cue], buttons: Callable[[Table, Cue], Offer]) -> None:
        """Put `buttons` under the notice of a move that has an event of this kind."""
        self.offers[kind] = buttons

    def expires(self, action: Action, arguments: int, applies: Callable[..., bool]) -> None:
        """Take a public button off its card once `applies` no longer holds."""
        self.expiring[action] = Expiring(arguments, applies)
