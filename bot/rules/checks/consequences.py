"""Applying a finished roll, for each kind of check. After Focus changes a roll, this runs again."""

from typing import assert_never

from bot.rules.checks import activations, aftermath, goals, hits, opposed
from bot.rules.engine.play import Play
from bot.rules.health import blows, harm
from bot.rules.model.checks import (
    AbilityCheck,
    AreaAttack,
    Ask,
    Attack,
    Check,
    Contest,
    Opposed,
    Opposition,
    PlainCheck,
    Resistance,
    Save,
    Surprise,
)
from bot.rules.model.facts.checks import ContestWon, GoalReached, SurpriseSettled
from bot.rules.model.facts.health import StakesMoved
from bot.rules.model.results import Result
from bot.rules.model.rolls import Seat
from bot.rules.model.stats import Track
from bot.rules.model.values import replace

MAX_WINS = 10  # Kept for each winner. One earns the stakes, but Focus may overturn some.


def resolve(play: Play, check: Check) -> Check:
    """Apply a finished roll's direct result, such as damage, and return the check with that recorded.

    This runs before the roll is reported, so that the report can include the result.
    """
    match check:
        case PlainCheck() | Surprise():
            return check
        case Attack():
            return hits.resolve_attack(play, check)
        case AreaAttack():
            return hits.resolve_area(play, check)
        case Ask():
            return goals.resolve(play.table, check)
        case AbilityCheck():
            return activations.resolve(play, check)
        case Resistance():
            return activations.resolve_saves(play, check)
        case Save():
            return aftermath.resolve(play, check)
        case Opposition():
            return replace(check, seats=_seats_after_fate(check))
        case Contest():
            return _exchange(play, replace(check, seats=_seats_after_fate(check)))
    assert_never(check)


def follow(play: Play, before: Check, after: Check) -> list[Resistance]:
    """Apply and report what comes after a roll's own report, and return any cards of saves to post.

    `before` and `after` are the check on either side of `resolve`, so that each result is acted on once.
    """
    if isinstance(after, PlainCheck):
        return []
    if isinstance(after, Contest) and after.done and not before.done:
        play.sealed = True  # It shows the roll that was set aside, even if it rolls no die itself.
    match before, after:
        case AbilityCheck(reached=None), AbilityCheck() as used:
            blows.hold(play, used, used.results, heals=used.ability.heals is not None)
            return activations.follow(play, used)
        case Attack(hit=None), Attack() as attack:
            blows.hold(play, attack, [Result(attack.target, attack.hit)])
            hits.report_unseen(play, attack)
        case AreaAttack(reached=None), AreaAttack() as area:
            blows.hold(play, area, area.results)
            hits.report_unseen(play, area)
        case Ask(reached=False), Ask(reached=True) as ask:
            play.report(GoalReached(ask.topic))
        case Contest() as old, Contest() as new if old.winner != new.winner:
            _decide(play, old, new)
        case _, Surprise() as surprise:
            _surprise(play, surprise)
    return []


def _surprise(play: Play, check: Surprise) -> None:
    seat = check.seats[0]
    sneak = play.table.characters[seat.who.character or 0]
    if seat.roll and seat.roll.passed:
        play.update_encounter(surprised="npcs" if sneak.side == "players" else "players")
        play.report(SurpriseSettled(play.encounter.surprised))
    else:
        play.report(SurpriseSettled(None), only=() if check.private else None)


def _seats_after_fate(check: Opposed) -> tuple[Seat, ...]:
    """Skip the other side's roll when one side has said their Kill Switch, which wins outright (K4)."""
    if not any(seat.roll and seat.roll.attempt.fated for seat in check.seats):
        return check.seats
    return tuple(seat if seat.done else replace(seat, roll=None, skipped=True) for seat in check.seats)


def _exchange(play: Play, contest: Contest) -> Contest:
    winner = opposed.winner(play.table, contest) if contest.done else contest.winner
    return contest if winner == contest.winner else with_winner(play, contest, winner)


def with_winner(play: Play, contest: Contest, winner: int | None) -> Contest:
    """Record who has won a contest, and in a social encounter the tracks that the loser pays from (S3)."""
    encounter = play.table.encounters.get(contest.channel)
    if winner is None or encounter is None or not encounter.social:
        return replace(contest, winner=winner, staked=False, taken=())
    loser = play.table.characters[contest.seats[1 - winner].who.character or 0]
    taken = tuple(track for track in (Track.MIND, Track.SOUL) if loser.track(track) > 0 and not loser.dead)
    return replace(contest, winner=winner, staked=True, taken=taken)


def _decide(play: Play, old: Contest, new: Contest) -> None:
    """Announce a contest's winner and take the stakes. If Focus overturned a result, return its stakes."""
    if old.staked:
        _stakes(play, old, returned=True)
    if new.winner is not None:
        play.report(ContestWon(tuple(seat.who for seat in new.seats), new.winner))
    if new.staked:
        _stakes(play, new, returned=False)


def _stakes(play: Play, contest: Contest, *, returned: bool) -> None:
    """Take the stakes from the loser, and note the winner for the encounter's end (S3), or undo both."""
    assert contest.winner is not None
    winner = contest.seats[contest.winner].who.character or 0
    loser = play.table.characters[contest.seats[1 - contest.winner].who.character or 0]
    for track in contest.taken:
        loser = harm.restore(play, loser, track, 1) if returned else harm.wound(play, loser, track, 1)
    if contest.taken:
        play.report(StakesMoved(loser, contest.taken, returned))
    if play.channel in play.table.encounters:
        winners = [key for key in play.encounter.winners if key in play.table.characters]
        if not returned and winners.count(winner) < MAX_WINS:
            winners.append(winner)
        elif returned and winner in winners:
            winners.remove(winner)
        play.update_encounter(winners=tuple(winners))
