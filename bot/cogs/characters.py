"""Players' characters and their sheets."""

import re
from collections.abc import Callable
from typing import Literal

from discord import Attachment, Interaction
from discord.app_commands import Group

from bot.formats import sheets
from bot.rules import checks
from bot.rules.campaign import characters, editing
from bot.rules.engine.play import Play
from bot.rules.health import harm
from bot.rules.model.sheet import TRACKS, Kind, Profile
from bot.runtime import uploads
from bot.runtime.cog import GameCog, pressed, slash
from bot.runtime.options import Anyone, Own
from bot.ui import sheets as cards
from bot.ui import wire
from bot.ui.actions import Action
from bot.ui.card import Card
from bot.views import options
from bot.views import sheets as sheet_view


class Characters(GameCog):
    """`/character`."""

    character = Group(name="character", description="Your characters at this table")

    @slash("new", character, discreet=True, name="What they are called")
    async def new(
        self, interaction: Interaction, name: str, sheet: str | None = None, kind: Kind | None = None
    ) -> None:
        """Make a character. With no sheet, a form opens."""
        if sheet is None:
            name = characters.free_name(await self.look(interaction), name)
            await self._form(interaction, Action.NEW_SHEET(kind or "", name), f"{name}'s sheet")
        else:
            await self.new_typed(interaction, kind or "", name, sheet)

    @slash("ready", character, discreet=True)
    async def ready(self, interaction: Interaction) -> None:
        """Take a ready-made character, and start playing."""
        await self.play(interaction, characters.adopt)

    @slash("edit", character, discreet=True, sheet="The whole new sheet; leave it out to edit in a form")
    async def edit(
        self, interaction: Interaction, character: Own | None = None, sheet: str | None = None
    ) -> None:
        """Change a sheet."""
        who = (await self.look(interaction)).own(character)
        if sheet is None:
            await self.edit_pressed(interaction, who.id)
        else:
            await self.edit_typed(interaction, who.id, "", sheet)

    @slash("show", character)
    async def show_sheet(self, interaction: Interaction, character: Anyone | None = None) -> None:
        """See a sheet, privately."""
        play = await self.look(interaction)
        who = play.own(None) if character is None else play.find(character)
        best = options.best(play, who) if who.player == play.actor else []
        await self.show(interaction, cards.card(sheet_view.view(play.table, who, play.viewer), best=best))

    @slash("use", character, character="One of your own")
    async def use(self, interaction: Interaction, character: Own) -> None:
        """Choose which character you are playing."""
        await self.play(interaction, characters.use, character)

    @slash("list", character)
    async def list_all(self, interaction: Interaction) -> None:
        """List the characters at this table."""
        await self.roster_pressed(interaction, 0, 0)

    @slash(
        "fate",
        character,
        character="Whose fate it is",
        fate="A dead character cannot act, and its sheet is kept",
    )
    async def fate(self, interaction: Interaction, character: Anyone, fate: Literal["dead", "alive"]) -> None:
        """GM: mark a character dead or alive."""
        await self.play(interaction, characters.fate, character, fate == "dead")

    @slash("import", character, discreet=True, file="Text, Markdown, CSV, TSV or a Foundry VTT actor")
    async def import_file(self, interaction: Interaction, file: Attachment) -> None:
        """Make a character from a file."""
        profile = await uploads.sheet(file)
        try:
            async with uploads.mendable(interaction, sheets.write(profile), Action.NEW_SHEET("", "")):
                await self.play(interaction, editing.load, profile, careful=True)
        except editing.SheetLossError as asked:
            await self._ask(interaction, asked, sheets.write(profile), "")

    @slash("export", character)
    async def export(self, interaction: Interaction, character: Own | None = None) -> None:
        """Download a sheet as text."""
        who = (await self.look(interaction)).own(character)
        name = re.sub(r"[^A-Za-z0-9]+", "_", who.name).strip("_") or "character"
        file = (f"{name}.txt", sheets.write(who.profile).encode())
        await self.show(
            interaction, Card("`/character import` reads this back, here or at any table.", file=file)
        )

    @slash("delete", character, character="Who is deleted")
    async def delete(self, interaction: Interaction, character: Own) -> None:
        """Delete a character."""
        await self.play(interaction, characters.delete, character)

    @pressed(Action.READY)
    async def ready_pressed(self, interaction: Interaction) -> None:
        """Take a ready-made character."""
        await self.play(interaction, characters.adopt)

    @pressed(Action.OWN)
    async def own_pressed(self, interaction: Interaction) -> None:
        """Open a sheet to fill in, starting with its name."""
        template = cards.TEMPLATE.format(2 * (await self.look(interaction)).ruleset.rank_scale)
        await self._form(interaction, Action.NEW_SHEET("", ""), "Your character", template)

    @pressed(Action.NEW_SHEET)
    async def new_typed(self, interaction: Interaction, kind: str, name: str, typed: str) -> None:
        """Make a character from typed text."""
        async with uploads.mendable(interaction, typed, Action.NEW_SHEET(kind, uploads.name_for_form(name))):
            profile = uploads.named(interaction, await uploads.typed_sheet(typed), name, kind)
            await self.play(interaction, characters.create, profile)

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

    @pressed(Action.ROSTER)
    async def roster_pressed(self, interaction: Interaction, npcs: int, page: int) -> None:
        """Show a page of the characters, or of the NPCs."""
        await self.show(
            interaction, cards.roster(sheet_view.roster(await self.look(interaction), bool(npcs)), page)
        )

    async def _form(self, interaction: Interaction, custom_id: str, title: str, value: str = "") -> None:
        await self.show(
            interaction, cards.form((await self.look(interaction)).ruleset, custom_id, title, value)
        )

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
