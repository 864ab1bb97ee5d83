"""A specialisation's rank, and the weapons that it is named for."""

import re

from bot.formats.sheets.foundry.nodes import Node
from bot.formats.sheets.vocabulary import known
from bot.rules.model.names import words
from bot.rules.model.stats import SKILLS


def listed_skill(text: str) -> str | None:
    """Give the listed skill that a key or a name stands for."""
    return name if (name := known(text)) in SKILLS else None


def is_added(specialisation: Node, gear: list[int]) -> bool:
    """Tell whether a stored rank adds to the skill's, as in old files. Only the stored total shows it.

    A current file's total has the `gear` dice of equipped weapons, which can equal the skill's rank.
    """
    rank = specialisation["specRank"].number
    general = specialisation["skillRank"].number
    rest = specialisation["total"].number - specialisation["statRank"].number - rank
    counted = [min(dice, general) for dice in gear]
    return rest == general != 0 and not (rank > general and rest in (*counted, sum(counted)))


def singular(name: str) -> str:
    """Give a form that a name shares with its plural: Knife with Knives, and Ax with Axe and Axes."""
    return re.sub(r"(?:ves|fe)$", "f", "".join(words(name))).rstrip("es") or name
