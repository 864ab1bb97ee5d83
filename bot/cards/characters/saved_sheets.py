"""The card of a sheet that was saved without making an NPC."""

from collections.abc import Sequence

from bot.cards.characters import sheet_pages
from bot.cards.characters.views.sheets import SheetView
from bot.cards.common.card import Card, lines
from bot.cards.common.text import MAX_CHARACTERS, clip, escape, plain, size
from bot.rules.model.names import command
from bot.rules.model.stats import Track


def card(view: SheetView, remarks: Sequence[str]) -> Card:
    """Show as much of the sheet as one card holds, with what its reader had to say."""
    bodiless = view.character and view.character.kind != "spirit" and not view.character.maximum(Track.BODY)
    warnings = (
        ["It has no Body, so attacks cannot hurt it. Give it STR, AGI and END, or Body."] if bodiless else []
    )
    told = clip(lines(*(f"-# ℹ️ {plain(remark)}" for remark in (*warnings, *remarks))), 1200)
    footer = lines(
        told, plain(f"Saved, for {command('npc add')} and {command('encounter prepare')}. No NPC was made.")
    )
    sheet = lines(f"### {escape(view.name)}", *(line for page in sheet_pages.of(view) for line in page.lines))
    return Card(lines(clip(sheet, MAX_CHARACTERS - 10 - size(footer)), footer))
