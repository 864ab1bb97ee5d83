"""An attack that is ordered out of turn, and made when the turn comes."""

from bot.rules.checks import lifecycle, naming
from bot.rules.combat import attacks
from bot.rules.engine import groups, targets
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.health import turn_saves
from bot.rules.model.character import Character
from bot.rules.model.encounter import Queued
from bot.rules.model.events import Held, Report
from bot.rules.model.facts.actions import AttackQueued, AttackUnqueued, QueueFailed
from bot.rules.model.facts.audiences import ForCaller
from bot.rules.model.names import command
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError, replace
from bot.rules.turns import action_economy

_PLAYERS_ONLY = "Only a player's character queues an attack, on someone in sight. Leave that option out."


def queue(play: Play, target: Ref, order: Queued, character: Ref | None = None) -> None:
    """Hold an attack for a character's next turn, in place of any other. On its turn, make it now."""
    if groups.meant(play, character):
        raise RuleError(_PLAYERS_ONLY)
    who = play.own(character)
    combatant = play.combatant(who)
    turn = play.encounter.turn
    victims = targets.find(play, target)
    order = replace(order, targets=tuple(victim.id for victim in victims), after=turn.id if turn else 0)
    yet_to_act = action_economy.on_turn(play, who) and not combatant.primary
    if (yet_to_act and not turn_saves.due(play.table, combatant)) or play.table.doomed(who.id):
        _attack(play, who, order)
        return
    if who.npc or any(victim.hidden for victim in victims):
        raise RuleError(_PLAYERS_ONLY)
    play.require_alive(who)
    if order.mind is not None:
        play.ruleset.require("mind")
    lifecycle.stress_for(play, order.stress)
    naming.own(order.using, who)
    weapon = attacks.vet(play, who, victims, order.weapon)
    if yet_to_act:
        order = replace(order, after=0)  # It waits only for this turn's saves.
    order = replace(order, weapon=order.weapon and weapon.name, reason=lifecycle.checked_reason(order.reason))
    play.update_combatant(who.id, queued=order)
    play.report(AttackQueued(who, tuple(victims), order.weapon), only=(who.player or 0,))
    play.events.append(Held(who.id))


def cancel(play: Play, character: Ref | None = None) -> None:
    """Drop a queued attack."""
    who = play.own(character)
    if play.combatant(who).queued is None:
        raise RuleError(
            f"{who.name} has no attack queued. Queue one with the queue option of {command('attack')}."
        )
    play.update_combatant(who.id, queued=None)
    play.report(AttackUnqueued(who), only=(who.player or 0,))


def lapse(play: Play, before: Table) -> None:
    """Mark an encounter's queued attacks as lapsed, if this move said a Kill Switch there."""
    if play.table.phrases is before.phrases:
        return
    said = [
        p
        for owner, p in play.table.phrases.items()
        if p.said_in is not None and p != before.phrases.get(owner)
    ]
    for encounter in play.table.encounters.values():
        if any(p.said_in == encounter.channel or p.character in encounter.combatants for p in said):
            for key, combatant in encounter.combatants.items():
                if combatant.queued:
                    play.at(encounter.channel).update_combatant(
                        key, queued=replace(combatant.queued, lapsed=True)
                    )


def make_due(play: Play) -> None:
    """Make the queued attack of whoever has the turn here, once their saves are in and play is not paused."""
    turn = play.encounter.turn
    if turn is None or play.table.paused:
        return
    who = play.table.characters[turn.character]
    combatant = play.combatant(who)
    order = combatant.queued
    if order is None or order.after == turn.id:
        return
    rolls = (
        seat for check in play.table.checks.values() for seat in check.seats if seat.who.character == who.id
    )
    if turn_saves.due(play.table, combatant) or any(seat.roll and seat.roll.paused for seat in rolls):
        return
    play.update_combatant(who.id, queued=None)
    own = play.by(who.player or play.actor)
    start = len(play.events)
    if order.mind is None and "mind" not in play.ruleset.lacks:
        order = replace(order, mind=0)
    if refusal := own.attempt(lambda: _make(own, who, order), strict=True):
        aimed = filter(None, map(play.table.characters.get, order.targets))
        play.report(QueueFailed(who, str(refusal), tuple(each for each in aimed if not each.hidden)))
    # The caller is whoever ended the last turn, so drop the private remarks meant for the attacker's player.
    play.events[start:] = [
        e for e in play.events[start:] if not (isinstance(e, Report) and isinstance(e.fact, ForCaller))
    ]


def _make(play: Play, who: Character, order: Queued) -> None:
    if order.lapsed or play.table.doomed(who.id):  # An undo takes back the lapse, but not the scene.
        raise RuleError("A Kill Switch was said after it was queued.")
    known = (play.table.characters[key] for key in order.targets if key in play.table.characters)
    left = tuple(victim.id for victim in known if victim.id != who.id and attacks.attackable(play, victim))
    order = replace(order, targets=left or order.targets)
    victims = [play.find(key) for key in order.targets]
    if not any(map(play.table.up, victims)):
        raise RuleError(f"{victims[0].name} is {victims[0].health} by now.")
    _attack(play, who, order)


def _attack(play: Play, who: Character, order: Queued) -> None:
    attacks.attack(
        play,
        list(order.targets),
        weapon=order.weapon,
        bonus=order.bonus,
        stress=order.stress,
        mind=order.mind,
        which=order.defence,
        character=who.id,
        using=order.using,
        reason=order.reason,
    )
