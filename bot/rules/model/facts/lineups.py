"""What happens to prepared encounters."""

from typing import TypeAlias

from bot.rules.model.facts.audiences import ForGms


class LineUpSaved(ForGms, frozen=True):
    """An encounter was prepared."""

    name: str


LineUpFact: TypeAlias = LineUpSaved
