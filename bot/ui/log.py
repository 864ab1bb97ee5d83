"""The log, as a page on a card and as a Markdown file."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from bot.rules.model.values import UserId
from bot.ui.actions import Action
from bot.ui.card import Button, Card, lines
from bot.ui.text import clip, escape, plain, size

PAGE = 10
MAX_FILE_BYTES = 8_000_000


class Logged(NamedTuple):
    """One move, in the words that its reader may see."""

    number: int
    at: float
    text: str
    undone: bool


def card(shown: Sequence[Logged], total: int, page: int, character: int) -> Card:
    """Draw a page, the newest last. When it is too full, the longest entries are cut."""
    texts = [plain(line.text) for line in shown]
    room = 3500
    while sum(min(size(text), room) for text in texts) > 3400:
        room = room * 4 // 5
    entries = [
        f"`{line.number}` " + (f"~~{clip(text, room)}~~ (undone)" if line.undone else clip(text, room))
        for line, text in zip(shown, texts, strict=True)
    ]
    buttons = [Button("Older", Action.LOG(character, page + 1))] * ((page + 1) * PAGE < total)
    buttons += [Button("Newer", Action.LOG(character, page - 1))] * (page > 0)
    buttons += [Button("Download", Action.DOWNLOAD(character))] * bool(total)
    return Card(lines("### Log", *entries or ["Nothing here yet. Try `/check` or `/roll`."]), rows=[buttons])


def undone(told: str) -> Card:
    """Draw what stands in place of a card once its move is undone."""
    return Card(f"-# ↩️ Undone: ~~{clip(plain(told), 400)}~~" if told else "-# ↩️ Undone.")


def download(shown: Iterable[Logged], names: Mapping[UserId, str]) -> Card:
    """Attach the log as Markdown: all of it, or the newest part that Discord accepts."""

    def name(user: UserId) -> str:
        return escape(names.get(user, f"Player {user}"))

    rows = (
        f"{line.number}. {datetime.fromtimestamp(line.at, UTC):%Y-%m-%d %H:%M} UTC · "
        f"{'**Undone:** ' * line.undone}{plain(line.text, name)}\n"
        for line in shown
    )
    data = "".join(rows).encode()
    whole = len(data) <= MAX_FILE_BYTES
    data = data if whole else data[-MAX_FILE_BYTES:].partition(b"\n")[2]
    told = (
        "The log, as you may see it."
        if whole
        else "The newest part of the log: the whole is too large to send."
    )
    return Card(told, file=("log.md", b"# Game log\n\n" + data))
