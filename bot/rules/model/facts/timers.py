"""Pausing the table, and waits that run out of time."""

from typing import TypeAlias

from bot.rules.model.facts.audiences import ForTable


class Paused(ForTable, frozen=True):
    """Someone asked the table to stop. It says nothing of who."""


class StillPaused(ForTable, frozen=True):
    """A session began while an earlier pause still stands."""


class Resumed(ForTable, frozen=True):
    """A GM let play go on."""


class TimeRanOut(ForTable, frozen=True):
    """A wait has lasted as long as the house rule allows."""

    hours: int


class LeftUnattended(ForTable, frozen=True):
    """A whole round ran out of time, so turns now wait for a person."""


TimerFact: TypeAlias = Paused | StillPaused | Resumed | TimeRanOut | LeftUnattended
