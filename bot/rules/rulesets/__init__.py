"""The rulesets that a table can play. Commands, help, settings and files all read this one list."""

import inspect
from typing import cast

from bot.rules.model.house import SHARED_RULES, HouseRule
from bot.rules.model.table import Table
from bot.rules.rulesets.d12 import D12
from bot.rules.rulesets.d100 import D100
from bot.rules.rulesets.protocol import Ruleset

__all__ = ["RULESETS", "Ruleset", "all_house_rules", "house_rules_of", "ruleset_named", "ruleset_of"]

RULESETS: dict[str, Ruleset] = {ruleset.name: ruleset for ruleset in (D100(), D12())}


def ruleset_named(name: str) -> Ruleset:
    """Give a ruleset, with the protocol's defaults even if it does not inherit them."""
    ruleset = RULESETS[name]
    return ruleset if Ruleset in type(ruleset).__mro__ else cast(Ruleset, _Completed(ruleset))


def ruleset_of(table: Table) -> Ruleset:
    """Give the ruleset that a table plays."""
    return ruleset_named(table.house.ruleset)


def house_rules_of(ruleset: Ruleset) -> list[HouseRule]:
    """List the house rules that apply under a ruleset, its own first."""
    return [*ruleset.house_rules, *SHARED_RULES]


def all_house_rules() -> dict[str, HouseRule]:
    """Give every house rule of every ruleset, by name."""
    own = (rule for name in RULESETS for rule in ruleset_named(name).house_rules)
    return {rule.name: rule for rule in (*own, *SHARED_RULES)}


class _Completed:
    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset

    def __getattr__(self, name: str) -> object:
        if hasattr(self._ruleset, name):
            return getattr(self._ruleset, name)
        default = getattr(Ruleset, name)
        return default.__get__(self) if inspect.isfunction(default) else default
