"""Words that may hold a phrase or a roll: a message in chat, or what was given to `/say`."""

import discord

from bot.rules.model.values import CharacterId, Value
from bot.runtime.service import HeldCards


class Said(Value, frozen=True):
    """`id` is stored with the move that the words make, so that they count once."""

    id: int
    author: discord.User | discord.Member
    channel: "discord.abc.MessageableChannel"
    guild: discord.Guild | None
    content: str
    mentions_bot: bool = False
    character: CharacterId | None = None  # Whom they are spoken as, and so who makes their rolls.
    held_cards: HeldCards | None = None  # Given if their moves' cards must wait for a post.

    @classmethod
    def of(cls, message: discord.Message) -> "Said":
        mentions_bot = message.guild is not None and message.guild.me in message.mentions
        return cls(message.id, message.author, message.channel, message.guild, message.content, mentions_bot)
