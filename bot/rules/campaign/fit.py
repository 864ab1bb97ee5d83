"""Whether a sheet suits the table's ruleset."""

from bot.rules.engine.play import Play
from bot.rules.model.names import listed
from bot.rules.model.sheet import Sheet
from bot.rules.model.values import RuleError


def require_stats_fit(play: Play, sheet: Sheet, old: Sheet | None = None) -> None:
    """Refuse a stat below 0 in a ruleset that has none (T6). One from the `old` sheet may stay, or rise."""
    if play.ruleset.negative_stats:
        return
    below = [
        f"{name} {value}"
        for name, value in sheet.stats.items()
        if value < min(0, old.stat(name) if old else 0)
    ]
    if below:
        raise RuleError(
            f"A stat cannot be below 0 in {play.ruleset.name}: {listed(below, most=5)}. "
            "Make it 0 or more. A weakness can be a burden, as in burden Frail: -1 STR"
        )
