"""Keeping channels up to date when nobody makes a move."""

import asyncio
from contextlib import suppress

import discord
from discord.ext import tasks
from discord.ext.commands import Cog

from bot.runtime.cog import GameCog
from bot.store import StoreError


class Redelivery(GameCog):
    """Sends the outbox at the start and after a change of permissions, and reposts deleted live cards."""

    async def cog_load(self) -> None:
        self.resume.start()

    async def cog_unload(self) -> None:
        self.resume.cancel()
        self.service.delivery.stop()

    @tasks.loop(seconds=5)
    async def resume(self) -> None:
        """Send what was in the outbox when the bot stopped. This repeats until the database can be read."""
        with suppress(StoreError):
            # Shutdown waits for tasks that are named like this one.
            await asyncio.create_task(self.service.delivery.start(), name="lastword: resume")
            self.resume.stop()

    @Cog.listener("on_guild_channel_update")
    @Cog.listener("on_guild_role_update")
    @Cog.listener("on_member_update")
    @Cog.listener("on_thread_update")
    async def on_change(
        self, _old: object, new: discord.abc.GuildChannel | discord.Role | discord.Member | discord.Thread
    ) -> None:
        """Try again in a server where the bot's permissions may have changed."""
        await self.service.delivery.catch_up_in(new.guild.id)

    @Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        """Try again once the bot is let into a thread."""
        await self.service.delivery.catch_up_in(thread.guild.id)

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Try again once the bot is invited."""
        await self.service.delivery.catch_up_in(guild.id)

    @Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        """Bring a deleted card back."""
        await self._restore(event.channel_id, event.guild_id, {event.message_id})

    @Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        """Bring cards back after a purge."""
        await self._restore(event.channel_id, event.guild_id, event.message_ids)

    async def _restore(self, channel: int, guild: int | None, deleted: set[int]) -> None:
        if guild is None:
            return
        with suppress(StoreError):
            place = await self.service.place(self.service.bot.get_channel(channel), channel, guild)
            if await self.service.store.get(place.table):
                await self.service.delivery.repost_deleted(place.table, deleted)
