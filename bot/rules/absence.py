"""Players who are away, passed over, or gone for good."""

from msgspec.structs import replace

from bot.rules import characters, contests, encounters, focus, rolling
from bot.rules.base import RuleError, UserId
from bot.rules.play import Play
from bot.rules.rolls import Check, Roller
from bot.rules.state import Table
from bot.rules.waits import Wait, waits


def set_away(play: Play, on: bool | None = None) -> None:
    """Mark the caller away or back. Someone who is away gets no pings or reminders."""
    away = play.actor not in play.table.away if on is None else on
    others = tuple(user for user in play.table.away if user != play.actor)
    play.update(away=(*others, play.actor) if away else others)
    gm = play.ruleset.gm
    play.note(
        f"{play.caller} is away: no reminders, and the {gm} may pass over them."
        if away
        else f"{play.caller} is back."
    )


def awaited(play: Play, wait_id: int) -> Wait:
    """Find the wait that a reminder's button was drawn for."""
    for wait in waits(play.table):
        if wait.id == wait_id:
            return wait
    raise RuleError("The table is no longer waiting for that. `/status` shows what it waits for now.")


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
        raise RuleError("Nothing here is waiting for that. `/status` shows what is.")
    for wait in found:
        if wait in waits(play.table):
            _pass_over(play, wait)


def _pass_over(play: Play, wait: Wait) -> None:
    play.channel = wait.channel
    card = play.table.checks.get(wait.card)
    if card is None:
        about = [Roller.of_player(wait.player)] if wait.player else []
        focus.keep_dice(play, play.encounter.turn.character if play.encounter.turn else None)
        play.note(f"Passed over: {wait.text}.", *about)
        encounters.pass_turn(play)
        return
    seat = next(seat for seat in card.seats if seat.id == wait.id)
    if seat.roll:
        focus.settle(play, seat.id, 0)
    elif card.contest:
        contests.leave(play, card, seat)
    else:
        play.note(f"Passed over: {wait.text}.", seat.who, silent=True)
        rolling.pass_over(play, card, seat)


def roll_for(play: Play, wait_id: int) -> None:
    """Make an awaited roll for its player, or keep the dice of their paused one."""
    play.require_gm("act for a player")
    card = rolling.open_check(play, awaited(play, wait_id).card)
    seat = next(seat for seat in card.seats if seat.id == wait_id)
    play.channel = card.channel
    if seat.roll:
        focus.settle(play, seat.id, 0)
    else:
        rolling.roll(play, card, seat)


def abandon(play: Play) -> None:
    """Close whatever was waiting in a deleted thread, or anywhere at a table whose own channel is gone."""
    table, deleted = play.table, play.channel
    used = {*table.encounters, *(check.channel for check in table.checks.values()), *table.thread_stress}
    gone = used if deleted == table.id else used & {deleted}
    for channel in gone & table.encounters.keys():
        play.channel = channel
        encounters.close(play)
    if gone:
        checks = {key: check for key, check in play.table.checks.items() if check.channel not in gone}
        play.update(
            checks=checks,
            assists=tuple(a for a in play.table.assists if a.check is None or a.check in checks),
            thread_stress={key: on for key, on in play.table.thread_stress.items() if key not in gone},
        )
        play.note("What was open in a channel or thread that has left this table is closed.", silent=True)


def forget(play: Play) -> Table:
    """Give the table with every trace of the caller gone."""
    user = play.actor
    for character in [c for c in play.table.characters.values() if c.player == user]:
        characters.discard(play, character)
    table, session = play.table, play.table.session
    if session:
        tallies = {player: tally for player, tally in session.tallies.items() if player != user}
        session = replace(
            session, tallies=tallies, fallen=tuple(w for w in session.fallen if w.player != user)
        )
    gms = tuple(gm for gm in table.gms if gm != user)
    heir = gms[0] if gms else 0
    checks = {key: check for key, check in table.checks.items() if not _involves(check, user)}
    return replace(
        table,
        session=session,
        gms=gms,
        active={player: key for player, key in table.active.items() if player != user},
        focus_spent={player: spent for player, spent in table.focus_spent.items() if player != user},
        encounters={key: replace(e, gm=heir) if e.gm == user else e for key, e in table.encounters.items()},
        orphaned=table.orphaned or (bool(table.gms) and not gms),
        checks=checks,
        assists=tuple(
            a for a in table.assists if a.player != user and (a.check is None or a.check in checks)
        ),
        throws=tuple(throw for throw in table.throws if throw.player != user),
        phrases={
            owner: replace(phrase, shared_with=tuple(other for other in phrase.shared_with if other != user))
            for owner, phrase in table.phrases.items()
            if owner != user
        },
        away=tuple(other for other in table.away if other != user),
        staged=None,
    )


def _involves(check: Check, user: UserId) -> bool:
    return check.caller == user or any(
        user in (seat.who.player, seat.focus_by, *(helper.who.player for helper in seat.helpers))
        for seat in check.seats
    )
