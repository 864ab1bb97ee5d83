"""What a finished roll brings about: damage, a contest's lead, surprise. Focus may run this again."""

from msgspec.structs import replace

from bot.rules import harm
from bot.rules.names import listed
from bot.rules.play import Play
from bot.rules.rolls import Check, Contest, Strike
from bot.rules.sheet import DEFENCES
from bot.rules.state import Side
from bot.rules.views.checks import margin
from bot.rules.views.health import condition


def apply(play: Play, check: Check) -> Check:
    """Give the check back with its result worked in."""
    if check.strike:
        return _hit(play, check, check.strike)
    if check.purpose == "surprise":
        _surprise(play, check)
    if check.purpose in ("oppose", "contest") and any(s.roll and s.roll.attempt.fated for s in check.seats):
        check = replace(
            check, seats=tuple(s if s.done else replace(s, roll=None, skipped=True) for s in check.seats)
        )
    if check.contest and check.done:
        return replace(check, contest=_exchange(play, check, check.contest))
    return check


def _hit(play: Play, check: Check, strike: Strike) -> Check:
    roll = check.seats[0].roll
    if roll is None or not roll.passed or strike.result:
        return check
    target, track = play.table.characters[strike.target.character or 0], DEFENCES[strike.defence]
    if roll.attempt.fated:
        result = f"The {play.ruleset.gm} assigns the damage, with `/damage`."
    elif target.kind == "spirit" and strike.defence == "PD":
        result = f"No damage: {target.name} is incorporeal."
    elif not target.maximum(track):
        result = f"No damage: {harm.lacking(target, track)}."
    else:
        amount, working = play.ruleset.damage(roll, strike.weapon, play)
        # What an NPC had left is the GM's secret.
        lost = amount if target.npc else min(amount, target.track(track))
        target = harm.wound(play, target, track, amount)
        taken = f"{lost} damage to {track}{'' if lost == amount else ', all that was left'}"
        result = f"{taken}: {working}\n{target.name}: {condition(target, track)}"
        if check.private:
            play.note(f"{target.name} takes {taken}: {condition(target, track)}.", target)
    return replace(check, strike=replace(strike, result=result))


def _surprise(play: Play, check: Check) -> None:
    seat = check.seats[0]
    side: Side = "npcs" if seat.who.player else "players"
    if seat.roll and seat.roll.passed:
        play.update_encounter(surprised=side)
        play.note(
            f"{'The NPCs' if side == 'npcs' else 'The players'} are surprised, and do not act in round 1."
        )
    else:
        play.note("Nobody is surprised.", only=() if check.private else None)


def _exchange(play: Play, check: Check, contest: Contest) -> Contest:
    """See whether the lead has reached a goal (S2). A result that Focus overturns gives its stakes back."""
    lead = contest.lead + (margin(play.table, check) or 0)
    winner = 0 if lead >= contest.goals[0] else 1 if -lead >= contest.goals[1] else None
    winner = next((side for side, s in enumerate(check.seats) if s.roll and s.roll.attempt.fated), winner)
    if winner == contest.winner:
        return contest
    if contest.staked and contest.winner is not None:
        _stakes(play, check, contest.winner, -1, contest.taken)
    encounter = play.table.encounters.get(check.channel)
    staked = winner is not None and encounter is not None and encounter.social
    taken: tuple[str, ...] = ()
    if winner is not None:
        sides = [seat.who for seat in check.seats]
        play.note(
            f"{sides[winner].name} wins the contest between {listed(w.name for w in sides)}.",
            *sides,
            silent=True,
        )
        if staked:
            loser = play.table.characters[sides[1 - winner].character or 0]
            taken = tuple(track for track in ("Mind", "Soul") if loser.track(track))
            _stakes(play, check, winner, 1, taken)
    return replace(contest, winner=winner, staked=staked, taken=taken)


def _stakes(play: Play, check: Check, winner: int, amount: int, tracks: tuple[str, ...]) -> None:
    """Take 1 Mind and 1 Soul from the loser, and note the winner for the encounter's end (S3)."""
    loser = play.table.characters[check.seats[1 - winner].who.character or 0]
    for track in tracks:
        loser = harm.wound(play, loser, track, amount)
    if tracks:
        points = listed(f"1 {track}" for track in tracks)
        play.note(f"{loser.name} {'loses' if amount > 0 else 'gets back'} {points}.", loser)
    if play.channel in play.table.encounters:
        winners, key = list(play.encounter.winners), check.seats[winner].who.character or 0
        if amount > 0:
            winners.append(key)
        elif key in winners:
            winners.remove(key)
        play.update_encounter(winners=tuple(winners))
