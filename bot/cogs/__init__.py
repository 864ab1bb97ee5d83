"""Slash commands: each reads its options, makes one move and sends the cards."""

import discord
from discord.ext import commands

PERMISSIONS = discord.Permissions(view_channel=True, send_messages=True, send_messages_in_threads=True)


async def install(client: commands.Bot | commands.AutoShardedBot) -> None:
    """Add every cog to the client."""
