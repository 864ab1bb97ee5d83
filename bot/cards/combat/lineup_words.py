"""The words for prepared encounters."""

from typing import assert_never

from bot.cards.common.line import Line
from bot.rules.model.facts import lineups as facts
from bot.rules.model.names import command, counted, listed


def line(fact: facts.LineUpFact) -> Line:
    """Put a fact into words."""
    match fact:
        case facts.LineUpSaved(name, replaced):
            return Line(f"{name} is prepared{', in place of its old line-up' if replaced else ''}.")
        case facts.LineUpRemoved(name):
            return Line(f"The prepared encounter {name} is removed. {command('undo')} brings it back.")
        case facts.LineUpStarted(name, npcs):
            hidden = listed(npc.name for npc in npcs if npc.hidden)
            return Line(
                f"{name} opens with {counted(len(npcs), 'NPC')}.{f' Hidden: {hidden}.' if hidden else ''}"
            )
    assert_never(fact)
