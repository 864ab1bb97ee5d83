"""Whether someone who reaches a table from outside its channel could still post there themselves."""

import asyncio
import logging

import discord

from bot.rules.model.values import RuleError, UserId
from bot.runtime.failures import SEND_ERRORS, describe
from bot.runtime.service import Place

log = logging.getLogger(__name__)

PATIENCE = 3
_UNKNOWN_MEMBER = 10007


async def require_voice(client: discord.Client, place: Place, user: UserId) -> None:
    """Refuse someone who cannot post in a place. If Discord will not say, they are trusted."""
    try:
        async with asyncio.timeout(PATIENCE):
            cause = await _obstacle(client, place, user)
    except (*SEND_ERRORS, discord.InvalidData) as error:
        log.warning("A player's access to %d could not be looked up: %s", place.channel, describe(error))
        return
    if cause:
        raise RuleError(
            f"You cannot post where your game is played: {cause}. Nothing happened, and you keep your "
            "phrase. Ask a moderator of that server, then try again."
        )


async def _obstacle(client: discord.Client, place: Place, user: UserId) -> str | None:
    """Name what stops a user from posting. With no Members intent, only a request knows their roles."""
    guild = client.get_guild(place.guild)
    if guild is None or guild.unavailable:
        guild = await client.fetch_guild(place.guild, with_counts=False)
    try:
        member = await guild.fetch_member(user)
    except discord.NotFound as error:
        if error.code != _UNKNOWN_MEMBER:
            raise
        return "you are no longer in that server"
    channel = guild.get_channel_or_thread(place.channel) or await guild.fetch_channel(place.channel)
    thread = channel if isinstance(channel, discord.Thread) else None
    if thread:
        channel = thread.parent or await guild.fetch_channel(thread.parent_id)
    granted = channel.permissions_for(member)
    if member.is_timed_out() and not granted.administrator:
        return "you are timed out"
    if not granted.view_channel:
        return "you lack View Channel there"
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
            if error.code != _UNKNOWN_MEMBER:
                raise
            return "you are not in its private thread"
    return None
