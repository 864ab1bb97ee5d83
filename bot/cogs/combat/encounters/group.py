"""What the parts of `/encounter` share."""

from discord.app_commands import Group

from bot.runtime.cog import GameCog

ENCOUNTER = Group(name="encounter", description="Initiative and turns in this channel")


class EncounterCog(GameCog):
    """A part of `/encounter`."""

    encounter = ENCOUNTER
