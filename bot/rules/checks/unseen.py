"""Rolls that players make out of sight, and how the GM comes to hear of them."""

from collections import Counter

from bot.rules.engine.play import Play
from bot.rules.model.checks import visible
from bot.rules.model.facts.checks import RolledBlind
from bot.rules.model.table import Lapse, Table
from bot.rules.model.values import RuleError, UserId
from bot.rules.model.viewer import Viewer

MAX_UNHEARD = 10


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
    tell_gm(play, key)
    if blind:
        play.report(RolledBlind())


def tell_gm(play: Play, key: int) -> None:
    """Have the GM told of a roll, or of a secret check that has reached its goal, with their next answer."""
    stale = [lapse for lapse in play.table.lapses if lapse.roll][: 1 - MAX_UNHEARD]
    play.update(lapses=(*(lapse for lapse in play.table.lapses if lapse not in stale), Lapse(0, roll=key)))


def focus_left(table: Table, viewer: Viewer) -> dict[UserId, int]:
    """Give each player's Focus as a viewer may know it.

    Focus is spent only on a low die, so what went on a roll that they cannot see shows at its Reveal.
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
