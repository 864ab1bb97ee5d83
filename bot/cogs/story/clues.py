"""Sharing clues, and seeing who knows which."""

from discord import Interaction

from bot.cards.common.actions import Action
from bot.cards.story import clues as cards
from bot.rules.story import clues, pages
from bot.runtime.cog import GameCog, pressed


class Clues(GameCog):
    """The buttons under a player's clues, and under a GM's page of them."""

    @pressed(Action.SHARE_CLUES, keeps=True)
    async def share_pressed(self, interaction: Interaction, page: int, count: int) -> None:
        await self.play(interaction, clues.share, page, count)

    @pressed(Action.WHO_KNOWS, keeps=True)
    async def who_knows_pressed(self, interaction: Interaction, page: int, number: int) -> None:
        play = await self.look_with_story(interaction)
        play.require_gm("see who knows what")
        await self.show(interaction, cards.who_knows(play.table, pages.find(play, page), number))
