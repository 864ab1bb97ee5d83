"""The words for the actions of a turn."""

from typing import assert_never

from bot.rules.model.encounter import ActionKind
from bot.rules.model.facts import actions as facts
from bot.ui.wording.line import Line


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
        case facts.AbilityUsed(who, name):
            return Line(f"{who.name} activates {name}.")
        case facts.MinorActionTaken(who, typed):
            return Line(f"{who.name}: {typed}.")
        case facts.OnlySaid(kind):
            command = "cover" if kind is ActionKind.TAKE_COVER else kind.lower()
            return Line(f"⚠️ That is only said, and changes no number. For the action, use `/act {command}`.")
        case facts.Boarded(who, ride):
            return Line(f"{who.name} boards {ride.name}.")
        case facts.GotOff(who, vehicle):
            return Line(f"{who.name} gets off {vehicle or 'the vehicle'}.")
    assert_never(fact)
