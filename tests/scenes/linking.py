"""What the scenes of linked channels share."""

import sqlite3
from contextlib import asynccontextmanager, closing
from unittest.mock import patch

import discord


async def linked(t, name="dice", **options):
    channel = t.guild.create_text_channel(name)
    await t.env.settle()
    assert "Linked to" in (await t.gm.at(channel)("table link", table=t.channel, **options)).table
    return channel


async def restrict(t, channel, *readers):
    """Let only the bot, the GM and these people read a channel."""
    where = t.env.bot.get_channel(channel.id)
    allowed = [where.guild.me.id, t.gm.id, *(reader.id for reader in readers)]
    overwrites = {
        discord.Object(key, type=discord.Member): discord.PermissionOverwrite(view_channel=True)
        for key in allowed
    }
    overwrites[where.guild.default_role] = discord.PermissionOverwrite(view_channel=False)
    await where.edit(overwrites=overwrites)
    await t.env.settle()


async def delete(t, channel):
    await t.env.bot.get_channel(channel.id).delete()
    await t.env.settle()


async def delete_unseen(t, *channels):
    """Delete channels as if the bot were off, and start it again."""
    with patch.object(t.env.backend, "emit"):
        for channel in channels:
            t.env.backend.delete_channel(channel.id)
    await t.restart()


@asynccontextmanager
async def deaf_to_deletions(t):
    """Have deleted channels leave the cache with no word to the bot, as ones it never heard of would."""
    cog = t.env.bot.get_cog("Deletions")
    listeners = [(method, name) for name, method in cog.get_listeners() if name.endswith("_delete")]
    for listener in listeners:
        t.env.bot.remove_listener(*listener)
    yield
    for listener in listeners:
        t.env.bot.add_listener(*listener)


def link_rows(t):
    with closing(sqlite3.connect(t.path)) as connection:
        return dict(connection.execute("SELECT channel, table_id FROM links"))
