"""What happens to prepared encounters."""

from typing import TypeAlias

from bot.rules.model.character import Character
from bot.rules.model.facts.audiences import ForGms


class LineUpSaved(ForGms, frozen=True):
    """An encounter was prepared."""

    name: str
    replaced: bool


class LineUpRemoved(ForGms, frozen=True):
    """A prepared encounter was removed."""

    name: str


class LineUpStarted(ForGms, frozen=True):
    """An encounter was opened with the NPCs of a line-up."""

    name: str
    npcs: tuple[Character, ...]


LineUpFact: TypeAlias = LineUpSaved | LineUpRemoved | LineUpStarted
