"""Opening, joining, running and ending an encounter (E1, E2, S3)."""

from msgspec.structs import replace

from bot.rules import budget, effects, ground, harm, order, surprise
from bot.rules.base import CharacterId, RuleError
from bot.rules.cast import Ref
from bot.rules.names import counted, listed
from bot.rules.play import Play
from bot.rules.state import MAX_COMBATANTS, Character, Combatant, Encounter

MAX_ENCOUNTERS = 20


def start(play: Play, social: bool = False) -> None:
    """Open an encounter for joining."""
    play.require_gm("start an encounter")
    if play.channel in play.table.encounters:
        raise RuleError(
            "An encounter is already open here. See `/encounter show`, or close it with `/encounter end`."
        )
    if len(play.table.encounters) >= MAX_ENCOUNTERS:
        raise RuleError(f"This table has {MAX_ENCOUNTERS} encounters open. Close one with `/encounter end`.")
    encounter = Encounter(play.new_id(), play.channel, play.actor, social)
    play.update(encounters=play.table.encounters | {play.channel: encounter})
    play.note(f"A {'social' if social else 'combat'} encounter opens.", silent=True)


def current(play: Play, encounter_id: int) -> Encounter:
    """Find the encounter that a button was drawn for."""
    encounter = play.table.encounters.get(play.channel)
    if encounter is None or encounter.id != encounter_id:
        raise RuleError("That encounter is over. `/encounter show` finds the open one, if there is any.")
    return encounter


def acting(play: Play, turn_id: int, expected: CharacterId | None = None) -> Character:
    """Give whom a turn's button acts for: the caller's character with a fired Delay, or whose turn it is."""
    encounter = next((e for e in play.table.encounters.values() if e.turn and e.turn.id == turn_id), None)
    if encounter is None or encounter.turn is None:
        raise RuleError("That turn is over. Use the newest turn card, or `/encounter show`.")
    play.channel = encounter.channel
    fired = (play.table.characters[c.character] for c in encounter.combatants.values() if c.fired)
    mine = next((c for c in fired if c.player == play.actor or (c.npc and play.is_gm)), None)
    character = mine or play.table.characters[encounter.turn.character]
    if not play.controls(character):
        raise RuleError(f"It is {budget.whose_turn(play)}. Wait for yours: the card will ping you.")
    if expected not in (None, character.id):
        raise RuleError("That action has been taken. Use the turn card for another.")
    return character


def vet_initiative(play: Play, character: Character, initiative: int) -> None:
    """Hold a chosen initiative to E2's limit."""
    highest = order.highest_initiative(character, play.table.house)
    if initiative < 1:
        raise RuleError(f"The lowest initiative is 1. Choose from 1 to {highest}.")
    play.rule(
        initiative > highest,
        f"{character.name}'s initiative can be {highest} at most. Choose 1 to {highest}.",
    )


def join(play: Play, initiative: int | None = None, character: Ref | None = None) -> None:
    """Join with a chosen initiative; before round 1, joining again changes the choice."""
    encounter, who = play.encounter, play.own(character)
    old = encounter.combatants.get(who.id)
    if old and (encounter.round or initiative is None):
        how = "`/act initiative`" if encounter.round else "the initiative option of `/encounter join`"
        raise RuleError(f"{who.name} is already in this encounter. To change initiative, use {how}.")
    play.rule(who.dead, f"{who.name} is dead. Play another with `/character use` or `/character new`.")
    enter(play, [who], initiative)


def enter(play: Play, characters: list[Character], initiative: int | None) -> None:
    """Seat characters in the order. A late arrival acts this round only if its slot is still to come."""
    encounter, combatants = play.encounter, dict(play.encounter.combatants)
    if len(combatants.keys() | {who.id for who in characters}) > MAX_COMBATANTS:
        raise RuleError(
            f"An encounter holds {MAX_COMBATANTS} combatants. Make room with `/encounter remove`."
        )
    if initiative is not None:
        vet_initiative(play, characters[0], initiative)
    for who in characters:
        chosen = initiative or order.highest_initiative(who, play.table.house)
        if old := combatants.get(who.id):
            combatants[who.id] = replace(
                old, initiative=chosen, slot=order.slot_for(who, chosen, old.slot[-1])
            )
            continue
        slot, ride = order.slot_for(who, chosen, play.new_id()), combatants.get(who.aboard or 0)
        late = encounter.round > 0 and (slot < encounter.slot or who.id in encounter.gone)
        combatants[who.id] = Combatant(
            who.id, chosen, slot, position=ride.position if ride else 0, acted=late
        )
    play.update_encounter(combatants=combatants)
    first = combatants[characters[0].id]
    text = (
        f"{listed(who.name for who in characters)} {'joins' if len(characters) == 1 else 'join'} the "
        "encounter"
    )
    full = f"{text} at initiative {first.initiative}{', from the next round' if first.acted else ''}."
    if characters[0].npc and not encounter.round:
        play.note(f"{text}.", *characters, silent=True)
        play.note(full, *characters, only=())
    else:
        play.note(full, *characters, silent=not encounter.round)


def begin(play: Play) -> None:
    """Start round 1."""
    play.require_gm("begin round 1")
    if play.encounter.round:
        raise RuleError("The encounter has already begun. `/encounter next` ends a turn.")
    if not any(c.takes_turns and play.table.able(c) for c in map(play.find, play.encounter.combatants)):
        raise RuleError("Nobody who can act has joined yet. Players tap Join, and you use `/npc add`.")
    surprise.close(play)
    play.note("Round 1 begins.", silent=True)
    order.advance(play)


def end_turn(play: Play, turn_id: int | None = None) -> None:
    """End the turn, as its player or a GM."""
    if turn_id is not None:
        acting(play, turn_id)
    budget.require_begun(play)
    turn = play.encounter.turn
    if turn is None:
        raise RuleError("Nobody here can act. Heal or add someone, or close it with `/encounter end`.")
    character = play.table.characters[turn.character]
    if not play.controls(character):
        raise RuleError(
            f"It is {budget.whose_turn(play)}, so it is not yours to end. Wait, or ask the {play.ruleset.gm}."
        )
    whose = budget.whose_turn(play)
    text = f"The{whose[3:]} ends." if character.hidden else f"{whose} ends."
    play.note(text, *([] if character.hidden else [character]), silent=True)
    order.advance(play)


def place(play: Play, character: Ref, position: int) -> None:
    """Set where a combatant stands on the line (E13)."""
    play.require_gm("place a combatant")
    who = play.find(character)
    play.combatant(who)
    put_at(play, who, position)
    play.note(f"{who.name} is placed at position {position}.", who)


def put_at(play: Play, character: Character, position: int) -> None:
    """Move a combatant, together with its vehicle and all aboard."""
    vehicle = ground.vehicle_of(play.table, character) or character
    for rider in (vehicle, *ground.crew(play.table, vehicle)):
        if rider.id in play.encounter.combatants:
            play.update_combatant(rider.id, position=position)


def remove(play: Play, character: Ref) -> None:
    """Take a character out of the encounter; it stays at the table."""
    play.require_gm("remove a combatant")
    who = play.find(character)
    play.combatant(who)
    play.note(f"{who.name} leaves the encounter.", who)
    drop(play, who)


def drop(play: Play, character: Character) -> None:
    """Take a character out of the order. If it was acting, the next turn begins."""
    encounter = play.encounter
    effects.stop_clocks(play, character)
    play.update_encounter(
        combatants={
            key: replace(other, defending=None) if other.defending == character.id else other
            for key, other in encounter.combatants.items()
            if key != character.id
        },
        gone=(*encounter.gone, character.id) if encounter.combatants[character.id].acted else encounter.gone,
    )
    if budget.on_turn(play, character):
        order.advance(play)


def end(play: Play, winner: Ref | None = None) -> None:
    """Close the encounter, and pay out its social stakes."""
    play.require_gm("end an encounter")
    encounter = play.encounter
    if winner is not None and not encounter.social:
        raise RuleError("Only a social encounter has a winner. Leave the winner option out.")
    winners = [*encounter.winners, *([] if winner is None else [play.find(winner).id])]
    play.note(f"The encounter ends after {counted(encounter.round, 'round')}.")
    for key in dict.fromkeys(winners):
        if who := play.table.characters.get(key):
            play.note(f"{who.name} wins, and gains 1 Mind.", harm.wound(play, who, "Mind", -1))
    close(play)


def close(play: Play) -> None:
    """Clear an encounter away. Effects stop counting, and unused help lapses (D8)."""
    surprise.close(play, settle=False)
    encounter, session = play.encounter, play.table.session
    for key in encounter.combatants:
        effects.stop_clocks(play, play.table.characters[key])
    others = {channel: other for channel, other in play.table.encounters.items() if other is not encounter}
    busy = {key for other in others.values() for key in other.combatants} - encounter.combatants.keys()
    play.update(encounters=others, assists=tuple(a for a in play.table.assists if a.helper in busy))
    if session and encounter.round:
        play.update(session=replace(session, encounters=(*session.encounters[-199:], encounter.round)))
