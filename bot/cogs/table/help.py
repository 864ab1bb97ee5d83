"""The built-in manual."""

from discord import Interaction

from bot.cards.common.actions import Action
from bot.cards.table import help as pages
from bot.rules.model.house import HouseRules
from bot.runtime.cog import GameCog, anywhere, offering, pressed, slash
from bot.runtime.service import at_table


class Help(GameCog):
    """`/help`."""

    @anywhere
    @offering(topic=pages.TITLES)
    @slash("help", topic="By default, the page for players or for the GM")
    async def help(self, interaction: Interaction, topic: str = "") -> None:
        """Learn how to play, with this table's ruleset and house rules."""
        await self.page(interaction, topic)

    @pressed(Action.HELP)
    async def page(self, interaction: Interaction, topic: str) -> None:
        play = await self.look(interaction) if at_table(interaction) else None
        if topic not in pages.TITLES:
            topic = "gm" if play and play.is_gm else "players"
        house = play.table.house if play else HouseRules()
        settings = self.service.bot.settings
        card = pages.card(topic, house, settings.privacy_url, daily_backups=settings.daily_backups)
        await self.show(interaction, card)
