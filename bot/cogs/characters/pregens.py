"""The characters that the GM has brought for players to take."""

from typing import TypeAlias

from discord import Interaction
from discord.app_commands import Transform

from bot.cards.characters import readymade as cards
from bot.cards.characters.views import builder
from bot.cards.common.actions import Action
from bot.cards.common.option import Option
from bot.cogs.characters.group import CHARACTER, CharacterCog
from bot.cogs.common.options import Suggested
from bot.rules.campaign import casts
from bot.runtime.cog import pressed, slash
from bot.runtime.responder import Responder

Pregen: TypeAlias = Transform[str, Suggested(lambda play, typed: map(Option, play.table.pregens))]


class Pregens(CharacterCog):
    """`/character pregens`."""

    @slash(
        "pregens",
        CHARACTER,
        remove="One to stop offering, or all",
        post="Post the card from which players pick",
    )
    async def pregens(
        self, interaction: Interaction, remove: Pregen | None = None, post: bool = False
    ) -> None:
        """GM: list the table's pregens, remove one, or post them for players to pick."""
        if remove is not None:
            await self.play(interaction, casts.remove_pregen, remove)
        if post:
            await self.post_pressed(interaction)
        elif remove is None:
            await self.show(interaction, cards.listing(builder.pregens(await self.look(interaction))))

    @pressed(Action.PREGENS, keeps=True)
    async def post_pressed(self, interaction: Interaction) -> None:
        """Post the pregens for the table to pick from."""
        place, user = await self.service.place_of(interaction), interaction.user.id
        card = cards.posted(builder.pregens(await self.look(interaction)))
        await self.service.move(
            place, user, casts.pregens, Responder.of(interaction), public_card=lambda _: card
        )
