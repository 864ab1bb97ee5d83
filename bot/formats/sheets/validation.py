"""What must hold for any sheet, wherever it came from."""

from bot.formats.sheets import limits
from bot.formats.sheets.vocabulary import LEGENDARY
from bot.formats.sheets.writing import write
from bot.rules.model.names import quote
from bot.rules.model.sheet import Profile
from bot.rules.model.stats import SKILLS, STATS, TRACKS
from bot.rules.model.values import RuleError


def validate(profile: Profile) -> None:
    """Refuse a profile that could not have been typed, or that would not fit the edit form."""
    sheet = profile.sheet
    if profile.name is not None:
        limits.check_name(profile.name, "name")
    limits.check_counts(sheet)
    for name, value in sheet.stats.items():
        limits.check_range(limits.check_among(name, STATS, "stat"), value, 0, limits.MAX_VALUE)
    for name, skill in sheet.skills.items():
        limits.check_skill(name, skill)
    for name, tweak in sheet.tweaks.items():
        limits.check_tweak(name, tweak)
    limits.check_range(LEGENDARY, sheet.legendary, 0, limits.MAX_SMALL)
    used = [limits.check_weapon(w).skill for w in sheet.weapons] + [
        limits.check_talent(t).skill for t in sheet.talents
    ]
    for needed in used:
        if needed is not None and needed not in SKILLS and needed not in sheet.skills:
            raise RuleError(
                f"A weapon or talent uses {quote(needed)}, which is no skill on this sheet. Add it."
            )
    limits.check_unique(sheet.skills, "skills")
    limits.check_unique((weapon.name for weapon in sheet.weapons), "weapons")
    for track, now in profile.current.items():
        limits.check_track(limits.check_among(track, TRACKS, "track"), now, sheet.derived(track))
    if (length := len(write(Profile(sheet)))) > limits.MAX_WRITTEN:
        raise RuleError(
            f"Written out, that sheet has {length:,} characters, and the most is {limits.MAX_WRITTEN:,}. "
            "Shorten some names, or remove some skills, weapons or talents."
        )
