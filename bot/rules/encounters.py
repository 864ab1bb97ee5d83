"""Opening, joining, running and ending an encounter (E1, E2, S3)."""

from msgspec.structs import replace

from bot.rules import budget, cast, effects, focus, ground, harm, order, surprise
from bot.rules.base import CharacterId, RuleError
from bot.rules.cast import Ref
from bot.rules.events import Escaped
from bot.rules.names import counted, listed
from bot.rules.play import Play
from bot.rules.state import MAX_COMBATANTS, Character, Combatant, Encounter, Turn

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
    """Give whom a turn's button acts for: whoever the card shows acting on a Delay, or whose turn it is."""
    turn = require_turn(play, turn_id)
    fired = cast.fired(play.table, play.encounter, play.viewer)
    character = next(filter(play.controls, fired), None) or play.table.characters[turn.character]
    if not play.controls(character):
        raise RuleError(f"It is {budget.whose_turn(play)}. Wait for yours: the card will ping you.")
    if fired and character not in fired:
        raise RuleError(
            f"{fired[0].name}'s Delay has fired, so these buttons are theirs until they act. "
            "To go on meanwhile, use `/attack`, `/check` or `/act`."
        )
    if expected not in (None, character.id):
        raise RuleError(f"{character.name} is acting now. Use the turn card again.")
    return character


def require_turn(play: Play, turn_id: int) -> Turn:
    """Find the turn that a button was drawn for."""
    for encounter in play.table.encounters.values():
        if encounter.turn and encounter.turn.id == turn_id:
            play.channel = encounter.channel
            return encounter.turn
    raise RuleError("That turn is over. Use the newest turn card, or `/encounter show`.")


def vet_initiative(play: Play, character: Character, initiative: int) -> None:
    """Hold a chosen initiative to E2's limit."""
    highest = order.highest_initiative(character, play.table.house)
    if initiative < 1:
        raise RuleError(f"The lowest initiative is 1. Choose from 1 to {highest}.")
    play.rule(
        initiative > highest,
        f"{character.name}'s initiative can be {highest} at most.",
        f"Choose 1 to {highest}.",
    )


def join(play: Play, initiative: int | None = None, character: Ref | None = None) -> None:
    """Join with a chosen initiative; until their first turn, joining again changes the choice."""
    encounter, who = (
        play.encounter,
        play.own(character) if character is not None else joiner(play, initiative),
    )
    old = encounter.combatants.get(who.id)
    if old and not (may_choose(encounter, old) and initiative is not None):
        how = (
            "the initiative option of `/encounter join`"
            if may_choose(encounter, old)
            else "`/act initiative`"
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
    """Give who joins when nobody is named: the active character, unless this is a second choice."""
    here, active = cast.playing(play.table, play.actor, play.channel), cast.active(play.table, play.actor)
    combatant = play.combatant_or_none(here.id) if here else None
    if here and combatant and initiative is not None and may_choose(play.encounter, combatant):
        return here
    return active or play.own(None)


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
        old = combatants.get(who.id)
        slot = order.slot_for(who, chosen, old.slot[-1] if old else play.new_id())
        late = encounter.round > 0 and (slot < encounter.slot or who.id in encounter.gone)
        seated = old or Combatant(
            who.id, chosen, slot, position=ground.position(play.table, encounter, who) or 0
        )
        combatants[who.id] = replace(
            seated, initiative=chosen, slot=slot, acted=late, missed=late, new=encounter.round > 0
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
        require_turn(play, turn_id)
    budget.require_begun(play)
    turn = play.encounter.turn
    if turn is None:
        raise RuleError("Nobody here can act. Heal or add someone, or close it with `/encounter end`.")
    character = play.table.characters[turn.character]
    if not play.controls(character):
        raise RuleError(
            f"It is {budget.whose_turn(play)}, so it is not yours to end. Wait, or ask the {play.ruleset.gm}."
        )
    focus.keep_dice(play, character.id)
    if character.hidden:
        play.note(f"The {play.ruleset.gm}'s turn ends.", silent=True)
    else:
        play.note(f"{character.name}'s turn ends.", character, silent=True)
    pass_turn(play)


def pass_turn(play: Play) -> None:
    """Count the turn as played, and begin the next."""
    play.count_round()
    order.advance(play)


def place(play: Play, character: Ref, position: int) -> None:
    """Set where a combatant stands on the line (E13)."""
    play.require_gm("place a combatant")
    who = play.find(character)
    play.combatant(who)
    before = play.encounter
    put_at(play, who, position)
    play.note(f"{who.name} is placed at position {position}.", who)
    announce_escape(play, before, who)


def announce_escape(play: Play, before: Encounter, who: Character, other: Character | None = None) -> None:
    """Say so if a character has just got out of range of every standing foe, or with none, of `other`."""
    table, riding = play.table, ground.convoy(play.table, who)
    foes = [
        c
        for key in before.combatants
        if (c := table.characters[key]).side != who.side and c.takes_turns and table.able(c)
        if not c.hidden and c not in riding
    ] or ([other] if other and not other.hidden else [])
    was, now = (any(ground.band(e, who, foe) is not None for foe in foes) for e in (before, play.encounter))
    if before.round and was and not now:
        play.note(
            f"🏁 {who.name} is out of range of {listed((c.name for c in foes), most=4)}, and got away.",
            who,
        )
        play.events.append(Escaped(before.id, who.id))


def let_go(play: Play, character: Ref) -> None:
    """Take someone who has got away out of the encounter, with their vehicle and all aboard."""
    play.require_gm("remove a combatant")
    who = play.find(character)
    play.combatant(who)
    turn = play.encounter.turn
    leaving = [c for c in ground.convoy(play.table, who) if play.combatant_or_none(c.id)]
    for rider in sorted(leaving, key=lambda c: turn is not None and c.id == turn.character):
        remove(play, rider.id)


def put_at(play: Play, character: Character, position: int) -> None:
    """Move a combatant, together with its vehicle and all aboard."""
    for rider in ground.convoy(play.table, character):
        if rider.id in play.encounter.combatants:
            play.update_combatant(rider.id, position=position)


def remove(play: Play, character: Ref) -> None:
    """Take a character out of the encounter; it stays at the table."""
    play.require_gm("remove a combatant")
    who = play.find(character)
    play.combatant(who)
    if budget.on_turn(play, who):
        focus.keep_dice(play, who.id)
    play.note(f"{who.name} leaves the encounter.", who)
    drop(play, play.table.characters[who.id])


def drop(play: Play, character: Character) -> None:
    """Take a character out of the order. If it was acting, the next turn begins."""
    encounter = play.encounter
    leaving = encounter.combatants[character.id]
    effects.stop_clocks(play, character)
    play.update_encounter(
        combatants={
            key: replace(other, defending=None) if other.defending == character.id else other
            for key, other in encounter.combatants.items()
            if key != character.id
        },
        gone=(*encounter.gone, character.id) if leaving.acted and not leaving.missed else encounter.gone,
    )
    if budget.on_turn(play, character):
        order.advance(play)


def end(play: Play, winner: Ref | None = None) -> None:
    """Close the encounter, and pay out its social stakes."""
    play.require_gm("end an encounter")
    focus.keep_dice(play, play.encounter.turn.character if play.encounter.turn else None)
    encounter = play.encounter
    if winner is not None and not encounter.social:
        raise RuleError("Only a social encounter has a winner. Leave the winner option out.")
    winners = [*encounter.winners, *([] if winner is None else [play.find(winner).id])]
    length = f" after {counted(encounter.played, 'round')}" if encounter.played else ""
    play.note(f"The encounter ends{length}.")
    for key in dict.fromkeys(winners):
        if who := play.table.characters.get(key):
            gain = ", and gains 1 Mind" if who.maximum("Mind") else ""
            play.note(f"{who.name} wins{gain}.", harm.wound(play, who, "Mind", -1))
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
    if session and (rounds := encounter.played - encounter.recapped):
        play.update(session=replace(session, encounters=(*session.encounters[-199:], rounds)))
