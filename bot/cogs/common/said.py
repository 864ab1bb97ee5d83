"""Words that may hold a phrase or a roll: a message in chat, or what was given to `/say`."""

from collections.abc import Awaitable, Callable

import discord

from bot.rules.model.values import CharacterId, Value


class Said(Value, frozen=True):
    """`id` is stored with the move that the words make, so that they count once."""

    id: int
    author: discord.User | discord.Member
    channel: "discord.abc.MessageableChannel"
    guild: discord.Guild | None
    content: str
    mentions_bot: bool = False
    character: CharacterId | None = None  # Whom they are spoken as, and so who makes their rolls.
    before_cards: Callable[[], Awaitable[None]] | None = None  # Awaited once such a move is committed.

    @classmethod
    def of(cls, message: discord.Message) -> "Said":
        mentions_bot = message.guild is not None and message.guild.me in message.mentions
        return cls(message.id, message.author, message.channel, message.guild, message.content, mentions_bot)
