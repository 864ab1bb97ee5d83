"""Preparing an encounter, and opening one."""

from typing import Literal

from discord import Interaction

from bot.cogs.encounters.group import ENCOUNTER, EncounterCog
from bot.rules.combat import encounters
from bot.runtime.cog import slash


class Preparing(EncounterCog):
    """`/encounter start`."""

    @slash("start", ENCOUNTER, kind="A social encounter has stakes of Mind and Soul")
    async def start(self, interaction: Interaction, kind: Literal["combat", "social"] = "combat") -> None:
        """GM: open an encounter for joining."""
        await self.play(interaction, encounters.start, kind == "social")
