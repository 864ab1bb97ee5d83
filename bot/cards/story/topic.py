"""What a move shows of the story so far."""

from bot.cards.common.registry import Registry
from bot.cards.story import chronicle, clocks, recap
from bot.rules.model.log import Recap


def register(registry: Registry) -> None:
    registry.cue(Recap, lambda cards, event: cards.show(recap.card(event)))
    chronicle.register(registry)
    clocks.register(registry)
