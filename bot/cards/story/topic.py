"""What a move shows of the story so far."""

from bot.cards.common.registry import Registry
from bot.cards.story import chronicle, clocks, clues, handouts, recap
from bot.rules.model.events import CluesAsked, CluesLearned, CluesNotKept, PageShown
from bot.rules.model.log import Recap


def register(registry: Registry) -> None:
    registry.cue(CluesAsked, clues.asked)
    registry.cue(CluesLearned, clues.learned)
    registry.cue(CluesNotKept, clues.not_kept)
    registry.cue(Recap, lambda cards, event: cards.show(recap.card(event)))
    chronicle.register(registry)
    clocks.register(registry)
    registry.cue(PageShown, handouts.send)
    registry.handout = handouts.card
    registry.after_delivery.append(handouts.closed_dms)
