"""The base of the GM's pages that show a move's result by themselves."""

from discord import Interaction

from bot.cards.common.presentation import Presentation
from bot.cogs.panels.base import GmCog, Page
from bot.rules.engine.play import Play
from bot.runtime.moves import Move
from bot.runtime.responder import Responder


class QuietCog(GmCog):
    """Pages that list NPCs, and so need no words on top about those who have just come."""

    async def act_quietly(self, interaction: Interaction, move: Move, page: Page) -> None:
        """Make a move, and show `page` in place of its private notices. Any warning still follows."""

        def checked(play: Play) -> None:
            self.require_access(play)
            move(play)

        def redraw(cards: Presentation) -> None:
            cards.private[:] = [page(cards.play)]

        place = await self.service.place_of(interaction)
        await self.service.move(place, interaction.user.id, checked, Responder.of(interaction), finish=redraw)
