"""What a move shows of characters, their sheets and their gear."""

from bot.cards.characters import sheets, words
from bot.cards.characters.views import sheets as sheet_view
from bot.cards.checks.views import skills
from bot.cards.common.actions import Action
from bot.cards.common.presentation import Presentation
from bot.cards.common.registry import Registry
from bot.rules.engine import lookup
from bot.rules.model.events import SheetKept, SheetRead
from bot.rules.model.facts.characters import CharacterFact
from bot.rules.model.facts.gear import GearFact
from bot.rules.model.table import Table


def register(registry: Registry) -> None:
    registry.words(CharacterFact, words.character_line)
    registry.words(GearFact, words.gear_line)
    registry.cue(SheetRead, _show_sheet)
    registry.cue(SheetKept, lambda cards, event: cards.private.append(sheets.kept(event.name)))
    registry.expires(Action.READY, 1, _needs_a_character)
    registry.expires(Action.OWN, 1, _needs_a_character)


def _show_sheet(cards: Presentation, event: SheetRead) -> None:
    """Show the caller how the sheet that they just saved was understood."""
    play = cards.play
    character = cards.table.characters[event.character]
    view = sheet_view.view(cards.table, character, play.viewer)
    best = [] if character.npc else skills.best(play, character)
    cards.private.append(sheets.card(view, words.remarks(play, event), best))


def _needs_a_character(table: Table, player: int) -> bool:
    playing = lookup.active(table, player)
    return player in table.seated() and (playing is None or playing.dead)
