"""Making a move: the move itself, then what follows from any move."""

from collections.abc import Callable
from typing import TypeAlias

from bot.rules import killswitch
from bot.rules.campaign import bounds, seclusion, swapping, tables, timers
from bot.rules.checks import contests, lifecycle
from bot.rules.combat import queueing, turn_taking, upkeep
from bot.rules.engine.play import Play
from bot.rules.health import dying, maximums
from bot.rules.model.character import Character
from bot.rules.model.checks import Contest, may_roll
from bot.rules.story import clues
from bot.rules.turns.initiative import resume_stalled

Move: TypeAlias = Callable[[Play], object]


def make(play: Play, move: Move, new_phrase: Callable[[], str]) -> None:
    """Run a move, then the bookkeeping that follows every move.

    The result is left in `play.table` and `play.events`. If the move raises a `RuleError`, the caller
    discards the play. `new_phrase` makes a Kill Switch phrase, in case the move gave a player a character.
    """
    start = play.table
    if start.encounters:
        upkeep.start_turns(play)  # An erasure is not a move, and may have left a turn's start to play out.
    move(play)
    seclusion.make_used_npcs_known(play)
    if play.table.characters is not start.characters:
        for character in play.table.characters.values():
            if (
                character.dead
                and character.id in start.characters
                and not start.characters[character.id].dead
            ):
                _stop_waiting(play, character)
    maximums.settle(play, start)
    dying.settle(play, start)

    # If the move began a turn, play out its start. That can change wounds, so they are settled again.
    before_turns = play.table
    resume_stalled(play)
    if play.table.encounters:
        queueing.lapse(play, start)
        upkeep.start_turns(play)
        upkeep.make_queued(play)
    contests.close_interrupted(play, start)
    if start.encounters or play.table.encounters:
        maximums.settle(play, before_turns)
        dying.settle(play, start)

    if start.checks:
        clues.hand_out(play)
    if start.unplayed:
        swapping.strike_played(play, start)
    timers.restart_clocks(play, start)
    tables.allow_dms(play)
    killswitch.deal_with_new_characters(play, start, new_phrase)
    tables.expire_import(play)
    bounds.enforce(play, start)


def _stop_waiting(play: Play, dead: Character) -> None:
    """Drop the help that a character who has just died was offering, and skip their rolls and their turn."""
    play.update(assists=tuple(assist for assist in play.table.assists if assist.helper != dead.id))
    for check in play.table.checks.values():
        seat = next((seat for seat in check.seats if seat.who.character == dead.id), None)
        if seat and may_roll(check, seat) and not isinstance(check, Contest):
            lifecycle.pass_over(play, check, seat)
    for channel, encounter in play.table.encounters.items():
        acting = encounter.turn.members if encounter.turn else ()
        if dead.id in acting and all(play.table.characters[key].dead for key in acting):
            turn_taking.pass_turn(play.at(channel))
