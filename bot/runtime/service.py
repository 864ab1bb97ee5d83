"""What all cogs share: finding a channel's table, and taking a move from the rules to its cards."""

import itertools
from collections.abc import Callable
from typing import NamedTuple

import discord

from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.health import lapses
from bot.rules.model.events import Outcome
from bot.rules.model.log import Aside, Past
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, RuleError, UserId
from bot.runtime.check_cards import CheckCards
from bot.runtime.client import GameClient
from bot.runtime.moves import Move, run, take_back
from bot.runtime.presenter import Outlets, Presenter
from bot.runtime.responder import Responder
from bot.runtime.router import Router
from bot.runtime.sender import Sender
from bot.runtime.turn_cards import TurnCards
from bot.ui.card import Card, notice
from bot.ui.tables import elsewhere


class Place(NamedTuple):
    """Where a move is made: the table, the channel or thread, and its server."""

    table: ChannelId
    channel: ChannelId
    guild: int


class Service:
    """One bot's door, sender and boards, and the path between them."""

    def __init__(self, bot: GameClient) -> None:
        self.bot = bot
        self.store = bot.store
        self.router = Router(bot.settings.flood_burst, bot.settings.flood_per_second, self._afterword)
        self.sender = Sender(bot, bot.store)
        self.turn_cards = TurnCards(bot.store, self.sender)
        self._outlets = Outlets(
            bot, self.sender, self.turn_cards, CheckCards(bot.store, self.sender), itertools.count()
        )

    async def place(self, channel: object, channel_id: ChannelId | None, guild: int | None) -> Place:
        """Find a channel's table. A thread plays at its parent's, unless it is a forum post or was set up."""
        if channel_id is None or guild is None:
            raise RuleError("That works at a table. Use it in a server channel where this bot is a member.")
        table = channel_id
        shares = isinstance(channel, discord.Thread) and not isinstance(channel.parent, discord.ForumChannel)
        if isinstance(channel, discord.Thread) and shares and await self.store.get(channel_id) is None:
            table = channel.parent_id
        return Place(table, channel_id, guild)

    async def place_of(self, interaction: discord.Interaction) -> Place:
        """Find the table at which an interaction happened."""
        guild = interaction.guild_id if at_table(interaction) else None
        return await self.place(interaction.channel, interaction.channel_id, guild)

    def begin(self, table: Table, actor: UserId, channel: ChannelId) -> Play:
        """Start a play at this moment, with the bot's dice."""
        return Play(table, actor, channel, discord.utils.utcnow().timestamp(), self.bot.dice)

    async def look(self, place: Place, actor: UserId) -> Play:
        """Read a table. Nothing that is done to the result is stored."""
        return self.begin(
            await self.store.get(place.table) or Table(place.table, place.guild), actor, place.channel
        )

    async def move(
        self,
        place: Place,
        actor: UserId,
        move: Move,
        reply: Responder | None = None,
        closing: Callable[[Table], Card] | None = None,
    ) -> None:
        """Make a move, commit it, and only then send its cards. `closing` draws one more, as the answer."""
        tries: list[tuple[Table, Play]] = []

        def step(table: Table) -> Outcome:
            tries.append((table, self.begin(table, actor, place.channel)))
            return run(tries[-1][1], move)

        request = reply.interaction.id if reply else None
        outcome = await self.store.apply(place.table, step, guild=place.guild, request=request)
        before, play = tries[-1]
        await Presenter(self._outlets, play, before, outcome, reply).send(closing)

    async def undo(self, place: Place, reply: Responder, confirmed: int | None, anywhere: bool) -> None:
        """Go back to before the latest move, commit that, and redraw what it changed."""
        tries: list[tuple[Table, Play]] = []

        def step(table: Table, past: Past | None) -> Outcome:
            tries.append((table, self.begin(table, reply.interaction.user.id, place.channel)))
            return take_back(tries[-1][1], past, confirmed, anywhere)

        if await self.store.get(place.table) is None:
            step(Table(place.table, place.guild), None)
        outcome = await self.store.undo(place.table, step, request=reply.interaction.id)
        before, play = tries[-1]
        await Presenter(self._outlets, play, before, outcome, reply).send()

    async def catch_up(self, before: Table, after: Table) -> None:
        """Redraw the cards of a table that changed by something other than a move."""
        await Presenter(self._outlets, self.begin(after, 0, after.id), before, Outcome(after), None).send()

    async def _afterword(self, reply: Responder, refused: bool) -> None:
        """Also tell a GM what ran out unseen, or a player in a channel with no game where they play."""
        interaction, user = reply.interaction, reply.interaction.user.id
        if not at_table(interaction) or not reply.can_follow:
            return
        place = await self.place_of(interaction)
        table = await self.store.get(place.table)
        if table and table.lapses and user in table.gms:
            heard = await self.store.apply(
                table.id, lambda now: run(self.begin(now, user, place.channel), lapses.hear)
            )
            if told := [event.text for event in heard.events if isinstance(event, Aside)]:
                await reply.private(notice(told))
        elif (refused or reply.needs_sheet) and not (table and (table.gms or user in table.active)):
            others = await self.store.tables_of(user)
            if own := {
                t.id: c.name for t in others if t.guild == place.guild and (c := lookup.active(t, user))
            }:
                await reply.private(elsewhere(own))

    def table_names(self, tables: list[Table], user: UserId) -> dict[ChannelId, str]:
        """Name tables for a user's DM: by channel where this shard knows it, and by their character."""
        names: dict[ChannelId, str] = {}
        for table in tables:
            channel, character = (
                getattr(self.bot.get_channel(table.id), "name", None),
                lookup.active(table, user),
            )
            parts = [f"#{channel}" if channel else None, character.name if character else None]
            names[table.id] = " · ".join(filter(None, parts)) or f"Table {len(names) + 1}"
        return names


def at_table(interaction: discord.Interaction) -> bool:
    """Tell whether an interaction is in a server that has the bot, and not a DM or a user's own install."""
    own_install = interaction.is_user_integration() and not interaction.is_guild_integration()
    return interaction.guild_id is not None and not own_install
