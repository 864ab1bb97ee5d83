"""The words for what an edit changed."""

from collections.abc import Sequence

from bot.cards.common import sentences
from bot.rules.model.abilities import Ability
from bot.rules.model.facts.characters import Change, Changed, Held
from bot.rules.model.names import shorten
from bot.rules.model.sheet import Skill, Weapon
from bot.rules.model.stats import SKILLS, TRACKS, spelled_out
from bot.rules.model.traits import Trait
from bot.rules.rulesets.protocol import Ruleset

MOST_CHARACTERS = 900
_LONGEST_VALUE = 200


def described(changes: Sequence[Change], ruleset: Ruleset, room: int = MOST_CHARACTERS) -> str:
    """Give each change's before and after while there is room, and count the rest."""
    told: list[str] = []
    for change in changes:
        words = _one_change(change, ruleset)
        room -= len(words) + 2
        if room < 0:
            return f"{', '.join(told)}, and {len(changes) - len(told)} more"
        told.append(words)
    return ", ".join(told)


def skill(held: Skill) -> str:
    """Write a rank, with the skill that it specialises and its own stat."""
    links = " ".join(filter(None, [held.parent, held.stat]))
    return f"{held.rank} ({links})" if links else str(held.rank)


def _one_change(change: Change, ruleset: Ruleset) -> str:
    name = spelled_out(change.name) if change.what is Changed.NUMBER else change.name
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
        held = _written(_parts(after if before is None else before, ruleset), change)
        return f"{'gains' if before is None else 'loses'} {name} {held}".rstrip()
    old = _parts(before, ruleset)
    new = _parts(after, ruleset)
    if isinstance(before, Trait) and isinstance(after, Trait):
        old = [before.kind, *old]
        new = [after.kind, *new]
    was = _written([part for part in old if part not in new], change)
    now = _written([part for part in new if part not in old], change)
    if was == now:
        return f"changes {name}"
    if change.what is Changed.WOUNDS:
        name = f"{name} lost"
    elif change.what is Changed.NUMBER and name in TRACKS:
        name = f"maximum {name}"
    return f"{name} {was or '(plain)'} → {now or '(plain)'}"


def _parts(held: Held | None, ruleset: Ruleset) -> list[str]:
    """Put an entry into words, part by part, so that a change can name only the parts that differ."""
    match held:
        case Skill():
            return [skill(held)]
        case Weapon():
            words = sentences.weapon(held, ruleset)
        case Trait():
            words = sentences.trait(held, ruleset)
        case Ability():
            does = sentences.ability_sentence(held, ruleset).removesuffix(".")
            words = " · ".join([sentences.ability_price(held), *does.split(". ")])
        case _:
            return [str(held)]
    return [part for part in words.split(" · ") if part]


def _written(parts: Sequence[str], change: Change) -> str:
    written = shorten(" · ".join(parts), _LONGEST_VALUE)
    return f"({written})" if change.what is Changed.ENTRY and " " in written else written
