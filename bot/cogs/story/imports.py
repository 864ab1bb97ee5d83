"""Bringing a file's sheets and pages to the table in one move."""

import asyncio

from discord import Interaction

from bot.cards.characters import bulk_import as sheet_cards
from bot.cards.common.actions import Action
from bot.cards.common.card import Card, notice
from bot.cards.common.forms import Answers
from bot.cards.story import imports as cards
from bot.cogs.common import uploads
from bot.formats import journals
from bot.rules.campaign import casts
from bot.rules.campaign.casts import Cast, Offered
from bot.rules.engine.play import Play
from bot.rules.model.names import listed
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError
from bot.rules.story import importing
from bot.rules.story.importing import Brought, Draft, Drafts
from bot.runtime import internals
from bot.runtime.cog import GameCog, pressed, submitted
from bot.runtime.responder import Responder


async def bring(cog: GameCog, interaction: Interaction, cast: Cast, drafts: Drafts) -> None:
    """Save all that is new or nothing, report it privately, and ask about whatever it would overwrite."""
    results: list[tuple[Offered, Brought]] = []
    has_sheets = bool(cast.npcs or cast.pregens)
    kinds = await asyncio.to_thread(cards.kinds_of, drafts)

    def save(play: Play) -> None:
        play.require_gm("import a file")
        offered = casts.offer(play, cast)
        results.append((offered, importing.offer(play, drafts, offered.token)))

    def report(_table: Table) -> Card:
        offered, brought = results[-1]
        if has_sheets:
            return sheet_cards.imported(cast, offered.saved, offered.waiting, has_pages=bool(drafts.pages))
        return cards.imported(brought, kinds, drafts.left_out)

    place = await cog.service.place_of(interaction)
    await cog.service.move(place, interaction.user.id, save, Responder.of(interaction), private_card=report)
    offered, brought = results[-1]
    if has_sheets and drafts.pages:
        await cog.show(interaction, cards.imported(brought, kinds, drafts.left_out))
    if brought.waiting:
        await cog.show(interaction, cards.replace_or_keep_both(brought, offered.waiting))
    elif offered.waiting:
        await cog.show(interaction, sheet_cards.replace_or_keep_both(offered))


class Imports(GameCog):
    """The form that takes an adventure, and the answer to an import's question about pages."""

    @pressed(Action.IMPORT_PAGES)
    async def import_pressed(self, interaction: Interaction) -> None:
        (await self.look(interaction)).require_gm("import a file")
        await self.show(interaction, cards.form())

    @submitted(Action.IMPORT_PAGES)
    async def import_submitted(self, interaction: Interaction, _answers: Answers) -> None:
        (await self.look(interaction)).require_gm("import a file")
        files = internals.uploaded(interaction)
        if not files:
            raise RuleError("That form had no file. Add one, and send it again.")
        await bring(self, interaction, *await uploads.journal(files[0], journals.read_anything))

    @pressed(Action.SAVE_PAGES)
    async def save_pages_pressed(self, interaction: Interaction, token: int, keep_both: int) -> None:
        """Save what an import held back: over the old pages and sheets, or beside them."""
        saved: list[tuple[Draft, ...]] = []
        await self.service.move(
            await self.service.place_of(interaction),
            interaction.user.id,
            lambda play: saved.append(importing.save_waiting(play, token, bool(keep_both))),
            Responder.of(interaction),
            private_card=lambda _: notice([f"Saved {listed((page.title for page in saved[-1]), most=8)}."]),
        )
