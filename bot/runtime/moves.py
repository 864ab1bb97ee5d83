"""Runs a move or an undo, puts its facts into words, and gives an outcome that the store can commit."""

import secrets
from functools import partial

from bot.cards import wording
from bot.cards.wording import people
from bot.rules.campaign import erasure, reopening
from bot.rules.engine import tally
from bot.rules.engine import undo as undoing
from bot.rules.engine.play import Play
from bot.rules.killswitch import wordlists
from bot.rules.model.events import Outcome
from bot.rules.model.log import Entry, Note, Past
from bot.rules.model.table import Scope, Table
from bot.rules.model.values import replace
from bot.rules.model.viewer import Viewer
from bot.rules.moves import Move, make

__all__ = ["Move", "as_posted", "new_phrase", "run", "run_linked", "still_linked", "take_back", "undo"]

new_phrase = partial(wordlists.generate, secrets.choice)


def run(play: Play, move: Move) -> Outcome:
    """Make a move, and give the new table, its events, its log entry and its undo snapshot."""
    before = play.table
    make(play, move, new_phrase)
    events = wording.in_words(play)
    notes = tuple(event for event in events if isinstance(event, Note))
    story = play.story_change
    if not notes:
        return Outcome(play.table, events, story=story)
    undoable = (play.sealed and story is None) or undoing.changed(before, play.table)
    minor = undoable and undoing.is_minor(before, play.table, play.actor)
    names = people(notes, before, play.table)
    entry = Entry(play.actor, play.channel, play.now, notes, play.sealed, minor=minor, names=names)
    return Outcome(play.table, events, entry, undoing.snapshot(before) if undoable else None, story=story)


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


def run_linked(play: Play, move: Move) -> Outcome:
    """Run a move, and update each channel's tally. A move that changes the links cannot be undone."""
    before = play.table

    def counted(play: Play) -> None:
        move(play)
        tally.settle_linked(play, before)

    outcome = run(play, counted)
    links_before = before.links
    links_after = outcome.table.links
    if links_before and links_after and links_before.channels != links_after.channels:
        return replace(outcome, snapshot=None, entry=outcome.entry and replace(outcome.entry, minor=False))
    return outcome


def still_linked(then: Play, now: Table) -> Table:
    """Give an undo snapshot without whatever was open in channels since deleted or unlinked."""
    then.table = replace(then.table, **now.part(Scope.LASTING))
    erasure.close_gone(then)
    return then.table


def as_posted(table: Table, past: Past) -> Past:
    """Keep only the notes of an undone move that its own channel saw, as its cards will quote them."""
    entry = past.entry
    seen = table.reading(Viewer(channel=entry.channel), frozenset())
    # If it also played out elsewhere, cards there are closed too, and must not quote it.
    room = entry.channel if any(note.channel for note in entry.notes) else None
    notes = tuple(replace(note, secluded=room) for note in entry.notes if note.read_by(seen))
    return replace(past, entry=replace(entry, notes=notes))
