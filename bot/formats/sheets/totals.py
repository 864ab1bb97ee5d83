"""Settling the numbers that depend on the whole sheet: totals, maximums and present values."""

from bot.formats.sheets.draft import Draft, put
from bot.formats.sheets.validation import check_track, check_tweak
from bot.rules.model.rolls import total
from bot.rules.model.sheet import Sheet, Tweak
from bot.rules.model.stats import DERIVED
from bot.rules.model.traits import terms
from bot.rules.model.values import RuleError, replace

_DASHED_STATS = 3  # This many stats like `STR-5`, and no other, make the dash no minus.


def follows_from_stats(sheet: Sheet, name: str) -> bool:
    """Tell whether a number that a sheet sets is just what its stats give, with or without its traits."""
    tweak = sheet.tweaks.get(name)
    if tweak is None or not tweak.fixed or not any(map(sheet.stat, DERIVED[name])):
        return False
    unset = replace(sheet, tweaks={each: other for each, other in sheet.tweaks.items() if each != name})
    return tweak.amount in (unset.written(name), unset.derived(name))


def settle(draft: Draft, editing: Sheet | None) -> dict[str, int]:
    """Put the draft's stats and derived numbers right, and give the present value of each wounded track."""
    _read_dashes(draft)
    _take_off_counted_bonuses(draft)
    _keep_totals_derived(draft)
    for name, wanted in draft.totals.items():
        with draft.caught(f"{name} {wanted}"):
            if missing := wanted - _whole(draft).derived(name):
                put(draft.tweaks, name, check_tweak(name, Tweak(missing)))
    current: dict[str, int] = {}
    for track, (now, top) in draft.tracks.items():
        with draft.caught(f"{track} {now}/{top}"):
            current[track] = _present_value(draft, track, editing)
    for track, now in draft.current.items():
        with draft.caught(f"Current {track} {now}"):
            put(current, track, check_track(track, now, _whole(draft).derived(track))[0])
    return current


def doubts(draft: Draft) -> tuple[str, ...]:
    """List the derived numbers that a cell sets below what the stats give, as +2 without its sign would."""
    sheet = _whole(draft)
    return tuple(
        name
        for name, tweak in draft.tweaks.items()
        if name in draft.from_cells and tweak.fixed and 0 < tweak.amount < sum(map(sheet.stat, DERIVED[name]))
    )


def _whole(draft: Draft) -> Sheet:
    return draft.known.merged(draft.sheet())


def _read_dashes(draft: Draft) -> None:
    if len(draft.dashed) >= _DASHED_STATS and draft.dashed == draft.stats.keys():
        draft.stats = {name: -value for name, value in draft.stats.items()}
        draft.remarks.append("The dash after each stat is read as a dash, and not as a minus.")
        return
    for name in filter(draft.dashed.__contains__, draft.stats):
        draft.remarks.append(
            f"The dash after {name} is read as a minus. If not, type {name} {-draft.stats[name]}."
        )


def _take_off_counted_bonuses(draft: Draft) -> None:
    """Count a bonus once, where a Total column holds it and a trait gives it too."""
    for name, bonus in draft.bonuses.items():
        twice = min(bonus, total(terms(draft.sheet().sources(), (name,))))
        if twice > 0:
            draft.stats[name] -= twice
            draft.remarks.append(
                f"{name}'s total has the {twice:+} of its traits in it, so that counts once."
            )


def _keep_totals_derived(draft: Draft) -> None:
    """Let a stated number go on following the stats if it is what they and the traits give."""
    for name, tweak in list(draft.tweaks.items()):
        if name in draft.pinned or draft.changing.tweaks.get(name) == tweak:
            continue
        whole = _whole(draft)
        if follows_from_stats(whole, name) and name not in draft.known.tweaks:
            del draft.tweaks[name]
        elif tweak.fixed and whole.derived(name) != tweak.amount:
            draft.remarks.append(
                f"{name} is set to {tweak.amount}, and its traits make that {whole.derived(name)}."
            )


def _present_value(draft: Draft, track: str, editing: Sheet | None) -> int:
    """Read `Body 7/12`, which sets a maximum only if it must."""
    now, top = draft.tracks[track]
    whole = _whole(draft)
    derived = whole.derived(track)
    if top == derived:
        return now
    was_set = editing is not None and _is_set(editing.tweaks, track)
    if editing and top == editing.derived(track) and (track in whole.tweaks or not was_set):
        return derived - (top - now)
    if _is_set(draft.tweaks, track):
        raise RuleError(f"{track} is given twice, with a maximum of {derived} and of {top}. Keep one.")
    maximum = check_tweak(track, Tweak(top - total(terms(whole.sources(), (track,))), fixed=True))
    if whole.stats and not was_set:
        draft.remarks.append(f"{track}'s maximum is set to {top}; the rest of the sheet gives {derived}.")
    draft.tweaks[track] = maximum
    return now


def _is_set(tweaks: dict[str, Tweak], name: str) -> bool:
    return name in tweaks and tweaks[name].fixed
