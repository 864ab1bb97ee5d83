"""Encounters."""

from bot.cogs.combat.encounters.mapping import Mapping
from bot.cogs.combat.encounters.preparing import Preparing
from bot.cogs.combat.encounters.running import Running


class Encounters(Preparing, Running, Mapping):
    """`/encounter`. A group of commands belongs to one cog, so this joins its parts."""
