"""The ways to a new character."""

from typing import TypeAlias

from discord import Interaction
from discord.app_commands import Transform

from bot.cards.characters.readymade import choice
from bot.cards.characters.views import builder
from bot.cards.common.actions import Action
from bot.cards.common.option import Option
from bot.cogs.characters.building import Building
from bot.cogs.characters.group import CHARACTER
from bot.cogs.common import elsewhere, uploads
from bot.cogs.common.options import Suggested
from bot.rules.campaign import characters, copying, readymade
from bot.rules.model.sheet import Kind
from bot.runtime.cog import pressed, slash

COMPANION = "+companion"  # In a form's id, after the kind.

OwnElsewhere: TypeAlias = Transform[str, elsewhere.FromElsewhere(copying.own_characters, as_gm=False)]
ReadyMade: TypeAlias = Transform[
    str, Suggested(lambda play, typed: [Option(o.name) for o in readymade.on_offer(play)])
]


class Making(Building):
    """`/character new`, `ready` and `bring`, beside the builder."""

    @slash(
        "new",
        CHARACTER,
        discreet=True,
        name="What they are called",
        companion="A second character, who is never your active one",
    )
    async def new(
        self,
        interaction: Interaction,
        name: str,
        sheet: str | None = None,
        kind: Kind | None = None,
        companion: bool = False,
    ) -> None:
        """Make a character. With no sheet, a form opens."""
        sort = (kind or "") + COMPANION * companion
        if sheet is None:
            name = characters.free_name(await self.look(interaction), name)
            await self._form(interaction, Action.NEW_SHEET(sort, name), f"{name}'s sheet")
        else:
            await self.new_typed(interaction, sort, name, sheet)

    @slash("ready", CHARACTER, discreet=True, name="The one to take; leave it out to see them all")
    async def ready(self, interaction: Interaction, name: ReadyMade | None = None) -> None:
        """Take a ready-made character, and start playing."""
        await (self.ready_pressed(interaction) if name is None else self.take_pressed(interaction, name))

    @slash("bring", CHARACTER, discreet=True, character="One of your own, at another table")
    async def bring(self, interaction: Interaction, character: OwnElsewhere) -> None:
        """Copy one of your characters from another table."""
        others = await elsewhere.tables(self.service, interaction, as_gm=False)
        await self.play(interaction, copying.bring_character, others, character)

    @pressed(Action.READY)
    async def ready_pressed(self, interaction: Interaction) -> None:
        """Offer the ready-made characters."""
        await self.show(interaction, choice(builder.ready(await self.look(interaction))))

    @pressed(Action.TAKE)
    async def take_pressed(self, interaction: Interaction, name: str) -> None:
        """Take a ready-made character."""
        await self.play(interaction, characters.adopt, name)

    @pressed(Action.NEW_SHEET)
    async def new_typed(self, interaction: Interaction, sort: str, name: str, typed: str) -> None:
        """Make a character from typed text."""
        async with uploads.mendable(interaction, typed, Action.NEW_SHEET(sort, uploads.name_for_form(name))):
            kind = sort.removesuffix(COMPANION)
            profile = uploads.named(interaction, await uploads.typed_sheet(typed), name, kind)
            await self.play(interaction, characters.create, profile, kind != sort)
