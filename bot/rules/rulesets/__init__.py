"""The rulesets that a table can play. Commands, help, settings and files all read this one list."""

from bot.rules.model.house import SHARED_RULES, HouseRule
from bot.rules.model.table import Table
from bot.rules.rulesets.d12.ruleset import D12
from bot.rules.rulesets.d100.ruleset import D100
from bot.rules.rulesets.protocol import Ruleset

__all__ = ["RULESETS", "Ruleset", "all_house_rules", "house_rules_of", "ruleset_of"]

RULESETS: dict[str, Ruleset] = {ruleset.name: ruleset for ruleset in (D100(), D12())}


def ruleset_of(table: Table) -> Ruleset:
    return RULESETS[table.house.ruleset]


def house_rules_of(ruleset: Ruleset) -> list[HouseRule]:
    """List the house rules that apply under a ruleset, its own first."""
    return [*ruleset.house_rules, *SHARED_RULES]


def all_house_rules() -> dict[str, HouseRule]:
    own = (rule for ruleset in RULESETS.values() for rule in ruleset.house_rules)
    return {rule.name: rule for rule in (*own, *SHARED_RULES)}
