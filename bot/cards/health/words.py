"""The words for what happens to tracks and effects. What an NPC has left is for the GMs."""

from typing import assert_never

from bot.cards.common.line import Line
from bot.cards.health import views as health
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.facts import health as health_facts
from bot.rules.model.facts import lasting as lasting_facts
from bot.rules.model.names import command, fold, listed
from bot.rules.model.results import Result
from bot.rules.model.rolls import signed
from bot.rules.model.stats import Track


def track_or_effect_line(play: Play, fact: health_facts.HealthFact) -> Line:
    """Put a fact into words."""
    match fact:
        case health_facts.Damaged(target, track, amount, lost, working):
            start = f"{target.name} takes "
            true = start + health.damage(amount, lost, track) + _shown(working)
            dealt = start + health.damage(amount, amount, track) + _shown(working)
            return _with_health(dealt if target.npc else true, true, target, track)
        case health_facts.NothingToLose(target, track):
            return Line(f"{health.lacking(target.name, track)}.")
        case health_facts.Healed(target, track, amount, working):
            healed = f"{target.name} is healed {amount} {track}{_shown(working)}"
            # What was missing would tell an NPC's maximum.
            capped = target.npc and target.track(track) >= target.maximum(track)
            told = f"{target.name} is healed to full {track}{_shown(working)}" if capped else healed
            return _with_health(told, healed, target, track)
        case health_facts.Affected(target, result):
            told, true = (" ".join(health.result(result, target.name, exact=x)) for x in (False, True))
            return Line(told if target.npc else true, true)
        case health_facts.LastMindSpent(who):
            return Line(
                f"⚠️ {who.name} has spent the last of their Mind, and is {who.health} until it is healed."
            )
        case health_facts.StakesMoved(loser, tracks, returned):
            points = listed(f"1 {track}" for track in tracks)
            return Line(f"{loser.name} {'gets back' if returned else 'loses'} {points}.")
        case health_facts.EncounterWon(who):
            return Line(f"{who.name} wins{', and gains 1 Mind' if who.maximum(Track.MIND) else ''}.")
        case health_facts.EffectAdded(target, effect, changed):
            return Line(f"{target.name} {'now has' if changed else 'gains'} {health.describe(effect)}.")
        case health_facts.StayedUp(who, track):
            fell = f"{who.name}'s maximum {track} falls to {who.maximum(track)}"
            return Line(f"{fell}, and they stay up: {health.exact(who, track)}.")
        case health_facts.Lapsed(who, name):
            return Line(_lapse(who, name))
        case health_facts.LapsedUnseen(who, name, tick):
            befell = (
                f"{who.name}, {health.tick(tick)}. Now {health.exact(who)}." if tick else _lapse(who, name)
            )
            return Line(f"Meanwhile: {befell}")
        case health_facts.Restored(who):
            return Line(f"{who.name} is healed in full.")
    assert_never(fact)


def _shown(working: str) -> str:
    return f" ({working})" if working else ""


def _with_health(text: str, gm_text: str, who: Character, track: Track) -> Line:
    return Line(f"{text}: {health.condition(who, track)}.", f"{gm_text}: {health.exact(who, track)}.")


def _lapse(who: Character, effect: str | None) -> str:
    if effect is None:
        return f"{who.name}'s Delay lapses."
    left = [health.describe(other) for other in who.effects if fold(other.name) == fold(effect)]
    if left:
        return f"One {effect} ends on {who.name}, who still has {listed(left)}."
    return f"{effect} ends on {who.name}."


def lasting_harm_line(play: Play, fact: lasting_facts.LastingFact) -> Line:
    """Put a fact into words."""
    match fact:
        case lasting_facts.Suffered(who, cause, hit):
            start = f"{cause} ({hit.working}): " if hit.working else f"{cause}: "
            told, true = (
                start + health.result(Result(who.roller, hit), who.name, exact=x)[0] for x in (False, True)
            )
            return Line(told if who.npc else true, true)
        case lasting_facts.Lingering(who, effect):
            return Line(f"⚠️ {who.name} still has {health.marked(effect)}.")
        case lasting_facts.Steadied(who):
            return Line(f"{who.name} is stable.")
        case lasting_facts.DoorReached(who):
            return Line(f"{who.name} is at death's door, unconscious and stable.", silent=True)
        case lasting_facts.DeathAnswered(who):
            return Line(f"💀 {who.name} is dead, by their player's choice.")
        case lasting_facts.LivesOn(who):
            return Line(f"{who.name} lives, by their player's choice.")
        case lasting_facts.DeathDeclined(who):
            return Line(
                f"{who.name} lives, unconscious and stable. "
                f"{command('character fate')} can still let them go."
            )
        case lasting_facts.Fortified(who, amount):
            return Line(
                f"{who.name} moves {amount} damage to Soul: {health.exact(who, Track.BODY, Track.SOUL)}."
            )
        case lasting_facts.RestCalled(long):
            return Line("🌙 A long rest." if long else "☕ A short rest.")
        case lasting_facts.Rested(who):
            true = _rested(fact)
            return Line(f"{who.name} rests: {health.word(who)}." if who.npc else true, true)
        case lasting_facts.RestMissed(who, why):
            return Line(f"{who.name} {why}, and does not rest.")
    assert_never(fact)


def _rested(fact: lasting_facts.Rested) -> str:
    who = fact.who
    gains = [
        f"{gain.track} {who.track(gain.track)}/{who.maximum(gain.track)} ({_gained(gain)})"
        for gain in fact.gains
    ]
    told = "\n↳ ".join(gains) or "nothing to heal"
    return f"{who.name}: {told}{f', {who.health}' if who.down else ''}."


def _gained(gain: lasting_facts.Gain) -> str:
    amount = signed(gain.amount)
    if gain.shifted:
        in_all = signed(gain.shifted + gain.amount)
        amount = f"{in_all}: {signed(gain.shifted)} as the maximum changed, {amount} from the rest"
    return f"{amount}, {gain.working}" if gain.working else amount
