"""What making a character costs (T7)."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.model.sheet import Sheet
from bot.rules.model.stats import STATS
from bot.rules.model.traits import CHECKS, Modifier, Trait, TraitKind


class Sums(NamedTuple):
    """Points for stats, and points for skills."""

    stats: int
    skills: int


class Points:
    """The prices in the character builder. By default, each point of a stat or a rank costs 1.

    Wherever a method takes `scale`, that is the ruleset's `rank_scale`.
    """

    stats = range(-10, 11)  # What the builder offers, though nothing below 0 where a ruleset has none.
    spare = 1  # The points that buy gifts.
    spare_buys_sums = False  # Whether the `spare` points may go to stats or skills instead.
    specialises = False  # Whether specialisations are for sale.
    stat_terms = "Raising a stat by 1 costs 1 stat point."
    skill_terms = "Raising a skill by 1 costs 1 skill point."
    gift_terms = "When that situation comes up, name the gift or burden on your roll."

    def ranks(self, scale: int) -> range:
        """Give the ranks that the builder offers."""
        return range(20 * scale + 1)

    def usual(self, ready_made: Sequence[Sheet]) -> Sums:
        """Give the budget of a table that has set none: enough for any of the ready-made characters."""
        costs = [self.cost(sheet) for sheet in ready_made]
        return Sums(max(cost.stats for cost in costs), max(cost.skills for cost in costs))

    def cost(self, sheet: Sheet) -> Sums:
        """Price a sheet's nine stats, and its skills."""
        return Sums(sum(map(sheet.stat, STATS)), sum(skill.rank for skill in sheet.skills.values()))

    def faults(self, sheet: Sheet) -> list[str]:
        """Say what a sheet has that no number of points can buy."""
        return []

    def free_so_far(self, sheet: Sheet) -> list[str]:
        """Say why a sheet has raises that have taken no points yet."""
        return []

    def gift(self, level: int, scale: int) -> Modifier:
        """Give what a gift of some level does. A burden is a gift of a level below 0."""
        return Modifier(CHECKS, 2 * scale * level)

    def level(self, trait: Trait, scale: int) -> int:
        """Give the level of a gift or a burden, by what it does. Any other is of level 1."""
        one = self.gift(1, scale)
        return max([1, *(abs(m.amount) // abs(one.amount) for m in trait.modifiers if m.what == one.what)])

    def gifts_cost(self, sheet: Sheet, scale: int) -> int:
        """Price a sheet's gifts at 1 a level, less what its burdens pay."""
        signs = {TraitKind.GIFT: 1, TraitKind.BURDEN: -1}
        return sum(signs[t.kind] * self.level(t, scale) for t in sheet.all_traits if t.kind in signs)
