"""Checking a sheet against the table's ruleset, and giving a player's character a Body of at least 1."""

from bot.rules.engine.play import Play
from bot.rules.model.names import listed
from bot.rules.model.sheet import Profile, Sheet, Tweak
from bot.rules.model.stats import Track
from bot.rules.model.values import RuleError, replace

LEAST_BODY = "A person's Body is at least 1, so it is 1 until STR, AGI and END give more."
_BODY_OF_ONE = Tweak(1, fixed=True)


def with_body(profile: Profile, old: Sheet | None = None) -> Profile:
    """Set a person's Body to 1 if it would be less, since nothing could then hurt them (C2).

    If that was done to the `old` sheet, Body follows the stats again as soon as they give at least 1.
    """
    sheet = profile.sheet
    if old and _lacks_own_body(old) and sheet.tweaks.get(Track.BODY) == _BODY_OF_ONE:
        sheet = _with_body_from_stats(sheet)
    if profile.kind not in (None, "person") or sheet.written(Track.BODY) > 0:
        return replace(profile, sheet=sheet)
    sheet = replace(sheet, tweaks=sheet.tweaks | {Track.BODY.value: _BODY_OF_ONE})
    return replace(profile, sheet=sheet, remarks=(*profile.remarks, LEAST_BODY))


def _lacks_own_body(sheet: Sheet) -> bool:
    was_set = sheet.tweaks.get(Track.BODY) == _BODY_OF_ONE
    return was_set and _with_body_from_stats(sheet).written(Track.BODY) <= 0


def _with_body_from_stats(sheet: Sheet) -> Sheet:
    return replace(sheet, tweaks={name: each for name, each in sheet.tweaks.items() if name != Track.BODY})


def require_stats_fit(play: Play, sheet: Sheet, old: Sheet | None = None) -> None:
    """Refuse a stat below 0 in a ruleset that has none (T6). One from the `old` sheet may stay, or rise."""
    if play.ruleset.negative_stats:
        return
    below = [
        f"{name} {value}"
        for name, value in sheet.stats.items()
        if value < min(0, old.stat(name) if old else 0)
    ]
    if below:
        raise RuleError(
            f"A stat cannot be below 0 in {play.ruleset.name}: {listed(below, most=5)}. "
            "Make it 0 or more. A weakness can be a burden, as in burden Frail: -1 STR"
        )
