"""Attacks: choosing the weapon, checking its reach, and working out the defence (D11, P7, E13).

The dice and the damage are left to `checks.lifecycle.roll`, as for any other check.
"""

from collections import deque
from typing import NamedTuple

from bot.rules.checks import lifecycle, naming
from bot.rules.combat import defence
from bot.rules.engine import groups, targets
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.gear import readying
from bot.rules.model.character import Character
from bot.rules.model.checks import AreaAttack, Attack, Check, Mark
from bot.rules.model.encounter import ActionKind
from bot.rules.model.facts.actions import AttacksHeld
from bot.rules.model.names import command, find, listed, matches
from bot.rules.model.rolls import total
from bot.rules.model.sheet import Weapon
from bot.rules.model.stats import MELEE, UNARMED, Defence, Range
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError, replace
from bot.rules.turns import action_economy, positions, presence

MAX_IN_AREA = 25
FISTS = Weapon(UNARMED, UNARMED)


def armoury(table: Table, character: Character) -> list[Weapon]:
    """List a character's weapons, then its vehicle's, then its bare hands."""
    sheet = character.sheet
    weapons = [replace(each, skill=sheet.skill_for(each)) if each.general else each for each in sheet.weapons]
    if vehicle := positions.working_vehicle(table, character):
        for weapon in vehicle.sheet.weapons:
            general = weapon.general or vehicle.sheet.general(weapon.skill)
            skill = sheet.own_skill(weapon.skill) or general
            weapons.append(replace(weapon, skill=skill))
    return [*weapons, FISTS]


def reaches(character: Character, weapon: Weapon, distance: Range | None) -> bool:
    """Tell whether a weapon can be used at a range. Melee needs Short."""
    if distance is None or weapon.ranges[distance.band] is None:
        return False
    return distance is Range.SHORT or character.sheet.general(weapon.skill) not in (MELEE, UNARMED)


def default_weapon(table: Table, attacker: Character, band: Range | None, *, area: bool = False) -> Weapon:
    """Give the weapon last drawn or used if it can attack at this range, and else the first that can.

    If none can, give the most nearly usable one, so that the refusal says what is wrong with it. An empty
    weapon is chosen before bare hands, so that its owner is told to reload.
    """
    last = None if band is None else attacker.last_weapon  # Out of all range, no weapon is better.
    weapons = sorted(armoury(table, attacker), key=lambda weapon: weapon.name != last)
    weapons = [weapon for weapon in weapons if area and weapon.area] or weapons
    in_reach = [weapon for weapon in weapons if reaches(attacker, weapon, band)]
    ready = [weapon for weapon in weapons if weapon.at_hand and not weapon.empty and weapon is not FISTS]
    preferences = (
        [weapon for weapon in ready if weapon in in_reach],
        [weapon for weapon in ready if weapon.name == last and FISTS not in in_reach],
        [weapon for weapon in in_reach if weapon.at_hand],
        in_reach,
        ready,
        weapons,
    )
    return next(found[0] for found in preferences if found)


def can_reach(table: Table, attacker: Character, name: str | None, band: Range | None) -> bool:
    """Tell whether the named weapon, or else the default one, can be used at a range."""
    return reaches(attacker, _choose_weapon(table, attacker, name, band), band)


class Options(NamedTuple):
    """The options that an attack was made with."""

    weapon: str | None
    bonus: int = 0
    stress: bool | None = None
    mind: int | None = None
    which: Defence = Defence.PD
    using: str | None = None
    reason: str = ""


def attack(
    play: Play,
    target: Ref | list[int],
    weapon: str | None = None,
    bonus: int = 0,
    stress: bool | None = None,
    mind: int | None = None,
    which: Defence | str = Defence.PD,
    character: Ref | None = None,
    using: str | None = None,
    reason: str | None = None,
) -> None:
    """Attack with the named weapon or skill, or else with the default weapon.

    If `character` is a group, each member attacks one of the targets. Otherwise several targets need an area
    weapon. `which` is the defence to beat, `mind` is the most Mind to spend on the dice, and `using` names
    the traits that count for this roll.
    """
    options = Options(weapon, bonus, stress, mind, Defence(which), using, lifecycle.checked_reason(reason))
    if members := groups.meant(play, character):
        spread(play, members, targets.find(play, target), options)
    else:
        _attack(play, play.own(character), targets.find(play, target), options)


def likely_targets(play: Play, members: list[Character], victims: list[Character]) -> list[Character]:
    """Drop a group's own members, the absent and the fallen from its targets, but never all targets."""
    own = {member.id for member in members}
    victims = [victim for victim in victims if victim.id not in own] or victims
    victims = [victim for victim in victims if attackable(play, victim)] or victims
    return [victim for victim in victims if play.table.up(victim)] or victims


def spread(play: Play, members: list[Character], victims: list[Character], options: Options) -> None:
    """Share the targets out among a group's members in rotation, and make each member's attack.

    A member skips a target who has fallen or is out of its reach.
    """
    victims = likely_targets(play, members, victims)
    only_standing = play.table.up(victims[0])
    # Hidden members rotate separately, or players could infer them from whom the visible ones attack.
    queues = {hidden: deque(victim.id for victim in victims) for hidden in (False, True)}
    without_target: list[Character] = []

    def strike(member: Character) -> None:
        table = play.table
        encounter = table.encounters.get(play.channel)
        queue = queues[member.hidden]
        left = [table.characters[key] for key in queue]
        left = [victim for victim in left if table.up(victim) or not only_standing]
        if not left:
            without_target.append(member)
            return
        in_reach = (
            victim
            for victim in left
            if can_reach(table, member, options.weapon, positions.range_between(encounter, member, victim))
        )
        victim = next(in_reach, left[0])
        _attack(play, member, [victim], options)
        queue.rotate(-(queue.index(victim.id) + 1))  # The next member starts after this target.

    groups.each(play, members, strike)
    if without_target:
        play.report(AttacksHeld(tuple(without_target)))


def attackable(play: Play, victim: Character) -> bool:
    """Tell whether someone is alive, and in this channel's encounter if there is one."""
    encounter = play.table.encounters.get(play.channel)
    return not victim.dead and (encounter is None or victim.id in encounter.combatants)


def _attack(play: Play, attacker: Character, victims: list[Character], options: Options) -> None:
    """Make one character's attack: check the rules, spend the action and the ammunition, and roll."""
    play.require_able(attacker)
    victims = _others(attacker, victims)
    encounter = play.table.encounters.get(play.channel)
    doomed = play.table.doomed(attacker.id)  # After a Kill Switch, neither range nor turns apply.
    bands = [positions.range_between(encounter, attacker, victim) for victim in victims]
    weapon = _choose_weapon(play.table, attacker, options.weapon, bands[0], area=len(victims) > 1)
    _check_target_count(weapon, victims)
    for victim, band in zip(victims, bands, strict=True):
        play.rule(victim.dead, f"{victim.name} is already dead.", "Pick another target.")
        where = "out of range" if band is None else f"at {band} range"
        play.rule(
            not doomed and not reaches(attacker, weapon, band),
            f"{victim.name} is {where}, where {weapon.name} cannot be used.",
            f"Use {command('act move')}, or another weapon.",
        )
    traits = naming.sides(play, options.using, attacker, *victims)
    stress = lifecycle.stress_for(play, options.stress)

    if encounter and not doomed:
        _spend_action(play, attacker, victims)
    else:
        play.require_whole(attacker)
    if not (encounter or doomed):
        presence.require_here(play, attacker, *victims)
    play.count_round()
    if used := readying.use(play, attacker, weapon.name):
        weapon = replace(used, skill=weapon.skill, text="")

    private = attacker.hidden or all(victim.hidden for victim in victims)
    marks = []
    for victim in victims:
        terms = defence.facing(
            play, attacker, victim, weapon.skill, options.which, traits.get(victim.id, ()), weapon
        )
        marks.append(Mark(victim.roller, terms, victim.hidden and not private))
    seat = lifecycle.seat_for(
        play, attacker.roller, weapon.skill, options.bonus, using=traits.get(attacker.id, ())
    )
    common = (seat.id, play.channel, play.actor, (seat,))
    check: Check
    if len(marks) == 1:
        check = Attack(
            *common,
            target=marks[0].who,
            weapon=weapon,
            defence=options.which,
            terms=marks[0].terms,
            distance=bands[0] or Range.LONG,
            stress=stress,
            private=private,
        )
    else:
        defences = [total(mark.terms) for mark in marks if not mark.hidden]
        compares_each = play.ruleset.compares_each
        check = AreaAttack(
            *common,
            marks=tuple(marks),
            weapon=weapon,
            defence=options.which,
            difficulty=min(defences) if compares_each else max(defences),
            hardest=max(defences) if compares_each else None,
            stress=stress,
            private=private,
        )
    lifecycle.roll(play, check, replace(seat, reason=options.reason), options.mind)


def vet(play: Play, attacker: Character, victims: list[Character], name: str | None) -> Weapon:
    """Check an attack that is to be queued, apart from turn and range, and give the weapon that it names."""
    victims = _others(attacker, victims)
    weapon = _choose_weapon(play.table, attacker, name, Range.SHORT, area=len(victims) > 1)
    _check_target_count(weapon, victims)
    return weapon


def _others(attacker: Character, victims: list[Character]) -> list[Character]:
    if others := [victim for victim in victims if victim.id != attacker.id]:
        return others
    raise RuleError(
        f"{attacker.name} cannot attack themselves. Pick another target, or use {command('damage')}."
    )


def _check_target_count(weapon: Weapon, victims: list[Character]) -> None:
    if len(victims) > 1 and not weapon.area:
        raise RuleError(
            f"That could be {listed((victim.name for victim in victims), 'or')}, "
            f"and {weapon.name} attacks one. Name one, or use a weapon that is marked area."
        )
    if len(victims) > MAX_IN_AREA:
        raise RuleError(f"An area holds {MAX_IN_AREA} targets. Name fewer.")


def _choose_weapon(
    table: Table, attacker: Character, name: str | None, band: Range | None, *, area: bool = False
) -> Weapon:
    if name is None:
        return default_weapon(table, attacker, band, area=area)
    carried = {weapon.name: weapon for weapon in reversed(armoury(table, attacker))}
    wreck = positions.vehicle_of(table, attacker)
    if wreck and not matches(name, carried) and matches(name, (w.name for w in wreck.sheet.weapons)):
        raise RuleError("That weapon is on a wreck, and cannot fire. Use one of your own.")
    skills = {
        skill: Weapon(skill, skill)
        for skill in attacker.sheet.rollable()
        if not attacker.sheet.is_stat(skill)
    }
    return find(name, carried if matches(name, carried) else skills | carried, "weapon or skill")


def _spend_action(play: Play, attacker: Character, victims: list[Character]) -> None:
    for side in (attacker, *victims):
        play.require_present(side)
    if play.combatant_or_none(attacker.id) and (action_economy.in_round(play) or not play.is_gm):
        action_economy.primary(play, attacker, ActionKind.ATTACK)
        play.update_combatant(attacker.id, exposed=True)
