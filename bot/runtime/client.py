"""What the cogs need of the client that they are added to."""

from typing import Any

import discord
from discord.ext import commands

from bot.config import Settings
from bot.rules.model.values import Dice
from bot.runtime.channels import KnownChannels
from bot.store import Store


class GameClient(commands.AutoShardedBot):
    """A client with settings, a store, dice and a memory of channels."""

    settings: Settings
    store: Store
    dice: Dice

    def __init__(self, **options: Any) -> None:  # noqa: ANN401
        # Only the debug events give an interaction as it came, with the true name of a hidden channel.
        super().__init__(enable_debug_events=True, **options)
        self.known_channels = KnownChannels(self)
        self._latest_payload = ""

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:  # noqa: ANN401
        """Update `known_channels` before any listener can read it."""
        if event == "socket_raw_receive":  # It may hold chat or a phrase, so it goes no further.
            self._latest_payload = args[0]
            return
        if event == "interaction":
            self.known_channels.note_interaction(args[0], self._latest_payload)
            if args[0].type is discord.InteractionType.application_command:
                return  # The command tree has it already.
        elif event == "thread_update" and args[1].archived:
            self.known_channels.remember(args[1])
        elif event == "raw_thread_delete":
            self.known_channels.forget(args[0].thread_id)
        super().dispatch(event, *args, **kwargs)

    @property
    def reads_chat(self) -> bool:
        """Tell whether the bot has the Message Content intent."""
        return self.intents.message_content
