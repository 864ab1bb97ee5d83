"""What making a `d12` character costs (T7)."""

from collections.abc import Sequence

from bot.rules.model.names import listed
from bot.rules.model.sheet import Sheet
from bot.rules.model.stats import STATS
from bot.rules.model.traits import SN, Modifier
from bot.rules.rulesets.points import Points, Sums

USUAL = Sums(42, 42)
BEST_STAT = 5
FREE_STATS = 3
BEST_RANK = 6
FREE_RANKS = 1


class D12Points(Points):
    """Each step of a stat or a rank costs more than the last, and the most expensive steps are free."""

    stats = range(1, BEST_STAT + FREE_STATS + 1)
    spare = 5
    spare_buys_sums = True
    specialises = True
    stat_terms = "A stat of 1 to 5 costs 0, 3, 6, 10, 15. The three most costly raises are free."
    skill_terms = "A rank of 1 to 6 costs 1, 3, 6, 10, 15, 21. The most costly raise is free."
    gift_terms = "A gift lowers the difficulty that your dice must reach, and a burden raises it."

    def ranks(self, scale: int) -> range:
        """Offer what can be bought, and the free rank on top."""
        return range(BEST_RANK + FREE_RANKS + 1)

    def usual(self, ready_made: Sequence[Sheet]) -> Sums:
        return USUAL

    def cost(self, sheet: Sheet) -> Sums:
        """Price what had to be bought. A specialisation costs as a rank one lower."""
        return Sums(
            sum(_rising(value) for value in _bought_stats(sheet) if value > 1),
            sum(_rising(rank - special) for rank, special in _bought_ranks(sheet)),
        )

    def faults(self, sheet: Sheet) -> list[str]:
        """Name what is too high even with the free steps, and each specialisation that is too low."""
        faults = []
        if max(_bought_stats(sheet)) > BEST_STAT:
            faults.append(f"Only the three free points can take stats above {BEST_STAT}.")
        if any(rank > BEST_RANK for rank, _ in _bought_ranks(sheet)):
            faults.append(f"Only the one free rank can take a skill above {BEST_RANK}.")
        skills = sheet.skills.items()
        if low := [name for name, s in skills if s.parent and s.rank <= max(1, sheet.rank(s.parent))]:
            faults.append(f"A specialisation is 2 or more, and above its skill: see {listed(low, most=3)}.")
        return faults

    def free_so_far(self, sheet: Sheet) -> list[str]:
        cost = self.cost(sheet)
        raises = sum(max(0, sheet.stat(name) - 1) for name in STATS)
        reasons = []
        if raises and not cost.stats:
            reasons.append(f"You have used {raises} of {FREE_STATS} free stat raises.")
        if sheet.skills and not cost.skills:
            reasons.append("Your first skill rank was free.")
        return reasons

    def gift(self, level: int, scale: int) -> Modifier:
        """Lower the Success Number by 1 a level."""
        return Modifier(SN, -level)


def _rising(steps: int) -> int:
    """Add up 1, 2, 3 and so on."""
    return steps * (steps + 1) // 2 if steps > 0 else 0


def _bought_stats(sheet: Sheet) -> list[int]:
    values = [sheet.stat(name) for name in STATS]
    for _ in range(FREE_STATS):
        values[values.index(max(values))] -= 1
    return values


def _bought_ranks(sheet: Sheet) -> list[tuple[int, bool]]:
    """List each rank less any free step, and whether it is a specialisation's.

    The free step goes to a rank that is too high to buy, or else to the most expensive one.
    """
    ranks = [(skill.rank, skill.parent is not None) for skill in sheet.skills.values()]
    ranks.sort(key=lambda each: (each[0] > BEST_RANK, each[0] - each[1]), reverse=True)
    return [(rank - 1, special) for rank, special in ranks[:FREE_RANKS]] + ranks[FREE_RANKS:]
