"""Running a move from start to finish."""

from collections.abc import Callable
from typing import TypeAlias

from bot.rules import order, undo
from bot.rules.events import Entry, Note, Outcome
from bot.rules.play import Play

Move: TypeAlias = Callable[[Play], object]


def run(play: Play, move: Move) -> Outcome:
    """Make a move, and give the new table, its events, its log entry and its undo image."""
    before = play.table
    move(play)
    order.resume_stalled(play)
    notes = tuple(event for event in play.events if isinstance(event, Note))
    if not notes:
        return Outcome(play.table, tuple(play.events))
    entry = Entry(play.actor, play.channel, play.now, notes, play.sealed)
    undoable = play.sealed or undo.changed(before, play.table)
    return Outcome(play.table, tuple(play.events), entry, undo.image(before) if undoable else None)
