"""The base of the panels' cogs."""

import asyncio
from collections.abc import Callable
from typing import Annotated, TypeAlias

from discord import Interaction

from bot.cards.common.card import Card, Form
from bot.cards.common.forms import FieldForm
from bot.cards.common.presentation import Presentation
from bot.cards.panels.page import put_under_result
from bot.cogs.common.moves import play_and_show
from bot.rules.engine.play import Play
from bot.runtime.cog import GameCog
from bot.runtime.moves import Move

SHOWN_PAGE = "page"
"""The key, in an interaction's `extras`, of the page that answered it."""

Page: TypeAlias = Callable[[Play], Card]
PageNumber: TypeAlias = Annotated[int, lambda number: int(number or 0)]
"""The last argument of an id that opens a list. Left out, it is the first page."""


class PanelCog(GameCog):
    """Shows the pages of a panel, and makes moves from them."""

    async def open(self, interaction: Interaction, draw: Callable[[Play], Card | Form | FieldForm]) -> None:
        """Show a page in place of the one that was pressed, or open a form. It is drawn in a thread."""
        play = await self.look(interaction)
        self.require_access(play)
        shown = await asyncio.to_thread(draw, play)
        interaction.extras[SHOWN_PAGE] = shown
        await self.show(interaction, shown)

    async def act(self, interaction: Interaction, move: Move, page: Page, *, quiet: bool = False) -> None:
        """Make a move, and then show `page` as the move left the table, with the result on top.

        A `quiet` page shows the result by itself, and replaces the move's private cards. Warnings follow it.
        """

        def checked(play: Play) -> None:
            self.require_access(play)
            move(play)

        def redraw(cards: Presentation) -> None:
            shown = page(cards.play)
            interaction.extras[SHOWN_PAGE] = shown
            if quiet:
                cards.private[:] = [shown]
            else:
                put_under_result(cards, shown)

        await play_and_show(self, interaction, checked, finish=redraw)

    def require_access(self, play: Play) -> None:
        """Refuse a caller who may not use this cog's pages. By default, anyone may."""


class GmCog(PanelCog):
    """Pages that only a GM may open or act from."""

    def require_access(self, play: Play) -> None:
        play.require_gm("use this panel")
