"""`/npc`, and the buttons that add, reveal and clear NPCs."""

import asyncio
from enum import IntFlag
from typing import TypeAlias

from discord import Attachment, Interaction
from discord.app_commands import Group, Range, Transform

from bot.cards.characters import sheets as cards
from bot.cards.characters.views import sheets as sheet_view
from bot.cards.characters.views import suggestions
from bot.cards.combat import joining
from bot.cards.common.actions import Action, named
from bot.cards.common.card import Card
from bot.cogs.characters.review import save_or_review
from bot.cogs.common import elsewhere, importing, uploads
from bot.cogs.common.options import Hidden, Initiative, Npc, Saved
from bot.formats.sheets import Reading
from bot.rules.campaign import casts, clearing, copying, npcs
from bot.rules.combat import encounters
from bot.rules.engine.play import Play
from bot.rules.model.character import Side
from bot.rules.model.names import command
from bot.rules.model.sheet import Kind, Profile
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError, replace
from bot.rules.rulesets.pools import as_ranks, require_pools
from bot.runtime.cog import GameCog, pressed, slash

POOLS = "Each skill's number is all the dice it rolls, as in a printed stat block (d12)"

NpcElsewhere: TypeAlias = Transform[str, elsewhere.FromElsewhere(copying.own_npcs)]


class Flag(IntFlag):
    """The options that a form's id carries as one number. Old cards keep these values."""

    HIDDEN = 1
    TOGETHER = 2
    ALLIED = 4
    POOLED = 8
    SAVE_ONLY = 16


class Npcs(GameCog):
    """`/npc`."""

    npc = Group(name="npc", description="The GM's characters")

    @slash(
        "add",
        npc,
        discreet=True,
        name="A new name, or a saved sheet's",
        count="How many; they are numbered",
        hidden="Players learn nothing of it until you reveal it",
        together="They share one turn and one row, and can act as one",
        side="Against the players unless you say otherwise",
        pools=POOLS,
    )
    async def add(
        self,
        interaction: Interaction,
        name: Saved,
        sheet: str | None = None,
        count: Range[int, 1, 250] = 1,
        kind: Kind | None = None,
        hidden: bool = False,
        initiative: Initiative | None = None,
        together: bool = False,
        side: Side = "npcs",
        pools: bool = False,
    ) -> None:
        """GM: add NPCs to the table, and to the encounter if one is open."""
        play = await self.look(interaction)
        play.require_gm("add an NPC")
        if sheet is None and pools:
            raise RuleError("The pools option reads a sheet that you type. Give the sheet, or leave it out.")
        if sheet is None:
            await self.play(
                interaction, npcs.add, name, None, count, kind, hidden, initiative, together, side
            )
        else:
            if pools:
                require_pools(play.ruleset)
            options = {
                Flag.HIDDEN: hidden,
                Flag.TOGETHER: together,
                Flag.ALLIED: side == "players",
                Flag.POOLED: pools,
            }
            flags = sum(flag for flag, is_set in options.items() if is_set)
            chosen = "" if initiative is None else str(initiative)
            await self.add_typed(interaction, count, kind or "", flags, chosen, name, sheet)

    @slash("save", npc, discreet=True, name="The name to save it under", pools=POOLS)
    async def save(self, interaction: Interaction, name: Saved, sheet: str, pools: bool = False) -> None:
        """GM: save a sheet for later, without making an NPC."""
        play = await self.look(interaction)
        play.require_gm("save a sheet")
        if pools:
            require_pools(play.ruleset)
        flags = Flag.SAVE_ONLY | Flag.POOLED if pools else Flag.SAVE_ONLY
        await self.add_typed(interaction, 0, "", flags.value, "", name, sheet)

    @slash(
        "import",
        npc,
        discreet=True,
        file="A Foundry VTT adventure, pack or actor, or text, a table or a workbook of sheets",
        pools=POOLS,
    )
    async def import_file(self, interaction: Interaction, file: Attachment, pools: bool = False) -> None:
        """GM: save a file's NPCs and pages privately, and let players pick from its player characters."""
        from bot.formats import journals

        play = await self.look(interaction)
        play.require_gm("import NPCs")
        cast, drafts = await uploads.journal(file, journals.read_adventure)
        if pools:
            cast = await asyncio.to_thread(casts.from_pools, play, cast)
        await importing.bring(self, interaction, cast, drafts)

    @pressed(Action.SAVE_SHEETS)
    async def save_sheets_pressed(self, interaction: Interaction, token: int, keep_both: int) -> None:
        """Save the sheets that an import held back: over the old ones, or beside them."""
        await self.play(interaction, casts.save_waiting, token, bool(keep_both))

    @slash("bring", npc, discreet=True, name="A saved sheet or an NPC, at another table that you run")
    async def bring(self, interaction: Interaction, name: NpcElsewhere) -> None:
        """GM: save a copy of an NPC from another of your tables."""
        others = await elsewhere.tables(self.service, interaction)
        await self.play(interaction, copying.bring_npc, others, name)

    @slash("reveal", npc, name="One NPC, the name that several share, or a list such as Guard 1-3")
    async def reveal(self, interaction: Interaction, name: Hidden) -> None:
        """GM: show the table a hidden NPC."""
        await self.play(interaction, npcs.reveal, name)

    @slash("list", npc)
    async def list_all(self, interaction: Interaction) -> None:
        """List the NPCs; the GM sees their numbers and the saved sheets."""
        await self.show(
            interaction, cards.roster(sheet_view.roster(await self.look(interaction), npcs=True), 0)
        )

    @slash("remove", npc, name="NPCs, such as Sniper, Guard 1-3; or a saved sheet that has no copies")
    async def remove(self, interaction: Interaction, name: Npc) -> None:
        """GM: remove NPCs from the table."""
        await self.play(interaction, npcs.remove, name)

    @pressed(Action.DROP_SHEET)
    async def drop_sheet_pressed(self, interaction: Interaction, name: str) -> None:
        """Remove a saved sheet, after its copies."""
        await self.play(interaction, npcs.remove_sheet, name)

    @pressed(Action.ADD_NPC, keeps=True)
    async def add_npc_pressed(self, interaction: Interaction, encounter: int, key: str) -> None:
        """Add one NPC from a saved sheet, or open the form for a new one."""
        play = await self.look(interaction)
        play.require_gm("add an NPC")
        encounters.current(play, encounter)
        if key:
            await self.play(interaction, npcs.add, named(play.table.saved, key))
        else:
            template = cards.template(play.ruleset)
            await self.show(
                interaction,
                cards.form(play.ruleset, Action.NPC_SHEET(1, "", 0, "", ""), "A new NPC", template),
            )

    @pressed(Action.UNHIDE)
    async def unhide_pressed(self, interaction: Interaction, encounter: int, whom: str) -> None:
        """Offer the hidden combatants, or reveal those who were picked."""

        def reveal(play: Play) -> None:
            for key in whom.split(","):
                npcs.reveal(play, int(key))

        if whom:
            await self.play(interaction, reveal)
            return
        unseen = suggestions.hidden_combatants(await self.look(interaction), encounter)
        if not unseen:
            raise RuleError(f"Nobody in this encounter is hidden now. {command('npc list')} shows who is.")
        await self.show(interaction, joining.hidden(encounter, unseen))

    @pressed(Action.CLEAR_NPCS)
    async def clear_npcs_pressed(self, interaction: Interaction, encounter: int, survivors: int) -> None:
        """Clear a finished encounter's fallen foes, or its survivors too."""
        await self.play(interaction, clearing.clear_npcs, encounter, bool(survivors))

    @pressed(Action.NPC_SHEET)
    async def add_typed(
        self,
        interaction: Interaction,
        count: int,
        kind: str,
        flags: int,
        initiative: str,
        name: str,
        typed: str | Reading,
    ) -> None:
        """Add NPCs from typed text, or only save their sheet."""
        play = await self.look(interaction)
        chosen = int(initiative) if initiative else None
        # The form cannot change an option, so one that would be refused again is left out of it.
        usable = chosen is not None and chosen > 0 and play.channel in play.table.encounters
        again = Action.NPC_SHEET(
            count, kind, flags, initiative if usable else "", uploads.name_for_form(name)
        )
        saved: list[Profile] = []

        def make(play: Play, profile: Profile) -> None:
            if flags & Flag.POOLED:
                profile = as_ranks(play.ruleset, profile)
            if flags & Flag.SAVE_ONLY:
                saved.append(replace(profile, name=npcs.save(play, profile.name or "", profile)))
                return
            npcs.add(
                play,
                profile.name or "",
                profile,
                count,
                profile.kind,
                bool(flags & Flag.HIDDEN),
                chosen,
                bool(flags & Flag.TOGETHER),
                "players" if flags & Flag.ALLIED else "npcs",
            )

        def saved_card(table: Table) -> Card:
            return cards.saved_card(sheet_view.saved(table, saved[-1].name or ""), saved[-1].remarks)

        async with uploads.mendable(interaction, typed, again):
            play.require_gm("save a sheet" if flags & Flag.SAVE_ONLY else "add an NPC")
            reading = uploads.named(interaction, await uploads.typed_sheet(typed), name, kind)
            form_id = Action.NPC_SHEET(count, kind, flags, initiative, uploads.name_for_form(name))
            card = saved_card if flags & Flag.SAVE_ONLY else None
            await save_or_review(self, interaction, typed, reading, form_id, make, card)
