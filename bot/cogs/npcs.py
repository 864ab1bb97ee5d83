"""The GM's characters."""

from discord import Interaction
from discord.app_commands import Group, Range

from bot.rules.campaign import npcs
from bot.rules.model.sheet import Kind
from bot.runtime import uploads
from bot.runtime.cog import GameCog, pressed, slash
from bot.runtime.options import Hidden, Initiative, Npc, Saved
from bot.ui import sheets as cards
from bot.ui.actions import Action
from bot.views import sheets as sheet_view


class Npcs(GameCog):
    """`/npc`."""

    npc = Group(name="npc", description="The GM's characters")

    @slash(
        "add",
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
            await self.add_typed(interaction, count, kind or "", int(hidden), chosen, name, sheet)

    @slash("reveal", npc, name="One NPC, or the name that several share")
    async def reveal(self, interaction: Interaction, name: Hidden) -> None:
        """GM: show the table a hidden NPC."""
        await self.play(interaction, npcs.reveal, name)

    @slash("list", npc)
    async def list_all(self, interaction: Interaction) -> None:
        """List the NPCs; the GM sees their numbers and the saved sheets."""
        await self.show(
            interaction, cards.roster(sheet_view.roster(await self.look(interaction), npcs=True), 0)
        )

    @slash("remove", npc, name="One NPC, all the copies of a saved sheet, or a sheet that has none")
    async def remove(self, interaction: Interaction, name: Npc) -> None:
        """GM: remove an NPC from the table."""
        await self.play(interaction, npcs.remove, name)

    @pressed(Action.DROP_SHEET)
    async def drop_sheet_pressed(self, interaction: Interaction, name: str) -> None:
        """Remove a saved sheet, after its copies."""
        await self.play(interaction, npcs.remove_sheet, name)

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
        play, chosen = await self.look(interaction), int(initiative) if initiative else None
        # The form cannot change an option, so one that would be refused again is left out of it.
        usable = chosen is not None and chosen > 0 and play.channel in play.table.encounters
        again = Action.NPC_SHEET(
            count, kind, hidden, initiative if usable else "", uploads.name_for_form(name)
        )
        async with uploads.mendable(interaction, typed, again):
            profile = uploads.named(interaction, await uploads.typed_sheet(typed), name, kind)
            await self.play(
                interaction, npcs.add, profile.name or "", profile, count, profile.kind, bool(hidden), chosen
            )
