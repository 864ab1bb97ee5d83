"""What making a `d12` character costs (T7)."""

from bot.rules.rulesets.points import Points


class D12Points(Points):
    """Each step costs more than the last."""
