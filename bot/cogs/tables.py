"""Setting a table up, and its sessions."""

import asyncio
from typing import Literal

import discord
from discord import Attachment, Interaction, User
from discord.app_commands import Group, Range

from bot.cogs.core import uploads
from bot.cogs.core.cog import GameCog, pressed, slash
from bot.cogs.core.courier import missing
from bot.cogs.core.options import RulesetName
from bot.cogs.core.reply import Reply
from bot.cogs.core.stage import Place
from bot.formats import export
from bot.rules import absence, sessions, tables
from bot.rules.base import ConfirmationNeededError, RuleError
from bot.rules.rulesets import ruleset_of
from bot.rules.state import Table
from bot.ui import tables as cards
from bot.ui.actions import Action
from bot.ui.card import Card, danger, question


class Tables(GameCog):
    """`/table`, `/session` and `/stress`."""

    table = Group(name="table", description="This channel's game")
    session = Group(name="session", description="An evening of play")

    @slash("setup", table, ruleset="d100 unless you say otherwise")
    async def setup(self, interaction: Interaction, ruleset: RulesetName | None = None) -> None:
        """Become the GM of this channel or thread, and see what to do next."""
        play, reply = await self.look(interaction), Reply.of(interaction)
        manager, parent = interaction.permissions.manage_channels, play.table.id
        if parent != play.channel:
            tables.require_separable(play, manager)
        place = Place(play.channel, play.channel, play.table.guild)
        lacking = missing(interaction.app_permissions, thread=isinstance(interaction.channel, discord.Thread))

        def welcome(table: Table) -> Card:
            return cards.welcome(
                table.house, table.gms, ruleset_of(table).gm, lacking, self.stage.bot.reads_chat
            )

        try:
            await self.stage.move(
                place, play.actor, lambda play: tables.setup(play, ruleset, manager), reply, welcome
            )
            if parent != play.channel and await self.stage.store.get(parent):
                await self.stage.move(place._replace(table=parent), play.actor, absence.abandon)
        except ConfirmationNeededError as asked:
            await reply.private(cards.change_ruleset(str(asked), ruleset or ""))

    @slash(
        "settings",
        table,
        ruleset="The dice that this table plays with",
        combat_base="Added to a defence to make an attack's ADR (d100)",
        stress_limit="Under stress, a die of this or less fails (d100)",
        focus_per_session="Each player's Focus a session (d100)",
        initiative_cap="The highest initiative that anyone may choose; 0 for none",
        stances_until="How long Defend and Dodge last",
        nudge_hours="Remind whoever holds the table up this long; 0 for never",
    )
    async def settings(
        self,
        interaction: Interaction,
        ruleset: RulesetName | None = None,
        combat_base: Range[int, 0, 200] | None = None,
        stress_limit: Range[int, 0, 100] | None = None,
        focus_per_session: Range[int, 0, 20] | None = None,
        initiative_cap: Range[int, 0, 999] | None = None,
        stances_until: Literal["round_end", "next_turn"] | None = None,
        nudge_hours: Range[int, 0, 720] | None = None,
    ) -> None:
        """See the house rules, or as GM change them."""
        changes = dict(iter(interaction.namespace))
        if not changes:
            table = (await self.look(interaction)).table
            await self.show(interaction, cards.settings(table.house, table.gms, ruleset_of(table).gm))
            return
        try:
            await self.play(interaction, tables.configure, changes)
        except ConfirmationNeededError as asked:
            del changes["ruleset"]
            if changes:
                await self.play(interaction, tables.configure, changes)
            await self.show(interaction, cards.change_ruleset(str(asked), ruleset or ""))

    @slash(
        "gm", table, player="Who", action="Add them beside the others, remove them, or have them replace all"
    )
    async def gm(
        self, interaction: Interaction, player: User, action: Literal["add", "remove", "replace"] = "add"
    ) -> None:
        """Change who runs the table. For a GM, or anyone with Manage Channels."""
        if player.bot:
            raise RuleError("A bot cannot run the table. Name a person.")
        await self.play(
            interaction, tables.set_gm, player.id, action, interaction.permissions.manage_channels
        )

    @slash("export", table, discreet=True)
    async def export_file(self, interaction: Interaction) -> None:
        """GM: download the characters, NPCs and house rules. It holds no phrases."""
        play = await self.look(interaction)
        play.require_gm("export the table")
        told = (
            "`/table import` reads this, in any channel. "
            "It holds the NPCs' sheets, so keep it from the players."
        )
        await self.show(interaction, Card(told, file=("table.json", export.write_table(play.table))))

    @slash("import", table, discreet=True, file="A file from /table export")
    async def import_file(self, interaction: Interaction, file: Attachment) -> None:
        """GM: bring a game from another channel or host."""
        (await self.look(interaction)).require_gm("import a table")
        read = await asyncio.to_thread(export.read_table, await uploads.read(file, export.MAX_TABLE_BYTES))
        game = Table(
            0,
            0,
            read.house,
            {c.id: c for c in read.characters},
            read.active,
            read.saved,
            focus_spent=read.focus_spent,
        )
        place, reply = await self.stage.place_of(interaction), Reply.of(interaction)

        def asking(table: Table) -> Card:
            return cards.imported(len(table.characters), table.staged.serial if table.staged else None)

        await self.stage.move(
            place, interaction.user.id, lambda play: tables.offer_import(play, game), reply, asking
        )

    @slash("delete", table, discreet=True)
    async def delete(self, interaction: Interaction) -> None:
        """GM: erase this table for good."""
        play = await self.look(interaction)
        tables.require_deletable(play, interaction.permissions.manage_channels)
        asked = (
            "Erase this table: its characters, phrases and log, here and in its threads? This cannot be "
            "undone."
        )
        await self.show(
            interaction, question(asked, danger("Erase the table", Action.DELETE(play.table.serial)))
        )

    @slash("start", session)
    async def start(self, interaction: Interaction) -> None:
        """GM: start a session, and refill everyone's Focus."""
        await self.play(interaction, sessions.start)

    @slash("end", session)
    async def end(self, interaction: Interaction) -> None:
        """GM: end the session, and post its recap."""
        await self.play(interaction, sessions.end)

    @slash("stress", on="True puts the scene under stress; False lifts it")
    async def stress(self, interaction: Interaction, on: bool) -> None:
        """GM: put this thread, or in the table's channel every scene, under stress, or lift it."""
        await self.play(interaction, sessions.set_stress, on)

    @pressed(Action.SESSION)
    async def session_pressed(self, interaction: Interaction) -> None:
        """Start a session from the welcome card."""
        await self.play(interaction, sessions.start, unless_open=True)

    @pressed(Action.RULESET)
    async def ruleset_pressed(self, interaction: Interaction, ruleset: str) -> None:
        """Change the ruleset, having been warned."""
        await self.play(interaction, tables.configure, {"ruleset": ruleset}, confirmed=True)
