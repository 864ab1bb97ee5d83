"""`/table`: setting a table up, its house rules, its linked channels, and its import and deletion."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Literal, TypeAlias

from discord import Attachment, Interaction, User
from discord.app_commands import AppCommandChannel, AppCommandThread, Group

from bot.cards.common.actions import Action
from bot.cards.common.card import Card, danger, notice, question
from bot.cards.common.outbox import WELCOME
from bot.cards.table import tables as cards
from bot.cards.table import views, welcome
from bot.cards.table.help import about_backups
from bot.cogs.common import rule_needs, uploads
from bot.cogs.common.moves import play_and_show
from bot.cogs.table import house_rules
from bot.cogs.table.deletions import Deletions, tell_gms
from bot.rules.campaign import erasure, links, stranded, tables
from bot.rules.campaign.stranded import Stranded
from bot.rules.engine.play import Play
from bot.rules.model.names import command, listed
from bot.rules.model.table import Table
from bot.rules.model.values import ConfirmationNeededError, RuleError, UserId
from bot.rules.story import telling
from bot.runtime.cog import GameCog, pressed, slash
from bot.runtime.permissions import invite_link, missing
from bot.runtime.responder import Responder
from bot.runtime.service import Place, Service, follows_parent
from bot.store import StoreError, retention

ChannelOption: TypeAlias = AppCommandChannel | AppCommandThread


class Tables(GameCog):
    """`/table`."""

    table = Group(name="table", description="This channel's game")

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
        games = await _stranded_games(
            self.service, play.actor, place.guild, ask_discord=vacant and not answered
        )
        if answered and not (vacant and games):
            raise RuleError(stranded.OUT_OF_DATE)
        if vacant and games and (chosen := stranded.ask(play, games)):
            await self._continue_or_erase(interaction, play, *chosen)
            return

        try:
            await self.service.move(
                place,
                play.actor,
                lambda play: tables.setup(play, ruleset, manager),
                reply,
                public_card=partial(self._welcome, interaction),
                card_key=0 if self._obstacle(interaction) else WELCOME,
            )
            if play.table.id != place.table:
                await self._leave_parent(play)
        except ConfirmationNeededError as asked:
            if not play.is_gm:  # Only a GM can answer the question.
                await self.service.move(place, play.actor, lambda p: tables.setup(p, None, manager), reply)
            await reply.private(cards.change_ruleset(str(asked), ruleset or ""))
        if games and not vacant:
            await reply.private(cards.STILL_STRANDED)

    async def _continue_or_erase(
        self, interaction: Interaction, here: Play, game: Table, choice: stranded.Choice
    ) -> None:
        """Continue in the caller's channel a game that has none left, or erase it."""
        reply = Responder.of(interaction)
        if choice is stranded.Choice.ERASE:
            await reply.ensure_in_time()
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
            public_card=partial(self._welcome, interaction),
            card_key=0 if self._obstacle(interaction) else WELCOME,
        )
        if here.table.id != here.channel:
            await self._leave_parent(here)

    async def _leave_parent(self, thread: Play) -> None:
        """Close what a thread had open at its channel's table, now that it plays at another."""
        parent = thread.table
        if await self.service.store.get(parent.id):
            place = Place(parent.id, thread.channel, parent.guild)
            await self.service.move(place, thread.actor, erasure.abandon)

    def _welcome(self, interaction: Interaction, table: Table) -> Card:
        reads_chat = self.service.bot.reads_chat
        return welcome.card(table, reads_chat=reads_chat, fault=self._obstacle(interaction))

    def _obstacle(self, interaction: Interaction) -> str | None:
        """Say what keeps the bot from working in this channel, if anything does."""
        is_member = self.service.bot.get_guild(interaction.guild_id or 0) is not None
        invite = None if is_member else invite_link(interaction.application_id)
        return welcome.fault(missing(interaction.app_permissions, interaction.channel), invite)

    async def _settings(self, interaction: Interaction, **options: int | str | None) -> None:
        """See the house rules, or as GM change them."""
        changes = {name: value for name, value in options.items() if value is not None}
        if not changes:
            play = await self.service.look_with_sight(interaction)
            table = play.table
            channels = views.channels(table, play.viewer)
            await self.show(interaction, cards.settings(table.house, table.gms, play.ruleset.gm, channels))
            return
        try:
            await self.play(interaction, tables.configure, changes)
        except ConfirmationNeededError as asked:
            ruleset = changes.pop("ruleset")
            if changes:
                await self.play(interaction, tables.configure, changes)
            await self.show(interaction, cards.change_ruleset(str(asked), str(ruleset)))
        await rule_needs.tell(self, interaction, changes)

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
        phrases="False: saying a Kill Switch phrase does nothing here or in its threads",
    )
    async def link(self, interaction: Interaction, table: ChannelOption, phrases: bool | None = None) -> None:
        """GM: have this channel and its threads play at another channel's table."""
        here = await self.service.place_of(interaction)
        user = interaction.user.id
        if follows_parent(interaction.channel):
            raise RuleError(
                "A thread cannot be linked by itself. "
                f"Use {command('table link')} in its channel, to link both."
            )
        joined = await self.service.store.get(await _table_of(self.service, table, here.guild))
        if joined is None or joined.guild != here.guild or user not in joined.gms:
            raise RuleError(links.NOT_YOURS)
        if here.linked and here.table != joined.id:
            raise RuleError(
                f"This channel is linked to another table. Use {command('table unlink')} here first."
            )
        displaced = None if here.linked else await self.service.store.get(here.channel)
        if links.is_full(joined):  # A channel that was deleted unseen makes room.
            await Deletions.of(self.service).check([joined])
        await self.service.move(
            Place(joined.id, here.channel, here.guild),
            user,
            lambda play: links.link(play, phrases, displaced),
            Responder.of(interaction),
            public_card=lambda after: cards.linked(after.home, after.hears(here.channel)),
        )

    @slash("unlink", table)
    async def unlink(self, interaction: Interaction) -> None:
        """Take this channel from its table. For a GM, or anyone with Manage Channels."""
        place = await self.service.place_of(interaction)
        user = interaction.user.id
        manager = interaction.permissions.manage_channels
        reply = Responder.of(interaction)
        if place.linked != place.channel:
            raise RuleError(links.NOT_LINKED)
        if remains := await self.service.store.remains(place.table):
            links.require_unlinkable(self.service.new_play(remains.table, user, place.channel), manager)
            await reply.ensure_in_time()
            await self.service.store.cut(place.table, place.channel)
            await reply.private(cards.UNLINKED)
        else:
            await self.service.move(
                place,
                user,
                lambda play: links.unlink(play, manager),
                reply,
                public_card=lambda after: cards.UNLINKED if after.channels else cards.LAST_UNLINKED,
            )
            table = await self.service.store.get(place.table)
            if table and not table.channels:
                await tell_gms(self.service, table)

    @slash("export", table, discreet=True)
    async def export_file(self, interaction: Interaction) -> None:
        """GM: download the characters, NPCs, house rules and story. It holds no phrases."""
        from bot.formats import export

        play = await self.look_with_story(interaction)
        play.require_gm("export the table")
        told = (
            f"{command('table import')} reads this, in any channel. "
            "It holds the NPCs' sheets, so keep it from the players."
        )
        pictures = await self.service.store.pictures(play.table.id, play.story.pictures())
        file, left_out = await asyncio.to_thread(
            export.write_with_story, play.table, play.story, pictures, telling.open_chapter(play)
        )
        if left_out:
            told += f"\nThere was no room in it for {listed(left_out, most=15)}."
        await self.show(interaction, Card(told, file=(export.file_name(file), file)))

    @slash("import", table, discreet=True, file="A file from /table export")
    async def import_file(self, interaction: Interaction, file: Attachment) -> None:
        """GM: bring a game from another channel or host."""
        (await self.look(interaction)).require_gm("import a table")
        game = await uploads.table(file)
        at_stake: list[str] = []

        def offer(play: Play) -> None:
            tables.offer_import(play, game.as_table(), game.story.story, game.story.pictures.values())
            at_stake[:] = tables.story_at_stake(play)

        def asking(table: Table) -> Card:
            waiting = table.staged.serial if table.staged else None
            return cards.imported(len(table.characters), waiting, at_stake)

        await play_and_show(self, interaction, offer, private_card=asking)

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

    @pressed(Action.PUBLISHED)
    async def published_pressed(self, interaction: Interaction) -> None:
        """Set the published game's house rules."""
        await self.play(interaction, tables.play_as_published)

    @pressed(Action.RULESET)
    async def ruleset_pressed(self, interaction: Interaction, ruleset: str) -> None:
        """Change the ruleset, having been warned."""
        await self.play(interaction, tables.configure, {"ruleset": ruleset}, confirmed=True)

    @pressed(Action.IMPORT)
    async def import_pressed(self, interaction: Interaction, token: int) -> None:
        """Let the waiting import replace the characters."""
        await self.play(interaction, tables.accept_import, token)

    @pressed(Action.DECLINE)
    async def decline_pressed(self, interaction: Interaction, token: int) -> None:
        """Drop the waiting import."""
        await self.play(interaction, tables.decline_import, token)

    @pressed(Action.DELETE)
    async def delete_pressed(self, interaction: Interaction, serial: int) -> None:
        """Erase the table, if it is still as it was when the question was asked."""
        play = await self.look_at_remains(interaction)
        tables.require_deletable(play, await self.service.manages(interaction, play.table))
        if play.table.serial != serial:
            raise RuleError(
                "The game has moved on since you asked, so nothing was erased. "
                f"Use {command('table delete')} again."
            )
        await Responder.of(interaction).ensure_in_time()
        posts = await self.service.store.messages.posts(play.table.id)
        await self.service.store.delete(play.table.id)
        backups = about_backups(self.service.bot.settings.daily_backups)
        await self.show(interaction, notice(["The table is erased.", backups]))
        await self.service.sender.try_to_send(play.channel, notice([f"{play.caller} erased this table."]))
        await self.service.delivery.close_all(play.table, posts)

    @pressed(Action.DISMISS)
    async def dismiss_pressed(self, interaction: Interaction) -> None:
        """Answer no to a question of any topic."""
        await self.show(interaction, notice(["Nothing was changed."]))


async def _table_of(service: Service, named: ChannelOption, guild: int) -> int:
    """Find the table of a channel that an option names. A thread with none plays at its parent's."""
    own = await service.place(None, named.id, guild)
    if isinstance(named, AppCommandThread) and not own.linked and not await service.store.holds(named.id):
        return (await service.place(None, named.parent_id, guild)).table
    return own.table


async def _stranded_games(service: Service, gm: UserId, guild: int, *, ask_discord: bool) -> list[Stranded]:
    """List a GM's games in a server that have no channel left, the newest first.

    With `ask_discord`, first look for channels that were deleted without the bot's hearing of it.
    """
    deletions = Deletions.of(service)
    games = await _games_run_by(service, gm, guild)
    if ask_discord and games:
        await deletions.check(game.table for game in games)
        games = await _games_run_by(service, gm, guild)
    # A damaged table can make no move, and so still lists a channel that is gone.
    return [
        game
        for game in games
        if not game.table.channels or (game.damaged and all(map(deletions.is_gone, game.table.channels)))
    ]


async def _games_run_by(service: Service, gm: UserId, guild: int) -> list[Stranded]:
    store = service.store
    seats = set(await store.seats_of(gm))
    if seats:
        seats.intersection_update(await store.database.read(retention.tables_in, guild))
    games = []
    for table_id in sorted(seats, reverse=True):
        with suppress(StoreError):  # One that a newer release wrote must not stop a new game.
            remains = await store.remains(table_id)
            table = remains.table if remains else await store.get(table_id)
            if table and gm in table.gms:
                games.append(Stranded(table, damaged=remains is not None))
    return games
