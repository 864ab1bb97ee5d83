"""Clearing a finished encounter's foes from the table. Their saved sheets stay."""

from bot.rules.campaign import characters
from bot.rules.combat import leftovers
from bot.rules.engine.play import Play
from bot.rules.model.events import SurvivorsLeft
from bot.rules.model.facts.characters import NpcsRemoved
from bot.rules.model.values import RuleError


def clear_npcs(play: Play, encounter_id: int, survivors: bool = False) -> None:
    """Remove the fallen foes and offer the rest, or with `survivors` remove them all."""
    play.require_gm("clear NPCs")
    foes = leftovers.clearable(play.table, encounter_id)
    if not foes:
        raise RuleError("No foe of that encounter is left to clear. `/npc remove` takes any NPC by name.")
    staying = [] if survivors else [who for who in foes if play.table.up(who)]
    if leaving := [who for who in foes if who not in staying]:
        play.report(NpcsRemoved(tuple(leaving)))
    for who in leaving:
        characters.discard(play, play.table.characters[who.id])
    if staying:
        play.events.append(SurvivorsLeft(encounter_id, tuple(who.name for who in staying)))
