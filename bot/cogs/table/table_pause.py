"""Asking the table to stop, with nobody learning who asked."""

from functools import partial

import discord
from discord import Interaction

from bot.cards.common.actions import Action
from bot.cards.common.choosing import choice
from bot.cards.common.option import Option
from bot.cards.table import waiting as cards
from bot.rules.campaign import timers
from bot.rules.model.names import command
from bot.rules.model.values import ChannelId, RuleError
from bot.runtime.cog import GameCog, anywhere, pressed, slash
from bot.runtime.membership import has_left
from bot.runtime.responder import Responder
from bot.runtime.service import Place, at_table


def _open_to_all(interaction: Interaction) -> bool:
    """Tell whether this is a thread that anyone can read. A card in any other would hint at who asked."""
    thread = interaction.channel
    if not isinstance(thread, discord.Thread) or thread.is_private() or thread.parent is None:
        return False
    return thread.parent.permissions_for(thread.guild.default_role).view_channel


class TablePause(GameCog):
    """`/pause` and `/resume`."""

    @anywhere
    @slash("pause", discreet=True)
    async def pause(self, interaction: Interaction) -> None:
        """Ask the table to stop for a moment. Nobody is told who asked, and it works in a DM too."""
        if at_table(interaction):
            place = await self.service.place_of(interaction)
            await self._pause(interaction, place, place.channel if _open_to_all(interaction) else None)
        else:
            await self.pause_pressed(interaction, 0)

    @pressed(Action.PAUSE)
    async def pause_pressed(self, interaction: Interaction, chosen: int) -> None:
        """Pause the table that was `chosen` in a DM. With 0, pause the caller's only table, or ask which."""
        user = interaction.user.id
        known = await self.service.store.tables_of(user)
        tables = [
            table for table in known if user in table.seated() and table.gms and chosen in (0, table.id)
        ]
        if not tables:
            raise RuleError(
                f"You have no character at such a table. Use {command('pause')} in the game's channel."
            )
        if len(tables) > 1:
            options = [Option(name, id=key) for key, name in self.service.table_names(tables, user).items()]
            await self.show(interaction, choice("Pause which table?", Action.PAUSE(), options))
        elif await has_left(self.service.bot, tables[0].guild, user):
            raise RuleError(
                "You are no longer in that table's server, so nothing happened. Ask to join it again."
            )
        else:
            await self._pause(interaction, Place(tables[0].id, tables[0].id, tables[0].guild), None)

    @slash("resume")
    async def resume(self, interaction: Interaction) -> None:
        """GM: let play go on after a pause."""
        await self.play(interaction, timers.resume)

    @pressed(Action.RESUME)
    async def resume_pressed(self, interaction: Interaction) -> None:
        await self.play(interaction, timers.resume)

    async def _pause(self, interaction: Interaction, place: Place, asked_in: ChannelId | None) -> None:
        """Pause as the bot's own move, so that neither the log nor a reply shows who asked."""
        await Responder.of(interaction).ensure_in_time()
        table = (await self.service.look(place, interaction.user.id)).table
        home = Place(table.id, table.home, table.guild)
        await self.service.move(
            home, self.service.bot.application_id or 0, partial(timers.pause, asked_in=asked_in)
        )
        await self.show(interaction, cards.ASKED)
