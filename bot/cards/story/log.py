"""The log, as a page on a card and as a Markdown file."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Card, lines
from bot.cards.common.text import MAX_CHARACTERS, clip, escape, plain, unmarked
from bot.rules.model.names import command
from bot.rules.model.values import UserId

PAGE = 10
LINE = 110
"""The characters that a move gets on a page, so that a page is about one screen of a phone."""
MAX_FILE_BYTES = 8_000_000
_BLOCK_BYTES = 16_000


class Logged(NamedTuple):
    """One move, in the words that its reader may see."""

    number: int
    at: float
    text: str
    undone: bool


def card(shown: Sequence[Logged], total: int, page: int, character: int) -> Card:
    """Draw a page, the newest last."""
    entries = [_entry(line) for line in shown]
    buttons = []
    if (page + 1) * PAGE < total:
        buttons.append(Button("Older", Action.LOG(character, page + 1)))
    if page > 0:
        buttons.append(Button("Newer", Action.LOG(character, page - 1)))
    if total:
        buttons.append(Button("Download", Action.DOWNLOAD(character)))
    empty = f"Nothing here yet. Try {command('check')} or {command('roll')}."
    footer = "-# The download has every die and sum." if entries else empty
    return Card(lines("### Log", *entries, footer), rows=[buttons])


def _entry(line: Logged) -> str:
    told = clip(plain(line.text), MAX_CHARACTERS // (PAGE + 1))
    return f"`{line.number}` ~~{told}~~ (undone)" if line.undone else f"`{line.number}` {told}"


class Download:
    """The log as a Markdown file, filled from the newest entry back for as long as Discord would take it."""

    def __init__(self) -> None:
        self._blocks = [b""]  # The newest first. An object for each line would double the memory.
        self._room = MAX_FILE_BYTES
        self._left_out = 0

    def add(self, line: Logged, name: Callable[[UserId], str]) -> bool:
        """Put an entry before the others, and tell whether there was room."""
        when = f"{datetime.fromtimestamp(line.at, UTC):%Y-%m-%d %H:%M} UTC"
        undone = "**Undone:** " if line.undone else ""
        text = unmarked(plain(line.text.replace("\n", " "), lambda user: escape(name(user))))
        row = f"{line.number}. {when} · {undone}{text}\n".encode()
        self._room -= len(row)
        if self._room < 0:
            self._left_out = line.number
            return False
        if len(self._blocks[-1]) > _BLOCK_BYTES:
            self._blocks.append(b"")
        self._blocks[-1] = row + self._blocks[-1]
        return True

    def card(self) -> Card:
        """Attach the file, and say what it leaves out."""
        told = "The log, as you may see it."
        if self._left_out:
            told = (
                f"The newest {MAX_FILE_BYTES // 1_000_000} MB of the log, as you may see it. "
                f"Entries up to number {self._left_out} did not fit: "
                f"the page option of {command('log')} has them."
            )
        return Card(told, file=("log.md", b"".join([b"# Game log\n\n", *reversed(self._blocks)])))
