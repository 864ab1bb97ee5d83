"""What the parts of `/character` share."""

from discord import Interaction
from discord.app_commands import AppCommandContext, Group

from bot.cards.characters import sheets as cards
from bot.runtime.cog import GameCog

CHARACTER = Group(
    name="character",
    description="Your characters at this table",
    allowed_contexts=AppCommandContext(guild=True, dm_channel=True),  # For `show`. Discord has it by group.
)


class CharacterCog(GameCog):
    """A part of `/character`."""

    character = CHARACTER

    async def _form(self, interaction: Interaction, custom_id: str, title: str, value: str = "") -> None:
        await self.show(
            interaction, cards.form((await self.look(interaction)).ruleset, custom_id, title, value)
        )
