"""Free dice, at a table or anywhere else."""

from contextlib import suppress

from discord import Interaction, app_commands

from bot.cards.checks import rolls as cards
from bot.cards.common.actions import Action
from bot.cards.common.card import notice
from bot.cards.common.placeholders import MADE_PRIVATE
from bot.formats import dice as notation
from bot.formats.dice import Rolled, markup
from bot.rules.checks import free_rolls
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.rolls import Throw
from bot.rules.model.values import RuleError, UserId, replace
from bot.runtime import wire
from bot.runtime.cog import GameCog, pressed, slash
from bot.runtime.failures import SEND_ERRORS
from bot.runtime.responder import Responder
from bot.runtime.service import at_table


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
        def at_the_table(play: Play) -> None:
            character = play.own_or_none(None)
            rolled = notation.roll(text, play, character.numbers() if character else None)
            throw = replace(throw_of(rolled, text, play.actor, character, spoiler=spoiler), blind=blind)
            # The sum would show the table an NPC's numbers.
            free_rolls.throw(play, throw, private or bool(character and character.npc and throw.sheet_of))
            hints[:] = rolled.hints

        text, spoiler = markup.read_spoiler(text)
        hints: list[str] = []
        reply = Responder.of(interaction)
        if at_table(interaction):
            await self.play(interaction, at_the_table)
        elif blind:
            raise RuleError("A blind roll is for a table's GM, and this is no table. Leave that option out.")
        else:
            rolled = notation.roll(text, self.service.bot.dice)
            user = interaction.user
            hints[:] = rolled.hints
            card = cards.throw(
                throw_of(rolled, text, user.id, None, spoiler=spoiler), private, user.display_name
            )
            if not private:
                with suppress(*SEND_ERRORS):
                    await reply.public(card, interaction.channel_id or 0)
            if not reply.answered:
                await reply.private(card)
            elif reply.made_private:
                await reply.private(MADE_PRIVATE)
        if hints and interaction.message is None:  # Roll again does not repeat them.
            await reply.private(notice(hints))


def throw_of(
    rolled: Rolled, text: str, player: UserId, character: Character | None, *, spoiler: bool
) -> Throw:
    """Turn rolled dice into the record that a table keeps. `text` is what Roll again will roll."""
    title = f"{rolled.expression} · {rolled.label}" if rolled.label else rolled.expression
    whose = character.name if character and rolled.from_sheet else None
    again = markup.in_spoiler(text) if spoiler else text.strip()
    return Throw(
        0,
        player,
        again,
        title,
        rolled.lines,
        rolled.verdict,
        whose,
        spoiler=spoiler,
        bare_skills=rolled.bare_skills,
        totals=rolled.totals,
    )
