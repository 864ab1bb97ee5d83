"""The GM's characters."""

from discord import Interaction
from discord.app_commands import Group, Range

from bot.cogs.core import uploads
from bot.cogs.core.cog import GameCog, pressed, slash
from bot.cogs.core.options import Hidden, Initiative, Npc, Saved
from bot.formats import sheets
from bot.rules import npcs
from bot.rules.names import checked
from bot.rules.sheet import Kind, kind_named
from bot.rules.views import sheets as sheet_view
from bot.ui import sheets as cards
from bot.ui.actions import Action


class Npcs(GameCog):
    """`/npc`."""

    npc = Group(name="npc", description="The GM's characters")

    @slash(
        npc,
        discreet=True,
        name="A new name, or a saved sheet's",
        count="How many; they are numbered",
        hidden="Players learn nothing of it until you reveal it",
    )
    async def add(
        self,
        interaction: Interaction,
        name: Saved,
        sheet: str | None = None,
        count: Range[int, 1, 250] = 1,
        kind: Kind | None = None,
        hidden: bool = False,
        initiative: Initiative | None = None,
    ) -> None:
        """GM: add NPCs to the table, and to the encounter if one is open."""
        (await self.look(interaction)).require_gm("add an NPC")
        if sheet is None:
            await self.play(interaction, npcs.add, name, None, count, kind, hidden, initiative)
        else:
            chosen = "" if initiative is None else str(initiative)
            await self.add_typed(interaction, count, kind or "", int(hidden), chosen, checked(name), sheet)

    @slash(npc, name="One NPC, or the name that several share")
    async def reveal(self, interaction: Interaction, name: Hidden) -> None:
        """GM: show the table a hidden NPC."""
        await self.play(interaction, npcs.reveal, name)

    @slash(npc, "list")
    async def list_all(self, interaction: Interaction) -> None:
        """List the NPCs; the GM sees their numbers and the saved sheets."""
        await self.show(
            interaction, cards.roster(sheet_view.roster(await self.look(interaction), npcs=True), 0)
        )

    @slash(npc, name="One NPC, or a saved sheet with all its copies")
    async def remove(self, interaction: Interaction, name: Npc) -> None:
        """GM: remove an NPC from the table."""
        await self.play(interaction, npcs.remove, name)

    @pressed(Action.NPC_SHEET)
    async def add_typed(
        self,
        interaction: Interaction,
        count: int,
        kind: str,
        hidden: int,
        initiative: str,
        name: str,
        typed: str,
    ) -> None:
        """Add NPCs from typed text."""
        async with uploads.mendable(
            interaction, typed, Action.NPC_SHEET(count, kind, hidden, initiative, name)
        ):
            chosen = int(initiative) if initiative else None
            await self.play(
                interaction,
                npcs.add,
                name,
                sheets.read_text(typed),
                count,
                kind_named(kind),
                bool(hidden),
                chosen,
            )
