"""The ways to a new character."""

from discord import Interaction

from bot.cogs.characters.group import CHARACTER, CharacterCog
from bot.rules.campaign import characters
from bot.rules.model.sheet import Kind
from bot.runtime import uploads
from bot.runtime.cog import pressed, slash
from bot.ui import sheets as cards
from bot.ui.actions import Action


class Making(CharacterCog):
    """`/character new` and `ready`."""

    @slash("new", CHARACTER, discreet=True, name="What they are called")
    async def new(
        self, interaction: Interaction, name: str, sheet: str | None = None, kind: Kind | None = None
    ) -> None:
        """Make a character. With no sheet, a form opens."""
        if sheet is None:
            name = characters.free_name(await self.look(interaction), name)
            await self._form(interaction, Action.NEW_SHEET(kind or "", name), f"{name}'s sheet")
        else:
            await self.new_typed(interaction, kind or "", name, sheet)

    @slash("ready", CHARACTER, discreet=True)
    async def ready(self, interaction: Interaction) -> None:
        """Take a ready-made character, and start playing."""
        await self.play(interaction, characters.adopt)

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
