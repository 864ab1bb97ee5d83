"""`/attack`. The turn card's Attack button is in `turn_buttons.py`."""

from typing import Literal

from discord import Interaction

from bot.cogs.common.options import (
    Foes,
    Mind,
    Modifier,
    Own,
    Using,
    WeaponName,
)
from bot.rules.combat import attacks, queueing
from bot.rules.model.encounter import Queued
from bot.rules.model.stats import Defence
from bot.runtime.cog import GameCog, slash


class Attacks(GameCog):
    """Makes an attack now, or queues it for the attacker's next turn."""

    @slash(
        "attack",
        target="Whom you attack; a group or an area weapon takes several, split by commas",
        queue="Out of turn, hold it in private for your next turn",
        weapon="A weapon or a skill; by default the weapon that you last drew or used",
        defense="Physical (pd) unless you say mental (md) or mystical (sd)",
    )
    async def attack(
        self,
        interaction: Interaction,
        target: Foes,
        weapon: WeaponName | None = None,
        bonus: Modifier = 0,
        stress: bool | None = None,
        mind: Mind | None = None,
        defense: Literal["pd", "md", "sd"] = "pd",
        character: Own | None = None,
        using: Using | None = None,
        reason: str | None = None,
        queue: bool = False,
    ) -> None:
        """Attack: roll against the target's defence, and deal the damage."""
        which = Defence(defense.upper())
        if queue:
            order = Queued((), weapon, bonus, stress, mind, which, using, reason)
            await self.play(interaction, queueing.queue, target, order, character)
        else:
            await self.play(
                interaction,
                attacks.attack,
                target,
                weapon,
                bonus,
                stress,
                mind,
                which,
                character,
                using,
                reason,
            )
