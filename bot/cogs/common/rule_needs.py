"""What a GM is told on turning on a house rule that needs more than the bot has."""

from collections.abc import Mapping

from discord import Interaction

from bot.cards.checks.typed_rolls import NO_INLINE
from bot.cards.story import voices as cards
from bot.runtime import permissions
from bot.runtime.cog import GameCog


async def tell(cog: GameCog, interaction: Interaction, changes: Mapping[str, object]) -> None:
    """Name what the bot lacks for these new values of house rules, if it lacks anything."""
    reads_chat = cog.service.bot.reads_chat
    if changes.get("inline_rolls") and not reads_chat:
        await cog.show(interaction, NO_INLINE)
    if not changes.get("voices"):
        return
    if not reads_chat:
        await cog.show(interaction, cards.NO_CHAT)
    if lacking := permissions.missing_for_voices(interaction.app_permissions, interaction.channel):
        link = permissions.invite_link(interaction.application_id, voices=True)
        await cog.show(interaction, cards.needs(lacking, interaction.channel_id or 0, link))
