"""Play-by-post: what the table waits for, reminders, and getting past someone who is away."""

import asyncio
import logging
from contextlib import suppress

import discord
from discord import Interaction, User
from discord.ext import tasks
from discord.ext.commands import Cog

from bot.cards import expiry
from bot.cards.combat import turn_card
from bot.cards.combat.views import turn_card as turn_view
from bot.cards.common import placeholders
from bot.cards.common.actions import Action
from bot.cards.common.card import Card
from bot.cards.table import views as status_view
from bot.cards.table import waiting as cards
from bot.cogs.common.access import viewer_from_outside
from bot.rules.campaign import timers, waiting, waits
from bot.rules.model.events import Outcome
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, UserId
from bot.rules.model.wait import Wait
from bot.rules.rulesets import ruleset_of
from bot.runtime.cog import GameCog, anywhere, pressed, slash
from bot.runtime.failures import SEND_ERRORS, Failure, kind_of
from bot.runtime.service import Place, at_table
from bot.runtime.uptime import NOTE_MINUTES
from bot.store import Post, StoreError

log = logging.getLogger(__name__)


class Waiting(GameCog):
    """`/status`, `/away`, `/skip` and the reminders."""

    async def cog_load(self) -> None:
        self.remind.start()

    async def cog_unload(self) -> None:
        self.remind.cancel()

    @anywhere
    @slash("status")
    async def status(self, interaction: Interaction) -> None:
        """See what waits on you, and who still has Focus. In a DM, at all your tables."""
        user = interaction.user.id
        here = at_table(interaction)
        if here:
            play = await self.service.look_with_sight(interaction)
            views = [status_view.view(play.table, play.viewer)]
        else:
            tables = await self.service.store.tables_of(user)
            viewers = await asyncio.gather(*(viewer_from_outside(self.service.bot, t, user) for t in tables))
            views = await asyncio.to_thread(list, map(status_view.view, tables, viewers))
        messages = {
            (view.table, card): post.message
            for view in views
            if view.items
            for card, post in (await self.service.store.messages.posts(view.table)).items()
        }
        await self.show(interaction, cards.status(views, messages, user, everywhere=not here))

    @slash("away", on="True for away, False for back; by default it switches")
    async def away(self, interaction: Interaction, on: bool | None = None) -> None:
        """Say that you are away, or back. You get no pings or reminders meanwhile."""
        await self.play(interaction, waiting.set_away, on)

    @slash("skip", player="Whose turn and rolls; by default all waiting rolls, or else the turn")
    async def skip(self, interaction: Interaction, player: User | None = None) -> None:
        """GM: skip a turn or a roll that holds the table up."""
        await self.play(interaction, waiting.skip, player.id if player else None)

    @pressed(Action.SKIP, races_with="skip")
    async def skip_pressed(self, interaction: Interaction, wait: int) -> None:
        await self.play(interaction, waiting.skip, wait_id=wait)

    @pressed(Action.ACT_FOR)
    async def act_for_pressed(self, interaction: Interaction, wait: int) -> None:
        """Make an awaited roll for its player, or hand the GM their turn's buttons."""
        play = await self.look(interaction)
        play.require_gm("act for a player")
        awaited = waiting.awaited(play, wait)
        if awaited.card in play.table.checks:
            await self.play(interaction, waiting.roll_for, wait)
        else:
            encounter = play.table.encounters[awaited.channel]
            view = await asyncio.to_thread(turn_view.view, play.table, encounter, play.viewer)
            await self.show(interaction, turn_card.stand_in(view))

    @Cog.listener()
    async def on_pings_withheld(self, channel: ChannelId, card: Card, users: list[UserId]) -> None:
        """DM each GM whom a card in a private thread could not ping. Players get none, as it is private."""
        thread = self.service.bot.known_channels.get(channel)
        if not isinstance(thread, discord.Thread):
            return
        with suppress(StoreError):  # The store has logged it.
            place = await self.service.place(thread, channel, thread.guild.id)
            if table := await self.service.store.get(place.table):
                for gm in table.reachable().intersection(table.gms, users):
                    await self.service.sender.try_dm(gm, placeholders.unpinged(card, channel))

    @tasks.loop(minutes=NOTE_MINUTES)
    async def remind(self) -> None:
        """Send each reminder that is due, and skip what is overdue. One table's trouble stops no other's."""
        await self.service.bot.wait_until_ready()
        now = discord.utils.utcnow().timestamp()
        try:
            await self.service.uptime.note_running()
            due = await self.service.store.due(now)
        except StoreError as error:
            log.warning("Reminders could not be looked for: %s", error)
            return
        for table in due:
            try:
                await self._remind(table, now)
            except StoreError as error:
                log.warning("The reminders of table %d could not be sent: %s", table, error)
            except Exception:
                log.exception("The timers of table %d failed", table)

    async def _remind(self, table_id: int, now: float) -> None:
        """Send a table's due reminders, and skip what is overdue.

        Each is claimed, sent, then marked as sent. A crash in between sends it again with the same nonce, so
        that Discord can drop the repeat.
        """
        found = await self.service.store.get(table_id)
        outages = self.service.uptime.outages(found.guild) if found else None
        if outages is None:  # Its players cannot reach the bot, or it is for another process.
            return
        claimed: list[Wait] = []

        def claim(table: Table) -> Outcome:
            nonlocal claimed
            table, claimed = waits.claim(waits.with_downtime(table, outages), now)
            return Outcome(table)

        table = (await self.service.store.apply(table_id, claim)).table
        for wait in claimed:
            card = cards.reminder(wait, waits.holders(table, wait), ruleset_of(table).gm)
            try:
                post = await self.service.sender.send(
                    wait.channel, card, nonce=f"{table_id % 10**9}-{wait.id}"
                )
            except SEND_ERRORS as error:
                if kind_of(error) is Failure.PASSING:
                    continue
                await self.service.delivery.complaints.report(
                    table_id, wait.channel, error, None, shown=False
                )
                post = None
            await self._mark_sent(table_id, wait, card, post)
        if any(at <= now for at, _ in waits.deadlines(table)):
            place = Place(table.id, table.id, table.guild)
            await self.service.move(place, self.service.bot.application_id or 0, timers.expire)

    async def _mark_sent(self, table_id: int, wait: Wait, card: Card, post: Post | None) -> None:
        """Record that a reminder went out, and watch its buttons so that they go when the wait is over."""
        key = 0

        def mark(table: Table) -> Outcome:
            nonlocal key
            bot = self.service.bot.application_id or 0
            play = self.service.new_play(waits.mark_sent(table, wait.id), bot, wait.channel)
            key = expiry.watch(play, card) if post else 0
            return Outcome(play.table)

        await self.service.store.apply(table_id, mark)
        if key:
            self.service.store.messages.place(table_id, key, post)
