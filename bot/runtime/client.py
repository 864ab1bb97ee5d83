"""What the cogs need of the client that they are added to."""

from discord.ext import commands

from bot.config import Settings
from bot.rules.model.values import Dice
from bot.store import Store


class GameClient(commands.AutoShardedBot):
    """A client with settings, a store and dice."""

    settings: Settings
    store: Store
    dice: Dice

    @property
    def reads_chat(self) -> bool:
        """Tell whether the bot sees the text of messages that are not meant for it."""
        return self.intents.message_content
