"""Private and blind rolls: telling the GM of them, and hiding what they cost until they are revealed."""

from collections import Counter

from bot.rules.engine.play import Play
from bot.rules.health import harm, lapses
from bot.rules.model.checks import Check, visible, with_seat
from bot.rules.model.facts.checks import RolledBlind
from bot.rules.model.stats import Track
from bot.rules.model.table import Table
from bot.rules.model.values import CharacterId, RuleError, UserId, replace
from bot.rules.model.viewer import Viewer


def require_watcher(play: Play) -> None:
    """Refuse a blind roll that nobody could see."""
    if not play.table.gms:
        raise RuleError(
            f"Only a {play.ruleset.gm} sees a blind roll, and this table has none. Leave that option out."
        )


def keep_for_gm(play: Play, key: int, *, blind: bool) -> None:
    """Have the GM told of a player's private or blind roll, with their next answer."""
    if play.is_gm or not play.table.gms:
        return
    lapses.keep_roll_for_gm(play, key)
    if blind:
        play.report(RolledBlind())


def unpaid_mind(table: Table, character: CharacterId | None) -> int:
    """Count the Mind that has gone on a character's blind rolls, and is still on their sheet."""
    seats = (seat for check in table.checks.values() for seat in check.seats)
    return sum(seat.unpaid_mind for seat in seats if seat.who.character == character)


def pay_mind(play: Play, character: CharacterId | None = None) -> None:
    """Take the Mind for all of one character's blind rolls, or of everyone's."""
    for check in play.table.checks.values():
        if character is None or any(seat.who.character == character for seat in check.seats):
            pay_mind_for(play, check)


def pay_mind_for(play: Play, check: Check) -> Check:
    """Deduct the Mind that was spent on a blind roll. Doing so at once would have hinted at the dice."""
    for seat in check.seats:
        if not seat.unpaid_mind:
            continue
        if who := play.table.characters.get(seat.who.character or 0):
            harm.wound(play, who, Track.MIND, min(seat.unpaid_mind, max(0, who.track(Track.MIND))))
        check = with_seat(check, seat, replace(seat, unpaid_mind=0))
        play.update(checks=play.table.checks | {check.id: check})
    return check


def focus_left(table: Table, viewer: Viewer) -> dict[UserId, int]:
    """Return each player's remaining Focus, as far as a viewer may know it.

    Focus is spent only on a low die, so any that went on a roll which they cannot see is not yet deducted.
    """
    spent = Counter(table.focus_spent)
    spent -= Counter(
        seat.focus_by
        for check in table.checks.values()
        if not (check.stale or visible(check, viewer))
        for seat in check.seats
        if seat.focus_by
    )
    return {
        player: max(0, table.house.focus_per_session - spent[player]) for player in (*table.players(), *spent)
    }
