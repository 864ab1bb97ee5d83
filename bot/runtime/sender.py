"""Getting cards to channels and DMs, and saying what is missing when that fails."""

import asyncio
import logging
from weakref import WeakValueDictionary

import discord
from cachetools import FIFOCache
from discord.ext import tasks

from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, UserId
from bot.runtime.responder import SEND_ERRORS, Responder, failure
from bot.store import Post, Store, StoreError
from bot.ui import wire
from bot.ui.card import Card, Tone

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
COMPLAIN_EVERY = 3600


def missing(granted: discord.Permissions, *, thread: bool) -> list[str]:
    """Name the permissions that the bot needs in a channel and lacks."""
    needed = {
        "View Channel": granted.view_channel,
        "Send Messages": granted.send_messages or thread,
        "Send Messages in Threads": granted.send_messages_in_threads,
        "Attach Files": granted.attach_files,
    }
    return [name for name, held in needed.items() if not held]


class Sender:
    """Posts, edits and DMs. A failure is reported and returned, never raised: the move is already stored."""

    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client = client
        self._store = store
        self._locks: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()
        self._complained: FIFOCache[ChannelId, float] = FIFOCache(1000)

    def lock(self, table: ChannelId, card: int) -> asyncio.Lock:
        """Give the lock under which one card is drawn, so that its versions arrive in order."""
        return self._locks.setdefault((table, card), asyncio.Lock())

    async def post(
        self, table: Table, channel: ChannelId, card: Card, reply: Responder | None = None
    ) -> Post | None:
        """Show the table a card: as a reply where that is safe, else as a message of its own."""
        if reply and (message := await reply.public(card, channel)) is not None:
            return Post(channel, message)
        try:
            return Post(channel, await self.send(channel, card))
        except SEND_ERRORS as error:
            await self.complain(table, channel, error, reply)
        message = await reply.public(card, channel, insist=True) if reply else None
        return None if message is None else Post(channel, message)

    async def send(self, channel: ChannelId, card: Card, nonce: str | None = None) -> int:
        """Send a plain message, or raise. Discord drops a repeat of a recent `nonce`."""
        arguments = wire.message(card)
        if nonce:
            arguments["nonce"] = nonce
        sent: discord.Message = await self._client.get_partial_messageable(channel).send(**arguments)
        return sent.id

    async def edit(self, key: int, post: Post | None, card: Card, reply: Responder | None) -> bool:
        """Redraw a card where it stands. Tell whether that worked; it may be deleted, archived or too old."""
        pressed = reply.interaction.message if reply else None
        if (
            reply
            and pressed
            and (post is None or post.message in (0, pressed.id))
            and await reply.update(key, card)
        ):
            return True
        if post is None or not post.message:
            return False
        try:
            where = self._client.get_partial_messageable(post.channel)
            await where.get_partial_message(post.message).edit(**wire.edit(card))
        except SEND_ERRORS as error:
            log.info("A card could not be edited: %s", failure(error))
            return False
        return True

    async def posts(self, table: ChannelId) -> dict[int, Post]:
        """Give where a table's live cards are. Not knowing costs only a second copy of a card."""
        try:
            return await self._store.messages.posts(table)
        except StoreError:
            return {}

    async def remember(self, table: ChannelId, key: int, post: Post) -> None:
        """Store where a card is."""
        self._store.messages.place(table, key, post)
        await self._store.messages.flush()

    def save_soon(self) -> None:
        """See that what was noted of messages reaches the disk: in one write a second, however many moves."""
        if self._store.messages.unsaved and not self._saving.is_running():
            self._saving.start()

    @tasks.loop(seconds=1)
    async def _saving(self) -> None:
        if self._store.messages.unsaved:
            await self._store.messages.flush()
        else:
            self._saving.stop()

    async def dm(self, user: UserId, card: Card) -> bool:
        """Send a DM, once, and tell whether it arrived."""
        try:
            channel = await self._client.create_dm(discord.Object(user))
            await channel.send(**wire.message(card))
        except SEND_ERRORS as error:
            log.info("A DM could not be sent: %s", failure(error))
            return False
        return True

    async def complain(
        self, table: Table, channel: ChannelId, error: Exception, reply: Responder | None = None
    ) -> None:
        """Tell the caller, and now and then a GM, why a card did not appear."""
        log.warning("A card could not be posted in %d: %s", channel, failure(error))
        body = (
            f"I could not post in <#{channel}>: {self._cause(channel, error)} The game is saved: see "
            "`/status` and `/log`."
        )
        card, now = Card(body, Tone.WARNING), discord.utils.utcnow().timestamp()
        if reply:
            await reply.private(card, fresh=True)
        told = reply is not None and reply.interaction.user.id in table.gms
        lasting = isinstance(error, discord.HTTPException) and error.status < 500
        if table.gms and lasting and not told and now - self._complained.get(channel, 0) > COMPLAIN_EVERY:
            self._complained[channel] = now
            await self.dm(table.gms[0], card)

    def _cause(self, channel: ChannelId, error: Exception) -> str:
        if isinstance(error, discord.NotFound):
            return "it no longer exists."
        if not isinstance(error, discord.HTTPException) or error.status >= 500:
            return "Discord did not answer."
        if error.code in (50083, 160005):
            return "the thread is archived or locked. Reopen it."
        where = self._client.get_channel(channel)
        lacking = []
        if isinstance(where, discord.abc.GuildChannel | discord.Thread):
            lacking = missing(where.permissions_for(where.guild.me), thread=isinstance(where, discord.Thread))
        return f"give me {', '.join(lacking or ['View Channel', 'Send Messages'])} there."
