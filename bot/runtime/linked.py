"""The extra steps of a move and an undo at a table that has, or had, linked channels."""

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
    """Run a move, and update each channel's tally. A move that changes the links cannot be undone."""
    before = play.table

    def counted(play: Play) -> None:
        move(play)
        tally.settle_linked(play, before)

    outcome = moves.run(play, counted)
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
