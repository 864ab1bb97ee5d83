"""The rulesets that a table can play."""

from bot.rules.rulesets.d12 import D12
from bot.rules.rulesets.d100 import D100
from bot.rules.rulesets.protocol import Ruleset
from bot.rules.state import Table

RULESETS: dict[str, Ruleset] = {ruleset.name: ruleset for ruleset in (D100(), D12())}


def ruleset_of(table: Table) -> Ruleset:
    """Give the ruleset that a table plays."""
    return RULESETS[table.house.ruleset]
