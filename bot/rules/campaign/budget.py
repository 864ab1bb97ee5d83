"""A new character's points: how many a table gives, and what is left of them (T7)."""

from typing import NamedTuple

from bot.rules.campaign.readymade import ready_made
from bot.rules.engine.play import Play
from bot.rules.model.house import SKILL_POINTS, STAT_POINTS
from bot.rules.model.names import counted
from bot.rules.model.sheet import Sheet
from bot.rules.rulesets.points import Sums


class Left(NamedTuple):
    """The points that are unspent. Below 0 is over the budget."""

    stats: int
    skills: int
    spare: int


def is_set(play: Play) -> bool:
    """Tell whether the GM has set the points for stats or for skills."""
    return any(map(play.table.house.value, (STAT_POINTS, SKILL_POINTS)))


def allowed(play: Play) -> Sums:
    """Give the table's budget: each sum as the GM set it, or else the ruleset's."""
    usual = play.ruleset.points.usual([profile.sheet for profile in ready_made(play.ruleset)])
    house = play.table.house
    return Sums(int(house.value(STAT_POINTS) or usual.stats), int(house.value(SKILL_POINTS) or usual.skills))


def left(play: Play, sheet: Sheet) -> Left:
    """Count a sheet's unspent points. If the ruleset allows it, spare points cover any overspending."""
    points = play.ruleset.points
    budget = allowed(play)
    cost = points.cost(sheet)
    stats = budget.stats - cost.stats
    skills = budget.skills - cost.skills
    spare = points.spare - points.gifts_cost(sheet, play.ruleset.rank_scale)
    lendable = spare if points.spare_buys_sums else 0
    to_stats = max(0, min(-stats, lendable))
    to_skills = max(0, min(-skills, lendable - to_stats))
    return Left(stats + to_stats, skills + to_skills, spare - to_stats - to_skills)


def far_from_spent(play: Play, sheet: Sheet) -> list[str]:
    """Name what is left of each sum, if that is over a quarter of it."""
    rest = left(play, sheet)
    budget = allowed(play)
    sums = (("stat point", rest.stats, budget.stats), ("skill point", rest.skills, budget.skills))
    return [counted(unspent, what) for what, unspent, whole in sums if unspent > whole / 4]


def warnings(play: Play, sheet: Sheet) -> list[str]:
    """Say where a sheet is more than a new character may have. It is never refused for that."""
    sums = zip(("stats", "skills", "gifts"), left(play, sheet), strict=True)
    over = [f"Over the budget for {what} by {counted(-rest, 'point')}." for what, rest in sums if rest < 0]
    return [*over, *play.ruleset.points.faults(sheet)]
