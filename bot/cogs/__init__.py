"""Slash commands and buttons: each reads its options, makes one move and sends the cards."""

from discord import app_commands

from bot.cogs.characters.builder import Builder
from bot.cogs.characters.character import Characters
from bot.cogs.characters.editor import Editor
from bot.cogs.characters.items import Items
from bot.cogs.characters.npcs import Npcs
from bot.cogs.characters.portraits import Portraits
from bot.cogs.characters.review import Reviews
from bot.cogs.characters.texts import Texts
from bot.cogs.checks.contests import Contests
from bot.cogs.checks.dice import Dice
from bot.cogs.checks.focus import Focus
from bot.cogs.checks.rolls import Checks
from bot.cogs.combat.act import Act
from bot.cogs.combat.attack import Attacks
from bot.cogs.combat.contest_buttons import ContestButtons
from bot.cogs.combat.encounters import Encounters
from bot.cogs.combat.turn_buttons import TurnButtons
from bot.cogs.health.harm import Harm
from bot.cogs.health.recovery import Recovery
from bot.cogs.killswitch.chat import Chat
from bot.cogs.killswitch.last_stand import LastStand
from bot.cogs.killswitch.phrases import KillSwitch
from bot.cogs.panels.adding import Adding
from bot.cogs.panels.fight import FightPage
from bot.cogs.panels.gm import GmPanel
from bot.cogs.panels.gm_give import GmGive
from bot.cogs.panels.gm_harm import GmHarm
from bot.cogs.panels.gm_table import GmTable
from bot.cogs.panels.line_ups import LineUpPage
from bot.cogs.panels.npcs import NpcsPage
from bot.cogs.panels.player import PlayerPanel
from bot.cogs.panels.player_gear import PlayerGear
from bot.cogs.story.chronicle import Chronicle
from bot.cogs.story.clocks import Clocks
from bot.cogs.story.clues import Clues
from bot.cogs.story.imports import Imports
from bot.cogs.story.journal import Journal
from bot.cogs.story.log import Log
from bot.cogs.story.roll_tables import RollTables
from bot.cogs.story.voices import Voices
from bot.cogs.table.deletions import Deletions
from bot.cogs.table.downtime import Downtime
from bot.cogs.table.forget import Forget
from bot.cogs.table.help import Help
from bot.cogs.table.news import News
from bot.cogs.table.redelivery import Redelivery
from bot.cogs.table.repairs import Repairs
from bot.cogs.table.sessions import Sessions
from bot.cogs.table.table_pause import TablePause
from bot.cogs.table.tables import Tables
from bot.cogs.table.undo import Undo
from bot.cogs.table.waiting import Waiting
from bot.runtime.client import GameClient
from bot.runtime.service import Service

COGS = (
    Checks,
    Focus,
    Contests,
    Dice,
    Characters,
    Builder,
    Editor,
    Reviews,
    Texts,
    Items,
    GmGive,
    PlayerGear,
    Encounters,
    TurnButtons,
    ContestButtons,
    Act,
    Attacks,
    Harm,
    Recovery,
    Npcs,
    NpcsPage,
    FightPage,
    LineUpPage,
    KillSwitch,
    LastStand,
    Chat,
    Voices,
    Portraits,
    GmPanel,
    GmHarm,
    GmTable,
    Tables,
    Sessions,
    Forget,
    Deletions,
    Undo,
    Log,
    Clues,
    RollTables,
    Imports,
    Journal,
    Chronicle,
    Clocks,
    News,
    Repairs,
    Waiting,
    TablePause,
    Help,
    PlayerPanel,
    Adding,
    Redelivery,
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
