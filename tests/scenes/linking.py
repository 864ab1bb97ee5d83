"""What the scenes of linked channels share."""

import sqlite3
from contextlib import closing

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


def link_rows(t):
    with closing(sqlite3.connect(t.path)) as connection:
        return dict(connection.execute("SELECT channel, table_id FROM links"))
