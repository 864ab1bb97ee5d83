"""What a move shows of the table as a whole: waits, pauses and the GM's next steps."""

from functools import partial

from bot.cards.common.actions import Action
from bot.cards.common.outbox import WELCOME
from bot.cards.common.presentation import Presentation
from bot.cards.common.registry import LiveKind, Offer, Registry
from bot.cards.table import next_steps, waiting, welcome, words
from bot.rules.campaign import waits
from bot.rules.model.events import HandedOver, NextStepsOffered, PauseAsked, PauseStands
from bot.rules.model.facts.table import TableFact
from bot.rules.model.facts.timers import TimerFact
from bot.rules.model.table import Table


def register(registry: Registry) -> None:
    registry.words(TableFact, words.table_line)
    registry.words(TimerFact, words.timer_line)
    registry.cue(HandedOver, _remind_gms)
    registry.cue(PauseAsked, _announce_pause)
    registry.offer(PauseStands, lambda _table, _event: Offer([waiting.RESUME]))
    registry.offer(NextStepsOffered, _next_steps)
    registry.live_kinds.append(
        LiveKind(
            welcome.draw,
            welcome.redraws,
            lambda table: {WELCOME: table.home},
            draw_without_chat=partial(welcome.draw, reads_chat=False),
        )
    )
    registry.expires(Action.RESUME, 0, lambda table: table.paused)
    registry.expires(Action.SKIP, 1, _still_waiting)
    registry.expires(Action.ACT_FOR, 1, _still_waiting)


def _remind_gms(cards: Presentation, event: HandedOver) -> None:
    cards.show(waiting.reminder(event.wait, cards.table.gms, cards.play.ruleset.gm), event.wait.channel)


def _announce_pause(cards: Presentation, event: PauseAsked) -> None:
    """Tell each channel, and ping the GMs in the first."""
    for channel in event.channels:
        pinged = cards.table.gms if channel == event.channels[0] else ()
        cards.show(waiting.paused(pinged, cards.play.ruleset.gm), channel)


def _next_steps(table: Table, event: NextStepsOffered) -> Offer:
    return Offer(next_steps.next_steps(table, event.ended), stays_with_caller=True)


def _still_waiting(table: Table, wait: int) -> bool:
    return any(each.id == wait for each in waits.waits(table))
