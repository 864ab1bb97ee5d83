"""How likely each amount of damage is in `d12`."""

from bot.rules.rulesets.damages import Damages


class D12Damages(Damages):
    """The net successes."""
