"""What a move and an undo also need at a table that has had linked channels."""

from bot.rules.campaign import erasure
from bot.rules.engine import tally
from bot.rules.engine.play import Play
from bot.rules.model.events import Outcome
from bot.rules.model.log import Past
from bot.rules.model.table import Scope, Table
from bot.rules.model.values import replace
from bot.rules.model.viewer import Viewer
from bot.runtime import moves


def run(play: Play, move: moves.Move) -> Outcome:
    """Make a move, and keep each channel's tally. An unlink cannot be undone, whatever it closed."""
    before = play.table

    def counted(play: Play) -> None:
        move(play)
        tally.settle_linked(play, before)

    outcome = moves.run(play, counted)
    was, now = before.links, outcome.table.links
    if was and now and was.channels != now.channels:
        return replace(outcome, snapshot=None, entry=outcome.entry and replace(outcome.entry, minor=False))
    return outcome


def still_linked(then: Play, now: Table) -> Table:
    """Give an earlier state of a game, less what waited in channels that are deleted or no longer linked."""
    then.table = replace(then.table, **now.part(Scope.LASTING))
    erasure.close_gone(then)
    return then.table


def as_posted(table: Table, past: Past) -> Past:
    """Keep of an undone move only what its own channel saw, for the words that replace its cards."""
    entry = past.entry
    seen = table.reading(Viewer(channel=entry.channel), frozenset())
    # If it also played out elsewhere, cards there are closed too, and must not quote it.
    room = entry.channel if any(note.channel for note in entry.notes) else None
    notes = tuple(replace(note, secluded=room) for note in entry.notes if note.read_by(seen))
    return replace(past, entry=replace(entry, notes=notes))
