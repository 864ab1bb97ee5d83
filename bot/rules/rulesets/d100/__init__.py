"""Percentile checks, with stress and a Focus each session."""

from bot.rules.rulesets.d100.ruleset import ASSIST, D100, PILOTING_PER_AGI

__all__ = ["ASSIST", "D100", "PILOTING_PER_AGI"]
