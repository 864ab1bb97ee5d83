"""Slash commands and buttons: each reads its options, makes one move and sends the cards."""

from discord import app_commands

from bot.cogs.act import Act
from bot.cogs.characters import Characters
from bot.cogs.chat import Chat
from bot.cogs.checks import Checks
from bot.cogs.contests import Contests
from bot.cogs.data import Data
from bot.cogs.deletions import Deletions
from bot.cogs.dice import Dice
from bot.cogs.downtime import Downtime
from bot.cogs.encounters import Encounters
from bot.cogs.focus import Focus
from bot.cogs.harm import Harm
from bot.cogs.help import Help
from bot.cogs.history import History
from bot.cogs.items import Items
from bot.cogs.killswitch import KillSwitch
from bot.cogs.leading import Leading
from bot.cogs.npcs import Npcs
from bot.cogs.pausing import Pausing
from bot.cogs.recovery import Recovery
from bot.cogs.repairs import Repairs
from bot.cogs.tables import Tables
from bot.cogs.turns import Turns
from bot.cogs.upkeep import Upkeep
from bot.cogs.waiting import Waiting
from bot.runtime.client import GameClient
from bot.runtime.complaints import PERMISSIONS
from bot.runtime.service import Service

__all__ = ["PERMISSIONS", "install"]

COGS = (
    Checks,
    Focus,
    Contests,
    Dice,
    Characters,
    Items,
    Encounters,
    Turns,
    Act,
    Harm,
    Recovery,
    Npcs,
    KillSwitch,
    Chat,
    Tables,
    Data,
    Deletions,
    History,
    Repairs,
    Waiting,
    Pausing,
    Leading,
    Help,
    Upkeep,
    Downtime,
)


async def install(client: GameClient) -> None:
    """Add every cog to the client. A command is for servers unless it says otherwise."""
    service = Service(client)
    client.tree.allowed_contexts = app_commands.AppCommandContext(guild=True)
    client.tree.allowed_installs = app_commands.AppInstallationType(guild=True)
    client.tree.error(service.router.on_tree_error)
    client.add_listener(service.router.on_interaction)
    for cog in COGS:
        await client.add_cog(cog(service))
