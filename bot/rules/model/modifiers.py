"""The one kind of modifier, which traits, abilities and effects share (T2)."""

from bot.rules.model.values import Value


class Modifier(Value, frozen=True):
    """A change to a stat, a skill or a derived number, or to `CHECKS`, `STRESS` or `SN`."""

    what: str
    amount: int
    on: str | None = None  # The skill or stat whose stress or SN it changes. None is all checks.
    general: str | None = None  # The listed skill of its specialisation, for a bearer who lacks that.
