"""Applying an attack that hits, to its target or to each in its area (D11, P7, G3, H3)."""

from collections.abc import Callable
from functools import cache

from bot.rules.engine.play import Play
from bot.rules.health import conditions, effects, harm, lapses
from bot.rules.model.checks import AreaAttack, Attack, Mark
from bot.rules.model.facts.health import Affected
from bot.rules.model.harm import Tick
from bot.rules.model.results import Dealt, Hit, HitKind, Result
from bot.rules.model.rolls import Roll, Roller, total
from bot.rules.model.stats import DEFENCES, Defence
from bot.rules.model.table import Lapse
from bot.rules.model.values import replace


def resolve_attack(play: Play, attack: Attack) -> Attack:
    """Deal the damage of an attack that has just hit, and return the attack with that recorded."""
    roll = attack.seats[0].roll
    if roll is None or not roll.passed or attack.hit:
        return attack
    result, critical = _hit_target(play, attack, roll, attack.target, _lazy_damage(play, attack, roll))
    return replace(attack, hit=result.hit, critical=critical, given=result.effect)


def resolve_area(play: Play, attack: AreaAttack) -> AreaAttack:
    """Deal an area attack's damage, which is rolled once for all.

    Where the ruleset compares one roll with each target's difficulty, as `d100` does, some may be missed.
    """
    roll = attack.seats[0].roll
    if roll is None or roll.verdict == "Automatic failure" or attack.reached is not None:
        return attack
    damage = _lazy_damage(play, attack, roll)
    landed = []
    marks = [mark for mark in attack.marks if mark.who.character in play.table.characters]
    hidden_roll = _roll_for_hidden(play, attack, roll, marks)
    for mark in marks:
        own = hidden_roll if mark.hidden else roll
        hits = roll.passed
        if attack.hardest is not None and not roll.attempt.fated:
            own = replace(own, attempt=replace(roll.attempt, difficulty=total(mark.terms)), verdict="Success")
            hits = own.score >= total(mark.terms)
        if hits:
            landed.append(_hit_target(play, attack, own, mark.who, damage))
    results = tuple(result for result, _ in landed)
    announced = any(
        critical and not result.effect and result.target in attack.others for result, critical in landed
    )
    return replace(attack, reached=tuple(r.target for r in results), results=results, critical=announced)


def report_unseen(play: Play, attack: Attack | AreaAttack) -> None:
    """Report damage that no public card shows: that of a private attack, or to a hidden target."""
    if isinstance(attack, Attack):
        results = [Result(attack.target, attack.hit, attack.given)] if attack.private else []
    else:
        results = [
            result for result in attack.results if attack.private or result.target not in attack.others
        ]
    for result in results:
        if result.hit and result.hit.blow is HitKind.DAMAGE:
            who = play.table.characters[result.target.character or 0]
            play.report(Affected(who, result))
            tick = Tick(attack.weapon.name, None, result.hit.amount, result.hit.track, who.id)
            lapses.keep_for_gm(play, who, Lapse(who.id, tick=tick))  # A player may have settled the roll.


def _roll_for_hidden(play: Play, attack: AreaAttack, roll: Roll, marks: list[Mark]) -> Roll:
    """Return the roll that hidden targets face.

    If the visible targets were hit with no die (D4), the hidden ones may still need one. It is rolled apart,
    since a die on the card would give them away.
    """
    hardest = max((total(mark.terms) for mark in marks), default=0)
    if attack.hardest is None or roll.dice or roll.attempt.fated:
        return roll
    return play.ruleset.roll(replace(roll.attempt, hardest=hardest), play, 0)


def _lazy_damage(play: Play, attack: Attack | AreaAttack, roll: Roll) -> Callable[[], Dealt]:
    """Return a function that rolls the damage at its first call, so that none is rolled if nobody is hurt."""
    return cache(lambda: Dealt(*play.ruleset.damage(roll, attack.weapon, play)))


def _hit_target(
    play: Play, attack: Attack | AreaAttack, roll: Roll, whom: Roller, damage: Callable[[], Dealt]
) -> tuple[Result, bool]:
    """Hit one target. Also return whether a Critical Success triggered the weapon's `critical`."""
    target = play.table.characters[whom.character or 0]
    track = DEFENCES[attack.defence]
    if roll.attempt.fated:
        return Result(whom, Hit(HitKind.FATED, track=track)), False
    if target.kind == "spirit" and attack.defence is Defence.PD:
        return Result(whom, Hit(HitKind.INCORPOREAL)), False
    if not target.maximum(track):
        return Result(whom, Hit(HitKind.NO_TRACK, track=track)), False
    hit = harm.strike(play, target, track, damage())
    if not (attack.weapon.critical and play.ruleset.critical(roll)):
        return Result(whom, hit), False
    effect = conditions.on_critical(attack.weapon.critical)
    return Result(whom, hit, effect and effects.give(play, play.table.characters[target.id], effect)), True
