"""Skills that are written as whole pools, as printed stat blocks give them."""

from bot.rules.model.names import listed
from bot.rules.model.rolls import total
from bot.rules.model.sheet import Profile, Sheet, Skill
from bot.rules.model.values import RuleError, replace
from bot.rules.rulesets.protocol import Ruleset


def require_pools(ruleset: Ruleset) -> None:
    """Refuse a ruleset that rolls no pools. One that does reads gear dice in place of damage dice."""
    if ruleset.rolls_damage:
        raise RuleError(
            f"{ruleset.name} has no dice pools. Leave the pools option out, and give each skill's rank."
        )


def as_ranks(ruleset: Ruleset, profile: Profile) -> Profile:
    """Give each skill the rank at which it rolls the number that was written."""
    require_pools(ruleset)
    sheet = profile.sheet
    skills = {}
    missed = []
    for name, written in sheet.skills.items():
        stat = _pool(ruleset, sheet, name, replace(written, rank=1)) - 1
        ranked = replace(written, rank=max(0, written.rank - stat))
        # With no rank a skill rolls its lower stat, unless the sheet names one.
        choices = [ranked, *(replace(ranked, stat=each) for each in sheet.stats_for(name))]
        skills[name] = next((c for c in choices if _pool(ruleset, sheet, name, c) == written.rank), ranked)
        if (rolled := _pool(ruleset, sheet, name, skills[name])) != written.rank:
            missed.append(f"{name} rolls {rolled}, not {written.rank}")
    ranks = (f"{name} {sheet.rank(name)} is rank {skill.rank}" for name, skill in skills.items())
    remarks = [f"Read as whole pools, less the stat: {listed(ranks, most=5)}."] if skills else []
    if missed:
        remarks.insert(0, f"No rank is below 0, so {listed(missed, most=4)}.")
    return replace(profile, sheet=replace(sheet, skills=skills), remarks=(*remarks, *profile.remarks))


def _pool(ruleset: Ruleset, sheet: Sheet, name: str, skill: Skill) -> int:
    return total(ruleset.rate(replace(sheet, skills={name: skill}), name, None, None, None))
