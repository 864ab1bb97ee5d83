"""The Discord client: what it asks for, how it starts and how it stops."""

import asyncio
import logging
from random import SystemRandom

import discord

from bot.cogs import install
from bot.config import Settings
from bot.host.housekeeping import Housekeeping, open_store
from bot.host.sync import learn_commands, sync_commands
from bot.rules.model.values import Dice
from bot.runtime import internals
from bot.runtime.client import GameClient
from bot.runtime.transport import Transport
from bot.store import Store

log = logging.getLogger(__name__)

DRAIN_SECONDS = 20


def may_read_chat(flags: discord.ApplicationFlags) -> bool:
    """Tell whether the application has the Message Content intent switched on."""
    return flags.gateway_message_content or flags.gateway_message_content_limited


class LastWord(GameClient):
    """The bot, with its store and its dice."""

    def __init__(self, settings: Settings, dice: Dice) -> None:
        # `Client.intents` gives only a copy, and `connect` may have to change the original.
        self.wanted_intents = discord.Intents(guilds=True, messages=True, message_content=settings.read_chat)
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=self.wanted_intents,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=settings.shard_count,
            http_trace=Transport(),
        )
        self.shard_ids = list(settings.shard_ids) or None
        self.settings = settings
        self.dice = dice
        self.store = Store(settings.database_url)
        self._stopping: asyncio.Task[None] | None = None

    async def login(self, token: str) -> None:
        """Log in, at the addresses in the settings."""
        internals.use_addresses(self.settings.api_url, self.settings.gateway_url)
        await super().login(token)

    async def setup_hook(self) -> None:
        """Open the store, add the cogs, and bring Discord's commands up to date."""
        await open_store(self.store, self.settings)
        await install(self)
        await self.add_cog(Housekeeping(self, self.store))
        if 0 in (self.shard_ids or [0]):
            await sync_commands(self)
        else:
            await learn_commands(self)

    async def connect(self, *, reconnect: bool = True) -> None:
        """Open the gateway, without the Message Content intent if Discord would refuse it."""
        if self.reads_chat and not may_read_chat(self.application_flags):
            self.wanted_intents.message_content = False
            log.warning(
                "The Message Content intent is off, so a Kill Switch phrase needs a mention, a DM or "
                "/killswitch say. To change that, switch it on under Bot in the Developer Portal."
            )
        await super().connect(reconnect=reconnect)

    async def on_message(self, message: discord.Message, /) -> None:
        """Do nothing, as there are no prefix commands."""

    async def close(self) -> None:
        """Take no more events, finish the work in progress, then disconnect."""
        if self._stopping is None:
            self._stopping = asyncio.create_task(self._stop(asyncio.current_task()))
        await asyncio.shield(self._stopping)

    async def _stop(self, caller: object) -> None:
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()), return_exceptions=True)
        try:
            async with asyncio.timeout(DRAIN_SECONDS):
                while busy := {t for t in asyncio.all_tasks() if t is not caller and _is_work_in_progress(t)}:
                    await asyncio.wait(busy)
        except TimeoutError:
            log.warning("Stopping with work unfinished after %d seconds", DRAIN_SECONDS)
        await super().close()
        await self.store.close()


def create_bot(settings: Settings, rng: Dice | None = None) -> LastWord:
    """Make a client that has not started. Every die is one call of `rng.randint`."""
    return LastWord(settings, SystemRandom() if rng is None else rng)


def _is_work_in_progress(task: asyncio.Task[object]) -> bool:
    """Tell whether a stop should wait for a task: a command, a listener, or one named `lastword: ...`."""
    return internals.is_handler(task) or task.get_name().startswith("lastword:")
