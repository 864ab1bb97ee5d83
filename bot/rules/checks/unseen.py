"""Rolls that players make out of sight, and how the GM comes to hear of them."""

from bot.rules.engine.play import Play
from bot.rules.model.facts.checks import RolledBlind
from bot.rules.model.table import Lapse
from bot.rules.model.values import RuleError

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
    stale = [lapse for lapse in play.table.lapses if lapse.roll][: 1 - MAX_UNHEARD]
    play.update(lapses=(*(lapse for lapse in play.table.lapses if lapse not in stale), Lapse(0, roll=key)))
    if blind:
        play.report(RolledBlind())
