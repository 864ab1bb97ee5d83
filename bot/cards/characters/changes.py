"""The words for what an edit changed."""

from collections.abc import Sequence

from bot.formats.sheets.entries import details
from bot.rules.model.facts.characters import Change, Changed, Held
from bot.rules.model.names import shorten
from bot.rules.model.sheet import Skill
from bot.rules.model.stats import SKILLS, TRACKS
from bot.rules.model.traits import Trait

MOST_CHARACTERS = 900
_LONGEST_VALUE = 120


def described(changes: Sequence[Change], room: int = MOST_CHARACTERS) -> str:
    """Give each change's before and after while there is room, and count the rest."""
    told: list[str] = []
    for change in changes:
        words = _one_change(change)
        room -= len(words) + 2
        if room < 0:
            return f"{', '.join(told)}, and {len(changes) - len(told)} more"
        told.append(words)
    return ", ".join(told)


def skill(held: Skill) -> str:
    """Write a rank, with the skill that it specialises and its own stat."""
    links = " ".join(filter(None, [held.parent, held.stat]))
    return f"{held.rank} ({links})" if links else str(held.rank)


def _one_change(change: Change) -> str:
    name = change.name
    before = change.before
    after = change.after
    if change.what is Changed.NOTES:
        return "changes a note" if before == after else f"notes {before} → {after}"
    if change.what is Changed.TEXT:
        return f"rewords {name}"
    if change.what is Changed.SKILL and name in SKILLS:
        before = before or Skill(0)
        after = after or Skill(0)
    if before is None or after is None:
        held = _value(after if before is None else before)
        return f"{'gains' if before is None else 'loses'} {name} {held}".rstrip()
    was = _value(before)
    now = _value(after)
    if isinstance(before, Trait) and isinstance(after, Trait) and before.kind != after.kind:
        was = f"{before.kind} {was}".rstrip()
        now = f"{after.kind} {now}".rstrip()
    if was == now:
        return f"changes {name}"
    if change.what is Changed.WOUNDS:
        name = f"{name} lost"
    elif change.what is Changed.NUMBER and name in TRACKS:
        name = f"maximum {name}"
    return f"{name} {was or '(plain)'} → {now or '(plain)'}"


def _value(held: Held | None) -> str:
    if held is None or isinstance(held, int | str):
        return shorten(str(held), _LONGEST_VALUE)
    if isinstance(held, Skill):
        return skill(held)
    written = shorten(details(held), _LONGEST_VALUE)
    return f"({written})" if " " in written else written
