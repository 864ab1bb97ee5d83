"""Who may learn a fact. Each fact has one of these as its base."""

from bot.rules.model.values import Value


class ForTable(Value, frozen=True):
    """A fact for everyone, unless it names a hidden NPC or is reported with fewer readers."""


class ForGms(Value, frozen=True):
    """A fact for the GMs alone."""


class ForCallerAndGms(Value, frozen=True):
    """A fact for whoever made the move, and the GMs."""


class ForCaller(Value, frozen=True):
    """A fact for whoever made the move, and nobody else. It is not logged."""
