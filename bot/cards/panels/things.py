"""What the pages of gear, the stash and loot share: the line of a thing, and asking how many."""

from collections.abc import Sequence

from bot.cards.common import text
from bot.cards.common.actions import key
from bot.cards.common.card import lines
from bot.cards.common.forms import Answers, Box
from bot.cards.panels.views.gear import Thing
from bot.rules.gear import giving
from bot.rules.model.names import shorten
from bot.rules.model.traits import MAX_COUNT
from bot.rules.model.values import RuleError

HOW_MANY = "How many"

ON_A_PAGE = 12
_LONGEST_LINE = 220


def line(title: str, thing: Thing) -> str:
    """Write a thing's title, and in small text what it does, or else the start of its own text."""
    details = thing.does or shorten(thing.entry.text, 60)
    written = lines(f"**{text.escape(title)}**", details and f"-# {text.escape(details)}")
    return text.clip(written, _LONGEST_LINE)


def with_number(thing: Thing) -> str:
    is_single = thing.number == 1 and not giving.is_counter(thing.entry)
    return thing.name if is_single else f"{thing.name} × {thing.number:,}"


def pile_key(thing: Thing) -> str:
    """Key a pile by all that it is, since its label changes when another of its name goes."""
    return key(repr(thing.entry))


def pile_with(things: Sequence[Thing], pressed: str) -> Thing:
    found = next((thing for thing in things if pile_key(thing) == pressed), None)
    if found is None:
        raise RuleError("Someone has taken that since this list was drawn, so nothing happened.")
    return found


def how_many_box(hint: str) -> Box:
    return Box(HOW_MANY, placeholder="1", limit=11, required=False, hint=hint)


def how_many(answers: Answers) -> int:
    return answers.number(HOW_MANY, 1, MAX_COUNT) or 1
