"""The words for lasting harm: ticks, dying and rests."""

from typing import assert_never

from bot.cards.common.line import Line
from bot.cards.health import views as health
from bot.rules.model.facts import lasting as facts
from bot.rules.model.names import command
from bot.rules.model.results import Result
from bot.rules.model.rolls import signed
from bot.rules.model.stats import Track


def line(fact: facts.LastingFact) -> Line:
    """Put a fact into words."""
    match fact:
        case facts.Suffered(who, cause, hit):
            start = f"{cause} ({hit.working}): " if hit.working else f"{cause}: "
            told, true = (
                start + health.result(Result(who.roller, hit), who.name, exact=x)[0] for x in (False, True)
            )
            return Line(told if who.npc else true, true)
        case facts.Lingering(who, effect):
            return Line(f"⚠️ {who.name} still has {health.marked(effect)}.")
        case facts.Steadied(who):
            return Line(f"{who.name} is stable.")
        case facts.DoorReached(who):
            return Line(f"{who.name} is at death's door, unconscious and stable.", silent=True)
        case facts.DeathAnswered(who):
            return Line(f"💀 {who.name} is dead, by their player's choice.")
        case facts.LivesOn(who):
            return Line(f"{who.name} lives, by their player's choice.")
        case facts.DeathDeclined(who):
            return Line(
                f"{who.name} lives, unconscious and stable. "
                f"{command('character fate')} can still let them go."
            )
        case facts.Fortified(who, amount):
            return Line(
                f"{who.name} moves {amount} damage to Soul: {health.exact(who, Track.BODY, Track.SOUL)}."
            )
        case facts.RestCalled(long):
            return Line("🌙 A long rest." if long else "☕ A short rest.")
        case facts.Rested(who):
            true = _rested(fact)
            return Line(f"{who.name} rests: {health.word(who)}." if who.npc else true, true)
        case facts.RestMissed(who, why):
            return Line(f"{who.name} {why}, and does not rest.")
    assert_never(fact)


def _rested(fact: facts.Rested) -> str:
    who = fact.who
    gains = [
        f"{gain.track} {who.track(gain.track)}/{who.maximum(gain.track)} ({_gained(gain)})"
        for gain in fact.gains
    ]
    told = "\n↳ ".join(gains) or "nothing to heal"
    return f"{who.name}: {told}{f', {who.health}' if who.down else ''}."


def _gained(gain: facts.Gain) -> str:
    amount = signed(gain.amount)
    if gain.shifted:
        in_all = signed(gain.shifted + gain.amount)
        amount = f"{in_all}: {signed(gain.shifted)} as the maximum changed, {amount} from the rest"
    return f"{amount}, {gain.working}" if gain.working else amount
