"""The table's characters, and who plays which."""

from typing import Literal

from discord import Interaction, User

from bot.cards.characters import sheets as cards
from bot.cards.characters.views import sheets as sheet_view
from bot.cards.common.actions import Action
from bot.cogs.characters.group import CHARACTER, CharacterCog
from bot.cogs.common.options import Anyone, Own, OwnTargets
from bot.rules.campaign import characters, handover
from bot.rules.model.values import RuleError
from bot.runtime.cog import pressed, slash


class Roster(CharacterCog):
    """`/character list`, `use`, `fate`, `give` and `delete`."""

    @slash("use", CHARACTER, character="One of your own")
    async def use(self, interaction: Interaction, character: Own) -> None:
        """Choose which character you are playing."""
        await self.play(interaction, characters.use, character)

    @slash("list", CHARACTER)
    async def list_all(self, interaction: Interaction) -> None:
        """List the characters at this table."""
        await self.roster_pressed(interaction, 0, 0)

    @slash(
        "fate",
        CHARACTER,
        character="Whose fate it is",
        fate="A dead character cannot act, and its sheet is kept",
    )
    async def fate(self, interaction: Interaction, character: Anyone, fate: Literal["dead", "alive"]) -> None:
        """GM: mark a character dead or alive. At death's door, its player answers with this."""
        await self.play(interaction, characters.fate, character, fate == "dead")

    @slash(
        "give",
        CHARACTER,
        discreet=True,
        character="A character, or an NPC that is not hidden",
        player="Who plays it from now",
    )
    async def give(self, interaction: Interaction, character: Anyone, player: User) -> None:
        """GM: hand a character over to a player."""
        if player.bot:
            raise RuleError("A bot cannot play a character. Name a person.")
        await self.play(interaction, handover.give, character, player.id)

    @slash(
        "delete",
        CHARACTER,
        character="Who is deleted: a name, or a list such as Rook, Guard 1-3",
        all_theirs="Also delete every other character of the same player",
    )
    async def delete(self, interaction: Interaction, character: OwnTargets, all_theirs: bool = False) -> None:
        """Delete characters."""
        await self.play(interaction, characters.delete, character, all_theirs)

    @pressed(Action.ROSTER)
    async def roster_pressed(self, interaction: Interaction, npcs: int, page: int) -> None:
        """Show a page of the characters, or of the NPCs."""
        await self.show(
            interaction, cards.roster(sheet_view.roster(await self.look(interaction), bool(npcs)), page)
        )
