"""What a move reports. Notes are kept in the log; the other events only ask for a card."""

from typing import TypeAlias

from bot.rules.base import ChannelId, CharacterId, UserId, Value
from bot.rules.rolls import Check, Throw
from bot.rules.state import Table, Viewer


class Note(Value, frozen=True):
    """A line of plain text, for everyone or, with `only`, for those users and the GMs.

    GMs read `gm_text` where there is one. `about` and `players` say whose line it is, for `/log` and
    `/forget`. A `silent` note is logged but not posted, because a card already says it.
    """

    text: str
    gm_text: str | None = None
    only: tuple[UserId, ...] | None = None
    about: tuple[CharacterId, ...] = ()
    players: tuple[UserId, ...] = ()
    silent: bool = False

    def read_by(self, viewer: Viewer) -> str | None:
        """Give the line as this viewer may see it, if at all."""
        if viewer.gm:
            return self.gm_text or self.text
        return self.text if self.only is None or viewer.user in self.only else None


class Aside(Value, frozen=True):
    """A word to the caller alone, such as a warning to the GM. It is not logged."""

    text: str


class CheckChanged(Value, frozen=True):
    """A check was made or changed. The audience is in the check."""

    check: Check


class Thrown(Value, frozen=True):
    """Free dice were rolled, for everyone or for the roller."""

    throw: Throw
    private: bool


class SheetRead(Value, frozen=True):
    """A sheet was saved, and the caller is shown how it was understood."""

    character: CharacterId
    remarks: tuple[str, ...] = ()


class PhraseSent(Value, frozen=True):
    """The phrase of `owner` is to be sent to the user `to`, and nobody else."""

    owner: UserId
    to: UserId


class PhraseSaid(Value, frozen=True):
    """A Kill Switch scene opens, for everyone."""

    player: UserId


class Recap(Value, frozen=True):
    """A session's story, for everyone: a title, then headings with their lines."""

    title: str
    parts: tuple[tuple[str, tuple[str, ...]], ...]


class Died(Value, frozen=True):
    """A player's character is dead, and its player is offered another."""

    player: UserId


class PhraseLeft(Value, frozen=True):
    """The caller now plays `active`, and their phrase is still for `bearer`."""

    bearer: CharacterId
    active: CharacterId


class Escaped(Value, frozen=True):
    """A combatant is out of range of every foe, and the GM may take them out of the encounter."""

    encounter: int
    character: CharacterId


class SheetKept(Value, frozen=True):
    """A saved sheet's copies are gone, and the GM may remove the sheet too."""

    name: str


Offer: TypeAlias = Died | PhraseLeft | Escaped | SheetKept
Event: TypeAlias = Note | Aside | CheckChanged | Thrown | SheetRead | PhraseSent | PhraseSaid | Recap | Offer


class Entry(Value, frozen=True):
    """One move in the log. `sealed` says that it rolled a die or revealed something.

    `undoing` says that it took an earlier move back.
    """

    actor: UserId
    channel: ChannelId
    at: float
    notes: tuple[Note, ...]
    sealed: bool = False
    undoing: bool = False

    def read_by(self, viewer: Viewer) -> str:
        """Give the move as this viewer may see it."""
        return " ".join(line for note in self.notes if (line := note.read_by(viewer)))


class Past(Value, frozen=True):
    """The latest move that can be undone, and the game before it. `later` moves cannot be undone."""

    entry: Entry
    before: Table
    later: tuple[Entry, ...] = ()


class Outcome(Value, frozen=True):
    """A move's result. With an `image`, the move can be undone by going back to it.

    The store fills in `step`: the place on the undo stack that the move took, or that an undo freed.
    """

    table: Table
    events: tuple[Event, ...] = ()
    entry: Entry | None = None
    image: Table | None = None
    step: tuple[int, int] | None = None
