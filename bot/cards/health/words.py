"""The words for what happens to tracks and effects. What an NPC has left is for the GMs."""

from typing import assert_never

from bot.cards.common.line import Line
from bot.cards.health import views as health
from bot.rules.model.character import Character
from bot.rules.model.facts import health as facts
from bot.rules.model.names import fold, listed
from bot.rules.model.stats import Track


def line(fact: facts.HealthFact) -> Line:
    """Put a fact into words."""
    match fact:
        case facts.Damaged(target, track, amount, lost, working):
            start = f"{target.name} takes "
            true = start + health.damage(amount, lost, track) + _shown(working)
            dealt = start + health.damage(amount, amount, track) + _shown(working)
            return _with_health(dealt if target.npc else true, true, target, track)
        case facts.NothingToLose(target, track):
            return Line(f"{health.lacking(target.name, track)}.")
        case facts.Healed(target, track, amount, working):
            healed = f"{target.name} is healed {amount} {track}{_shown(working)}"
            # What was missing would tell an NPC's maximum.
            capped = target.npc and target.track(track) >= target.maximum(track)
            told = f"{target.name} is healed to full {track}{_shown(working)}" if capped else healed
            return _with_health(told, healed, target, track)
        case facts.Affected(target, result):
            told, true = (" ".join(health.result(result, target.name, exact=x)) for x in (False, True))
            return Line(told if target.npc else true, true)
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
            befell = (
                f"{who.name}, {health.tick(tick)}. Now {health.exact(who)}." if tick else _lapse(who, name)
            )
            return Line(f"Meanwhile: {befell}")
        case facts.Restored(who):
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
