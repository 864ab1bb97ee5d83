"""The actions of a turn, other than checks and attacks (E4 to E10, E13)."""

from bot.rules import budget, defence, encounters, ground
from bot.rules.base import RuleError
from bot.rules.cast import Ref
from bot.rules.names import MAX_TEXT, checked, fold, words
from bot.rules.play import Play
from bot.rules.sheet import RANGES
from bot.rules.state import Character

MINOR_ACTIONS = {
    "Reload or draw a weapon": ("reload", "draw"),
    "Check a screen": ("screen",),
    "Flip a switch": ("switch", "flip"),
    "Speak": ("speak", "say", "talk", "shout"),
}
MAX_SECONDARY = 12


def move(play: Play, target: Ref, toward: bool, character: Ref | None = None) -> None:
    """Take one step toward or away from someone. It ends cover, and a pilot's step moves all aboard."""
    who, other = _actor(play, character), play.find(target)
    vehicle = ground.vehicle_of(play.table, who)
    if other.id == who.id or (vehicle and vehicle.id in (other.id, other.aboard)):
        raise RuleError(
            f"{other.name} goes wherever {who.name} goes. Name someone else to move toward or away from."
        )
    if vehicle:
        pilot = next((c for c in ground.crew(play.table, vehicle) if play.table.able(c)), who)
        play.rule(
            pilot.id != who.id,
            f"{who.name} is a passenger, and only the pilot moves. Get off with `/act leave`.",
        )
    here, there = play.combatant(who).position, play.combatant(other).position
    budget.secondary(play, who, "Move")
    step = (there > here) - (there < here)
    encounters.put_at(play, who, here + (step if toward else -step or 1))
    play.update_combatant(who.id, cover=None)
    band = ground.band(play.encounter, who, other)
    now = "out of range" if band is None else f"{RANGES[band]} range"
    play.note(f"{who.name} moves {'toward' if toward else 'away from'} {other.name}: {now}.", who, other)


def defend(play: Play, against: Ref, character: Ref | None = None) -> None:
    """Raise PD against one opponent's melee and unarmed attacks (E8). It leaves an earlier round's cover."""
    who, foe = _actor(play, character), play.find(against)
    if foe.id == who.id:
        raise RuleError("Defend names an opponent. Pick someone else.")
    play.combatant(foe)
    leaving = " leaves cover and" if play.combatant(who).cover is not None else ""
    budget.secondary(play, who, "Defend", contradicts="Take Cover")
    play.update_combatant(who.id, defending=foe.id, cover=None)
    play.note(f"{who.name}{leaving} defends against {foe.name}.", who, foe)


def take_cover(play: Play, bonus: int | None = None, character: Ref | None = None) -> None:
    """Take cover until leaving it (E9). A GM may set its bonus, also for cover already taken."""
    if bonus is not None:
        play.require_gm("set a cover bonus")
    who = _actor(play, character)
    if bonus is None or play.combatant(who).cover is None:
        budget.secondary(play, who, "Take Cover", contradicts="Defend")
    amount = defence.COVER if bonus is None else bonus
    play.update_combatant(who.id, cover=amount, defending=None)
    play.note(f"{who.name} takes cover: +{amount} PD, or +{amount // 2} in a round when exposed.", who)


def expose(play: Play, character: Ref | None = None) -> None:
    """Lean out of cover for this round, which halves it."""
    who = _actor(play, character)
    if play.combatant(who).cover is None and who.aboard is None:
        raise RuleError(f"{who.name} is not in cover. Take it with `/act cover`.")
    budget.require_turn(play, who)
    play.update_combatant(who.id, exposed=True)
    play.note(f"{who.name} is exposed: cover counts half this round.", who)


def dodge(play: Play, band: str, character: Ref | None = None) -> None:
    """Add Athletics to PD against ranged attacks from one range (E10)."""
    who = _actor(play, character)
    budget.secondary(play, who, "Dodge")
    play.update_combatant(who.id, dodging=band)
    play.note(f"{who.name} dodges attacks from {band} range.", who)


def delay(play: Play, until: str, character: Ref | None = None) -> None:
    """Hold the Primary Action until a condition is met (E5)."""
    who, condition = _actor(play, character), checked(until, "condition", MAX_TEXT)
    budget.primary(play, who, "Delay")
    play.update_combatant(who.id, delay=condition)
    play.note(f"{who.name} waits until “{condition}”.", who)


def trigger(play: Play, character: Ref | None = None) -> None:
    """Fire a Delay: the character takes one action now, out of order."""
    waiting = delayed(play)
    who = waiting[0] if character is None and len(waiting) == 1 else _actor(play, character)
    play.require_able(who)
    condition = play.combatant(who).delay
    if condition is None:
        raise RuleError(f"{who.name} is holding no action. On their turn, use `/act delay`.")
    play.update_combatant(who.id, delay=None, fired=True)
    play.note(f"{who.name}'s Delay fires (“{condition}”): they take one action now.", who)


def delayed(play: Play) -> list[Character]:
    """List the characters whose Delay the caller may fire."""
    waiting = (play.table.characters[c.character] for c in play.encounter.combatants.values() if c.delay)
    return [character for character in waiting if play.controls(character)]


def change_initiative(play: Play, to: int, character: Ref | None = None) -> None:
    """Choose a new initiative, from the next round on (E6)."""
    who = _actor(play, character)
    encounters.vet_initiative(play, who, to)
    budget.primary(play, who, "Change Initiative")
    play.update_combatant(who.id, next_initiative=to)
    play.note(f"{who.name} changes initiative to {to}, from the next round.", who)


def ability(play: Play, name: str, character: Ref | None = None) -> None:
    """Activate an ability, as the Primary Action."""
    who, name = _actor(play, character), checked(name, "ability", MAX_TEXT)
    budget.primary(play, who, "ability")
    play.note(f"{who.name} activates {name}.", who)


def other(play: Play, action: str, character: Ref | None = None) -> None:
    """Take a small Secondary Action, each kind once a round."""
    who, action = _actor(play, character), checked(action, "action", MAX_TEXT)
    taken = play.combatant(who).secondary
    kinds = [
        kind for kind, keys in MINOR_ACTIONS.items() if any(word.startswith(keys) for word in words(action))
    ]
    kind = next(iter(kinds), None) or next((old for old in taken if fold(old) == fold(action)), action)
    if len(taken) >= MAX_SECONDARY:
        raise RuleError(
            f"{who.name} has taken {MAX_SECONDARY} Secondary Actions, the most that fit. End the turn."
        )
    budget.secondary(play, who, kind)
    play.note(f"{who.name}: {action}.", who)


def board(play: Play, vehicle: Ref, character: Ref | None = None) -> None:
    """Get aboard a vehicle. The first aboard is its pilot."""
    who, ride = _actor(play, character), play.find(vehicle)
    if ride.kind != "vehicle" or not who.takes_turns:
        raise RuleError(
            f"{who.name} cannot board {ride.name}. Name a vehicle, made with the kind option of `/npc add`."
        )
    if who.aboard is not None:
        raise RuleError(f"{who.name} is already aboard a vehicle. Get off first, with `/act leave`.")
    far = ground.band(play.table.encounters.get(play.channel), who, ride) != 0
    play.rule(far, f"{ride.name} is beyond Short range. Get closer with `/act move`.")
    _spend_if_fighting(play, who, "Board")
    if play.combatant_or_none(who.id) and (place := play.combatant_or_none(ride.id)):
        play.update_combatant(who.id, position=place.position, cover=None)
    play.put(who, aboard=ride.id, boarded=play.new_id())
    play.note(f"{who.name} boards {ride.name}.", who, ride)


def leave(play: Play, character: Ref | None = None) -> None:
    """Get off a vehicle, or else step out of cover."""
    who = _actor(play, character)
    combatant = play.combatant_or_none(who.id)
    if vehicle := ground.vehicle_of(play.table, who):
        _spend_if_fighting(play, who, "Leave")
        play.put(who, aboard=None, boarded=0)
        play.note(f"{who.name} gets off {'the vehicle' if vehicle.hidden else vehicle.name}.", who)
    elif combatant and combatant.cover is not None:
        budget.require_turn(play, who)
        play.update_combatant(who.id, cover=None)
        play.note(f"{who.name} leaves cover.", who)
    else:
        raise RuleError(
            f"{who.name} is neither aboard a vehicle nor in cover. See `/act board` and `/act cover`."
        )


def _actor(play: Play, character: Ref | None) -> Character:
    who = play.own(character)
    play.require_able(who)
    return who


def _spend_if_fighting(play: Play, who: Character, kind: str) -> None:
    if budget.in_round(play) and play.combatant_or_none(who.id):
        budget.secondary(play, who, kind)
