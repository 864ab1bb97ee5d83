"""The words for the actions of a turn."""

from typing import assert_never

from bot.cards.checks.views import headings
from bot.cards.common.line import Line
from bot.rules.engine import groups
from bot.rules.model.encounter import ActionKind
from bot.rules.model.facts import actions as facts
from bot.rules.model.names import command, listed


def line(fact: facts.ActionFact) -> Line:
    """Put a fact into words."""
    match fact:
        case facts.Defended(who, foe, left_cover):
            return Line(f"{who.name}{' leaves cover and' if left_cover else ''} defends against {foe.name}.")
        case facts.CoverTaken(who, bonus):
            return Line(f"{who.name} takes cover: +{bonus} PD, or +{bonus // 2} in a round when exposed.")
        case facts.Exposed(who):
            return Line(f"{who.name} is exposed: cover counts half this round.")
        case facts.CoverLeft(who):
            return Line(f"{who.name} leaves cover.")
        case facts.Dodged(who, distance):
            return Line(f"{who.name} dodges attacks from {distance} range.")
        case facts.DodgedTooLate():
            return Line("⚠️ Every foe in sight has already acted, and Dodge lapses when this round ends.")
        case facts.Delayed(who, until):
            return Line(f"{who.name} waits until “{until}”.")
        case facts.DelayFired(who, until):
            return Line(f"{who.name}'s Delay fires (“{until}”): they take one action now.")
        case facts.InitiativeChanged(who, to):
            return Line(f"{who.name} changes initiative to {to}, from the next round.")
        case facts.AbilityUsed():
            told, true = (_ability(fact, priced=priced) for priced in (not fact.who.npc, True))
            return Line(told, true if true != told else None, silent=fact.on_card)
        case facts.AbilityText(ability):
            return Line(f"{ability.name}: {ability.text}")
        case facts.Drained(who, what):
            fallen = f", and they are {who.health}" if who.down else ""
            return Line(f"⚠️ That was the last of {who.name}'s {what}{fallen}.")
        case facts.AttacksHeld(members):
            return Line(f"No target still stands, so {groups.name_of(members)} did not attack.")
        case facts.AttackQueued(who, targets, weapon):
            armed = f" with {weapon}" if weapon else ""
            whom = listed(target.name for target in targets)
            return Line(f"{who.name} will attack {whom}{armed} when their turn comes.")
        case facts.AttackUnqueued(who):
            return Line(f"{who.name}'s queued attack is taken back.")
        case facts.QueueFailed(who, refusal):
            return Line(f"⚠️ {who.name}'s queued attack is not made. {refusal}")
        case facts.MinorActionTaken(who, typed):
            return Line(f"{who.name}: {typed}.")
        case facts.OnlySaid(kind):
            way = command("act cover" if kind is ActionKind.TAKE_COVER else f"act {kind.lower()}")
            return Line(f"⚠️ That is only said, and changes no number. For the action, use {way}.")
        case facts.Boarded(who, ride):
            return Line(f"{who.name} boards {ride.name}.")
        case facts.GotOff(who, vehicle):
            return Line(f"{who.name} gets off {vehicle.name if vehicle else 'the vehicle'}.")
    assert_never(fact)


def _ability(fact: facts.AbilityUsed, *, priced: bool) -> str:
    others = [target.name for target in fact.targets if target.id != fact.who.id or len(fact.targets) > 1]
    aimed = f" on {listed(others)}" if others else ""
    price = f", for {headings.price(fact.costs)}" if fact.costs and priced else ""
    after = fact.text or (fact.working and f"🎲 {fact.working}")
    return f"{fact.who.name} activates {fact.name}{aimed}{price}. {after}".rstrip()
