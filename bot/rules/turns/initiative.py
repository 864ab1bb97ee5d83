"""Whose turn comes next (E2, E6, C4), and what a new turn or round brings."""

from operator import attrgetter

from bot.rules.engine import groups
from bot.rules.engine.play import Play
from bot.rules.health import lapses, turn_saves
from bot.rules.model.character import Character, Slot
from bot.rules.model.encounter import Combatant, Encounter, Turn
from bot.rules.model.facts.encounters import TurnBegan
from bot.rules.model.house import HouseRules
from bot.rules.model.values import CharacterId, replace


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
    if fired := [combatant for combatant in play.encounter.combatants.values() if combatant.fired]:
        for combatant in fired:
            play.update_combatant(combatant.character, fired=False)
        _lapse(play, fired)
    table = play.table
    last = play.encounter.turn
    if not any(
        turn_saves.has_turn(table, table.characters[key], c) for key, c in play.encounter.combatants.items()
    ):
        play.update_encounter(turn=None)
        return
    while not (chosen := _next(play)):
        _new_round(play)
    first, *others = sorted((table.characters[c.character] for c in chosen), key=lambda c: (c.hidden, c.id))
    previous = table.characters.get(last.character) if last else None
    ping = not (first.npc and previous is not None and previous.npc)
    turn = Turn(play.new_id(), first.id, play.now, ping, fresh=True, others=tuple(c.id for c in others))
    begun = {
        c.character: replace(
            c,
            primary=None,
            secondary=(),
            improvised=(),
            delay=None,
            defending=None,
            dodging=None,
            new=False,
            reeling=False,
        )
        for c in chosen
    }
    play.update_encounter(turn=turn, slot=chosen[0].slot, combatants=play.encounter.combatants | begun)
    _lapse(play, [c for c in chosen if c.delay])
    play.report(
        TurnBegan(
            play.encounter.round, None if first.hidden else first, groups.turn_name(table, play.encounter)
        )
    )


def _lapse(play: Play, held: list[Combatant]) -> None:
    """Announce that Delays have run out: once for a group's visible members, and once for its hidden."""
    alike: dict[tuple[int, bool], list[Character]] = {}
    for who in (play.table.characters[combatant.character] for combatant in held):
        alike.setdefault((who.group or who.id, who.hidden), []).append(who)
    for who, *others in alike.values():
        lapses.announce(play, replace(who, name=groups.called(who)) if others else who)


def resume_stalled(play: Play) -> None:
    """Carry on in any encounter that had nobody to act, if it now has someone."""
    for encounter in play.table.encounters.values():
        if encounter.round and encounter.turn is None:
            advance(play.at(encounter.channel))


def _next(play: Play) -> list[Combatant]:
    """Find the combatant or group who acts next, and mark them and anyone skipped as having acted."""
    encounter = play.encounter
    reached: dict[CharacterId, Combatant] = {}
    chosen: list[Combatant] = []
    for combatant in in_order(encounter) if encounter.round else ():
        if chosen and combatant.slot != chosen[0].slot:
            break
        if combatant.acted:
            continue
        character = play.table.characters[combatant.character]
        surprised = encounter.round == 1 and character.side == encounter.surprised
        if turn_saves.has_turn(play.table, character, combatant) and not surprised:
            chosen.append(reached.setdefault(character.id, replace(combatant, acted=True)))
        else:
            reached[character.id] = replace(
                combatant, acted=True, missed=True, delay=None, defending=None, dodging=None
            )
    play.update_encounter(combatants=encounter.combatants | reached)
    return chosen


def _new_round(play: Play) -> None:
    encounter = play.encounter
    combatants = {}
    places: dict[Slot, tuple[int, Slot]] = {}  # A group shares its slot, and so its next one.
    for old in sorted(
        encounter.combatants.values(),
        key=lambda c: (not c.next_initiative, play.table.characters[c.character].hidden),
    ):
        if old.slot not in places:
            chosen = old.next_initiative or old.initiative
            places[old.slot] = chosen, slot_for(play.table.characters[old.character], chosen, old.slot[-1])
    for key, old in encounter.combatants.items():
        initiative, slot = places[old.slot]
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
