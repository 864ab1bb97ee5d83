"""The map of an encounter."""

from bot.cogs.encounters.group import EncounterCog


class Mapping(EncounterCog):
    """`/encounter map`."""
