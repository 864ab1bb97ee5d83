"""The form that takes an adventure, and the buttons under an import."""

from discord import Interaction

from bot.cards.common.actions import Action
from bot.cards.common.card import notice
from bot.cards.common.forms import Answers
from bot.cards.story import imports as cards
from bot.cogs.common import importing, uploads
from bot.cogs.common.moves import play_and_show
from bot.rules.campaign import page_imports
from bot.rules.model.names import listed
from bot.rules.model.values import RuleError
from bot.rules.story.pages import Draft
from bot.runtime.cog import GameCog, pressed, submitted


class Imports(GameCog):
    """The form that takes an adventure, and the answer to an import's question about pages."""

    @pressed(Action.IMPORT_PAGES)
    async def import_pressed(self, interaction: Interaction) -> None:
        (await self.look(interaction)).require_gm("import a file")
        await self.show(interaction, cards.form())

    @submitted(Action.IMPORT_PAGES)
    async def import_submitted(self, interaction: Interaction, _answers: Answers) -> None:
        from bot.formats import journals

        (await self.look(interaction)).require_gm("import a file")
        file = uploads.in_form(interaction)
        if file is None:
            raise RuleError("That form had no file. Add one, and send it again.")
        await importing.bring(self, interaction, *await uploads.journal(file, journals.read_anything))

    @pressed(Action.SAVE_PAGES)
    async def save_pages_pressed(self, interaction: Interaction, token: int, keep_both: int) -> None:
        """Save what an import held back: over the old pages and sheets, or beside them."""
        saved: list[tuple[Draft, ...]] = []
        await play_and_show(
            self,
            interaction,
            lambda play: saved.append(page_imports.save_waiting(play, token, bool(keep_both))),
            private_card=lambda _: notice([f"Saved {listed((page.title for page in saved[-1]), most=8)}."]),
        )
