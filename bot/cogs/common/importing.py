"""Bringing a file's sheets and pages to the table in one move."""

import asyncio

from discord import Interaction

from bot.cards.characters import bulk_import as sheet_cards
from bot.cards.common.card import Card
from bot.cards.story import imports as cards
from bot.cogs.common.moves import play_and_show
from bot.rules.campaign import casts, page_imports
from bot.rules.campaign.casts import Cast, Offered
from bot.rules.campaign.page_imports import Brought, Drafts
from bot.rules.engine.play import Play
from bot.rules.model.table import Table
from bot.runtime.cog import GameCog


async def bring(cog: GameCog, interaction: Interaction, cast: Cast, drafts: Drafts) -> None:
    """Save all that is new or nothing, report it privately, and ask about whatever it would overwrite."""
    results: list[tuple[Offered, Brought]] = []
    has_sheets = bool(cast.npcs or cast.pregens)
    kinds = await asyncio.to_thread(cards.kinds_of, drafts)

    def save(play: Play) -> None:
        play.require_gm("import a file")
        offered = casts.offer(play, cast)
        results.append((offered, page_imports.offer(play, drafts, offered.token)))

    def report(_table: Table) -> Card:
        offered, brought = results[-1]
        if has_sheets:
            return sheet_cards.imported(cast, offered.saved, offered.waiting, has_pages=bool(drafts.pages))
        return cards.imported(brought, kinds, drafts.left_out)

    await play_and_show(cog, interaction, save, private_card=report)
    offered, brought = results[-1]
    if has_sheets and drafts.pages:
        await cog.show(interaction, cards.imported(brought, kinds, drafts.left_out))
    if brought.waiting:
        await cog.show(interaction, cards.replace_or_keep_both(brought, offered.waiting))
    elif offered.waiting:
        await cog.show(interaction, sheet_cards.replace_or_keep_both(offered))
