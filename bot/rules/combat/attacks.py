"""Attacks: the weapon, its reach, and the target's defence at that moment (D11, P7, E13)."""

from bot.rules.checks import lifecycle, naming
from bot.rules.combat import defence
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.gear import readying
from bot.rules.model.character import Character
from bot.rules.model.checks import Attack
from bot.rules.model.encounter import ActionKind
from bot.rules.model.names import find, matches
from bot.rules.model.sheet import Weapon
from bot.rules.model.stats import MELEE, UNARMED, Defence, Range
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError, replace
from bot.rules.turns import action_economy, positions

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


def attack(
    play: Play,
    target: Ref,
    weapon: str | None = None,
    bonus: int = 0,
    stress: bool | None = None,
    mind: int | None = None,
    which: Defence | str = Defence.PD,
    character: Ref | None = None,
    using: str | None = None,
) -> None:
    """Attack with the named weapon or skill, or else with the first weapon that reaches."""
    attacker, victim = play.own(character), play.find(target)
    play.require_able(attacker)
    if attacker.id == victim.id:
        raise RuleError(f"{attacker.name} cannot attack themselves. Pick another target, or use `/damage`.")
    play.rule(victim.dead, f"{victim.name} is already dead.", "Pick another target.")
    encounter = play.table.encounters.get(play.channel)
    band = positions.range_between(encounter, attacker, victim)
    chosen = _choose(play.table, attacker, weapon, band)
    doomed = play.table.doomed(attacker.id)
    where = "out of range" if band is None else f"at {band} range"
    play.rule(
        not doomed and not reaches(attacker, chosen, band),
        f"{victim.name} is {where}, where {chosen.name} cannot be used.",
        "Use `/act move`, or another weapon.",
    )
    named = naming.sides(play, using, attacker, victim)
    if encounter and not doomed:
        _spend(play, attacker, victim)
    else:
        play.require_whole(attacker)
    play.count_round()
    if used := readying.use(play, attacker, chosen.name):
        chosen = replace(used, skill=chosen.skill, text="")
    band, which = band or Range.LONG, Defence(which)
    skill = attacker.sheet.general(chosen.skill)
    guard = defence.against(
        play.table,
        victim,
        play.combatant_or_none(victim.id),
        attacker,
        skill,
        band,
        which,
        named.get(victim.id, ()),
    )
    terms = play.ruleset.against(guard, play.table.house, chosen, band.band)
    seat = lifecycle.seat_for(play, attacker.roller, chosen.skill, bonus, using=named.get(attacker.id, ()))
    card = Attack(
        seat.id,
        play.channel,
        play.actor,
        (seat,),
        target=victim.roller,
        weapon=chosen,
        defence=which,
        terms=terms,
        distance=band,
        stress=lifecycle.stress_for(play, stress),
        private=attacker.hidden or victim.hidden,
    )
    lifecycle.roll(play, card, seat, mind)


def _choose(table: Table, attacker: Character, name: str | None, band: Range | None) -> Weapon:
    weapons = armoury(table, attacker)
    if name is None:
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


def _spend(play: Play, attacker: Character, victim: Character) -> None:
    for side in (attacker, victim):
        absent = play.combatant_or_none(side.id) is None
        play.rule(
            absent, f"{side.name} is not in this encounter.", "They can be added with `/encounter join`."
        )
    if play.combatant_or_none(attacker.id) and (action_economy.in_round(play) or not play.is_gm):
        action_economy.primary(play, attacker, ActionKind.ATTACK)
        play.update_combatant(attacker.id, exposed=True)
