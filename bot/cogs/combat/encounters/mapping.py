"""The map of an encounter."""

import asyncio

from discord import Interaction

from bot.cards.combat import map as map_card
from bot.cards.combat.views import map as map_view
from bot.cards.common.actions import Action
from bot.cogs.combat.encounters.group import ENCOUNTER, EncounterCog
from bot.rules.combat import encounters
from bot.rules.engine.play import Play
from bot.rules.model.encounter import Encounter
from bot.runtime.cog import pressed, slash


class Mapping(EncounterCog):
    """`/encounter map`."""

    @slash("map", ENCOUNTER)
    async def show_map(self, interaction: Interaction) -> None:
        """See a picture of where everyone stands."""
        play = await self.look(interaction)
        await self._draw(interaction, play, play.encounter)

    @pressed(Action.MAP)
    async def map_pressed(self, interaction: Interaction, encounter: int) -> None:
        """Show the map of the encounter that the button was drawn for."""
        play = await self.look(interaction)
        await self._draw(interaction, play, encounters.current(play, encounter))

    async def _draw(self, interaction: Interaction, play: Play, encounter: Encounter) -> None:
        card = await asyncio.to_thread(
            lambda: map_card.card(map_view.view(play.table, encounter, play.viewer))
        )
        await self.show(interaction, card)
