"""Putting NPCs together, and parting them (G1)."""

from bot.rules.engine import targets
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.facts.encounters import Grouped
from bot.rules.model.values import RuleError, replace


def group(play: Play, npcs: Ref | list[int], together: bool = True) -> None:
    """Have NPCs share a turn, at the lowest of their initiatives, or take their own again."""
    play.require_gm("group NPCs")
    members = sorted(targets.find(play, npcs), key=lambda c: c.id)
    for member in members:
        if not (member.npc and member.takes_turns):
            raise RuleError(f"{member.name} is not an NPC who takes turns. Leave them out.")
    if together and (len(members) < 2 or len({(c.family, c.side) for c in members}) > 1):
        raise RuleError(
            "A group is two or more numbered NPCs of one name and side, such as Guard. Name those."
        )
    number = play.new_id() if together else None
    regrouped = {
        c.id: replace(c, group=number, group_name=c.family if together and c.group_name else None)
        for c in members
    }
    play.update(characters=play.table.characters | regrouped)
    for channel in play.table.encounters:
        _reseat(play.at(channel), members, together=together)
    play.report(Grouped(tuple(members), together))


def _reseat(play: Play, members: list[Character], *, together: bool) -> None:
    """Give the members new slots in the turn order: one each, or with `together` one that they share.

    A shared slot takes the initiative of the member who acts last, not counting hidden ones unless all are.
    """
    here = [combatant for c in members if (combatant := play.combatant_or_none(c.id))]
    if not here:
        return
    seen = [c for c in here if not play.table.characters[c.character].hidden]
    last = max(seen or here, key=lambda c: c.slot)
    shared = play.new_id()
    for old in here:
        like = last if together else old
        slot = (*like.slot[:-1], shared if together else play.new_id())
        moved = replace(old, initiative=like.initiative, next_initiative=like.next_initiative, slot=slot)
        play.update_encounter(combatants=play.encounter.combatants | {old.character: moved})
