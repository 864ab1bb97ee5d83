"""A table's house rules."""

from typing import Literal

from msgspec import convert
from msgspec.structs import asdict

from bot.rules.model.values import Value


class HouseRule(Value, frozen=True):
    """A setting of `/table settings`: a number within limits, one of `choices`, or a `switch`."""

    name: str
    description: str
    lowest: int = 0
    highest: int = 0
    default: int | None = 0  # For a rule with no field in `HouseRules`. With None it is listed only once set.
    optional: bool = False  # Whether 0 turns it off.
    choices: tuple[str, ...] = ()
    switch: bool = False


PERCENTILE_RULES = (
    HouseRule("combat_base", "Added to a defence to make an attack's ADR", 0, 200),
    HouseRule("stress_limit", "Under stress, a die of this or less fails", 0, 100),
    HouseRule("focus_per_session", "Each player's Focus a session", 0, 20),
)
DEFENSE_WEIGHT = HouseRule("defense_weight", "What each point of a defence or cover adds to an ADR", 1, 10)
STAT_POINTS = HouseRule(
    "stat_points", "A new character's points for stats; 0 for the usual", 1, 999, default=None, optional=True
)
SKILL_POINTS = HouseRule(
    "skill_points",
    "A new character's points for skills; 0 for the usual",
    1,
    999,
    default=None,
    optional=True,
)
SHARED_RULES = (
    HouseRule(
        "initiative_cap", "The highest initiative that anyone may choose; 0 for none", 1, 999, optional=True
    ),
    HouseRule("stances_until", "How long Defend and Dodge last", choices=("round_end", "next_turn")),
    HouseRule(
        "nudge_hours", "Remind whoever holds the table up this long; 0 for never", 1, 720, optional=True
    ),
    HouseRule("dying", "Players' characters go below 0, and die only by consent", switch=True),
    HouseRule("contests", "A tug on one lead, or a race of each side's successes", choices=("tug", "race")),
    HouseRule("inline_rolls", "Roll [[dice]] in any message", switch=True),
    HouseRule(
        "skip_hours", "Pass over a turn or roll that has waited this long; 0 for never", 1, 720, optional=True
    ),
    STAT_POINTS,
    SKILL_POINTS,
)


class HouseRules(Value, frozen=True):
    """The settings of one table."""

    ruleset: str = "d100"
    combat_base: int = 50
    stress_limit: int = 10
    focus_per_session: int = 1
    initiative_cap: int | None = None
    stances_until: Literal["round_end", "next_turn"] = "round_end"
    nudge_hours: int | None = None
    others: dict[str, int] = {}  # The rules that are set, and that have no field of their own.
    dying: bool = False
    defense_weight: int = 1
    contests: Literal["tug", "race"] = "tug"
    inline_rolls: bool = False
    skip_hours: int | None = None

    def value(self, rule: HouseRule) -> int | str | None:
        """Return a rule's setting at this table."""
        found: int | str | None = getattr(self, rule.name, self.others.get(rule.name, rule.default))
        return found

    def changed(self, changes: dict[str, int | str | None]) -> "HouseRules":
        """Return these rules with some set to new values."""
        fields = {name: value for name, value in changes.items() if name in self.__struct_fields__}
        merged = {**self.others, **changes}
        others = {name: value for name, value in merged.items() if name not in fields and value is not None}
        return convert(asdict(self) | fields | {"others": others}, HouseRules)


NEW_TABLE_RULES = HouseRules(contests="race")
"""What a table starts with. The fields' own defaults cannot change, since saves and files leave them out."""
