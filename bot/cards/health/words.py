"""The words for what happens to tracks and effects. What an NPC has left is for the GMs."""

from typing import assert_never

from bot.cards.common.registry import Line
from bot.cards.health import views as health
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.facts import health as facts
from bot.rules.model.facts import lasting
from bot.rules.model.log import REMARK
from bot.rules.model.names import command, fold, listed
from bot.rules.model.results import Result
from bot.rules.model.rolls import signed
from bot.rules.model.stats import Track


def track_or_effect_line(play: Play, fact: facts.HealthFact) -> Line:
    match fact:
        case facts.Damaged(target, track, amount, lost, working):
            dealt = f"{target.name} takes {health.damage(amount, amount, track)}"
            exact = f"{target.name} takes {health.damage(amount, lost, None)}"
            return _with_health(dealt, exact, target, track, working)
        case facts.NothingToLose(target, track):
            return Line(f"{health.lacking(target.name, track)}.")
        case facts.Healed(target, track, amount, working):
            # The amount that healed an NPC to full would give its maximum away.
            capped = target.track(track) >= target.maximum(track)
            seen = f"is healed to full {track}" if capped else health.healing(amount, track)
            exact = f"{target.name} {health.healing(amount, None)}"
            return _with_health(f"{target.name} {seen}", exact, target, track, working)
        case facts.Affected(target, result):
            return _result_line(target, result)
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
            given = f"{target.name} {'now has' if changed else 'gains'} {health.describe(effect)}."
            return Line(
                given + _small(health.course(effect.condition, effect.rank) if effect.condition else "")
            )
        case facts.MaximumMoved(who, track, was):
            moves = "rises" if who.maximum(track) > was else "falls"
            return Line(
                f"{who.name}'s maximum {track} {moves} to {who.maximum(track)}: {health.exact(who, track)}."
            )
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


def _result_line(who: Character, result: Result, before: str = "", after: str = "") -> Line:
    public = " ".join(health.result(result, who.name, exact=not who.npc))
    exact = " ".join(health.result(result, who.name, exact=True))
    return Line(before + public + after, before + exact + after)


def _with_health(of_npc: str, exact: str, who: Character, track: Track, working: str) -> Line:
    """Finish a sentence with the health that it leaves. Players read `of_npc` about an NPC."""
    dice = _small(working and f"🎲 {working}")
    in_full = f"{exact}: {health.exact(who, track)}.{dice}"
    return Line(f"{of_npc}: {health.word(who)}.{dice}" if who.npc else in_full, in_full)


def _small(remark: str) -> str:
    """Put a remark under a line, where a notice shows it in small text."""
    return REMARK + remark if remark else ""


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
            dice = _small(hit.working and f"🎲 {hit.working}")
            return _result_line(who, Result(who.roller, hit), before=f"{cause}: ", after=dice)
        case lasting.Lingering(who, effect):
            return Line(f"⚠️ {who.name} still has {health.marked(effect)}.")
        case lasting.Steadied(who):
            return Line(f"{who.name} is stable.")
        case lasting.DoorReached(who):
            return Line(f"{who.name} is at death's door.", silent=True)
        case lasting.DeathAnswered(who):
            return Line(f"💀 {who.name} is dead, by their player's choice.")
        case lasting.LivesOn(who):
            return Line(f"{who.name} lives, by their player's choice.")
        case lasting.DeathDeclined(who):
            return Line(
                f"{who.name} lives, at death's door until healed. "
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
    gains = []
    for gain in fact.gains:
        in_all = signed(gain.shifted + gain.amount)
        gains.append(f"{gain.track} {who.track(gain.track)}/{who.maximum(gain.track)} ({in_all})")
    healed = ", ".join(filter(None, [*gains, health.fallen_word(who)])) or "nothing to heal"
    workings = [f"{gain.track}: {working}" for gain in fact.gains if (working := _working(gain))]
    return f"{who.name}: {healed}.{_small(' · '.join(workings))}"


def _working(gain: lasting.Gain) -> str:
    parts = []
    if gain.shifted:
        parts.append(f"{signed(gain.shifted)} as the maximum changed, {signed(gain.amount)} from the rest")
    if gain.working:
        parts.append(f"🎲 {gain.working}")
    return ", ".join(parts)
