"""Reading, changing, importing and exporting a sheet."""

import re
from collections.abc import Callable

from discord import Attachment, Interaction

from bot.cogs.characters.group import CHARACTER, CharacterCog
from bot.formats import sheets
from bot.rules import checks
from bot.rules.campaign import editing
from bot.rules.engine.play import Play
from bot.rules.health import harm
from bot.rules.model.sheet import Profile
from bot.rules.model.stats import TRACKS
from bot.runtime import uploads
from bot.runtime.cog import pressed, slash
from bot.runtime.options import Anyone, Own
from bot.ui import sheets as cards
from bot.ui import wire
from bot.ui.actions import Action
from bot.ui.card import Card
from bot.views import options
from bot.views import sheets as sheet_view


class Sheets(CharacterCog):
    """`/character show`, `edit`, `import` and `export`."""

    @slash("edit", CHARACTER, discreet=True, sheet="The whole new sheet; leave it out to edit in a form")
    async def edit(
        self, interaction: Interaction, character: Own | None = None, sheet: str | None = None
    ) -> None:
        """Change a sheet."""
        who = (await self.look(interaction)).own(character)
        if sheet is None:
            await self.edit_pressed(interaction, who.id)
        else:
            await self.edit_typed(interaction, who.id, "", sheet)

    @slash("show", CHARACTER)
    async def show_sheet(self, interaction: Interaction, character: Anyone | None = None) -> None:
        """See a sheet, privately."""
        play = await self.look(interaction)
        who = play.own(None) if character is None else play.find(character)
        best = options.best(play, who) if who.player == play.actor else []
        await self.show(interaction, cards.card(sheet_view.view(play.table, who, play.viewer), best=best))

    @slash("import", CHARACTER, discreet=True, file="Text, Markdown, CSV, TSV or a Foundry VTT actor")
    async def import_file(self, interaction: Interaction, file: Attachment) -> None:
        """Make a character from a file."""
        profile = await uploads.sheet(file)
        try:
            async with uploads.mendable(interaction, sheets.write(profile), Action.NEW_SHEET("", "")):
                await self.play(interaction, editing.load, profile, careful=True)
        except editing.SheetLossError as asked:
            await self._ask(interaction, asked, sheets.write(profile), "")

    @slash("export", CHARACTER)
    async def export(self, interaction: Interaction, character: Own | None = None) -> None:
        """Download a sheet as text."""
        who = (await self.look(interaction)).own(character)
        name = re.sub(r"[^A-Za-z0-9]+", "_", who.name).strip("_") or "character"
        file = (f"{name}.txt", sheets.write(who.profile).encode())
        await self.show(
            interaction, Card("`/character import` reads this back, here or at any table.", file=file)
        )

    @pressed(Action.EDIT, keeps=True)
    async def edit_pressed(self, interaction: Interaction, character: int) -> None:
        """Open a sheet in a form, noting the wounds that it shows."""
        play = await self.look(interaction)
        who = play.own(character)
        harm.require_undoomed(play, who)
        shown = ",".join(str(who.maximum(track) - who.track(track) or "") for track in TRACKS)
        await self._form(
            interaction, Action.EDIT_SHEET(who.id, shown), f"{who.name}'s sheet", sheets.write(who.profile)
        )

    @pressed(Action.EDIT_SHEET)
    async def edit_typed(self, interaction: Interaction, character: int, shown: str, typed: str) -> None:
        """Replace a sheet with typed text."""
        try:
            await self._change(interaction, editing.revise, character, shown, typed)
        except editing.SheetLossError as asked:
            await self._ask(interaction, asked, typed, shown)

    @pressed(Action.MERGE)
    async def merge_pressed(self, interaction: Interaction, character: int, shown: str) -> None:
        """Change only what was typed."""
        await self._change(interaction, editing.merge, character, shown, wire.kept(interaction.message))

    @pressed(Action.REPLACE)
    async def replace_pressed(self, interaction: Interaction, character: int, shown: str) -> None:
        """Make what was typed the whole sheet."""
        await self._change(interaction, editing.edit, character, shown, wire.kept(interaction.message))

    @pressed(Action.MEND)
    async def mend_pressed(self, interaction: Interaction, form: str) -> None:
        """Reopen a refused sheet as it was typed."""
        await self._form(interaction, form, "Mend the sheet", wire.kept(interaction.message))

    @pressed(Action.TRY, keeps=True)
    async def try_pressed(self, interaction: Interaction, character: int, what: str) -> None:
        """Roll a skill from the sheet's card."""
        await self.play(interaction, checks.check, what, character=character)

    async def _change(
        self,
        interaction: Interaction,
        move: Callable[[Play, int, Profile, dict[str, int]], None],
        character: int,
        shown: str,
        typed: str,
    ) -> None:
        """Change a sheet by typed text. `shown` lists the wounds that its form opened with."""
        before: dict[str, int] = {
            track: int(value) for track, value in zip(TRACKS, shown.split(","), strict=False) if value
        }
        async with uploads.mendable(interaction, typed, Action.EDIT_SHEET(character, shown)):
            old = (await self.look(interaction)).own(character).sheet
            await self.play(interaction, move, character, await uploads.typed_sheet(typed, old), before)

    async def _ask(
        self, interaction: Interaction, asked: editing.SheetLossError, typed: str, shown: str
    ) -> None:
        """Ask whether to merge or replace. A sheet too long to keep on the card is plainly a whole one."""
        if cards.fits(str(asked) * 2, typed):
            await self.show(interaction, cards.merge_or_replace(str(asked), typed, asked.character, shown))
        else:
            await self._change(interaction, editing.edit, asked.character, shown, typed)
