"""Reading, changing, importing and exporting a sheet."""

import asyncio
import re
from contextlib import suppress
from functools import partial

from discord import Attachment, Interaction

from bot.cards.characters import sheets as cards
from bot.cards.characters.views import sheets as sheet_view
from bot.cards.checks.views import skills
from bot.cards.common.actions import Action
from bot.cards.common.card import Card
from bot.cogs.characters.forms import as_seen
from bot.cogs.characters.group import CHARACTER, CharacterCog
from bot.cogs.common import uploads
from bot.cogs.common.options import Anyone, Own
from bot.formats import sheets
from bot.formats.changes import changed
from bot.rules import checks
from bot.rules.campaign import differences, editing
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.names import MAX_TEXT, command, matches, quote
from bot.rules.model.sheet import Profile, Sheet, Weapon
from bot.rules.model.traits import Trait
from bot.rules.model.values import ConfirmationNeededError, RuleError
from bot.runtime.cog import pressed, slash
from bot.runtime.service import at_table


class _OvertakenError(RuleError):
    """The sheet is no longer the one that the changes were worked out from."""


class Sheets(CharacterCog):
    """`/character show`, `set`, `import` and `export`."""

    @slash("show", CHARACTER)
    async def show_sheet(self, interaction: Interaction, character: Anyone | None = None) -> None:
        """See a sheet, privately. In a DM, see your own."""
        if at_table(interaction):
            play = await self.look(interaction)
            await self.show(
                interaction, _page(play, play.own(None) if character is None else play.find(character))
            )
        else:
            await self.show(interaction, await self._own_sheet(interaction.user.id, character))

    @slash("set", CHARACTER, discreet=True, changes="Such as: Charm +5, STR 4, item Rope, remove Lantern")
    async def set_some(self, interaction: Interaction, changes: str, character: Own | None = None) -> None:
        """Change only what you name on a sheet."""
        try:
            await self._set(interaction, changes, character)
        except RuleError as error:
            short = len(changes) <= MAX_TEXT  # Enough to type again.
            if short or isinstance(error, ConfirmationNeededError):
                raise
            await self.show(interaction, cards.unreadable(str(error), changes))

    @slash(
        "import",
        CHARACTER,
        discreet=True,
        file="Text, Markdown, CSV, TSV, a workbook (.xlsx, .ods) or a Foundry VTT actor",
        mode="Over a character of that name: merge keeps all that the file lacks; replace keeps nothing",
    )
    async def import_file(
        self, interaction: Interaction, file: Attachment, mode: editing.ImportMode | None = None
    ) -> None:
        """Make a character from a file."""
        await self.service.place_of(interaction)  # A DM is refused before the download.
        profile = await uploads.sheet(file)
        text = sheets.write(profile)
        play, form_id = await self.look(interaction), Action.NEW_SHEET("", "")
        if old := editing.namesake(play.table, play.actor, profile):
            form_id = "" if mode == "merge" else Action.EDIT_SHEET(old.id, "")  # No form merges.
        kept: list[Weapon | Trait] = []

        def load(play: Play) -> None:
            editing.load(play, profile, mode, vet=sheets.validate)
            if old and mode is None:
                kept[:] = differences.beyond(profile.sheet, play.own(old.id).sheet)

        try:
            async with uploads.mendable(interaction, text, form_id):
                await self.play(interaction, load)
        except editing.SheetLossError as asked:
            way_out = f"Use {command('character import')} again, and answer in its mode option."
            question = cards.merge_or_replace(
                str(asked),
                text,
                asked.character,
                "",
                as_seen(play.own(asked.character).sheet),
                way_out,
                Action.MERGE_FILE,
            )
            await self.show(interaction, question)
        if old and kept:
            seen = as_seen((await self.look(interaction)).own(old.id).sheet)
            await self.show(interaction, cards.kept_from_play(kept, text, old.id, seen))

    @slash("export", CHARACTER)
    async def export(self, interaction: Interaction, character: Own | None = None) -> None:
        """Download a sheet as text."""
        who = (await self.look(interaction)).own(character)
        name = re.sub(r"[^A-Za-z0-9]+", "_", who.name).strip("_") or "character"
        file = (f"{name}.txt", sheets.write(who.profile).encode())
        await self.show(
            interaction,
            Card(f"{command('character import')} reads this back, here or at any table.", file=file),
        )

    @pressed(Action.SHEET)
    async def page_pressed(self, interaction: Interaction, table: int, character: int, page: int) -> None:
        """Turn to a page of a sheet, as the caller may see it now. Only a DM needs to be told the table."""
        if at_table(interaction):
            play = await self.look(interaction)
            await self.show(interaction, _page(play, play.find(character), page))
            return
        found = await self.service.store.get(table)
        own = sheet_view.own_views([found] if found else [], interaction.user.id)
        view = next((view for view in own if view.id == character), None)
        if view is None:
            raise RuleError(f"You no longer have that character. See yours with {command('character show')}.")
        await self.show(interaction, cards.card(view, page=page))

    @pressed(Action.TRY, keeps=True)
    async def try_pressed(self, interaction: Interaction, character: int, what: str) -> None:
        """Roll a skill from the sheet's card."""
        await self.play(interaction, checks.check, what, character=character)

    async def _set(self, interaction: Interaction, changes: str, character: str | None) -> None:
        """Work the changes out off the loop, and again if another move gets to the sheet first."""
        while True:
            play = await self.look(interaction)
            who = play.own(character)
            profile = await asyncio.to_thread(changed, changes, who.sheet, play.choose)
            with suppress(_OvertakenError):
                await self.play(interaction, editing.change, who.id, partial(_if_still, who.sheet, profile))
                return

    async def _own_sheet(self, user: int, name: str | None) -> Card:
        """Draw a user's one character at any table, or the one named, or else a choice."""
        tables = await self.service.store.tables_of(user)
        own = sheet_view.own_views(tables, user)
        if not own:
            raise RuleError(
                f"You have no character yet. Take one with {command('character ready')}, in a game's channel."
            )
        if name is not None:
            named = matches(name, (view.name for view in own))
            if not (own := [view for view in own if view.name in named]):
                raise RuleError(
                    f"You have no character called {quote(name)}. Leave the name out to pick one."
                )
        if len(own) == 1:
            return cards.card(own[0])
        channels = {table.id: self.service.bot.known_channels.name(table.home) for table in tables}
        names = {
            key: f"#{known}" if known else f"Table {at}"
            for at, (key, known) in enumerate(channels.items(), 1)
        }
        return cards.which(own, names)


def _if_still(seen: Sheet, profile: Profile, sheet: Sheet) -> Profile:
    if sheet != seen:
        raise _OvertakenError
    return profile


def _page(play: Play, who: Character, page: int = 0) -> Card:
    best = skills.best(play, who) if who.player == play.actor else []
    return cards.card(sheet_view.view(play.table, who, play.viewer), best=best, page=page)
