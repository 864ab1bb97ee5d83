"""The Read buttons, which show an entry's long text privately to whoever may read its sheet."""

from discord import Interaction

from bot.cards.characters import sheet_pages
from bot.cards.characters.views import sheets as sheet_view
from bot.cards.common.actions import Action, named
from bot.rules.model.names import command
from bot.rules.model.values import RuleError
from bot.runtime.cog import GameCog, pressed
from bot.runtime.service import at_table


class Texts(GameCog):
    """The buttons under a shortened text."""

    @pressed(Action.READ, keeps=True)
    async def read_pressed(
        self, interaction: Interaction, table: int, character: int, entry: str, page: int
    ) -> None:
        """Show an entry as the sheet has it at this moment. Only a DM needs to be told the table."""
        if at_table(interaction):
            play = await self.look(interaction)
            view = sheet_view.view(play.table, play.find(character), play.viewer)
        else:
            view = sheet_view.own_view(await self.service.store.get(table), interaction.user.id, character)
        if view.sheet is None:
            raise RuleError(f"Only a GM reads an NPC's sheet. See yours with {command('character show')}.")
        await self.show(interaction, sheet_pages.whole_entry(view, entry, page))

    @pressed(Action.READ_SAVED, keeps=True)
    async def read_saved_pressed(self, interaction: Interaction, sheet: str, entry: str, page: int) -> None:
        play = await self.look(interaction)
        play.require_gm("read a saved sheet")
        view = sheet_view.saved(play.table, named(play.table.saved, sheet))
        await self.show(interaction, sheet_pages.whole_entry(view, entry, page))
