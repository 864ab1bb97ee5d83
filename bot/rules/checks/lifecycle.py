"""The steps of every kind of check: making its seats, rolling them, and storing it while it can change.

A seat is one roller's place on a check. An attack has one, and a GM's ask has one for each who is asked.
"""

from bot.rules.checks import aftermath, consequences, goals, modifiers, opposed, unseen
from bot.rules.engine import tally
from bot.rules.engine.play import Play
from bot.rules.health import harm, lapses
from bot.rules.model.character import Character
from bot.rules.model.checks import (
    Ask,
    Check,
    Contest,
    Opposed,
    Opposition,
    Resistance,
    Save,
    Shared,
    blind,
    may_roll,
    visible,
    with_seat,
    with_seats,
)
from bot.rules.model.events import CheckChanged
from bot.rules.model.facts.checks import HelpWaits, Rolled
from bot.rules.model.facts.health import LastMindSpent
from bot.rules.model.names import checked, command
from bot.rules.model.rolls import Help, Roll, Roller, Seat
from bot.rules.model.stats import Track
from bot.rules.model.values import RuleError, UserId, replace

MAX_OPEN_CHECKS = 40
ASSURED_CHECKS = 2
MAX_UNREVEALED = 10
MAX_REASON = 200


def seat_for(
    play: Play, who: Roller, what: str, bonus: int = 0, stat: str | None = None, using: tuple[str, ...] = ()
) -> Seat:
    return Seat(play.new_id(), who, what, bonus, stat, since=play.now, using=using)


def checked_reason(reason: str | None) -> str:
    """Clean the line of fiction that was typed as a roll's reason, and refuse an overlong one."""
    return checked(reason, "reason", MAX_REASON) if reason and reason.strip() else ""


def stress_for(play: Play, stress: bool | None) -> bool | None:
    """Validate a check's own stress setting. In a stressed scene only a GM can exempt a check (D5)."""
    if stress:
        play.ruleset.require("stress")
    if stress is False and play.table.stressed(play.channel) and not play.is_gm:
        raise RuleError(
            f"The scene is under stress, and only the {play.ruleset.gm} can exempt a check. "
            "Leave the stress option out."
        )
    return stress


def confirm_difficulty(play: Play, difficulty: int | None) -> None:
    """Ask about a typed difficulty that looks as if it was meant for another ruleset."""
    if difficulty is not None and (doubt := play.ruleset.doubt(difficulty)):
        play.confirm(doubt, f"Use {difficulty} anyway")


def require_room(play: Play) -> None:
    """Refuse a new card that waits for rolls, if too many are open.

    So that one player cannot block the table, a GM, or a player with few open cards, is refused only when the
    GMs' own cards fill the limit.
    """
    waiting = [check for check in play.table.checks.values() if isinstance(check, Shared) and not check.over]
    from_gms = sum(check.caller in play.table.gms or _by_a_gm(check) for check in waiting)
    assured = play.is_gm or sum(check.caller == play.actor for check in waiting) < ASSURED_CHECKS
    if (from_gms if assured else len(waiting)) >= MAX_OPEN_CHECKS:
        raise RuleError(
            f"{len(waiting)} checks are waiting for rolls. Finish some, or close them with {command('skip')}."
        )


def open_check(play: Play, check_id: int) -> Check:
    check = play.table.checks.get(check_id)
    if check is None or not visible(check, play.viewer):
        raise RuleError(
            f"That check is over, or was undone. {command('status')} shows what waits on you now."
        )
    return check


def spendable_mind(character: Character | None) -> int:
    """Give the Mind that can go on dice. Machines cannot Focus."""
    return max(0, character.track(Track.MIND)) if character and character.kind != "machine" else 0


def roll(play: Play, check: Check, seat: Seat, mind: int | None = None) -> None:
    """Roll a seat: its helpers, then the roller.

    With `mind`, up to that much is spent at once. Without it, a player's roll may pause to offer that. A
    roller who already has a paused roll is refused.
    """
    character = play.table.characters.get(seat.who.character or 0)
    if mind is not None:
        play.ruleset.require("mind")
    if mind and character and character.kind == "machine":
        raise RuleError(
            f"{character.name} is a machine, and machines cannot Focus. Leave the mind option out."
        )
    others = play.table.checks.values()
    if others and any(s.roll and s.roll.paused and s.who.same(seat.who) for c in others for s in c.seats):
        raise RuleError(
            f"{seat.who.name} has a paused roll. "
            f"Settle it first: use its buttons, or {command('focus mind:0')}."
        )
    out_of_sight = blind(check) or (check.private and check.caller != seat.who.player)
    if mind is None and (seat.who.player is None or out_of_sight):
        mind = 0
    _roll(play, check, seat, mind)


def roll_at_once(play: Play, check: Check, seat: Seat) -> Check:
    """Roll a seat on its roller's behalf, as for an NPC's save. It is never refused, and never pauses."""
    return _roll(play.at(check.channel), check, seat, 0, unasked=True)


def post(play: Play, check: Resistance) -> None:
    """Show a card of saves, and roll at once those of NPCs and of players who are away (H2)."""
    keep(play, check)
    for seat in check.seats:
        if seat.who.player is None or seat.who.player in play.table.away:
            roll_at_once(play, play.table.checks[check.id], seat)


def _roll(play: Play, check: Check, seat: Seat, mind: int | None, unasked: bool = False) -> Check:
    if isinstance(check, Ask) and check.clues:
        play.load_story()
    if isinstance(check, Ask) and seat.roll:
        check, seat = goals.again(play.table, check, seat)
    helpers = _roll_helpers(play, check, seat) if play.table.assists else ()
    aid = sum(helper.roll.passed for helper in helpers) if helpers else 0
    attempt = modifiers.attempt(play.table, check, seat, aid)
    if unasked:
        attempt = play.ruleset.capped(attempt)
    available = spendable_mind(play.table.characters.get(seat.who.character or 0))
    if blind(check):
        available = max(0, available - unseen.unpaid_mind(play.table, seat.who.character))
    result = play.ruleset.roll(attempt, play, available if mind is None else min(mind, available))
    if result.paused and (mind is not None or not _wants_pause(play, check, seat, result, available)):
        result = play.ruleset.settle(result, play, min(mind or 0, available))
    _expire_focus(play, [seat.who])
    rolled = replace(seat, id=play.new_id(), roll=result, helpers=helpers, fresh=True, since=play.now)
    return record(play, check, seat, rolled)


def _wants_pause(play: Play, check: Check, seat: Seat, paused: Roll, mind: int) -> bool:
    """Apply the player's setting for when a roll pauses. With none, an asked roll pauses only if it matters.

    In an opposed roll, a check over time or an ask with clues, every success matters. The page of clues is
    not consulted, so a pause tells nothing about it. A save pauses only if Mind could earn more.
    """
    usual = "failing" if isinstance(check, Ask) else "always"
    offers = play.table.offers.get(seat.who.player or 0, usual)
    every_success_counts = isinstance(check, Opposed) or (isinstance(check, Ask) and check.graded)
    if offers == "failing" and not every_success_counts:
        return any(choice.may_decide for choice in play.ruleset.choices(paused, mind))
    if offers == "always" and isinstance(check, Save):
        can_steady = aftermath.can_steady(play, check)
        choices = play.ruleset.choices(paused, mind)
        return any(choice.may_decide or (can_steady and choice.may_be_critical) for choice in choices)
    return offers != "never"


def record(play: Play, check: Check, old: Seat, seat: Seat) -> Check:
    """Replace the seat `old` with `seat`, which has a new or changed roll, and return the changed check.

    This pays any Mind, applies the result (such as an attack's damage), reports the roll, counts it for the
    recap, and posts any saves that it calls for. It runs again when paused dice are settled, and after Focus.
    """
    play = play.at(check.channel)
    before = check
    done = seat.done
    first_result = done and not old.done
    mind = seat.roll.mind if first_result and seat.roll else 0
    if mind and blind(check):
        seat = replace(seat, unpaid_mind=mind)
    elif mind:
        spender = harm.wound(play, play.table.characters[seat.who.character or 0], Track.MIND, mind)
        if not spender.track(Track.MIND):
            play.report(LastMindSpent(spender))
    check = with_seat(check, old, seat)
    if done:
        check = consequences.resolve(play, check)
    both_in = isinstance(check, Contest) and check.done and first_result
    for shown in check.seats if both_in else (seat,):
        report(play, check, shown)
        if first_result and not (check.private or check.secret or opposed.set_aside(check)):
            tally.count_roll(play, shown)
    if first_result and check.secret:
        tally.count_secret(play, 1)
    if check.secret and goals.met(play.table, check) and not goals.met(play.table, before):
        lapses.keep_roll_for_gm(play, check.id)
    if not check.quiet:
        keep(play, check)  # Before `follow`, so that the roll's card comes before what it causes.
    saves = consequences.follow(play, before, check) if done else []
    for card in saves:
        post(play, card)
    return check


def report(play: Play, check: Check, seat: Seat) -> None:
    """Report a seat's result to the check's audience."""
    involved = [other.who for other in check.seats] if isinstance(check, Opposition) else [seat.who]
    involved += [helper.who for helper in seat.helpers]
    involved += check.others
    if seat.focus_by:
        involved.append(Roller.of_player(seat.focus_by))
    readers: tuple[UserId, ...] | None = None
    if blind(check):
        readers = ()
    elif check.private:
        readers = (check.caller,)
    play.report(Rolled(check, seat, tuple(involved)), only=readers)


def keep(play: Play, check: Check) -> None:
    """Ask for a check's card to be drawn, and store the check if it can still change or be revealed."""
    if play.table.checks or _worth_keeping(check, too_old=False):
        checks = play.table.checks | {check.id: check}
        unrevealed = [
            c.id for c in checks.values() if (c.private or c.secret) and c.caller == check.caller and c.done
        ]
        too_old = [key for key in unrevealed[:-MAX_UNREVEALED] if not _hides_focus(checks[key])]
        play.update(checks={key: c for key, c in checks.items() if _worth_keeping(c, key in too_old)})
    if assists := play.table.assists:
        waiting = {seat.who.player for seat in check.seats if may_roll(check, seat)}
        play.update(assists=tuple(a for a in assists if a.check != check.id or a.player in waiting))
    play.events.append(CheckChanged(check))


def pass_over(play: Play, check: Check, *seats: Seat) -> None:
    """Close seats that will not be rolled."""
    closed = {seat.id: replace(seat, skipped=True) for seat in seats}
    keep(play, with_seats(check, (closed.get(seat.id, seat) for seat in check.seats)))


def expire_all_focus(play: Play) -> None:
    """Make every roll so far too old to take Focus, as when a session starts or ends."""
    _expire_focus(play, [seat.who for check in play.table.checks.values() for seat in check.seats])


def _hides_focus(check: Check) -> bool:
    """Tell whether a private roll is the only record of this session's Focus, or of Mind still to be paid."""
    return check.private and not check.stale and any(s.focus_by or s.unpaid_mind for s in check.seats)


def _by_a_gm(check: Check) -> bool:
    """Tell whether only a GM can have opened a card, whoever is GM by now."""
    opener = check.source if isinstance(check, Resistance) else check.seats[0].who
    return isinstance(check, Ask) or opener is None or opener.player != check.caller


def _worth_keeping(check: Check, too_old: bool) -> bool:
    """Tell whether a check is unfinished, can take Focus, or can be revealed (unless `too_old` for that)."""
    if not check.over or ((check.private or check.secret) and not too_old):
        return True
    return any(seat.fresh and seat.roll and seat.roll.verdict == "Automatic failure" for seat in check.seats)


def _expire_focus(play: Play, rollers: list[Roller]) -> None:
    """Make these rollers' earlier rolls too old for Focus, and drop the checks kept only for that."""
    if not play.table.checks:
        return
    checks = {}
    for key, check in play.table.checks.items():
        seats = tuple(
            replace(s, fresh=False) if s.fresh and any(map(s.who.same, rollers)) else s for s in check.seats
        )
        expired = replace(check, seats=seats)
        if _worth_keeping(expired, too_old=False):
            checks[key] = expired
    play.update(checks=checks)


def _roll_helpers(play: Play, check: Check, seat: Seat) -> tuple[Help, ...]:
    used = modifiers.declared(play.table, check, seat)
    if not used:
        return ()
    seats = modifiers.helper_seats(play.table, check, seat)
    if seats and check.difficulty is None and play.ruleset.usual_difficulty is None:
        play.report(HelpWaits(tuple(seat.who for seat in seats)))
        return ()
    play.update(assists=tuple(assist for assist in play.table.assists if assist not in used))
    attempts = ((s, play.ruleset.capped(modifiers.attempt(play.table, check, s))) for s in seats)
    return tuple(Help(s.who, s.what, play.ruleset.roll(attempt, play, 0)) for s, attempt in attempts)
