"""The words for prepared encounters."""

from bot.rules.model.facts import lineups as facts
from bot.ui.wording.line import Line


def line(fact: facts.LineUpFact) -> Line:
    """Put a fact into words."""
    return Line(f"{fact.name} is prepared.")
