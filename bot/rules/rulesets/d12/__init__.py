"""Dice pools, with Critical dice and Focus paid in Mind."""

from bot.rules.rulesets.d12.pool import USUAL_SN
from bot.rules.rulesets.d12.ruleset import D12, MAX_POOL, NEEDS_RANK

__all__ = ["D12", "MAX_POOL", "NEEDS_RANK", "USUAL_SN"]
