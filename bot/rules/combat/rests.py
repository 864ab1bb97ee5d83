"""Short and long rests, between encounters (H4)."""

from bot.rules.checks import focus, ratings, unseen
from bot.rules.combat import care
from bot.rules.engine import lookup, targets
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.gear import counts
from bot.rules.health import effects, harm, maximums
from bot.rules.model.character import Character
from bot.rules.model.events import RestOffered
from bot.rules.model.facts.lasting import Gain, Lingering, RestCalled, Rested, RestMissed
from bot.rules.model.harm import STAYING_POWER, Until
from bot.rules.model.names import command
from bot.rules.model.rolls import Attempt
from bot.rules.model.traits import Refill
from bot.rules.model.values import RuleError

MAX_RESTING = 25


def rest(play: Play, long: bool, who: Ref | list[int] | None = None, offer: int | None = None) -> None:
    """Rest the party, or those who are named. A button's `offer` is good until the next rest."""
    play.require_gm("call a rest")
    if offer is not None and offer < play.table.rested:
        raise RuleError(f"There has been a rest since that was offered. For another, use {command('rest')}.")
    if who is None:
        called = lookup.party_and_companions(play.table, play.channel)
    else:
        called = targets.find(play, who, whole_party=True)
    if not called:
        raise RuleError(
            f"Nobody is in the party yet. Name someone in the who option, or see {command('character list')}."
        )
    if len(called) > MAX_RESTING:
        raise RuleError(f"One rest takes {MAX_RESTING} characters. Name fewer in the who option.")
    barred = {c.id: why for c in called if (why := _barred(play, c))}
    if len(barred) == len(called):
        raise RuleError(
            f"{called[0].name} {barred[called[0].id]}, and cannot rest. Name someone else, or rest later."
        )
    focus.ask_to_keep_dice(play, {c.id for c in called if c.id not in barred})
    play.update(rested=play.new_id())
    play.report(RestCalled(long), only=() if all(c.hidden for c in called) else None)
    for character in called:
        if why := _barred(play, play.table.characters[character.id]):
            play.report(RestMissed(character, why))
        else:
            unseen.pay_mind(play, character.id)
            _rest(play, play.table.characters[character.id], long=long)
    if who is None or targets.names_party(who):
        unable = [c for c in lookup.second_characters(play.table, play.channel) if _barred(play, c)]
        targets.tell_left_out(play, [c.id for c in (*called, *unable)], "long" if long else "short")


def offer(play: Play) -> None:
    """Offer the GM a rest, if a player's character is hurt and could take one."""
    party = lookup.party_and_companions(play.table, play.channel)
    free = [c for c in (*party, *lookup.second_characters(play.table, play.channel)) if not _barred(play, c)]
    aid = any(care.needs_aid(play.table, c) for c in free)
    if aid or any(c.track(track) < c.maximum(track) for c in free for track in c.wounds):
        play.events.append(RestOffered(play.new_id(), aid))


def _barred(play: Play, who: Character) -> str | None:
    """Say why someone cannot rest, without telling of a fight that the channel cannot see."""
    if who.dead:
        return "is dead"
    if play.table.doomed(who.id):
        return "is in a Kill Switch scene"
    fights = [channel for channel, each in play.table.encounters.items() if who.id in each.combatants]
    if not fights:
        return None
    seen = any(play.table.sees(play.audience, channel) for channel in fights)
    return "is in an encounter" if seen else "is elsewhere"


def _rest(play: Play, before: Character, *, long: bool) -> None:
    """End what a rest ends and refill what it refills, then heal up to the maximums that this leaves."""
    reached = (Until.TURN, Until.REST) if long else (Until.TURN,)
    over = [effect for effect in before.effects if effect.rounds or effect.until in reached]
    who = effects.end(play, before, over)
    counts.refill(play, [who], Refill.REST)
    if long:
        counts.refill(play, [play.table.characters[who.id]], Refill.LONG_REST)
    who = maximums.fit_wounds(play, who, play.table.characters[who.id])
    gains = []
    for track, stat in STAYING_POWER.items():
        if not who.maximum(track):
            continue
        rating = ratings.rating(play.table, who, stat)
        missing = who.maximum(track) - who.track(track)
        shifted = who.track(track) - before.track(track)
        attempt = Attempt(rating.terms, legendary=who.sheet.legendary, shifts=rating.shifts)
        amount, working = play.ruleset.recovery(attempt, who.numbers().stat(stat), missing, play, long=long)
        amount = min(amount, missing) if missing > 0 or long else 0
        if amount or missing > 0:
            who = harm.wound(play, who, track, -amount)
            gains.append(Gain(track, amount, working if missing > 0 else "", shifted))
        if missing <= 0:
            who = maximums.without_set_aside(who, track)
    who = play.put(who, recent=None)
    play.report(Rested(who, tuple(gains)))
    for effect in who.effects:
        if effect.condition:
            play.report(Lingering(who, effect))
