"""Whose turn comes next (E2, E6, C4), and what a new turn or round brings."""

from operator import attrgetter

from bot.rules.engine.play import Play
from bot.rules.health import lapses, owing
from bot.rules.model.character import Character, Slot
from bot.rules.model.encounter import Combatant, Encounter, Turn
from bot.rules.model.facts.encounters import TurnBegan
from bot.rules.model.house import HouseRules
from bot.rules.model.values import replace


def highest_initiative(character: Character, house: HouseRules) -> int:
    """Give the highest initiative that a character may choose."""
    score = character.derived("Initiative")
    return max(1, min(score, house.initiative_cap or score))


def slot_for(character: Character, initiative: int, joined: int) -> Slot:
    """Order by initiative, then Score, then PCs before NPCs, then who joined first."""
    return (-initiative, -character.derived("Initiative"), int(character.npc), joined)


def in_order(encounter: Encounter) -> list[Combatant]:
    """List the combatants, first to act first."""
    return sorted(encounter.combatants.values(), key=attrgetter("slot"))


def advance(play: Play) -> None:
    """Begin the next turn, in a new round if need be. When nobody can act, the encounter waits."""
    for combatant in play.encounter.combatants.values():
        if combatant.fired:
            play.update_combatant(combatant.character, fired=False)
            lapses.announce(play, play.table.characters[combatant.character])
    table, last = play.table, play.encounter.turn
    if not any(
        owing.has_turn(table, table.characters[key], c) for key, c in play.encounter.combatants.items()
    ):
        play.update_encounter(turn=None)
        return
    while (chosen := _next(play)) is None:
        _new_round(play)
    character = table.characters[chosen.character]
    previous = table.characters.get(last.character) if last else None
    ping = not (character.npc and previous is not None and previous.npc)
    play.update_encounter(
        turn=Turn(play.new_id(), character.id, play.now, ping, fresh=True), slot=chosen.slot
    )
    play.update_combatant(
        character.id,
        primary=None,
        secondary=(),
        improvised=(),
        delay=None,
        defending=None,
        dodging=None,
        new=False,
        reeling=False,
    )
    if chosen.delay:
        lapses.announce(play, character)
    play.report(TurnBegan(play.encounter.round, None if character.hidden else character))


def resume_stalled(play: Play) -> None:
    """Carry on in any encounter that had nobody to act, if it now has someone."""
    for encounter in play.table.encounters.values():
        if encounter.round and encounter.turn is None:
            advance(play.at(encounter.channel))


def _next(play: Play) -> Combatant | None:
    """Find who is next in this round, and mark them and all passed over as having had their turn."""
    encounter, chosen, reached = play.encounter, None, {}
    for combatant in in_order(encounter) if encounter.round else ():
        if not combatant.acted:
            reached[combatant.character] = replace(combatant, acted=True)
            character = play.table.characters[combatant.character]
            if owing.has_turn(play.table, character, combatant) and not (
                encounter.round == 1 and character.side == encounter.surprised
            ):
                chosen = combatant
                break
            reached[combatant.character] = replace(
                combatant, acted=True, missed=True, delay=None, defending=None, dodging=None
            )
    play.update_encounter(combatants=encounter.combatants | reached)
    return chosen


def _new_round(play: Play) -> None:
    encounter, combatants = play.encounter, {}
    for key, old in encounter.combatants.items():
        initiative = old.next_initiative or old.initiative
        slot = slot_for(play.table.characters[key], initiative, old.slot[-1])
        new = replace(
            old,
            initiative=initiative,
            slot=slot,
            next_initiative=None,
            acted=False,
            missed=False,
            exposed=False,
            activated=(),
            tended=False,
        )
        if play.table.house.stances_until == "round_end":
            new = replace(new, defending=None, dodging=None)
        combatants[key] = new
    surprise_round = encounter.round == 1 and encounter.surprised is not None
    quiet = encounter.round > 0 and not encounter.busy and not surprise_round
    play.update_encounter(
        round=encounter.round + 1, slot=(), combatants=combatants, gone=(), busy=False, quiet=quiet
    )
