"""Who can read which of a linked table's channels, by Discord's permissions. What is unknown is unread."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import TypeAlias

import discord
from discord.abc import GuildChannel

from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId
from bot.rules.model.viewer import Sight

Find: TypeAlias = Callable[[ChannelId], GuildChannel | discord.Thread | None]
Ranks: TypeAlias = dict[str, dict[int, int]]
"""For each permission, 1 for each role or user that a channel allows it, and -1 where it denies it."""

_READING = ("view_channel", "read_message_history")
_RANK = {False: -1, None: 0, True: 1}


def of(guild: discord.Guild | None, table: Table, channel: ChannelId, caller: object) -> Sight:
    """Give what can be seen from a channel, by the cache alone."""
    if guild is None:
        return Sight()
    find = guild.get_channel_or_thread

    def everyone() -> frozenset[ChannelId]:
        here = find(table.over(channel))
        here = here.parent if isinstance(here, discord.Thread) else here
        ranks = None if here is None else _ranks(here)
        # Overwrites are slow to read, so a former channel counts only while the session has a part of it.
        idle = set(table.links.former if table.links else ()) - table.tallied.keys()
        return frozenset(
            key for key, there in _channels(table, find) if key not in idle and _covers(there, ranks)
        )

    def private() -> bool:
        channels = dict(_channels(table, find))
        here = channels.get(table.over(channel))
        former = table.links.former if table.links else ()
        others = (there for key, there in channels.items() if key not in former)
        return here is None or not all(_covers(here, _ranks(there)) for there in others)

    if isinstance(caller, discord.Member) and caller.guild.id == guild.id:
        return Sight(read_by(caller, table, find), cache(everyone), cache(private))
    return Sight(everyone=cache(everyone), private=cache(private))


def read_by(member: discord.Member, table: Table, find: Find) -> frozenset[ChannelId]:
    """List the table's channels that a member can read."""
    granted = ((key, channel.permissions_for(member)) for key, channel in _channels(table, find))
    return frozenset(key for key, may in granted if may.view_channel and may.read_message_history)


def manages(interaction: discord.Interaction, table: Table) -> bool:
    """Tell whether the caller has Manage Channels in the table's own channel, or else in the server."""
    member, guild = interaction.user, interaction.client.get_guild(table.guild)
    if guild is None or not isinstance(member, discord.Member):
        return False
    home = guild.get_channel_or_thread(table.id)
    if home is None:
        everywhere = member.guild_permissions
        return everywhere.administrator or (
            everywhere.manage_channels and bool(table.links and table.links.homeless)
        )
    return home.permissions_for(member).manage_channels


def _channels(table: Table, find: Find) -> Iterator[tuple[ChannelId, GuildChannel]]:
    """Give each of the table's channels with the one whose permissions it has. A private thread has none."""
    for key in (table.id, *table.links.channels, *table.links.former) if table.links else ():
        channel = find(key)
        if isinstance(channel, discord.Thread):
            channel = None if channel.is_private() else find(channel.parent_id)
        if isinstance(channel, GuildChannel):
            yield key, channel


def _covers(there: GuildChannel, here: Ranks | None) -> bool:
    """Tell whether all who read here read there: it is open to all, or as open to each role and user."""
    everyone = there.guild.default_role
    for name, theirs in _ranks(there).items():
        let_in = theirs.get(everyone.id) or getattr(everyone.permissions, name)
        if let_in and min(theirs.values(), default=0) >= 0:
            continue
        if here is None or any(theirs.get(key, 0) < here[name].get(key, 0) for key in theirs | here[name]):
            return False
    return True


def _ranks(channel: GuildChannel) -> Ranks:
    overwrites = channel.overwrites.items()
    return {name: {target.id: _RANK[getattr(each, name)] for target, each in overwrites} for name in _READING}
