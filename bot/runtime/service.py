"""What all cogs share: finding a channel's table, and taking a move from the rules to its cards."""

from collections.abc import Callable
from typing import TypeGuard

import discord

from bot.cards import redraws
from bot.cards.checks.rolls import revealable
from bot.cards.common import outbox
from bot.cards.common.card import Card, Tone, notice
from bot.cards.common.outbox import Show, Whisper
from bot.cards.killswitch import phrases as phrases_cards
from bot.cards.killswitch.phrases import NO_CHAT
from bot.cards.presenter import Caller, Presentation
from bot.cards.table import rescue
from bot.cards.table.tables import elsewhere
from bot.rules.campaign import characters, links, repairs, tables
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.health import lapses
from bot.rules.model.events import Outcome
from bot.rules.model.links import UnheardError
from bot.rules.model.log import Aside, Past
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, RuleError, UserId, Value, replace
from bot.runtime import linked, privacy, races, sight
from bot.runtime.client import GameClient
from bot.runtime.delivery import Delivery
from bot.runtime.membership import thread_membership
from bot.runtime.moves import Move, run, take_back
from bot.runtime.requests import Press
from bot.runtime.responder import Responder
from bot.runtime.router import Router
from bot.runtime.sender import Sender
from bot.runtime.uptime import Uptime
from bot.store.rescue import Remains


class Place(Value, frozen=True):
    """Where a move is made: the table, the channel or thread, and its server."""

    table: ChannelId
    channel: ChannelId
    guild: int
    phrases: bool = True  # A Kill Switch can fire here.
    linked: ChannelId | None = None  # The linked channel that this is, or is a thread of.


class Service:
    """One bot's router, sender and delivery, and the path between them."""

    def __init__(self, bot: GameClient) -> None:
        self.bot = bot
        self.store = bot.store
        self.router = Router(bot.settings.flood_burst, bot.settings.flood_per_second, self._afterword)
        self.sender = Sender(bot)
        self.delivery = Delivery(bot, self.sender)
        self.uptime = Uptime(bot)
        self._races = races.Races()

    async def place(self, channel: object, channel_id: ChannelId | None, guild: int | None) -> Place:
        """Find a channel's table. A thread plays at its parent's, unless it is a forum post or was set up."""
        if channel_id is None or guild is None:
            raise RuleError("That works at a table. Use it in a server channel where this bot is a member.")
        over, link = channel_id, await self.store.link(channel_id)
        if link is None and follows_parent(channel) and not await self.store.holds(channel_id):
            over, link = channel.parent_id, await self.store.link(channel.parent_id)
        return (
            Place(link.table, channel_id, guild, link.phrases, over)
            if link
            else Place(over, channel_id, guild)
        )

    async def place_of(self, interaction: discord.Interaction) -> Place:
        """Find the table at which an interaction happened."""
        guild = interaction.guild_id if at_table(interaction) else None
        return await self.place(interaction.channel, interaction.channel_id, guild)

    def begin(self, table: Table, actor: UserId, channel: ChannelId) -> Play:
        """Start a play at this moment, with the bot's dice."""
        return Play(table, actor, channel, discord.utils.utcnow().timestamp(), self.bot.dice)

    async def look(self, place: Place, actor: UserId) -> Play:
        """Read a table. Nothing that is done to the result is stored."""
        table = await self.store.get(place.table) or Table(place.table, place.guild)
        play = self.begin(table, actor, place.channel)
        if place.linked:
            links.enter(play, place.linked)
        return play

    async def survey(self, interaction: discord.Interaction, table: Table | None = None) -> Play:
        """Read a table, or these remains of one, with sight of each channel that the caller can read."""
        place = await self.place_of(interaction)
        table = table or await self.store.get(place.table) or Table(place.table, place.guild)
        await self._look_up_archived(table)
        play = self.begin(table, interaction.user.id, place.channel)
        self._orient(play, place, interaction.user)
        return play

    async def manages(self, interaction: discord.Interaction, table: Table) -> bool:
        """Tell whether the caller has Manage Channels at the table, and not just in a linked channel."""
        place = await self.place_of(interaction)
        if place.linked is None or (table.links and place.linked == table.links.continued_in):
            return interaction.permissions.manage_channels
        await self._look_up_archived(table)
        return sight.manages(self.bot, interaction.user, table)

    async def outsiders(self, interaction: discord.Interaction) -> frozenset[UserId]:
        """List the table's players who, by Discord's word, are not in the private thread that this is."""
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
        private_card: Callable[[Table], Card] | None = None,
        name: str = "",
        message: int | None = None,
    ) -> None:
        """Make a move, commit it with the cards that it owes, and send them.

        `public_card` draws one more for the table, and `private_card` one for the caller alone. `name` is the
        actor's as Discord shows it, for a move from chat. `message` is the id of that chat message, which
        then makes its move only once.
        """
        shown: list[Presentation] = []
        racing = races.turn_command(reply)

        def step(table: Table) -> Outcome:
            play = self._open(table, actor, place, reply)
            if reply and racing and reply.by_command:
                self._races.require_first(place.channel, racing, reply)
            outcome = run(play, move) if table.links is None else linked.run(play, move)
            shown[:] = [cards := Presentation(play, table, outcome, _caller(reply, name))]
            if private_card:
                cards.private.append(private_card(outcome.table))
            if public_card:
                cards.outbox.append(Show(place.channel, public_card(outcome.table)))
            return replace(outcome, table=cards.table, outbox=outbox.encode(cards.outbox))

        if reply:
            await reply.make_sure()
        request = reply.request.id if reply else message
        try:
            outcome = await self.store.apply(place.table, step, guild=place.guild, request=request)
        except UnheardError:
            if reply or not place.linked:
                raise
            return  # In chat where no phrase fires, it is only chat.
        if racing:
            self._races.committed(place.channel, racing, actor)
        await self._present(outcome, shown[0], reply)

    async def undo(self, place: Place, reply: Responder, confirmed: int | None, anywhere: bool) -> None:
        """Go back to before the latest move, commit that, and redraw what it changed."""
        shown: list[Presentation] = []

        def step(table: Table, past: Past | None) -> Outcome:
            play = self._open(table, reply.interaction.user.id, place, reply)
            if confirmed is None:
                self._races.require_first(place.table, races.UNDO, reply)
            if past and (table.links or table.deleted):
                then = self.begin(past.before, play.actor, play.channel)
                past = replace(past, before=linked.still_linked(then, table))
            outcome = take_back(play, past, confirmed, anywhere)
            struck = past and table.links and linked.as_posted(table, past)
            shown[:] = [cards := Presentation(play, table, outcome, _caller(reply), struck or past)]
            return replace(outcome, table=cards.table, outbox=outbox.encode(cards.outbox))

        await reply.make_sure()
        if stored := await self.store.get(place.table):
            await self._look_up_archived(stored)
        else:
            step(Table(place.table, place.guild), None)
        outcome = await self.store.undo(place.table, step, request=reply.request.id)
        self._races.committed(place.table, races.UNDO, reply.interaction.user.id)
        await self._present(outcome, shown[0], reply)

    async def rescue(self, place: Place, reply: Responder, manager: bool) -> None:
        """Replace a table that cannot be read by its last good undo image, and draw its live cards anew."""
        shown: list[Presentation] = []

        def step(remains: Remains) -> Outcome:
            play = self._open(remains.table, reply.interaction.user.id, place, reply)
            earlier = self.begin(play.table, play.actor, play.channel)
            play.table = linked.still_linked(earlier, play.table)
            outcome = replace(
                run(play, lambda play: tables.rescue(play, remains.past, manager)), snapshot=None
            )
            shown[:] = [cards := Presentation(play, remains.table, outcome, _caller(reply))]
            cards.outbox += redraws.afresh(outcome.table, posts)
            if lacking := [user for user in play.table.players() if user not in play.table.phrases]:
                cards.afterword.append(rescue.phrases_missing(lacking))
            return replace(outcome, table=cards.table, outbox=outbox.encode(cards.outbox))

        await reply.make_sure()
        posts = await self.store.messages.posts(place.table)
        await self._present(await self.store.restore(place.table, step), shown[0], reply)

    def _open(self, table: Table, actor: UserId, place: Place, reply: Responder | None) -> Play:
        """Start a move's play, unless its caller has by now been told that it failed."""
        play, here = (
            self.begin(table, actor, place.channel),
            reply and reply.interaction.channel_id == place.channel,
        )
        if reply:
            reply.require_alive()
        channel = reply.interaction.channel if reply and here else self.bot.known_channels.get(place.channel)
        if isinstance(channel, discord.Thread) and channel.is_private():
            tables.seclude(play)
        if place.linked or table.links:
            self._orient(play, place, reply and reply.interaction.user)
        if reply:
            asked = reply.request.asked
            play.asked_for(
                by_button=isinstance(asked, Press) and asked.typed is None, answers=reply.request.answers
            )
            if privacy.needs_private_reply(play, asked):
                reply.discreet = True
        return play

    def _orient(self, play: Play, place: Place, caller: object) -> None:
        """Tell a play which linked channel it is in, and which of the others can be read."""
        if place.linked:
            links.enter(play, place.linked)
        if play.table.links:
            play.sight = sight.of(self.bot, play.table, place.channel, caller)

    async def _look_up_archived(self, table: Table) -> None:
        """Learn who reads a table's archived forum posts, before showing what was played in them."""
        if table.links and (guild := self.bot.get_guild(table.guild)):
            await sight.look_up_archived(self.bot, table, guild.get_channel_or_thread)

    async def _present(self, outcome: Outcome, cards: Presentation, reply: Responder | None) -> None:
        """Send a move's cards: what is private first, as that keeps a command's options out of sight."""
        items, afterword = self.delivery.take(outcome, cards.outbox), list(cards.afterword)
        if reply and (cards.private or reply.discreet or reply.menu):
            reply.discreet = reply.discreet or (bool(cards.private) and reply.interaction.message is None)
            for card in cards.private or [cards.receipt(afterword.pop(0) if afterword else None)]:
                await reply.private(card)
        sent = await self.delivery.after_move(outcome, items, reply)
        dealt = outcome.table.phrases and any(
            isinstance(i, Whisper) and i.owner == i.to for i in cards.outbox
        )
        if dealt and not self.bot.reads_chat:
            afterword.append(notice([NO_CHAT], Tone.WARNING))
        if sent.unreached:
            afterword.append(phrases_cards.unreached(sent.unreached))
        if reply:
            reply.told_all = bool(outcome.table.gms) and not (_has_news(outcome.table) or reply.outside)
            for card in afterword or ([] if reply.answered else [cards.receipt()]):
                await reply.private(card)
        if not sent.failed:
            await self.delivery.catch_up(outcome.table.id)

    async def _afterword(self, reply: Responder, refused: bool) -> None:
        """Also tell a GM what ran out unseen, or a player in a channel with no game where they play."""
        interaction, user = reply.interaction, reply.interaction.user.id
        if reply.told_all or not at_table(interaction) or not reply.can_follow:
            return
        place = await self.place(interaction.channel, interaction.channel_id, interaction.guild_id)
        table = await self.store.get(place.table)
        if refused and table and table.encounters:  # The cause may be a fight in a channel that is gone.
            self.bot.dispatch("refusal_during_encounter", table)
        await self.delivery.complaints.tell_if_outside(reply, table)
        if table and _has_news(table) and user in table.gms:
            heard = await self.store.apply(
                table.id, lambda now: run(self.begin(now, user, place.channel), _hear)
            )
            asides = [event for event in heard.events if isinstance(event, Aside)]
            if told := [aside.text for aside in asides if aside.reveals is None]:
                await reply.private(notice(told))
            for aside in asides:
                if aside.reveals is not None:
                    await reply.private(revealable(aside.text, aside.reveals))
        elif (refused or reply.needs_sheet) and not (table and (table.gms or user in table.active)):
            others = await self.store.tables_of(user)
            if own := {
                t.home: c.name
                for t in others
                if t.channels and t.guild == place.guild and (c := lookup.active(t, user))
            }:
                await reply.private(elsewhere(own))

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


def _has_news(table: Table) -> bool:
    """Tell whether anything waits to be told to a GM."""
    return bool(table.lapses or table.renamed or table.repairs)


def _hear(play: Play) -> None:
    """Tell a GM what has been waiting for them."""
    lapses.hear(play)
    characters.tell_of_renamed(play)
    repairs.tell_gm(play)


def _caller(reply: Responder | None, name: str = "") -> Caller:
    if reply is None:
        return Caller(name=name)
    return Caller(reply.by_command, reply.card, reply.interaction.user.display_name)
