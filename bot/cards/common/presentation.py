"""The cards of one move, while the presenter and the topics collect them."""

from dataclasses import dataclass, field

from bot.cards.common.card import Card
from bot.cards.common.outbox import Item, Show
from bot.rules.engine.play import Play
from bot.rules.model.events import Event
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, Value


class Caller(Value, frozen=True):
    """How a move was asked for. A move from a timer has the defaults."""

    by_command: bool = False
    card: int | None = None  # The first argument of the pressed button: usually the id of its card.
    name: str = ""  # As Discord shows it, for a roller with no character.
    in_chat: bool = False  # It was typed in a post.


@dataclass(slots=True)
class Presentation:
    """A move and its cards. They are sent in this order: `private`, then `outbox`, then `afterword`."""

    play: Play
    before: Table
    events: tuple[Event, ...]
    caller: Caller
    is_undo: bool = False

    private: list[Card] = field(default_factory=list)  # For the caller alone.
    outbox: list[Item] = field(default_factory=list)  # For the table. It is committed with the move.
    afterword: list[Card] = field(default_factory=list)  # For the caller alone, below the table's cards.
    drawn: set[int] = field(default_factory=set)  # Live cards that a cue has drawn, and need no redraw.

    @property
    def table(self) -> Table:
        """Give the table as the move left it."""
        return self.play.table

    def show(self, card: Card, channel: ChannelId | None = None) -> None:
        """Post a card to the table, by default in the channel of the move."""
        self.outbox.append(Show(channel or self.play.channel, card))

    def answer(self, card: Card, *, private: bool) -> None:
        """Post a card to the table, or show it to the caller alone."""
        if private:
            self.private.append(card)
        else:
            self.show(card)
