"""Making a move: the move itself, then what follows from any move."""

from collections.abc import Callable
from typing import TypeAlias

from bot.rules.campaign import bounds, tables, timers
from bot.rules.checks import contests, lifecycle
from bot.rules.combat import queueing, upkeep
from bot.rules.engine.play import Play
from bot.rules.health import dying
from bot.rules.model.character import Character
from bot.rules.model.checks import Contest, may_roll
from bot.rules.turns.initiative import resume_stalled

Move: TypeAlias = Callable[[Play], object]


def make(play: Play, move: Move) -> None:
    """Make a move. Afterwards nothing waits for the newly dead, and no encounter stands still needlessly."""
    start, before = play.table, play.table.characters
    if start.encounters:
        upkeep.start_turns(play)  # An erasure can begin a turn, and is no move.
    move(play)
    if play.table.characters is not before:
        for character in play.table.characters.values():
            if character.dead and character.id in before and not before[character.id].dead:
                _stop_waiting(play, character)
    dying.settle(play, start)
    resume_stalled(play)
    if play.table.encounters:
        queueing.lapse(play, start)
        upkeep.start_turns(play)
        upkeep.make_queued(play)
        dying.settle(play, start)
    timers.note_move(play, start)
    tables.note_willing(play)
    tables.age_import(play)
    bounds.hold(play, start)


def _stop_waiting(play: Play, dead: Character) -> None:
    play.update(assists=tuple(assist for assist in play.table.assists if assist.helper != dead.id))
    for check in play.table.checks.values():
        seat = next((seat for seat in check.seats if seat.who.character == dead.id), None)
        if seat and isinstance(check, Contest) and not check.over:
            contests.leave(play.at(check.channel), check, seat)
        elif seat and may_roll(check, seat):
            lifecycle.pass_over(play, check, seat)
