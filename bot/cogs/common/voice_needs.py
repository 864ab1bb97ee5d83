"""What a GM is told on turning the house rule `voices` on."""

from discord import Interaction

from bot.cards.story import voices as cards
from bot.runtime import permissions
from bot.runtime.cog import GameCog


async def tell(cog: GameCog, interaction: Interaction) -> None:
    """Name what the bot lacks for the rule, if anything, with the link that gives it."""
    if not cog.service.bot.reads_chat:
        await cog.show(interaction, cards.NO_CHAT)
    if lacking := permissions.missing_for_voices(interaction.app_permissions, interaction.channel):
        link = permissions.invite_link(interaction.application_id, voices=True)
        await cog.show(interaction, cards.needs(lacking, interaction.channel_id or 0, link))
