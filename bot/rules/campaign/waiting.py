"""The moves for a player who is away or slow: `/away`, `/skip`, and rolling for them."""

from itertools import groupby

from bot.rules.campaign.waits import waits
from bot.rules.checks import contests, focus, lifecycle
from bot.rules.combat import turn_taking
from bot.rules.engine.play import Play
from bot.rules.model.checks import Ask, Contest, Resistance, may_roll
from bot.rules.model.events import HandedOver
from bot.rules.model.facts.table import AwaySet, PassedOver
from bot.rules.model.names import command
from bot.rules.model.rolls import Roller
from bot.rules.model.values import RuleError, UserId
from bot.rules.model.wait import Wait


def set_away(play: Play, on: bool | None = None) -> None:
    """Mark the caller away or back. Someone who is away gets no pings or reminders."""
    away = play.actor not in play.table.away if on is None else on
    play.report(AwaySet(away))
    mark_away(play, play.actor, away=away)


def mark_away(play: Play, user: UserId, *, away: bool) -> None:
    """Record that someone is away, and hand the GMs their turn; or that they are back, and off the bench."""
    table = play.table
    was_away = user in table.away
    others = tuple(other for other in table.away if other != user)
    if away:
        play.update(away=(*others, user))
    else:
        play.update(away=others, benched=tuple(other for other in table.benched if other != user))
    turns = [wait for wait in waits(table) if wait.what is None and wait.player == user]
    if turns and away != was_away and user not in table.gms and table.gms:
        if away:
            play.events += map(HandedOver, turns)
        else:  # The time for which the turn was the GM's is not held against them.
            play.update(resumed=play.now)


def awaited(play: Play, wait_id: int) -> Wait:
    """Find the wait that a reminder's button was drawn for."""
    for wait in waits(play.table):
        if wait.id == wait_id:
            return wait
    raise RuleError(
        f"The table is no longer waiting for that. {command('status')} shows what it waits for now."
    )


def skip(play: Play, player: UserId | None = None, wait_id: int | None = None) -> None:
    """Pass over what is awaited here: a player's turn and rolls, or with no player, all waiting rolls."""
    play.require_gm("pass over a turn or a roll")
    if wait_id is not None:
        found = [awaited(play, wait_id)]
    else:
        here = [
            wait
            for wait in waits(play.table)
            if wait.channel == play.channel and player in (None, wait.player)
        ]
        found = here if player else [wait for wait in here if wait.card in play.table.checks] or here
    if not found:
        raise RuleError(f"Nothing here is waiting for that. {command('status')} shows what is.")
    pass_over(play, found)


def pass_over(play: Play, found: list[Wait]) -> None:
    """Skip some waits. A save is rolled instead, and paused dice are kept as they are."""
    for key, same_card in groupby(found, key=lambda wait: wait.card):
        group = list(same_card)
        card = play.table.checks.get(key)
        if isinstance(card, Ask) and not any(wait.paused for wait in group):
            _pass_over_together(play.at(card.channel), card, group)
            continue
        for wait in group:
            if _still_awaited(play, wait):
                _pass_over(play, wait)


def _pass_over_together(play: Play, card: Ask, group: list[Wait]) -> None:
    """Skip several seats of one card in one change, since each change scans all of the table's checks."""
    seats = {seat.id: seat for seat in card.seats if may_roll(card, seat)}
    if group := [wait for wait in group if wait.id in seats]:
        for wait in group:
            play.report(PassedOver(wait, seats[wait.id].who))
        lifecycle.pass_over(play, card, *(seats[wait.id] for wait in group))


def _pass_over(play: Play, wait: Wait) -> None:
    play = play.at(wait.channel)
    card = play.table.checks.get(wait.card)
    if card is None:
        focus.keep_dice(play, play.encounter.turn.character if play.encounter.turn else None)
        play.report(PassedOver(wait, Roller.of_player(wait.player) if wait.player else None))
        turn_taking.pass_turn(play)
        return
    seat = next(seat for seat in card.seats if seat.id == wait.id)
    if seat.roll and seat.roll.paused:  # A timer may keep them too, though it is no GM.
        focus.keep_as_rolled(play, card, seat)
    elif isinstance(card, Resistance):
        lifecycle.roll_at_once(play, card, seat)
    elif isinstance(card, Contest):
        contests.leave(play, card, seat)
    else:
        play.report(PassedOver(wait, seat.who))
        lifecycle.pass_over(play, card, seat)


def roll_for(play: Play, wait_id: int) -> None:
    """Make an awaited roll for its player, or keep the dice of their paused one."""
    play.require_gm("act for a player")
    card = lifecycle.open_check(play, awaited(play, wait_id).card)
    seat = next(seat for seat in card.seats if seat.id == wait_id)
    play = play.at(card.channel)
    if seat.roll and seat.roll.paused:
        focus.settle(play, seat.id, 0)
    else:
        lifecycle.roll(play, card, seat)


def _still_awaited(play: Play, wait: Wait) -> bool:
    """Tell whether something is still awaited, now that others have been passed over."""
    if wait.what is None:
        return any(e.turn and e.turn.id == wait.id for e in play.table.encounters.values())
    check = play.table.checks.get(wait.card)
    return check is not None and any(
        seat.id == wait.id and (not seat.done or may_roll(check, seat)) for seat in check.seats
    )
