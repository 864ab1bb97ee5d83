"""Whether someone who has a seat at a table is still in its server."""

import asyncio

import discord

from bot.rules.model.values import UserId
from bot.runtime.failures import SEND_ERRORS, Failure, kind_of

PATIENCE = 3
UNKNOWN_MEMBER = 10007


async def has_left(client: discord.Client, guild: int, user: UserId, *, if_unanswered: bool = False) -> bool:
    """Tell whether Discord says that someone is no longer in a server."""
    try:
        async with asyncio.timeout(PATIENCE):
            await client.http.get_member(guild, user)
    except SEND_ERRORS as error:
        if kind_of(error) is Failure.PASSING:
            return if_unanswered
        return isinstance(error, discord.NotFound) and error.code == UNKNOWN_MEMBER
    return False
