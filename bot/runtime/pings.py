"""Whom a card may mention. In a private thread, Discord adds everyone whom a message or an edit mentions."""

from collections.abc import Sequence

import discord

from bot.cards.common.card import Card
from bot.rules.model.values import ChannelId, UserId, replace
from bot.runtime.client import GameClient
from bot.runtime.membership import thread_membership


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
