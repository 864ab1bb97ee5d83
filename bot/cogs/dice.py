"""Free dice, at a table or anywhere else."""

from discord import Interaction, app_commands

from bot.formats import dice as notation
from bot.rules.checks import free_rolls
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.rolls import Throw
from bot.rules.model.values import Dice as Source
from bot.rules.model.values import RuleError
from bot.runtime.cog import GameCog, pressed, slash
from bot.runtime.responder import Responder
from bot.runtime.service import at_table
from bot.ui import checks as cards
from bot.ui import wire
from bot.ui.actions import Action


class Dice(GameCog):
    """`/roll`."""

    @app_commands.allowed_installs(guilds=True, users=True)
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    @slash("roll", dice="Such as 2d6+3, 4d6kh3 or d100+Athletics vs 60, then any label")
    async def roll(
        self, interaction: Interaction, dice: str, private: bool = False, blind: bool = False
    ) -> None:
        """Roll any dice."""
        await self._roll(interaction, dice, private, blind=blind)

    @pressed(Action.AGAIN, keeps=True)
    async def again(self, interaction: Interaction, text: str) -> None:
        """Roll the same dice for whoever pressed, as privately as before."""
        card = interaction.message
        await self._roll(interaction, text or wire.kept(card), card is not None and card.flags.ephemeral)

    async def _roll(self, interaction: Interaction, text: str, private: bool, *, blind: bool = False) -> None:
        def throw(source: Source, character: Character | None) -> Throw:
            rolled = notation.roll(text, source, character.numbers() if character else None)
            title = f"{rolled.expression} · {rolled.label}" if rolled.label else rolled.expression
            whose = character.name if character and rolled.from_sheet else None
            return Throw(
                0, interaction.user.id, text.strip(), title, rolled.lines, rolled.verdict, whose, blind
            )

        def at_the_table(play: Play) -> None:
            character = play.own_or_none(None)
            rolled = throw(play, character)
            # The sum would show the table an NPC's numbers.
            free_rolls.throw(play, rolled, private or bool(character and character.npc and rolled.sheet_of))

        if at_table(interaction):
            await self.play(interaction, at_the_table)
            return
        if blind:
            raise RuleError("A blind roll is for a table's GM, and this is no table. Leave that option out.")
        reply = Responder.of(interaction)
        card = cards.throw(throw(self.service.bot.dice, None), private, interaction.user.display_name)
        if private or await reply.public(card, interaction.channel_id or 0) is None:
            await reply.private(card)
