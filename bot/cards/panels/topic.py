"""The button that opens the GM's panel from their private answers."""

from collections.abc import Sequence

from bot.cards.common.actions import Action
from bot.cards.common.card import Button
from bot.cards.common.presentation import Presentation
from bot.cards.common.registry import Registry, Rows
from bot.rules.model.log import Note


def register(registry: Registry) -> None:
    registry.notice_rows.append(_open_panel)


def _open_panel(cards: Presentation, _notes: Sequence[Note]) -> Rows:
    if not cards.play.is_gm:
        return []
    return [[Button(f"{cards.play.ruleset.gm} panel", Action.GM_OPEN())]]
