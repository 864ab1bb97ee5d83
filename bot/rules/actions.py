"""The actions of a turn, other than checks and attacks (E4 to E10, E13)."""

from bot.rules import budget, defence, encounters, ground
from bot.rules.base import CharacterId, ConfirmationNeededError, RuleError
from bot.rules.cast import Ref
from bot.rules.names import MAX_TEXT, checked, fold, words
from bot.rules.play import Play
from bot.rules.sheet import RANGES
from bot.rules.state import Character, Encounter, Table

_ARMING = "Reload or draw a weapon"
MINOR_ACTIONS = {
    _ARMING: ("reload", "draw"),
    "Check a screen": ("screen", "check screen"),
    "Flip a switch": ("switch", "flip", "flip switch"),
    "Speak": ("say", "talk", "shout"),
}
_FILLERS = ("a", "an", "the", "my", "his", "her", "their")
_ARMS = ("weapon", "knife", "dagger", "sword", "blade", "bow", "gun", "pistol", "rifle")
_COMMANDS = {"move": "move", "defend": "defend", "take cover": "cover", "cover": "cover", "dodge": "dodge"}
MAX_SECONDARY = 12


class UnusedDefenceError(ConfirmationNeededError):
    """Defend would lapse before its opponent could attack."""

    def __init__(self, text: str, encounter: Encounter, who: CharacterId, foe: CharacterId) -> None:
        super().__init__(text)
        self.turn = encounter.turn.id if encounter.turn else 0
        self.who = who
        self.foe = foe


def move(play: Play, target: Ref, toward: bool, character: Ref | None = None) -> None:
    """Take one step toward or away from someone. It ends cover, and a pilot's step moves all aboard."""
    who, other = _actor(play, character), play.find(target)
    vehicle = ground.vehicle_of(play.table, who)
    if other.id == who.id or (vehicle and vehicle.id in (other.id, other.aboard)):
        raise RuleError(
            f"{other.name} goes wherever {who.name} goes. Name someone else to move toward or away from."
        )
    if vehicle:
        if not play.table.able(vehicle):
            raise RuleError(f"{who.name} is aboard a wreck, which goes nowhere. Get off with `/act leave`.")
        play.rule(
            (ground.pilot(play.table, play.encounter, vehicle) or who).id != who.id,
            f"{who.name} is a passenger, and only the pilot moves.",
            "Get off with `/act leave`.",
        )
    here, there, before = play.combatant(who).position, play.combatant(other).position, play.encounter
    if toward and here == there:
        raise RuleError(
            f"{who.name} is already where {other.name} is, so the Move is not spent. Act from here."
        )
    budget.secondary(play, who, "Move")
    step = (there > here) - (there < here)
    encounters.put_at(play, who, here + (step if toward else -step or 1))
    play.update_combatant(who.id, cover=None)
    band = ground.band(play.encounter, who, other)
    now = "out of range" if band is None else f"{RANGES[band]} range"
    play.note(f"{who.name} moves {'toward' if toward else 'away from'} {other.name}: {now}.", who, other)
    encounters.announce_escape(play, before, who, other)


def spent_for_the_round(table: Table, encounter: Encounter, foe: Character) -> bool:
    """Tell whether a stance taken now would lapse before this foe could attack."""
    stance = encounter.combatants[foe.id]
    acting = encounter.turn is not None and encounter.turn.character == foe.id
    surprised = encounter.round == 1 and foe.side == encounter.surprised
    to_come = acting or stance.delay or stance.fired or not (stance.acted or surprised)
    return table.house.stances_until == "round_end" and not to_come


def defend(play: Play, against: Ref, character: Ref | None = None, anyway: bool = False) -> None:
    """Raise PD against one opponent's melee and unarmed attacks (E8). It leaves an earlier round's cover."""
    who, foe = _actor(play, character), play.find(against)
    if foe.id == who.id:
        raise RuleError("Defend names an opponent. Pick someone else.")
    play.combatant(foe)
    leaving = " leaves cover and" if play.combatant(who).cover is not None else ""
    budget.secondary(play, who, "Defend", contradicts="Take Cover")
    unable = not (foe.takes_turns and play.table.able(foe))
    if not anyway and (unable or spent_for_the_round(play.table, play.encounter, foe)):
        why = "cannot attack" if unable else "has already acted, and Defend lapses when this round ends"
        raise UnusedDefenceError(f"{foe.name} {why}. Defend anyway?", play.encounter, who.id, foe.id)
    play.update_combatant(who.id, defending=foe.id, cover=None)
    play.note(f"{who.name}{leaving} defends against {foe.name}.", who, foe)


def take_cover(play: Play, bonus: int | None = None, character: Ref | None = None) -> None:
    """Take cover until leaving it (E9). A GM may set its bonus, also for cover already taken."""
    if bonus is not None:
        play.require_gm("set a cover bonus")
    who = _actor(play, character)
    if bonus is None and play.combatant(who).cover is not None:
        raise RuleError(f"{who.name} is already in cover, which lasts until they leave it. Nothing is spent.")
    if play.combatant(who).cover is None:
        budget.secondary(play, who, "Take Cover", contradicts="Defend")
    amount = defence.COVER if bonus is None else bonus
    play.update_combatant(who.id, cover=amount, defending=None)
    play.note(f"{who.name} takes cover: +{amount} PD, or +{amount // 2} in a round when exposed.", who)


def expose(play: Play, character: Ref | None = None) -> None:
    """Lean out of cover for this round, which halves it."""
    who = _actor(play, character)
    if play.combatant(who).cover is None and not ground.working_vehicle(play.table, who):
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
    table, encounter = play.table, play.encounter
    others = (table.characters[key] for key in encounter.combatants)
    foes = [c for c in others if c.side != who.side and c.takes_turns and (play.is_gm or not c.hidden)]
    if foes and all(spent_for_the_round(table, encounter, foe) for foe in foes):
        play.tell("⚠️ Every foe in sight has already acted, and Dodge lapses when this round ends.")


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
    if to == (play.combatant(who).next_initiative or play.combatant(who).initiative):
        raise RuleError(f"{who.name}'s initiative is already {to}, so nothing is spent. Choose another.")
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
    kind = _minor(who, action) or next(
        (old for old in taken if fold(old) == fold(action) and old[0] == "“"), f"“{action}”"
    )
    if len(taken) >= MAX_SECONDARY:
        raise RuleError(
            f"{who.name} has taken {MAX_SECONDARY} Secondary Actions, the most that fit. End the turn."
        )
    budget.secondary(play, who, kind)
    play.note(f"{who.name}: {action}.", who)
    if command := _COMMANDS.get(fold(action)):
        play.tell(f"⚠️ That is only said, and changes no number. For the action, use `/act {command}`.")


def _minor(who: Character, action: str) -> str | None:
    """Give the listed Secondary Action that the whole text names, if it names one."""
    said = " ".join(word for word in words(action) if word not in _FILLERS)
    arms = (*_ARMS, *(fold(weapon.name) for weapon in who.sheet.weapons))
    if said in (f"{verb} {arm}" for verb in MINOR_ACTIONS[_ARMING] for arm in arms):
        return _ARMING
    return next(
        (kind for kind, ways in MINOR_ACTIONS.items() if said in ways or fold(action) == fold(kind)), None
    )


def board(play: Play, vehicle: Ref, character: Ref | None = None) -> None:
    """Get aboard a vehicle. The first aboard is its pilot."""
    who, ride = _rider(play, character), play.find(vehicle)
    if ride.kind != "vehicle":
        raise RuleError(
            f"{who.name} cannot board {ride.name}. Name a vehicle, made with the kind option of `/npc add`."
        )
    if who.kind == "vehicle":
        raise RuleError(
            f"{who.name} is a vehicle, and cannot go aboard one. Name someone else as the character."
        )
    if not play.table.able(ride):
        raise RuleError(
            f"{ride.name} is a wreck, and takes nobody aboard. The {play.ruleset.gm} mends it with `/heal`."
        )
    if who.aboard is not None:
        raise RuleError(f"{who.name} is already aboard a vehicle. Get off first, with `/act leave`.")
    combatant = play.combatant_or_none(who.id)
    parked = ground.position(play.table, play.encounter, ride) if combatant else None
    if combatant and parked is not None:
        far = abs(parked - combatant.position) > 1
        play.rule(far, f"{ride.name} is beyond Short range.", "Get closer with `/act move`.")
        play.update_combatant(who.id, position=parked, cover=None)
    _spend_if_fighting(play, who, "Board")
    play.put(who, aboard=ride.id, boarded=play.new_id())
    play.note(f"{who.name} boards {ride.name}.", who, ride)


def leave(play: Play, character: Ref | None = None) -> None:
    """Get off a vehicle, or else step out of cover."""
    who = _rider(play, character)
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


def _rider(play: Play, character: Ref | None) -> Character:
    """Find who gets on or off. An object is carried, in whatever state."""
    who = play.own(character)
    return _actor(play, who.id) if who.takes_turns else who


def _spend_if_fighting(play: Play, who: Character, kind: str) -> None:
    if who.takes_turns and budget.in_round(play) and play.combatant_or_none(who.id):
        budget.secondary(play, who, kind)
