"""Works out from Discord's permissions who can read which of a table's linked channels.

A channel whose permissions are unknown counts as unreadable.
"""

import asyncio
from collections.abc import Callable, Iterator
from functools import cache
from typing import TypeAlias

import discord
from discord.abc import GuildChannel

from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId
from bot.rules.model.viewer import Sight
from bot.runtime.channels import is_hidden
from bot.runtime.client import GameClient
from bot.runtime.permissions import has_voice

Find: TypeAlias = Callable[[ChannelId], GuildChannel | discord.Thread | None]
Ranks: TypeAlias = dict[str, dict[int, int]]
"""For each permission, 1 for each role or user that a channel allows it, and -1 where it denies it."""

_READING = ("view_channel", "read_message_history")
_READING_IN_VOICE = (*_READING, "connect")
_RANK = {False: -1, None: 0, True: 1}


def of(client: GameClient, table: Table, channel: ChannelId, caller: object) -> Sight:
    """Work out which channels the caller can read, and which everyone in `channel` can, with no request."""
    guild = client.get_guild(table.guild)
    if guild is None:
        return Sight()
    find = with_archived(client, guild.get_channel_or_thread)

    def everyone() -> frozenset[ChannelId]:
        here = find(table.over(channel))
        here = find(here.parent_id) if isinstance(here, discord.Thread) else here
        ranks = _ranks(here) if isinstance(here, GuildChannel) and not is_hidden(here) else None
        # Overwrites are slow to read, so a former channel counts only while the session has a part of it.
        idle = set(table.links.former if table.links else ()) - table.tallied.keys()
        return frozenset(
            key
            for key, there in _channels(table, find)
            if key not in idle and _readers_can_read(there, ranks)
        )

    def private() -> bool:
        channels = dict(_channels(table, find))
        here = channels.get(table.over(channel))
        others = (_ranks(channels[key]) if key in channels else None for key in table.channels)
        return here is None or not all(_readers_can_read(here, ranks) for ranks in others)

    def shared() -> frozenset[ChannelId]:
        channels = dict(_channels(table, find))
        ranks = {key: _ranks(channels[key]) if key in channels else None for key in table.channels}
        return frozenset(
            key
            for key, there in channels.items()
            if all(other == key or _readers_can_read(there, theirs) for other, theirs in ranks.items())
        )

    readable = frozenset[ChannelId]()
    if isinstance(caller, discord.Member) and caller.guild.id == guild.id:
        readable = read_by(caller, table, find)
    return Sight(readable, cache(everyone), cache(private), cache(shared))


def with_archived(client: GameClient, find: Find) -> Find:
    """Extend a way of finding channels to the archived threads that the bot remembers."""
    return lambda key: find(key) or client.known_channels.uncached_thread(key)


async def look_up_archived(client: GameClient, table: Table, find: Find) -> None:
    """Ask Discord for those of a table's channels that are not found. Each is remembered until a restart."""
    find = with_archived(client, find)
    if missing := [key for key in _channel_ids(table) if find(key) is None]:
        await asyncio.gather(*map(client.known_channels.fetch, missing))


def read_by(member: discord.Member, table: Table, find: Find) -> frozenset[ChannelId]:
    """List the table's channels that a member can read."""
    return frozenset(key for key, channel in _channels(table, find) if _reads(member, channel))


def open_to_all(channel: GuildChannel) -> bool:
    """Tell whether @everyone reads a channel, and no role or user is shut out of it."""
    return not is_hidden(channel) and _readers_can_read(channel, None)


def manages(client: GameClient, member: object, table: Table) -> bool:
    """Tell whether a member has Manage Channels in the table's own channel, or else in the server."""
    guild = client.get_guild(table.guild)
    if guild is None or not isinstance(member, discord.Member):
        return False
    find = with_archived(client, guild.get_channel_or_thread)
    links = table.links
    home = find((links and links.continued_in) or table.id)
    if isinstance(home, discord.Thread):
        home = find(home.parent_id)
    if home is None or is_hidden(home):
        everywhere = member.guild_permissions
        has_no_own_channel = bool(links and links.homeless and not links.continued_in)
        return everywhere.administrator or (everywhere.manage_channels and has_no_own_channel)
    return home.permissions_for(member).manage_channels


def _channel_ids(table: Table) -> tuple[ChannelId, ...]:
    """List the channels that a linked table plays in, or lately did."""
    return (*table.channels, *table.links.former) if table.links else ()


def _channels(table: Table, find: Find) -> Iterator[tuple[ChannelId, GuildChannel]]:
    """Give each of the table's channels with the one whose permissions it has, where those are known.

    A private thread has none, and those of a channel that the bot cannot view are made up.
    """
    for key in _channel_ids(table):
        channel = find(key)
        if isinstance(channel, discord.Thread):
            channel = None if channel.is_private() else find(channel.parent_id)
        if isinstance(channel, GuildChannel) and not is_hidden(channel):
            yield key, channel


def _needed(channel: GuildChannel) -> tuple[str, ...]:
    """Name the permissions that it takes to read a channel."""
    return _READING_IN_VOICE if has_voice(channel) else _READING


def _reads(member: discord.Member, channel: GuildChannel) -> bool:
    granted = channel.permissions_for(member)
    return all(getattr(granted, name) for name in _needed(channel))


def _readers_can_read(there: GuildChannel, here: Ranks | None) -> bool:
    """Tell whether everyone who reads a channel with the ranks `here` can also read `there`.

    That holds if `there` is open to all, or is at least as open to each role and user. With None for `here`,
    only the first counts.
    """
    everyone = there.guild.default_role
    for name, theirs in _ranks(there).items():
        let_in = theirs.get(everyone.id) or getattr(everyone.permissions, name)
        if let_in and min(theirs.values(), default=0) >= 0:
            continue
        if here is None or name not in here:
            return False
        if any(theirs.get(key, 0) < here[name].get(key, 0) for key in theirs | here[name]):
            return False
    return True


def _ranks(channel: GuildChannel) -> Ranks:
    overwrites = channel.overwrites.items()
    return {
        name: {target.id: _RANK[getattr(each, name)] for target, each in overwrites}
        for name in _needed(channel)
    }
