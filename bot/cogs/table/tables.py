"""Setting a table up, and its sessions."""

import asyncio
from functools import partial
from typing import Literal

from discord import Attachment, Interaction, User
from discord.app_commands import Group

from bot.cards.checks.typed_rolls import NO_INLINE
from bot.cards.common.actions import Action
from bot.cards.common.card import Card, danger, notice, question
from bot.cards.table import tables as cards
from bot.cards.table.help import about_backups
from bot.cogs.common import uploads
from bot.cogs.table import house_rules, linking
from bot.cogs.table.stranded import games_of
from bot.formats import export
from bot.rules.campaign import erasure, links, sessions, stranded, tables
from bot.rules.engine.play import Play
from bot.rules.model.names import command
from bot.rules.model.table import Table
from bot.rules.model.values import ConfirmationNeededError, RuleError
from bot.rules.rulesets import ruleset_of
from bot.runtime.cog import GameCog, pressed, slash
from bot.runtime.complaints import invite_link
from bot.runtime.permissions import missing
from bot.runtime.responder import Responder
from bot.runtime.service import Place, Service


class Tables(GameCog):
    """`/table`, `/session` and `/stress`."""

    table = Group(name="table", description="This channel's game")
    session = Group(name="session", description="An evening of play")

    def __init__(self, service: Service) -> None:
        super().__init__(service)
        # A ruleset may have been added since this module was imported.
        house_rules.with_rulesets(self.setup)
        house_rules.settings_command(Tables._settings, self.table).binding = self

    @house_rules.with_rulesets
    @slash("setup", table, ruleset="d100 unless you say otherwise")
    async def setup(self, interaction: Interaction, ruleset: str | None = None) -> None:
        """Become the GM of this channel or thread, and see what to do next."""
        play = await self.look(interaction)
        reply = Responder.of(interaction)
        manager = interaction.permissions.manage_channels
        place = await self.service.place_of(interaction)
        vacant = False
        if place.linked == place.channel:
            links.require_takeover(play)
            manager = await self.service.manages(interaction, play.table)
        else:
            if place.table != place.channel:
                tables.require_separable(play, manager)
            vacant = place.table != place.channel or links.is_vacant(play.table)
            place = Place(place.channel, place.channel, place.guild)

        answered = bool(reply.request.answers)
        games = await games_of(self.service, play.actor, place.guild, ask_discord=vacant and not answered)
        if answered and not (vacant and games):
            raise RuleError(stranded.OUT_OF_DATE)
        if vacant and games and (chosen := stranded.ask(play, games)):
            await self._settle_stranded(interaction, play, *chosen)
            return

        try:
            await self.service.move(
                place,
                play.actor,
                lambda play: tables.setup(play, ruleset, manager),
                reply,
                public_card=partial(self._welcome, interaction),
            )
            if play.table.id != place.table:
                await self._leave_parent(play)
        except ConfirmationNeededError as asked:
            if not play.is_gm:  # Only a GM can answer the question.
                await self.service.move(place, play.actor, lambda p: tables.setup(p, None, manager), reply)
            await reply.private(cards.change_ruleset(str(asked), ruleset or ""))
        if games and not vacant:
            await reply.private(cards.STILL_STRANDED)

    async def _settle_stranded(
        self, interaction: Interaction, here: Play, game: Table, choice: stranded.Choice
    ) -> None:
        """Erase a stranded game, or continue it in the caller's channel."""
        reply = Responder.of(interaction)
        if choice is stranded.Choice.ERASE:
            await reply.make_sure()
            await self.service.store.delete(game.id)
            backups = about_backups(self.service.bot.settings.daily_backups)
            await reply.private(notice([cards.ERASED, backups]))
            return
        displaced = await self.service.store.get(here.channel)
        await self.service.move(
            Place(game.id, here.channel, game.guild),
            here.actor,
            lambda play: stranded.continue_here(play, displaced),
            reply,
            public_card=partial(self._welcome, interaction, continued=True),
        )
        if here.table.id != here.channel:
            await self._leave_parent(here)

    async def _leave_parent(self, thread: Play) -> None:
        """Close what a thread had open at its channel's table, now that it plays at another."""
        parent = thread.table
        if await self.service.store.get(parent.id):
            place = Place(parent.id, thread.channel, parent.guild)
            await self.service.move(place, thread.actor, erasure.abandon)

    def _welcome(self, interaction: Interaction, table: Table, *, continued: bool = False) -> Card:
        bot = self.service.bot
        lacking = missing(interaction.app_permissions, interaction.channel)
        invite = None if bot.get_guild(table.guild) else invite_link(interaction.application_id)
        return cards.welcome(
            table.house, table.gms, ruleset_of(table).gm, lacking, bot.reads_chat, invite, continued=continued
        )

    async def _settings(self, interaction: Interaction, **options: int | str | None) -> None:
        """See the house rules, or as GM change them."""
        changes = {name: value for name, value in options.items() if value is not None}
        if not changes:
            play = await self.service.survey(interaction)
            table, channels = play.table, cards.channels(play.table, play.viewer)
            await self.show(interaction, cards.settings(table.house, table.gms, play.ruleset.gm, channels))
            return
        try:
            await self.play(interaction, tables.configure, changes)
        except ConfirmationNeededError as asked:
            ruleset = changes.pop("ruleset")
            if changes:
                await self.play(interaction, tables.configure, changes)
            await self.show(interaction, cards.change_ruleset(str(asked), str(ruleset)))
        if changes.get("inline_rolls") and not self.service.bot.reads_chat:
            await self.show(interaction, NO_INLINE)

    settings = house_rules.settings_command(_settings, table)

    @slash(
        "gm", table, player="Who", action="Add them beside the others, remove them, or have them replace all"
    )
    async def gm(
        self, interaction: Interaction, player: User, action: Literal["add", "remove", "replace"] = "add"
    ) -> None:
        """Change who runs the table. For a GM, or anyone with Manage Channels."""
        if player.bot:
            raise RuleError("A bot cannot run the table. Name a person.")
        manager = await self.service.manages(interaction, (await self.look(interaction)).table)
        await self.play(interaction, tables.set_gm, player.id, action, manager)

    @slash(
        "link",
        table,
        table="The channel whose table this one joins",
        phrases="False: no Kill Switch fires here or in its threads",
    )
    async def link(self, interaction: Interaction, table: linking.Named, phrases: bool | None = None) -> None:
        """GM: have this channel and its threads play at another channel's table."""
        await linking.link(self.service, interaction, table, phrases)

    @slash("unlink", table)
    async def unlink(self, interaction: Interaction) -> None:
        """Take this channel from its table. For a GM, or anyone with Manage Channels."""
        await linking.unlink(self.service, interaction)

    @slash("export", table, discreet=True)
    async def export_file(self, interaction: Interaction) -> None:
        """GM: download the characters, NPCs and house rules. It holds no phrases."""
        play = await self.look(interaction)
        play.require_gm("export the table")
        told = (
            f"{command('table import')} reads this, in any channel. "
            "It holds the NPCs' sheets, so keep it from the players."
        )
        file = await asyncio.to_thread(export.write_table, play.table)
        await self.show(interaction, Card(told, file=(export.file_name(file), file)))

    @slash("import", table, discreet=True, file="A file from /table export")
    async def import_file(self, interaction: Interaction, file: Attachment) -> None:
        """GM: bring a game from another channel or host."""
        (await self.look(interaction)).require_gm("import a table")
        game = await uploads.table(file)
        place, reply = await self.service.place_of(interaction), Responder.of(interaction)

        def asking(table: Table) -> Card:
            return cards.imported(len(table.characters), table.staged.serial if table.staged else None)

        await self.service.move(
            place,
            interaction.user.id,
            lambda play: tables.offer_import(play, game),
            reply,
            private_card=asking,
        )

    @slash("delete", table, discreet=True)
    async def delete(self, interaction: Interaction) -> None:
        """GM: erase this table for good."""
        play = await self.look_at_remains(interaction)
        tables.require_deletable(play, await self.service.manages(interaction, play.table))
        where = "here and in its threads"
        if len(play.table.channels) > 1:
            where = "in its own channel and every linked one"
        asked = f"Erase this table: its characters, phrases and log, {where}? This cannot be undone."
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
        await self.service.survey(interaction)  # The recap needs to know who reads each archived post.
        await self.play(interaction, sessions.end)

    @slash("stress", on="True puts the scene under stress; False lifts it")
    async def stress(self, interaction: Interaction, on: bool) -> None:
        """GM: put this scene, or in the table's own channel every scene, under stress, or lift it."""
        await self.play(interaction, sessions.set_stress, on)

    @pressed(Action.SESSION)
    async def session_pressed(self, interaction: Interaction) -> None:
        """Start a session from the welcome card."""
        await self.play(interaction, sessions.start, unless_open=True)

    @pressed(Action.PUBLISHED)
    async def published_pressed(self, interaction: Interaction) -> None:
        """Set the published game's house rules."""
        await self.play(interaction, tables.play_as_published)

    @pressed(Action.RULESET)
    async def ruleset_pressed(self, interaction: Interaction, ruleset: str) -> None:
        """Change the ruleset, having been warned."""
        await self.play(interaction, tables.configure, {"ruleset": ruleset}, confirmed=True)
