"""Work in the background: backups, vacuuming, and deleting the tables of servers that removed the bot."""

import asyncio
import logging
from contextlib import suppress
from datetime import timedelta

import discord
from discord.ext import commands, tasks

from bot.config import Settings, backup_folder, default_backup_folder
from bot.host import staging
from bot.runtime.client import GameClient
from bot.store import Store, StoreError, migrate, retention
from bot.store.backups import Backups

log = logging.getLogger(__name__)

GRACE = timedelta(days=30)
REDELIVERY = timedelta(days=1)


async def open_store(store: Store, settings: Settings) -> None:
    """Open the bot's store. Before a migration, PostgreSQL is backed up to the settings' folder."""
    backups = Backups(store.database, backup_folder(settings))
    await migrate.upgrade_postgres(store.database, backups.save_before_upgrade)
    await store.open()


class Housekeeping(commands.Cog):
    """Runs the periodic jobs, and follows which servers have the bot. An unavailable one still has it."""

    def __init__(self, client: GameClient, store: Store) -> None:
        self.client = client
        self.store = store
        self.backups = Backups(
            store.database, backup_folder(client.settings), default_backup_folder(client.settings)
        )

    async def cog_load(self) -> None:
        self.daily.start()
        self.vacuum.start()
        if self.store.database.path or self.store.database.shared:
            self.back_up.start()

    async def cog_unload(self) -> None:
        self.daily.cancel()
        self.vacuum.cancel()
        self.back_up.cancel()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Start the 30 days after which the server's tables are deleted."""
        with suppress(StoreError):  # The store has logged it, and the daily round makes up for it.
            await self.store.database.write(
                retention.mark_gone, [guild.id], discord.utils.utcnow().timestamp()
            )

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Call off the deletion of the server's tables."""
        with suppress(StoreError):
            await self.store.database.write(retention.unmark, guild.id)

    @tasks.loop(minutes=10)
    async def vacuum(self) -> None:
        await self.store.vacuum.if_idle()

    @tasks.loop(hours=1)
    async def back_up(self) -> None:
        """Make the day's backup and delete old ones. Of several processes, the one with shard 0 makes it."""
        now = discord.utils.utcnow()
        made_elsewhere = self.store.database.shared and 0 not in (self.client.shard_ids or [0])
        await asyncio.to_thread(staging.delete_abandoned, staging.restore_folder(self.client.settings))
        with suppress(StoreError):
            if self.client.settings.daily_backups and not made_elsewhere:
                await self.backups.make_if_due(now)
            await self.backups.expire(now, made_elsewhere=made_elsewhere)

    @tasks.loop(hours=24)
    async def daily(self) -> None:
        """Catch up with what happened while the bot was off, and delete what is due."""
        stale = discord.utils.time_snowflake(discord.utils.utcnow() - REDELIVERY)
        with suppress(StoreError):
            await asyncio.gather(self._sweep(), self.store.database.write(retention.drop_requests, stale))

    @daily.before_loop
    async def _wait_for_servers(self) -> None:
        await self.client.wait_until_ready()

    @daily.after_loop
    async def _release_database(self) -> None:
        # A program that embeds the bot may cancel its tasks and never call close().
        if self.daily.is_being_cancelled():
            await self.store.close()

    async def _sweep(self) -> None:
        """Compare the servers on record with those that have the bot, and delete tables whose time is up."""
        database = self.store.database
        now = discord.utils.utcnow().timestamp()
        newly_gone = []
        for guild, since in (await database.read(retention.guilds)).items():
            shard = (guild >> 22) % (self.client.shard_count or 1)  # Discord's formula.
            if shard not in self.client.shards:
                continue
            if self.client.get_guild(guild) is not None:
                if since is not None:
                    await database.write(retention.unmark, guild)
            elif since is None:
                newly_gone.append(guild)
            elif now - since >= GRACE.total_seconds():
                await self._erase_idle(guild, now - GRACE.total_seconds())
        if newly_gone:
            await database.write(retention.mark_gone, newly_gone, now)

    async def _erase_idle(self, guild: int, since: float) -> None:
        """Delete a server's tables that have had no move `since`.

        Others are spared, because a server that installed only the commands can play with no bot member.
        """
        database = self.store.database
        tables = await database.read(retention.tables_in, guild)
        idle = [table for table in tables if not await database.read(retention.played_since, table, since)]
        if idle:
            await self.store.delete(*idle)
            log.info("Deleted %d idle table(s) of server %d, which does not have the bot", len(idle), guild)
        if idle == tables:
            await database.write(retention.unmark, guild)
