"""Which ready-made characters have not been played yet, and so may be swapped for another."""

from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.events import CheckChanged
from bot.rules.model.table import Table


def may_swap(table: Table, character: Character) -> bool:
    """Tell whether this is an unplayed character, that its player has as their active one."""
    is_active = table.active.get(character.player or 0) == character.id
    return character.id in table.unplayed and is_active and not table.doomed(character.id)


def remember(play: Play, taken: Character) -> None:
    play.update(unplayed=(*play.table.unplayed, taken.id))


def strike_played(play: Play, start: Table) -> None:
    """After a move, strike off each character that it changed, rolled for, or put in an encounter.

    A roll counts only if its player made it, so that losing the swap never tells of a GM's secret roll.
    """
    table = play.table
    played = table.in_encounters()
    checks = (event.check for event in play.events if isinstance(event, CheckChanged))
    rollers = (seat.who for check in checks for seat in check.seats if seat.roll)
    played.update(who.character or 0 for who in rollers if who.player == play.actor)
    played.update(key for key in start.unplayed if table.characters.get(key) != start.characters.get(key))
    if not played.isdisjoint(table.unplayed):
        play.update(unplayed=tuple(key for key in table.unplayed if key not in played))
