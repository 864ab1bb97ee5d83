"""Attacks: the weapon, its reach, and the target's defence at that moment (D11, P7, E13)."""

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
from bot.rules.model.names import find, listed, matches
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
    weapons = list(character.sheet.weapons)
    if vehicle := positions.working_vehicle(table, character):
        for weapon in vehicle.sheet.weapons:
            general = vehicle.sheet.general(weapon.skill)
            skill = weapon.skill if weapon.skill in character.sheet.skills else general
            weapons.append(replace(weapon, skill=skill))
    return [*weapons, FISTS]


def reaches(character: Character, weapon: Weapon, distance: Range | None) -> bool:
    """Tell whether a weapon can be used at a range. Melee needs Short."""
    if distance is None or weapon.ranges[distance.band] is None:
        return False
    return distance is Range.SHORT or character.sheet.general(weapon.skill) not in (MELEE, UNARMED)


class _Order(NamedTuple):
    """How an attack was asked for."""

    weapon: str | None
    bonus: int
    stress: bool | None
    mind: int | None
    which: Defence
    using: str | None
    reason: str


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
    """Attack with the named weapon or skill, or else with the first weapon that reaches."""
    order = _Order(weapon, bonus, stress, mind, Defence(which), using, lifecycle.fiction(reason))
    if members := groups.meant(play, character):
        _spread(play, members, targets.present(play, target), order)
    else:
        _attack(play, play.own(character), targets.present(play, target), order)


def _spread(play: Play, members: list[Character], victims: list[Character], order: _Order) -> None:
    """Deal a group's members out over the targets. One that cannot reach its own takes the next."""
    own = {member.id for member in members}
    victims = [victim for victim in victims if victim.id not in own] or victims
    victims = [victim for victim in victims if attackable(play, victim)] or victims
    queues = {hidden: deque(victims) for hidden in (False, True)}  # The hidden do not shift the others.

    def strike(member: Character) -> None:
        queue, encounter = queues[member.hidden], play.table.encounters.get(play.channel)
        bands = ((at, positions.range_between(encounter, member, victim)) for at, victim in enumerate(queue))
        near = (
            at for at, band in bands if reaches(member, _choose(play.table, member, order.weapon, band), band)
        )
        at = next(near, 0)
        _attack(play, member, [play.table.characters[queue[at].id]], order)
        queue.rotate(-at - 1)

    groups.each(play, members, strike)


def attackable(play: Play, victim: Character) -> bool:
    """Tell whether someone is alive, and in this channel's encounter if there is one."""
    encounter = play.table.encounters.get(play.channel)
    return not victim.dead and (encounter is None or victim.id in encounter.combatants)


def _attack(play: Play, attacker: Character, victims: list[Character], order: _Order) -> None:
    play.require_able(attacker)
    victims = _others(attacker, victims)
    encounter, doomed = play.table.encounters.get(play.channel), play.table.doomed(attacker.id)
    bands = [positions.range_between(encounter, attacker, victim) for victim in victims]
    weapon = _choose(play.table, attacker, order.weapon, bands[0], area=len(victims) > 1)
    _vet_list(weapon, victims)
    for victim, band in zip(victims, bands, strict=True):
        play.rule(victim.dead, f"{victim.name} is already dead.", "Pick another target.")
        where = "out of range" if band is None else f"at {band} range"
        play.rule(
            not doomed and not reaches(attacker, weapon, band),
            f"{victim.name} is {where}, where {weapon.name} cannot be used.",
            "Use `/act move`, or another weapon.",
        )
    named, stress = (
        naming.sides(play, order.using, attacker, *victims),
        lifecycle.stress_for(play, order.stress),
    )
    if encounter and not doomed:
        _spend(play, attacker, victims)
    else:
        play.require_whole(attacker)
    if not (encounter or doomed):
        presence.require_here(play, attacker, *victims)
    play.count_round()
    if used := readying.use(play, attacker, weapon.name):
        weapon = replace(used, skill=weapon.skill, text="")
    private = attacker.hidden or all(victim.hidden for victim in victims)
    skill, marks = attacker.sheet.general(weapon.skill), []
    for victim in victims:
        terms = defence.facing(play, attacker, victim, skill, order.which, named.get(victim.id, ()), weapon)
        marks.append(Mark(victim.roller, terms, victim.hidden and not private))
    seat = lifecycle.seat_for(
        play, attacker.roller, weapon.skill, order.bonus, using=named.get(attacker.id, ())
    )
    start = (seat.id, play.channel, play.actor, (seat,))
    card: Check
    if len(marks) == 1:
        card = Attack(
            *start,
            target=marks[0].who,
            weapon=weapon,
            defence=order.which,
            terms=marks[0].terms,
            distance=bands[0] or Range.LONG,
            stress=stress,
            private=private,
        )
    else:
        levels = [total(mark.terms) for mark in marks if not mark.hidden]
        each = play.ruleset.compares_each
        card = AreaAttack(
            *start,
            marks=tuple(marks),
            weapon=weapon,
            defence=order.which,
            difficulty=min(levels) if each else max(levels),
            hardest=max(levels) if each else None,
            stress=stress,
            private=private,
        )
    lifecycle.roll(play, card, replace(seat, reason=order.reason), order.mind)


def vet(play: Play, attacker: Character, victims: list[Character], name: str | None) -> Weapon:
    """Refuse an attack that no turn could allow, and give the weapon that it names."""
    victims = _others(attacker, victims)
    weapon = _choose(play.table, attacker, name, Range.SHORT, area=len(victims) > 1)
    _vet_list(weapon, victims)
    return weapon


def _others(attacker: Character, victims: list[Character]) -> list[Character]:
    if others := [victim for victim in victims if victim.id != attacker.id]:
        return others
    raise RuleError(f"{attacker.name} cannot attack themselves. Pick another target, or use `/damage`.")


def _vet_list(weapon: Weapon, victims: list[Character]) -> None:
    if len(victims) > 1 and not weapon.area:
        raise RuleError(
            f"That could be {listed((victim.name for victim in victims), 'or')}, "
            f"and {weapon.name} attacks one. Name one, or use a weapon that is marked area."
        )
    if len(victims) > MAX_IN_AREA:
        raise RuleError(f"An area holds {MAX_IN_AREA} targets. Name fewer.")


def _choose(
    table: Table, attacker: Character, name: str | None, band: Range | None, *, area: bool = False
) -> Weapon:
    weapons = armoury(table, attacker)
    if name is None:
        weapons = [weapon for weapon in weapons if area and weapon.area] or weapons
        fitting = (
            weapon
            for weapon in sorted(weapons, key=lambda w: not w.at_hand)
            if reaches(attacker, weapon, band)
        )
        return next(fitting, weapons[0])
    carried = {weapon.name: weapon for weapon in reversed(weapons)}
    wreck = positions.vehicle_of(table, attacker)
    if wreck and not matches(name, carried) and matches(name, (w.name for w in wreck.sheet.weapons)):
        raise RuleError("That weapon is on a wreck, and cannot fire. Use one of your own.")
    skills = {
        skill: Weapon(skill, skill)
        for skill in attacker.sheet.rollable()
        if not attacker.sheet.is_stat(skill)
    }
    return find(name, carried if matches(name, carried) else skills | carried, "weapon or skill")


def _spend(play: Play, attacker: Character, victims: list[Character]) -> None:
    for side in (attacker, *victims):
        play.require_present(side)
    if play.combatant_or_none(attacker.id) and (action_economy.in_round(play) or not play.is_gm):
        action_economy.primary(play, attacker, ActionKind.ATTACK)
        play.update_combatant(attacker.id, exposed=True)
