"""The words for pauses, and for time that runs out."""

from typing import assert_never

from bot.cards.common.line import Line
from bot.rules.model.facts import timers as facts
from bot.rules.model.names import counted


def line(fact: facts.TimerFact) -> Line:
    """Put a fact into words."""
    match fact:
        case facts.Paused():
            return Line("Play is paused.", silent=True)
        case facts.StillPaused():
            return Line("⏸️ Play is still paused from earlier, so reminders, timers and queued attacks wait.")
        case facts.Resumed():
            return Line("▶️ Play goes on.")
        case facts.TimeRanOut(hours):
            return Line(f"⏰ The table has waited {counted(hours, 'hour')}, and moves on.")
        case facts.LeftUnattended():
            return Line(
                "Nobody has moved for a whole round, so no more turns are passed over until someone does."
            )
    assert_never(fact)
