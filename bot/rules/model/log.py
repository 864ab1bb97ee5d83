"""The log: a move's text for each audience, and what undo needs to know of it."""

import re

from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, CharacterId, UserId, Value, replace
from bot.rules.model.viewer import Viewer

NOBODY = 0
"""The actor of a move that was made by someone who has since erased their data."""

REMARK = "\n↳ "
"""Begins a remark under a note's text, which a card shows in small print."""

_MENTION = re.compile("\x02([0-9]+)\x03")
_PIECE = re.compile("\x02[^\x03]*\x03|.", re.DOTALL)
_MENTION_WIDTH = 10


class Note(Value, frozen=True):
    """A line of plain text in the log.

    With `only`, it is for those users and the GMs. GMs read `gm_text` instead, where there is one. `about`
    and `players` are the characters and users that it concerns, for `/log` and `/forget`. A `silent` note is
    logged but not posted, because a card already says it. `brief` and `gm_brief` are the two texts without
    their working, where that differs. An empty one means that another note of the move tells it.
    """

    text: str
    gm_text: str | None = None
    only: tuple[UserId, ...] | None = None
    about: tuple[CharacterId, ...] = ()
    players: tuple[UserId, ...] = ()
    silent: bool = False
    channel: ChannelId | None = None  # Where it happened, if not where the move was made.
    secluded: ChannelId | None = None  # The private thread or linked channel in which it happened.
    brief: str | None = None
    gm_brief: str | None = None

    def read_by(self, viewer: Viewer) -> str | None:
        """Give the line as this viewer may see it, if at all."""
        if viewer.gm:
            return self.gm_text or self.text
        if self.only is None:
            return self.text if viewer.admitted(self.secluded) else None
        return self.text if viewer.user in self.only else None

    def in_brief(self, viewer: Viewer) -> str | None:
        """Give `read_by` without the working, or the remark beneath it."""
        whole = self.read_by(viewer)
        if whole is None:
            return None
        brief = self.gm_brief if viewer.gm and self.gm_text else self.brief
        return whole.partition(REMARK)[0] if brief is None else brief

    def mentioned(self) -> set[UserId]:
        """Return the users whom its text mentions."""
        return set(map(int, _MENTION.findall(f"{self.text} {self.gm_text or ''}")))


class Aside(Value, frozen=True):
    """A line for the caller alone, such as a warning to the GM. It is not logged."""

    text: str
    reveals: int | None = None  # The roll that its Reveal button shows to the table.


class Recap(Value, frozen=True):
    """A session's public summary: a title, then headings with their lines."""

    title: str
    parts: tuple[tuple[str, tuple[str, ...]], ...]


class Entry(Value, frozen=True):
    """One move in the log.

    `sealed` says that it rolled a die or revealed something, and `undoing` that it was an undo. A `minor`
    move can be undone, but does not count toward undo's depth. `names` has what each user in its notes was
    called at the time, as in "Vex's player".
    """

    actor: UserId
    channel: ChannelId
    at: float
    notes: tuple[Note, ...]
    sealed: bool = False
    undoing: bool = False
    minor: bool = False
    names: dict[UserId, str] = {}

    def read_by(self, viewer: Viewer) -> str:
        """Give the move as this viewer may see it."""
        return " ".join(line for note in self.notes if (line := note.read_by(viewer)))

    def in_brief(self, viewer: Viewer, room: int = 300) -> str:
        """Give `read_by` without the working, in about `room` characters."""
        readable = [line for note in self.notes if (line := note.in_brief(viewer))]
        return _cut(" ".join(readable).replace("\n", " "), room) or "a move made in private."

    def without(self, user: UserId) -> "Entry":
        """Return the entry without the notes about a user, or any trace of them. It may end up empty."""
        notes = tuple(
            replace(note, only=tuple(reader for reader in note.only if reader != user)) if note.only else note
            for note in self.notes
            if user not in note.players and user not in note.mentioned()
        )
        mentioned = {other for note in notes for other in note.mentioned()}
        return replace(
            self,
            actor=NOBODY if self.actor == user else self.actor,
            notes=notes,
            names={other: name for other, name in self.names.items() if other in mentioned},
        )


class Past(Value, frozen=True):
    """The latest move that can be undone, and the snapshot of the table before it.

    `later` has the moves since then, none of which can be undone. `passed` has more of those, which an
    earlier undo has already reached past.
    """

    entry: Entry
    before: Table
    later: tuple[Entry, ...] = ()
    step: tuple[int, int] = (0, 0)  # Its slot and version on the undo stack.
    passed: tuple[Entry, ...] = ()


def _cut(text: str, room: int) -> str:
    """Cut text between words, and never inside a mention or a command."""
    end = 0
    for piece in _PIECE.finditer(text):
        room -= min(len(piece[0]), _MENTION_WIDTH)
        if piece[0] == " ":
            end = piece.start()
        if room < 0:
            return text[: end or piece.start()].rstrip(".,;:· ") + "…"
    return text
