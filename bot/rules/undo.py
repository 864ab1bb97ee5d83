"""Going back to the game before the latest move."""

import zlib

import msgspec
from msgspec.structs import replace

from bot.rules.base import ConfirmationNeededError, RuleError
from bot.rules.events import CheckChanged, Entry, Event, Note, Outcome, Past
from bot.rules.names import shorten
from bot.rules.play import Play
from bot.rules.state import LASTING, PUBLIC, Table, Viewer

_GAME = tuple(name for name in Table.__struct_fields__ if name not in LASTING)


class ElsewhereError(ConfirmationNeededError):
    """The move to be undone may not be the one that the caller has in mind. `token` names it."""

    def __init__(self, text: str, token: int) -> None:
        super().__init__(text)
        self.token = token


def changed(before: Table, after: Table) -> bool:
    """Tell whether anything that undo restores is different."""
    return any(getattr(before, name) != getattr(after, name) for name in _GAME)


def image(table: Table) -> Table:
    """Keep what undo restores, and so no phrase."""
    return replace(table, gms=(), phrases={}, away=(), nudges={}, staged=None, orphaned=False)


def take_back(play: Play, past: Past | None, confirmed: int | None = None, anywhere: bool = False) -> Outcome:
    """Undo, but ask first if the caller has since made a move that cannot be undone."""
    own = [entry for entry in past.later if entry.actor == play.actor] if past else []
    if past is None or not own or confirmed is not None or anywhere:
        return undo(play, past, confirmed, anywhere)
    lasting = f"Your latest move cannot be undone: {_story(own[-1], play.viewer)}"
    if refusal := _refusal(play, past.entry):
        raise RuleError(f"{lasting}\n{refusal}")
    where = "" if past.entry.channel == play.channel else ", made in another thread or channel"
    raise ElsewhereError(
        f"{lasting}\nUndo this earlier one instead{where}? {_story(past.entry, play.viewer)}", _token(past)
    )


def undo(play: Play, past: Past | None, confirmed: int | None = None, anywhere: bool = False) -> Outcome:
    """Restore the game. A player may take back only their own move, if it rolled and revealed nothing."""
    if past is None:
        raise RuleError("There is nothing left to undo. `/log` shows what has happened.")
    entry, token = past.entry, _token(past)
    if confirmed not in (None, token):
        raise RuleError("That is no longer the latest move. Use `/undo` again to see what is.")
    if refusal := _refusal(play, entry):
        raise RuleError(refusal)
    if entry.channel != play.channel and confirmed is None and not anywhere:
        question = (
            f"The latest move was made in another thread or channel: {_story(entry, play.viewer)} Undo it?"
        )
        raise ElsewhereError(question, token)

    now = play.table
    table = replace(past.before, **{name: getattr(now, name) for name in LASTING})
    if any(p.said_in is not None and p.character not in table.characters for p in now.phrases.values()):
        raise RuleError(
            "That would remove a character in the middle of a Kill Switch scene. Finish or cancel it first."
        )
    told = _story(entry, PUBLIC)
    public = [note for note in entry.notes if note.only is None]
    note = Note(
        f"↩️ {play.caller} undid: {told}",
        gm_text=f"↩️ {play.caller} undid: {_story(entry, Viewer(gm=True))}",
        about=tuple({key for note in public for key in note.about}),
        players=tuple({entry.actor, *(player for note in entry.notes for player in note.players)}),
    )
    play.table = table
    if unseen := tuple(note for note in entry.notes if note.only is not None):
        play.tell(f"Undone: {_story(replace(entry, notes=unseen), play.viewer)}")
    if any(phrase.said_in is not None for phrase in now.phrases.values()):
        play.tell("Undo never touches a Kill Switch. After an accident, use `/killswitch cancel`.")
    events: list[Event] = [note, *play.events]
    events += [
        CheckChanged(check)
        for check in table.checks.values()
        if not check.private and now.checks.get(check.id) != check
    ]
    return Outcome(table, tuple(events), Entry(play.actor, play.channel, play.now, (note,), undoing=True))


def _refusal(play: Play, entry: Entry) -> str | None:
    gm = play.ruleset.gm
    if not play.is_gm and entry.actor != play.actor:
        return f"You can undo only your own move, while it is the table's latest. Ask the {gm}."
    if not play.is_gm and entry.sealed:
        return f"That move rolled a die or revealed something, so only the {gm} can undo it. Ask them."
    return None


def _token(past: Past) -> int:
    """Name a move by who made it, where, when and in what words, which no change of format alters."""
    entry = past.entry
    return zlib.crc32(
        msgspec.json.encode((entry.actor, entry.channel, entry.at, entry.read_by(Viewer(gm=True))))
    )


def _story(entry: Entry, viewer: Viewer) -> str:
    return shorten(entry.read_by(viewer), 400) or "a move made in private."
