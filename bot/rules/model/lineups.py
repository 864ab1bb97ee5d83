"""An encounter that the GM has prepared."""

from typing import TypeAlias

from bot.rules.model.character import Side
from bot.rules.model.values import Value

MAX_PREPARED = 50
MAX_PLACEMENTS = 20


class Placement(Value, frozen=True):
    """Some NPCs of a line-up, who are made afresh from a saved sheet each time."""

    sheet: str
    count: int = 1
    together: bool = False
    hidden: bool = False
    position: int = 0
    initiative: int | None = None
    side: Side = "npcs"


LineUp: TypeAlias = tuple[Placement, ...]
