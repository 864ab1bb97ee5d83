"""Encounters."""

from bot.cogs.encounters.mapping import Mapping
from bot.cogs.encounters.preparing import Preparing
from bot.cogs.encounters.running import Running


class Encounters(Preparing, Running, Mapping):
    """`/encounter`. A group of commands belongs to one cog, so this joins its parts."""
