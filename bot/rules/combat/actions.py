"""The actions of a turn, other than checks and attacks (E4 to E10, E13)."""

from collections.abc import Callable

from bot.rules.combat import joining
from bot.rules.engine import groups
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.gear import readying
from bot.rules.model.character import Character
from bot.rules.model.encounter import ActionKind
from bot.rules.model.facts.actions import (
    Delayed,
    DelayFired,
    InitiativeChanged,
    MinorActionTaken,
    OnlySaid,
)
from bot.rules.model.names import MAX_TEXT, checked, command, fold, words
from bot.rules.model.values import RuleError
from bot.rules.turns import action_economy

MINOR_ACTIONS = {
    ActionKind.ARM: ("reload", "draw"),
    ActionKind.SCREEN: ("screen", "check screen"),
    ActionKind.SWITCH: ("switch", "flip", "flip switch"),
    ActionKind.SPEAK: ("say", "talk", "shout"),
}
_FILLERS = ("a", "an", "the", "my", "his", "her", "their")
_ARMS = ("weapon", "knife", "dagger", "sword", "blade", "bow", "gun", "pistol", "rifle")
_COMMANDED = {
    "move": ActionKind.MOVE,
    "defend": ActionKind.DEFEND,
    "take cover": ActionKind.TAKE_COVER,
    "cover": ActionKind.TAKE_COVER,
    "dodge": ActionKind.DODGE,
}
MAX_SECONDARY = 12


def delay(play: Play, until: str, character: Ref | None = None) -> None:
    """Hold the Primary Action until a condition is met (E5)."""
    condition = checked(until, "condition", MAX_TEXT)

    def hold(who: Character) -> None:
        action_economy.primary(play, who, ActionKind.DELAY)
        play.update_combatant(who.id, delay=condition)
        play.report(Delayed(who, condition))

    _whole_group(play, character, hold)


def trigger(play: Play, character: Ref | None = None) -> None:
    """Fire a Delay: the character takes one action now, out of order."""

    def fire(who: Character) -> None:
        condition = play.combatant(who).delay
        if condition is None:
            raise RuleError(f"{who.name} is holding no action. On their turn, use {command('act delay')}.")
        play.update_combatant(who.id, delay=None, fired=True)
        play.report(DelayFired(who, condition))

    waiting = delayed(play)
    if character is None and len(waiting) == 1:
        character = waiting[0].id
    _whole_group(play, character, fire)


def delayed(play: Play) -> list[Character]:
    """List the characters whose Delay the caller may fire. One member stands for each group."""
    waiting = (play.table.characters[c.character] for c in play.encounter.combatants.values() if c.delay)
    found: dict[int, Character] = {}
    for character in filter(play.controls, waiting):
        found.setdefault(character.group or character.id, character)
    return list(found.values())


def change_initiative(play: Play, to: int, character: Ref | None = None) -> None:
    """Choose a new initiative, from the next round on (E6)."""

    def change(who: Character) -> None:
        joining.vet_initiative(play, who, to)
        if to == (play.combatant(who).next_initiative or play.combatant(who).initiative):
            raise RuleError(f"{who.name}'s initiative is already {to}, so nothing is spent. Choose another.")
        action_economy.primary(play, who, ActionKind.CHANGE_INITIATIVE)
        play.update_combatant(who.id, next_initiative=to)
        play.report(InitiativeChanged(who, to))

    _whole_group(play, character, change)


def _whole_group(play: Play, character: Ref | None, step: Callable[[Character], None]) -> None:
    """Take a step that changes when someone acts. A group shares its turn, so all take it (G1)."""
    members = groups.meant(play, character) or groups.mates(
        play.table, play.table.encounters.get(play.channel), play.own(character)
    )
    if len(members) > 1:
        groups.each(play, members, step)
    else:
        play.require_able(members[0])
        step(members[0])


@groups.together
def other(play: Play, action: str, character: Ref | None = None) -> None:
    """Take a small Secondary Action, each kind once a round."""
    who = play.own_able(character)
    action = checked(action, "action", MAX_TEXT)
    combatant = play.combatant(who)
    if len(combatant.secondary) + len(combatant.improvised) >= MAX_SECONDARY:
        raise RuleError(
            f"{who.name} has taken {MAX_SECONDARY} quick actions, the most in one turn. End the turn."
        )
    kind = _minor(who, action)
    if kind is ActionKind.ARM and _readies(play, who, action):
        return
    if kind:
        action_economy.secondary(play, who, kind)
    else:
        action_economy.improvise(play, who, action)
    play.report(MinorActionTaken(who, action))
    if meant := _COMMANDED.get(fold(action)):
        play.report(OnlySaid(meant))


def _readies(play: Play, who: Character, action: str) -> bool:
    """Reload or draw if the typed action asks for that and a weapon needs it. Tell whether it did."""
    said = f" {fold(action)} "
    arms = [weapon for _, weapon in readying.arms(play.table, who)]
    meant = [weapon for weapon in arms if f" {fold(weapon.name)} " in said] or arms
    if " reload " in said and (spent := [weapon for weapon in meant if weapon.fired]):
        readying.reload(play, min(spent, key=lambda weapon: not weapon.empty).name, who.id)
    elif " draw " in said and (stowed := [weapon for weapon in meant if weapon.stowed]):
        readying.draw(play, stowed[0].name, who.id)
    else:
        return False
    return True


def _minor(who: Character, action: str) -> ActionKind | None:
    """Give the standard Secondary Action that the typed text names, if it names one."""
    said = " ".join(word for word in words(action) if word not in _FILLERS)
    arms = (*_ARMS, *(fold(weapon.name) for weapon in who.sheet.weapons))
    if said in (f"{verb} {arm}" for verb in MINOR_ACTIONS[ActionKind.ARM] for arm in arms):
        return ActionKind.ARM
    return next(
        (kind for kind, ways in MINOR_ACTIONS.items() if said in ways or fold(action) == fold(kind)), None
    )
