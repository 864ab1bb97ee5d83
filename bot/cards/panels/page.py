"""Putting the result of a move on top of a panel's page."""

from bot.cards.common import text
from bot.cards.common.actions import Action
from bot.cards.common.card import Card, Select, lines, notice
from bot.cards.common.presentation import Presentation
from bot.rules.model.log import Note
from bot.rules.model.names import command
from bot.rules.model.values import replace

MOST_TOLD = 4
"""How many lines of a move's log stand on top of a page."""
ROOM_FOR_RESULT = 1000
"""The characters that a page's own text must leave free."""


def put_under_result(cards: Presentation, page: Card) -> None:
    """Make `page` the caller's answer, with what the move did on top.

    The move's short private notices become part of it. Its other private cards follow it.
    """
    notices = [card for card in (*cards.private, *cards.afterword) if _is_short_notice(card)]
    cards.private[:] = [card for card in cards.private if card not in notices]
    cards.afterword[:] = [card for card in cards.afterword if card not in notices]
    told_apart = lines(*(card.body for card in (*notices, *cards.private, *cards.afterword)))
    notes = (event for event in cards.events if isinstance(event, Note))
    readable = filter(None, (note.read_by(cards.play.viewer) for note in notes))
    untold = [line for line in readable if notice([line]).body not in told_apart]
    rest = f"-# The rest is in {command('log')}." if len(untold) > MOST_TOLD else None
    logged = text.clip(notice(untold[:MOST_TOLD]).body, ROOM_FOR_RESULT // 2)
    result = lines(logged, rest, *(card.body for card in notices))
    quoted = [f"> {line}" for line in result.splitlines()]
    cards.private.insert(0, replace(page, body=lines(*quoted, page.body)))


def _is_short_notice(card: Card) -> bool:
    """Tell whether a card is a few words, with no control but the one that opens the panel."""
    has_menu = any(isinstance(row, Select) for row in card.rows)
    has_buttons = any(button != Action.GM_OPEN for button in card.button_ids)
    has_more = has_menu or has_buttons or card.file or card.picture or card.kept
    return not has_more and text.size(card.body) <= ROOM_FOR_RESULT // 4
