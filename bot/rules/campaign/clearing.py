"""Clearing a finished encounter's foes from the table. Their saved sheets stay."""

from bot.rules.campaign import characters, npcs, seclusion
from bot.rules.combat import leftovers, loot
from bot.rules.engine.play import Play
from bot.rules.model.events import SurvivorsLeft
from bot.rules.model.facts.characters import NpcsRemoved
from bot.rules.model.names import command, listed
from bot.rules.model.values import RuleError


def clear_npcs(play: Play, encounter_id: int, survivors: bool = False) -> None:
    """Remove the fallen foes and offer the rest, or with `survivors` remove them all."""
    play.require_gm("clear NPCs")
    foes = leftovers.clearable(play.table, encounter_id)
    if not foes:
        raise RuleError(
            f"No foe of that encounter is left to clear. {command('npc remove')} takes any NPC by name."
        )
    if left := loot.left(play.table, encounter_id):
        names = listed(pile.label for pile in left)
        play.confirm(f"The fallen still carry {names}. To keep any of it, tap Loot first.", "Clear anyway")
    staying = [] if survivors else [who for who in foes if play.table.up(who)]
    leaving = [who for who in foes if who not in staying]
    seclusion.report_apart(play, leaving, NpcsRemoved)
    characters.discard_all(play, leaving)
    if staying:
        play.events.append(SurvivorsLeft(encounter_id, tuple(who.name for who in staying)))


def clear_chosen(play: Play, chosen: list[int]) -> None:
    """Remove any NPCs, after asking if some still have loot."""
    play.require_gm("clear NPCs")
    laden = [who.name for who in map(play.find, chosen) if loot.is_on(play.table, who)]
    if laden:
        question = f"There is still loot on {listed(laden, most=3)}. To keep it, tap Loot first."
        play.confirm(question, "Clear anyway")
    npcs.remove_all(play, chosen)
