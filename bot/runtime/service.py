"""What every cog calls: it finds a channel's table, runs a move there, commits it and sends its cards."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeAlias, TypeGuard

import discord

from bot.cards import presenter
from bot.cards.common import outbox
from bot.cards.common.card import Card
from bot.cards.common.outbox import Show
from bot.cards.common.presentation import Caller, Presentation
from bot.cards.repeats import only_repeats
from bot.rules.campaign import links, tables
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model.events import Outcome
from bot.rules.model.links import UnheardError
from bot.rules.model.log import Past
from bot.rules.model.story import Story
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, RuleError, UserId, Value, replace
from bot.runtime import privacy, sight
from bot.runtime.client import GameClient
from bot.runtime.delivery import Delivery
from bot.runtime.membership import thread_membership
from bot.runtime.moves import Move, as_posted, run, run_linked, still_linked, take_back
from bot.runtime.races import UNDO, Races
from bot.runtime.requests import Press
from bot.runtime.responder import Responder
from bot.runtime.router import Router
from bot.runtime.sender import Sender
from bot.runtime.uptime import Uptime

HeldCards: TypeAlias = list[Callable[[], Awaitable[None]]]
"""For each committed move whose cards wait, the call that sends them."""


class Place(Value, frozen=True):
    """Where a move is made: the table, the channel or thread, and its server."""

    table: ChannelId
    channel: ChannelId
    guild: int
    phrases: bool = True  # Whether a Kill Switch phrase counts here.
    linked: ChannelId | None = None  # The linked channel that this is, or is a thread of.


class Service:
    """Holds one bot's router, sender and delivery. `move` is the path of every change to a game."""

    def __init__(self, bot: GameClient) -> None:
        self.bot = bot
        self.store = bot.store
        self.router = Router(bot.settings.flood_burst, bot.settings.flood_per_second)
        self.sender = Sender(bot)
        self.delivery = Delivery(bot, self.sender)
        self.uptime = Uptime(bot)
        self.races = Races()

    async def place(self, channel: object, channel_id: ChannelId | None, guild: int | None) -> Place:
        """Find a channel's table. A thread uses its parent's, unless it is a forum post or has its own."""
        if channel_id is None or guild is None:
            raise RuleError("That works at a table. Use it in a server channel where this bot is a member.")
        table_channel = channel_id
        link = await self.store.link(channel_id)
        if link is None and follows_parent(channel) and not await self.store.holds(channel_id):
            table_channel = channel.parent_id
            link = await self.store.link(channel.parent_id)
        if link is None:
            return Place(table_channel, channel_id, guild)
        return Place(link.table, channel_id, guild, link.phrases, table_channel)

    async def place_of(self, interaction: discord.Interaction) -> Place:
        guild = interaction.guild_id if at_table(interaction) else None
        return await self.place(interaction.channel, interaction.channel_id, guild)

    def new_play(self, table: Table, actor: UserId, channel: ChannelId) -> Play:
        """Make a `Play` with the current time and the bot's dice. Its story is not loaded."""
        play = Play(table, actor, channel, discord.utils.utcnow().timestamp(), self.bot.dice)
        play.begin_story(None)
        return play

    async def look(self, place: Place, actor: UserId) -> Play:
        """Read a table. Nothing that is done to the result is stored."""
        table = await self.store.get(place.table) or Table(place.table, place.guild)
        play = self.new_play(table, actor, place.channel)
        if place.linked:
            links.enter(play, place.linked)
        return play

    async def look_with_sight(self, interaction: discord.Interaction, table: Table | None = None) -> Play:
        """Like `look`, but also work out which of the table's linked channels the caller can read.

        Pass `table` to read that in place of the stored one, as with what is left of a damaged table.
        """
        place = await self.place_of(interaction)
        table = table or await self.store.get(place.table) or Table(place.table, place.guild)
        await self._look_up_archived(table)
        play = self.new_play(table, interaction.user.id, place.channel)
        self._apply_links(play, place, interaction.user)
        return play

    async def manages(self, interaction: discord.Interaction, table: Table) -> bool:
        """Tell whether the caller has Manage Channels at the table, and not just in a linked channel."""
        place = await self.place_of(interaction)
        if place.linked is None or (table.links and place.linked == table.links.continued_in):
            return interaction.permissions.manage_channels
        await self._look_up_archived(table)
        return sight.manages(self.bot, interaction.user, table)

    async def outsiders(self, interaction: discord.Interaction) -> frozenset[UserId]:
        """In a private thread, list the table's players who are not its members. Only a GM gets any."""
        thread = interaction.channel
        if not (isinstance(thread, discord.Thread) and thread.is_private()):
            return frozenset()
        table = await self.store.get((await self.place_of(interaction)).table)
        if table is None or interaction.user.id not in table.gms:
            return frozenset()  # Only a GM can ask everyone, so nobody else may cause these requests.
        membership = await thread_membership(self.bot, thread, table.players(), interaction)
        return frozenset(user for user, is_member in membership.items() if not is_member)

    async def move(
        self,
        place: Place,
        actor: UserId,
        move: Move,
        reply: Responder | None = None,
        *,
        public_card: Callable[[Table], Card] | None = None,
        card_key: int = 0,
        private_card: Callable[[Table], Card] | None = None,
        finish: Callable[[Presentation], None] | None = None,
        name: str = "",
        message: int | None = None,
        held_cards: HeldCards | None = None,
    ) -> None:
        """Run a move, commit it together with its outbox, and send its cards.

        `public_card` draws one more card for the table, which is kept up to date if it has a `card_key`.
        `private_card` draws one for the caller alone, and `finish` may then rearrange them all. A move from
        chat has no `reply`. It passes its author's display `name`, and the id of its `message` so that it
        counts only once. With `held_cards`, the sending is added to that list and left to the caller. If the
        rules refuse, their RuleError is raised and nothing is stored.
        """
        shown: list[Presentation] = []  # The store may run `step` again, and the last run counts.
        stories: list[Story | None] = [None]
        raced_command = self.races.command_of(reply)

        def step(table: Table) -> Outcome:
            play = self.open_play(table, actor, place, reply)
            play.begin_story(stories[-1])
            if reply and raced_command and reply.by_command:
                self.races.refuse_if_raced(place.channel, raced_command, reply)
            outcome = run(play, move) if table.links is None else run_linked(play, move)
            cards = presenter.present(play, table, outcome, caller_of(reply, name))
            shown[:] = [cards]
            if private_card:
                cards.private.append(private_card(outcome.table))
            if public_card:
                cards.outbox.append(Show(place.channel, public_card(outcome.table), card_key))
            if finish:
                finish(cards)
            return replace(outcome, table=cards.table, outbox=outbox.encode(cards.outbox))

        if reply:
            await reply.ensure_in_time()
        request = reply.request.id if reply else message
        try:
            outcome = await self.store.apply(
                place.table, step, guild=place.guild, request=request, lend=stories.append
            )
        except UnheardError:
            if reply or not place.linked:
                raise
            return  # A phrase typed in a channel where phrases do not count is ordinary chat.
        if raced_command:
            self.races.record_commit(place.channel, raced_command, actor)
        if held_cards is None:
            await self.send_cards(outcome, shown[0], reply)
        else:
            held_cards.append(partial(self.send_cards, outcome, shown[0], reply))

    async def undo(
        self,
        place: Place,
        reply: Responder,
        confirmed: int | None,
        anywhere: bool,
        finish: Callable[[Presentation], None] | None = None,
    ) -> None:
        """Go back to before the latest move, commit that, and redraw it. `finish` is as for `move`."""
        shown: list[Presentation] = []  # The store may run `step` again, and the last run counts.
        stories: list[Story | None] = [None]

        def step(table: Table, past: Past | None) -> Outcome:
            play = self.open_play(table, reply.interaction.user.id, place, reply)
            play.begin_story(stories[-1])
            if confirmed is None:
                self.races.refuse_if_raced(place.table, UNDO, reply)
            if past and (table.links or table.deleted):
                then = self.new_play(past.before, play.actor, play.channel)
                past = replace(past, before=still_linked(then, table))
            outcome = take_back(play, past, confirmed, anywhere)
            if past and table.links:
                past = as_posted(table, past)
            cards = presenter.present(play, table, outcome, caller_of(reply), past)
            if finish:
                finish(cards)
            shown[:] = [cards]
            return replace(outcome, table=cards.table, outbox=outbox.encode(cards.outbox))

        await reply.ensure_in_time()
        if stored := await self.store.get(place.table):
            await self._look_up_archived(stored)
        else:
            step(Table(place.table, place.guild), None)  # Raises the refusal for an empty table.
        outcome = await self.store.undo(place.table, step, request=reply.request.id, lend=stories.append)
        self.races.record_commit(place.table, UNDO, reply.interaction.user.id)
        await self.send_cards(outcome, shown[0], reply)

    def open_play(self, table: Table, actor: UserId, place: Place, reply: Responder | None) -> Play:
        """Make the `Play` for a move. Raise ExpiredError if the interaction expired while it waited."""
        play = self.new_play(table, actor, place.channel)
        here = reply and reply.interaction.channel_id == place.channel
        if reply:
            reply.require_alive()
        channel = reply.interaction.channel if reply and here else self.bot.known_channels.get(place.channel)
        if isinstance(channel, discord.Thread) and channel.is_private():
            tables.seclude(play)
        if place.linked or table.links:
            self._apply_links(play, place, reply and reply.interaction.user)
        if reply:
            asked = reply.request.asked
            play.asked_for(
                by_button=isinstance(asked, Press) and asked.typed is None, answers=reply.request.answers
            )
            if privacy.needs_private_reply(play, asked):
                reply.discreet = True
        return play

    def _apply_links(self, play: Play, place: Place, caller: object) -> None:
        """Tell a play which linked channel it is in, and which of the others can be read."""
        if place.linked:
            links.enter(play, place.linked)
        if play.table.links:
            play.sight = sight.of(self.bot, play.table, place.channel, caller)

    async def _look_up_archived(self, table: Table) -> None:
        """Fetch a table's archived forum posts, whose permissions decide who may read their log."""
        if table.links and (guild := self.bot.get_guild(table.guild)):
            await sight.look_up_archived(self.bot, table, guild.get_channel_or_thread)

    async def send_cards(self, outcome: Outcome, cards: Presentation, reply: Responder | None) -> None:
        """Send a committed move's cards. Private ones go first, which keeps a command's options hidden."""
        items = self.delivery.claim_all(outcome, cards.outbox)
        closing_cards = list(cards.afterword)
        repeats = False
        if reply and (cards.private or reply.discreet or reply.menu):
            if cards.private and reply.interaction.message is None:
                reply.discreet = True
            for card in cards.private:
                await reply.private(card)
            if not cards.private:
                receipt = presenter.receipt(cards, closing_cards.pop(0) if closing_cards else None)
                repeats = reply.menu and only_repeats(cards, receipt, reply.interaction.channel_id)
                await reply.private(receipt)
        sent = await self.delivery.after_move(outcome, items, reply)
        if reply:
            reply.table_after_move = outcome.table
            closing_cards += presenter.after_delivery(cards, sent.unreached, self.bot.reads_chat)
            if not closing_cards and not reply.answered:
                closing_cards.append(presenter.receipt(cards))
            for card in closing_cards:
                await reply.private(card)
            if repeats and not (closing_cards or sent.failed or reply.bot_cannot_post):
                await reply.withdraw()
        if not sent.failed:
            await self.delivery.catch_up(outcome.table.id)

    def table_names(self, known: list[Table], user: UserId) -> dict[ChannelId, str]:
        """Name tables for a user's DM: by channel where this shard knows it, and by their character."""
        names: dict[ChannelId, str] = {}
        for table in known:
            channel = self.bot.known_channels.name(table.home)
            character = lookup.active(table, user)
            parts = [f"#{channel}" if channel else None, character.name if character else None]
            names[table.id] = " · ".join(filter(None, parts)) or f"Table {len(names) + 1}"
        return names


def at_table(interaction: discord.Interaction) -> bool:
    """Tell whether an interaction is in a server that has the bot, and not a DM or a user's own install."""
    own_install = interaction.is_user_integration() and not interaction.is_guild_integration()
    return interaction.guild_id is not None and not own_install


def follows_parent(channel: object) -> TypeGuard[discord.Thread]:
    """Tell whether this is a thread that plays at its channel's table, as a forum's post does not."""
    return isinstance(channel, discord.Thread) and not isinstance(channel.parent, discord.ForumChannel)


def caller_of(reply: Responder | None, name: str = "") -> Caller:
    """Describe for the presenter how a move was asked for. One from chat has only its author's `name`."""
    if reply is None:
        return Caller(name=name, in_chat=bool(name))
    return Caller(reply.by_command, reply.card, reply.interaction.user.display_name)
