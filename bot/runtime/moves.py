"""Runs a move or an undo, puts its facts into words, and gives an outcome that the store can commit."""

import secrets
from functools import partial

from bot.cards import wording
from bot.cards.wording import people
from bot.rules.campaign import reopening
from bot.rules.engine import undo as undoing
from bot.rules.engine.play import Play
from bot.rules.killswitch import wordlists
from bot.rules.model.events import Outcome
from bot.rules.model.log import Entry, Note, Past
from bot.rules.moves import Move, make

__all__ = ["Move", "new_phrase", "run", "take_back", "undo"]

new_phrase = partial(wordlists.generate, secrets.choice)


def run(play: Play, move: Move) -> Outcome:
    """Make a move, and give the new table, its events, its log entry and its undo snapshot."""
    before = play.table
    make(play, move, new_phrase)
    events = wording.in_words(play)
    notes = tuple(event for event in events if isinstance(event, Note))
    if not notes:
        return Outcome(play.table, events)
    undoable = play.sealed or undoing.changed(before, play.table)
    minor = undoable and undoing.is_minor(before, play.table, play.actor)
    names = people(notes, before, play.table)
    entry = Entry(play.actor, play.channel, play.now, notes, play.sealed, minor=minor, names=names)
    return Outcome(play.table, events, entry, undoing.snapshot(before) if undoable else None)


def undo(play: Play, past: Past | None, confirmed: int | None = None, anywhere: bool = False) -> Outcome:
    """Go back to before the latest move that can be undone."""
    answered = play.table
    undoing.restore(play, past, confirmed, anywhere)
    reopening.reopen(play, answered)
    events = wording.in_words(play)
    notes = tuple(event for event in events if isinstance(event, Note))
    names = people(notes, play.table)
    if past:  # The move is quoted with the names that it had.
        names |= {
            user: name for user, name in past.entry.names.items() if user in names.keys() - {play.actor}
        }
    entry = Entry(play.actor, play.channel, play.now, notes, undoing=True, names=names)
    return Outcome(play.table, events, entry)


def take_back(play: Play, past: Past | None, confirmed: int | None, anywhere: bool) -> Outcome:
    """Do `undo`, but first ask the caller if the latest move may not be the one that they mean."""
    if past and confirmed is None:
        undoing.ask_first(play, past, anywhere)
    return undo(play, past, confirmed, anywhere)
