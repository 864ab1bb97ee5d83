"""A character that is still being built."""

from msgspec import field

from bot.rules.model.sheet import Sheet
from bot.rules.model.values import Value


class Draft(Value, frozen=True):
    """What a player has chosen so far. Each fresh start has a new `id`, so an older card changes nothing."""

    id: int
    ruleset: str  # The one that its points were spent in.
    name: str | None = None
    leaning: str | None = None  # The archetype. Until one is picked it is None, and the sheet is empty.
    sheet: Sheet = field(default_factory=Sheet)
    respent: bool = False  # A change of ruleset had its points spent anew, and it has not changed since.
