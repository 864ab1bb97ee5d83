"""Asks Discord who is in a server or a private thread, and keeps cards from mentioning anyone who is not.

Discord adds to a private thread everyone whom a message or an edit there mentions.
"""

import asyncio
import logging
from collections.abc import Iterable, Sequence

import discord

from bot.cards.common.card import Card
from bot.rules.model.values import ChannelId, UserId, replace
from bot.runtime.client import GameClient
from bot.runtime.failures import SEND_ERRORS, Failure, describe, kind_of

log = logging.getLogger(__name__)

PATIENCE = 3
UNKNOWN_MEMBER = 10007


async def has_left(client: discord.Client, guild: int, user: UserId, *, if_unanswered: bool = False) -> bool:
    """Tell whether a user has left a server. If Discord does not answer, give `if_unanswered`."""
    try:
        async with asyncio.timeout(PATIENCE):
            server = client.get_guild(guild) or await client.fetch_guild(guild, with_counts=False)
            await server.fetch_member(user)
    except SEND_ERRORS as error:
        if kind_of(error) is Failure.PASSING:
            return if_unanswered
        return isinstance(error, discord.NotFound) and error.code == UNKNOWN_MEMBER
    return False


async def thread_membership(
    client: discord.Client,
    thread: discord.Thread,
    users: Iterable[UserId],
    interaction: discord.Interaction | None = None,
) -> dict[UserId, bool]:
    """Ask Discord whether each user is in a thread. Those for whom it gives no answer are left out.

    Answers are not cached, since without the Members intent the bot does not hear when someone leaves. The
    sender of an `interaction` from the thread counts as a member without a request.
    """
    answers: dict[UserId, bool] = {}
    if interaction and interaction.channel_id == thread.id:
        answers[interaction.user.id] = True
    guild = client.get_guild(thread.guild.id)
    if guild and not guild.unavailable and not thread.archived and guild.get_thread(thread.id) is None:
        return answers  # The bot is not in the thread itself, so each request would be refused.
    unknown = [user for user in dict.fromkeys(users) if user not in answers]

    async def ask(user: UserId) -> None:
        try:
            await thread.fetch_member(user)
        except SEND_ERRORS as error:
            if isinstance(error, discord.NotFound) and kind_of(error) is not Failure.GONE:
                answers[user] = False
            else:
                log.info("A member of thread %d could not be looked up: %s", thread.id, describe(error))
        else:
            answers[user] = True

    try:
        async with asyncio.timeout(PATIENCE):
            await asyncio.gather(*map(ask, unknown))
    except TimeoutError:
        log.info("The members of thread %d could not be looked up in time", thread.id)
    return answers


async def without_outsiders(
    client: GameClient, channel: ChannelId, card: Card, interaction: discord.Interaction | None = None
) -> Card:
    """Give a card that mentions nobody from outside a private thread. Use it for posts and edits alike."""
    if not (card.ping or card.mentions):
        return card
    allowed = await mentionable(client, channel, [*card.ping, *card.mentions], interaction)
    return replace(
        card,
        ping=[user for user in card.ping if user in allowed],
        mentions=[user for user in card.mentions if user in allowed],
    )


async def mentionable(
    client: GameClient,
    channel: ChannelId,
    users: Sequence[UserId],
    interaction: discord.Interaction | None = None,
) -> list[UserId]:
    """Keep those whom a mention cannot add to a private thread. Whoever is in doubt is left out."""
    if not users:
        return []
    if interaction and interaction.channel_id == channel:
        where: object = interaction.channel
    else:
        where = await client.known_channels.fetch(channel)
    if where is None:
        return []
    if not (isinstance(where, discord.Thread) and where.is_private()):
        return list(users)
    membership = await thread_membership(client, where, users, interaction)
    return [user for user in users if membership.get(user)]
