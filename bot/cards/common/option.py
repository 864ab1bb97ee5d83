"""One thing that a user can pick, from a menu or from a command's suggestions."""

from bot.rules.model.values import Value

ABOARD = "aboard"
OUT_OF_RANGE = "out of range"


class Option(Value, frozen=True):
    """A name to submit, a hint to show after it, and for a character its id and any `mark` of warning."""

    name: str
    hint: str = ""
    id: int = 0
    mark: str = ""
