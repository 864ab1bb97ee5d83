"""Letting days pass quickly."""

from tests.store.databases import sql

HOUR = 3600


async def restart_after(t, hours):
    """Let time pass as if the bot were up, without its round of every five minutes, and then restart it."""
    t.env.bot.get_cog("Waiting").remind.cancel()
    await t.env.advance_time(hours * HOUR)
    was_up = "UPDATE times SET at = :now WHERE name IN ('shard 0 running', 'shard 0 heard')"
    await sql(t.settings.database_url, was_up, now=t.env.now().timestamp())
    await t.restart()
    await t.env.settle()
