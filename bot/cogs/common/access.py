"""Asking Discord what a user may do in a table's channels, when they reach it from a DM or an old button."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.rules.engine import lookup
from bot.rules.model.names import command
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, RuleError, UserId
from bot.rules.model.viewer import Viewer
from bot.runtime import sight
from bot.runtime.channels import is_hidden
from bot.runtime.client import GameClient
from bot.runtime.failures import SEND_ERRORS, Failure, describe, kind_of
from bot.runtime.membership import PATIENCE, UNKNOWN_MEMBER
from bot.runtime.permissions import missing_to_see
from bot.runtime.service import Place, Service

log = logging.getLogger(__name__)

_UNANSWERED = (
    "Discord did not confirm that you may post where your game is played. Nothing happened, and you keep "
    "your phrase."
)
_UNSEEN = (
    "I cannot see where your game is played, so I cannot tell whether you may post there. Nothing happened, "
    f"and you keep your phrase. Use {command('killswitch say')} there, or ask a moderator to let me in: I "
    "need View Channel, and a mention in a private thread."
)
_GONE = (
    "That channel is gone, so nothing happened, and you keep your phrase. Say it where the game is played. "
    f"If the game has no channel left, its GM can continue it in another with {command('table setup')}."
)


class UnconfirmedError(RuleError):
    """Discord did not say whether someone may post at a table, so it is worth trying again."""


async def require_may_post(client: discord.Client, place: Place, user: UserId) -> None:
    """Refuse someone who cannot post in a place, and raise `UnconfirmedError` if Discord will not say."""
    async with _asking_about(place.channel):
        cause = await _obstacle(client, place, user)
    if cause:
        raise RuleError(
            f"You cannot post where your game is played: {cause}. Nothing happened, and you keep your "
            "phrase. Ask a moderator of that server, then try again."
        )


@asynccontextmanager
async def _asking_about(channel: ChannelId) -> AsyncIterator[None]:
    """Limit the time that some requests take, and turn their failure into a refusal that names its cause."""
    try:
        async with asyncio.timeout(PATIENCE):
            yield
    except (*SEND_ERRORS, discord.InvalidData) as error:
        if kind_of(error) is Failure.GONE:
            raise RuleError(_GONE) from None
        log.warning("A player's access to %d could not be looked up: %s", channel, describe(error))
        raise UnconfirmedError(_UNSEEN if isinstance(error, discord.Forbidden) else _UNANSWERED) from None


async def viewer_from_outside(client: GameClient, table: Table, user: UserId) -> Viewer:
    """Give the `Viewer` for a user in a DM. A channel counts as readable only if Discord confirms it."""
    viewer = lookup.viewer_of(table, user)
    readable = frozenset[ChannelId]()
    if table.links is None or viewer.gm:
        return viewer
    try:
        async with asyncio.timeout(PATIENCE):
            guild = client.get_guild(table.guild)
            find: sight.Find
            if guild is None or guild.unavailable:
                guild = await client.fetch_guild(table.guild, with_counts=False)
                find = {channel.id: channel for channel in await guild.fetch_channels()}.get
            else:
                find = guild.get_channel_or_thread
            member = await guild.fetch_member(user)
        await sight.look_up_archived(client, table, find)
        readable = sight.read_by(member, table, sight.with_archived(client, find))
    except (*SEND_ERRORS, discord.InvalidData) as error:
        log.info("A player's access to table %d could not be looked up: %s", table.id, describe(error))
    return table.reading(viewer, readable)


async def current_place(service: Service, table: Table, channel: ChannelId) -> Place:
    """Give the place of a channel that a button names, or refuse if it has since left the table."""
    if not table.channels:
        raise RuleError(_GONE)
    if table.links is None or channel == table.id:
        return Place(table.id, channel, table.guild)
    async with _asking_about(channel):
        found = service.bot.get_channel(channel) or await service.bot.fetch_channel(channel)
    place = await service.place(found, channel, table.guild)
    if place.table != table.id:
        raise RuleError(
            "That channel no longer plays at your table. Nothing happened, and you keep your phrase. "
            "Say it where the game is played."
        )
    return place


async def _obstacle(client: discord.Client, place: Place, user: UserId) -> str | None:
    """Name what stops a user from posting. With no Members intent, only a request knows their roles."""
    guild = client.get_guild(place.guild)
    if guild is None or guild.unavailable:
        guild = await client.fetch_guild(place.guild, with_counts=False)
    try:
        member = await guild.fetch_member(user)
    except discord.NotFound as error:
        if error.code != UNKNOWN_MEMBER:
            raise
        return "you are no longer in that server"
    channel = guild.get_channel_or_thread(place.channel) or await guild.fetch_channel(place.channel)
    thread = channel if isinstance(channel, discord.Thread) else None
    if thread:
        channel = thread.parent or await guild.fetch_channel(thread.parent_id)
    granted = channel.permissions_for(member)
    if member.is_timed_out() and not granted.administrator:
        return "you are timed out"
    if is_hidden(channel):
        raise UnconfirmedError(_UNSEEN)
    if lacking := missing_to_see(granted, channel):
        return f"you lack {lacking[0]} there"
    if thread:
        return await _thread_obstacle(thread, granted, user)
    return None if granted.send_messages else "you lack Send Messages there"


async def _thread_obstacle(thread: discord.Thread, granted: discord.Permissions, user: UserId) -> str | None:
    if not granted.send_messages_in_threads:
        return "you lack Send Messages in Threads there"
    if granted.manage_threads:
        return None
    if thread.locked:
        return "its thread is locked"
    if thread.is_private():
        try:
            await thread.fetch_member(user)
        except discord.NotFound as error:
            if error.code != UNKNOWN_MEMBER:
                raise
            return "you are not in its private thread"
    return None
