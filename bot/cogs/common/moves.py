"""Making a move whose answer has cards of the cog's own."""

from collections.abc import Callable

from discord import Interaction

from bot.cards.common.card import Card
from bot.cards.common.presentation import Presentation
from bot.rules.model.table import Table
from bot.runtime.cog import GameCog
from bot.runtime.moves import Move
from bot.runtime.responder import Responder


async def play_and_show(
    cog: GameCog,
    interaction: Interaction,
    move: Move,
    *,
    public_card: Callable[[Table], Card] | None = None,
    private_card: Callable[[Table], Card] | None = None,
    finish: Callable[[Presentation], None] | None = None,
) -> None:
    """Do `GameCog.play`, with the options of `Service.move` that add cards or rearrange them."""
    await cog.service.move(
        await cog.service.place_of(interaction),
        interaction.user.id,
        move,
        Responder.of(interaction),
        public_card=public_card,
        private_card=private_card,
        finish=finish,
    )
