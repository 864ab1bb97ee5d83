"""Joining an encounter, at a chosen initiative (E2)."""

from bot.rules.engine import groups, lookup
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.health import harm
from bot.rules.model.character import Character
from bot.rules.model.encounter import MAX_COMBATANTS, Combatant, Encounter
from bot.rules.model.facts.encounters import AlreadyIn, Joined
from bot.rules.model.names import command
from bot.rules.model.values import CharacterId, RuleError, replace
from bot.rules.turns import positions
from bot.rules.turns.initiative import highest_initiative, slot_for


def vet_initiative(play: Play, character: Character, initiative: int) -> None:
    """Hold a chosen initiative to E2's limit."""
    highest = highest_initiative(character, play.table.house)
    if initiative < 1:
        raise RuleError(f"The lowest initiative is 1. Choose from 1 to {highest}.")
    play.rule(
        initiative > highest,
        f"{character.name}'s initiative can be {highest} at most.",
        f"Choose 1 to {highest}.",
    )


def join(play: Play, initiative: int | None = None, character: Ref | None = None) -> None:
    """Join with a chosen initiative; until their first turn, joining again changes the choice."""
    if character is not None and (group := groups.meant(play, character)):
        members = (c for c in play.table.characters.values() if c.group == group[0].group and not c.dead)
        if absent := [c for c in members if not play.combatant_or_none(c.id)]:
            enter(play, absent, initiative)
            return
        character = group[0].id
    encounter = play.encounter
    who = play.own(character) if character is not None else joiner(play, initiative)
    old = encounter.combatants.get(who.id)
    if old and not who.takes_turns:
        play.report(AlreadyIn(who))  # No refusal, as it may have come with its crew in this same move.
        return
    if old and not (may_choose(encounter, old) and initiative is not None):
        how = (
            f"the initiative option of {command('encounter join')}"
            if may_choose(encounter, old)
            else command("act initiative")
        )
        raise RuleError(f"{who.name} is already in this encounter. To change initiative, use {how}.")
    play.require_alive(who)
    if old is None:
        harm.warn_if_bodiless(play, who)
    enter(play, [who], initiative)


def may_choose(encounter: Encounter, combatant: Combatant) -> bool:
    """Tell whether a combatant may still choose its initiative for free: until its first turn."""
    return not encounter.round or combatant.new


def joiner(play: Play, initiative: int | None = None) -> Character:
    """Choose who joins when the caller names nobody.

    That is their active character, unless they are changing the initiative of one who has already joined.
    """
    here = lookup.playing(play.table, play.actor, play.channel)
    active = lookup.active(play.table, play.actor)
    combatant = play.combatant_or_none(here.id) if here else None
    if here and combatant and initiative is not None and may_choose(play.encounter, combatant):
        return here
    return active or play.own(None)


def enter(play: Play, characters: list[Character], initiative: int | None) -> None:
    """Put characters in the turn order. A latecomer acts this round only if its slot is still to come."""
    combatants = dict(play.encounter.combatants)
    if len(combatants.keys() | {who.id for who in characters}) > MAX_COMBATANTS:
        raise RuleError(
            f"An encounter holds {MAX_COMBATANTS} combatants. Make room with {command('encounter remove')}."
        )
    if initiative is not None:
        vet_initiative(play, characters[0], initiative)
    for who in characters:
        _seat(play, combatants, who, initiative)
    play.update_encounter(combatants=combatants)
    for hidden in dict.fromkeys(who.hidden for who in characters):
        _report(play, [who for who in characters if who.hidden == hidden])
    for who in characters:
        bring_vehicle(play, who)


def bring_vehicle(play: Play, rider: Character) -> None:
    """Bring in the vehicle that a combatant is aboard, if there is room, so that it can be attacked."""
    vehicle = positions.working_vehicle(play.table, rider)
    present = play.encounter.combatants
    if vehicle and vehicle.id not in present and len(present) < MAX_COMBATANTS:
        enter(play, [vehicle], None)


def _seat(
    play: Play, combatants: dict[CharacterId, Combatant], who: Character, initiative: int | None
) -> None:
    """Give a character its slot. That is its group's, and a new initiative is the whole group's."""
    encounter = play.encounter
    cast = play.table.characters
    mates = [c for c in combatants.values() if cast[c.character].group == who.group] if who.group else []
    old = combatants.get(who.id)
    if mates and (
        initiative in (None, mates[0].initiative) or not all(may_choose(encounter, c) for c in mates)
    ):
        chosen = mates[0].initiative
        slot = mates[0].slot
        passed = mates[0].acted
        moved = []
    else:
        chosen = initiative or highest_initiative(who, play.table.house)
        slot = slot_for(who, chosen, old.slot[-1] if old else play.new_id())
        passed = slot < encounter.slot
        moved = mates
    place = positions.position(play.table, encounter, who) or 0
    for seated in (*moved, old or Combatant(who.id, chosen, slot, position=place)):
        late = encounter.round > 0 and (passed or seated.character in encounter.gone)
        combatants[seated.character] = replace(
            seated, initiative=chosen, slot=slot, acted=late, missed=late, new=encounter.round > 0
        )


def _report(play: Play, characters: list[Character]) -> None:
    """Say who has joined. Before round 1, the initiative of NPCs is for the GMs alone."""
    gathering = not play.encounter.round
    first = play.combatant(characters[0])
    joined = Joined(tuple(characters), first.initiative, next_round=first.acted, on_card=False)
    if not characters[0].takes_turns:
        play.report(Joined(tuple(characters), on_card=gathering))
    elif characters[0].npc and gathering:
        play.report(Joined(tuple(characters)))
        play.report(joined, only=())
    else:
        play.report(replace(joined, on_card=gathering))
