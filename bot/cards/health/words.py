"""The words for what happens to tracks and effects. What an NPC has left is for the GMs."""

from typing import assert_never

from bot.cards.common.registry import Line
from bot.cards.common.text import bracketed
from bot.cards.health import views as health
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.facts import health as facts
from bot.rules.model.facts import lasting
from bot.rules.model.names import command, fold, listed
from bot.rules.model.results import Result
from bot.rules.model.rolls import signed
from bot.rules.model.stats import Track


def track_or_effect_line(play: Play, fact: facts.HealthFact) -> Line:
    match fact:
        case facts.Damaged(target, track, amount, lost, working):
            start = f"{target.name} takes "
            exact = start + health.damage(amount, lost, track) + bracketed(working)
            dealt = start + health.damage(amount, amount, track) + bracketed(working)
            return _with_health(dealt if target.npc else exact, exact, target, track)
        case facts.NothingToLose(target, track):
            return Line(f"{health.lacking(target.name, track)}.")
        case facts.Healed(target, track, amount, working):
            healed = f"{target.name} is healed {amount} {track}{bracketed(working)}"
            # The amount that healed an NPC to full would give its maximum away.
            capped = target.npc and target.track(track) >= target.maximum(track)
            public = f"{target.name} is healed to full {track}{bracketed(working)}" if capped else healed
            return _with_health(public, healed, target, track)
        case facts.Affected(target, result):
            public = " ".join(health.result(result, target.name, exact=False))
            exact = " ".join(health.result(result, target.name, exact=True))
            return Line(public if target.npc else exact, exact)
        case facts.LastMindSpent(who):
            return Line(
                f"⚠️ {who.name} has spent the last of their Mind, and is {who.health} until it is healed."
            )
        case facts.StakesMoved(loser, tracks, returned):
            points = listed(f"1 {track}" for track in tracks)
            return Line(f"{loser.name} {'gets back' if returned else 'loses'} {points}.")
        case facts.EncounterWon(who):
            return Line(f"{who.name} wins{', and gains 1 Mind' if who.maximum(Track.MIND) else ''}.")
        case facts.EffectAdded(target, effect, changed):
            return Line(f"{target.name} {'now has' if changed else 'gains'} {health.describe(effect)}.")
        case facts.StayedUp(who, track):
            fell = f"{who.name}'s maximum {track} falls to {who.maximum(track)}"
            return Line(f"{fell}, and they stay up: {health.exact(who, track)}.")
        case facts.Lapsed(who, name):
            return Line(_lapse(who, name))
        case facts.LapsedUnseen(who, name, tick):
            if tick:
                return Line(f"Meanwhile: {who.name}, {health.tick(tick)}. Now {health.exact(who)}.")
            return Line(f"Meanwhile: {_lapse(who, name)}")
        case facts.Restored(who):
            return Line(f"{who.name} is healed in full.")
    assert_never(fact)


def _with_health(text: str, gm_text: str, who: Character, track: Track) -> Line:
    return Line(f"{text}: {health.condition(who, track)}.", f"{gm_text}: {health.exact(who, track)}.")


def _lapse(who: Character, effect: str | None) -> str:
    if effect is None:
        return f"{who.name}'s Delay lapses."
    left = [health.describe(other) for other in who.effects if fold(other.name) == fold(effect)]
    if left:
        return f"One {effect} ends on {who.name}, who still has {listed(left)}."
    return f"{effect} ends on {who.name}."


def lasting_harm_line(play: Play, fact: lasting.LastingFact) -> Line:
    match fact:
        case lasting.Suffered(who, cause, hit):
            start = f"{cause} ({hit.working}): " if hit.working else f"{cause}: "
            result = Result(who.roller, hit)
            public = start + health.result(result, who.name, exact=False)[0]
            exact = start + health.result(result, who.name, exact=True)[0]
            return Line(public if who.npc else exact, exact)
        case lasting.Lingering(who, effect):
            return Line(f"⚠️ {who.name} still has {health.marked(effect)}.")
        case lasting.Steadied(who):
            return Line(f"{who.name} is stable.")
        case lasting.DoorReached(who):
            return Line(f"{who.name} is at death's door, unconscious and stable.", silent=True)
        case lasting.DeathAnswered(who):
            return Line(f"💀 {who.name} is dead, by their player's choice.")
        case lasting.LivesOn(who):
            return Line(f"{who.name} lives, by their player's choice.")
        case lasting.DeathDeclined(who):
            return Line(
                f"{who.name} lives, unconscious and stable. "
                f"{command('character fate')} can still let them go."
            )
        case lasting.Fortified(who, amount):
            return Line(
                f"{who.name} moves {amount} damage to Soul: {health.exact(who, Track.BODY, Track.SOUL)}."
            )
        case lasting.RestCalled(long):
            return Line("🌙 A long rest." if long else "☕ A short rest.")
        case lasting.Rested(who):
            exact = _rested(fact)
            return Line(f"{who.name} rests: {health.word(who)}." if who.npc else exact, exact)
        case lasting.RestMissed(who, why):
            return Line(f"{who.name} {why}, and does not rest.")
    assert_never(fact)


def _rested(fact: lasting.Rested) -> str:
    who = fact.who
    gains = [
        f"{gain.track} {who.track(gain.track)}/{who.maximum(gain.track)} ({_gained(gain)})"
        for gain in fact.gains
    ]
    healed = "\n↳ ".join(gains) or "nothing to heal"
    still_down = f", {who.health}" if who.down else ""
    return f"{who.name}: {healed}{still_down}."


def _gained(gain: lasting.Gain) -> str:
    amount = signed(gain.amount)
    if gain.shifted:
        in_all = signed(gain.shifted + gain.amount)
        amount = f"{in_all}: {signed(gain.shifted)} as the maximum changed, {amount} from the rest"
    return f"{amount}, {gain.working}" if gain.working else amount
