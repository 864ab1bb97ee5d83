"""The NPCs page of `/gm`."""

from discord import Interaction

from bot.cards.characters import sheets as sheet_cards
from bot.cards.common.actions import Action
from bot.cards.common.card import Card, Form
from bot.cards.common.forms import Answers
from bot.cards.common.text import MAX_CHARACTERS, size
from bot.cards.panels import fight, foe_fields, who
from bot.cards.panels import npcs as cards
from bot.cogs.characters.npcs import Flag
from bot.cogs.panels.base import GmCog
from bot.formats import sheets
from bot.rules.campaign import clearing, npcs
from bot.rules.engine.play import Play
from bot.rules.model.names import command
from bot.rules.model.values import RuleError, replace
from bot.runtime.cog import pressed, submitted


class NpcsPage(GmCog):
    """Adds, reveals and clears NPCs, and shows and edits their sheets."""

    @pressed(Action.GM_NPCS)
    async def page_pressed(self, interaction: Interaction) -> None:
        await self.open(interaction, cards.page)

    @pressed(Action.NPCS_SHEETS)
    async def more_sheets_pressed(self, interaction: Interaction, page: int) -> None:
        await self.open(interaction, lambda play: cards.page(play, page))

    @pressed(Action.NPCS_READ)
    async def read_pressed(self, interaction: Interaction, sheet: str) -> None:
        await self.open(interaction, lambda play: cards.sheet(play, cards.sheet_named(play, sheet)))

    @pressed(Action.NPCS_EDIT, keeps=True)
    async def edit_pressed(self, interaction: Interaction, sheet: str) -> None:
        await self.open(interaction, lambda play: _sheet_form(play, sheet))

    @pressed(Action.NPCS_ADD, keeps=True)
    async def add_pressed(self, interaction: Interaction, sheet: str) -> None:
        await self.open(interaction, lambda play: cards.add_form(play, sheet))

    @submitted(Action.NPCS_ADD)
    async def add_submitted(self, interaction: Interaction, _sheet: str, answers: Answers) -> None:
        def add(play: Play) -> None:
            npcs.add_from(play, foe_fields.placement(play, answers), answers.text(foe_fields.CALLED.label))

        def page(play: Play) -> Card:
            return fight.page(play) if play.channel in play.table.encounters else cards.page(play)

        await self.act(interaction, add, page, quiet=True)

    @pressed(Action.NPCS_CHANGE, keeps=True)
    async def change_pressed(self, interaction: Interaction, change: str) -> None:
        await self.open(interaction, lambda play: cards.change_form(play, change))

    @submitted(Action.NPCS_CHANGE)
    async def change_submitted(self, interaction: Interaction, change: str, answers: Answers) -> None:
        def make(play: Play) -> None:
            chosen = who.chosen(play, answers, cards.WHOM, fits=cards.open_to(play, change))
            if change == cards.Change.REVEAL:
                npcs.reveal(play, chosen)
            else:
                clearing.clear_chosen(play, chosen)

        await self.act(interaction, make, cards.page)


def _sheet_form(play: Play, sheet: str) -> Form:
    """Open the form of `/npc save`, with a saved or stock sheet in it, or with a template for a new one."""
    if not sheet:
        name = ""
        written = sheet_cards.template(play.ruleset)
    else:
        name = cards.sheet_named(play, sheet)
        written = sheets.write(replace(npcs.sheet_named(play, name), name=name))
    if size(written) > MAX_CHARACTERS:
        raise RuleError(
            f"{name}'s sheet is too long for one form. Add one, and edit that NPC in parts with "
            f"{command('character edit')}, or upload a new sheet with {command('npc import')}."
        )
    saving = Action.NPC_SHEET(0, "", Flag.SAVE_ONLY.value, "", name)
    return sheet_cards.form(play.ruleset, saving, f"{name}'s sheet" if name else "A new sheet", written)
