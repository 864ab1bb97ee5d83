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
    title: str = ""  # What a card calls it, if not by its name.


PERCENTILE_RULES = (
    HouseRule(
        "combat_base",
        "An attack's difficulty, before the target's defense is added",
        0,
        200,
        title="Base difficulty to hit",
    ),
    HouseRule(
        "stress_limit", "Under stress, a die of this or less fails", 0, 100, title="Stress fails a die up to"
    ),
    HouseRule(
        "focus_per_session", "How much Focus each player has in a session", 0, 20, title="Focus a session"
    ),
)
DEFENSE_WEIGHT = HouseRule(
    "defense_weight",
    "What each point of a defense or cover adds to an attack's difficulty",
    1,
    10,
    title="A point of defense adds",
)
STAT_POINTS = HouseRule(
    "stat_points",
    "A new character's points for stats; 0 for the usual",
    1,
    999,
    default=None,
    optional=True,
    title="Points for stats",
)
SKILL_POINTS = HouseRule(
    "skill_points",
    "A new character's points for skills; 0 for the usual",
    1,
    999,
    default=None,
    optional=True,
    title="Points for skills",
)
SHARED_RULES = (
    HouseRule(
        "initiative_cap",
        "The highest initiative that anyone may choose; 0 for no limit",
        1,
        999,
        optional=True,
        title="Limit on initiative",
    ),
    HouseRule(
        "stances_until",
        "How long Defend and Dodge last",
        choices=("round_end", "next_turn"),
        title="Defend and Dodge last until",
    ),
    HouseRule(
        "nudge_hours",
        "Remind a player after the table has waited this many hours; 0 for never",
        1,
        720,
        optional=True,
        title="Hours until a reminder",
    ),
    HouseRule(
        "dying",
        "Players' characters can go below 0, and die only if their player agrees",
        switch=True,
        title="Dying below 0",
    ),
    HouseRule(
        "contests",
        "tug: win by getting far enough ahead; race: win by reaching the goal first",
        choices=("tug", "race"),
        title="Contests",
    ),
    HouseRule(
        "inline_rolls",
        "Roll dice that are written like [[2d6]] in any message",
        switch=True,
        title="Dice inside messages",
    ),
    HouseRule(
        "skip_hours",
        "Skip a turn or a roll after this many hours of waiting; 0 for never",
        1,
        720,
        optional=True,
        title="Hours until a skip",
    ),
    STAT_POINTS,
    SKILL_POINTS,
    HouseRule(
        "voices",
        "A post that starts with your character's name and a colon is posted as them",
        switch=True,
        title="Posts as characters",
    ),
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
    voices: bool = False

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
