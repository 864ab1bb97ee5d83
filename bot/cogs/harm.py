"""Damage, healing and effects."""

from discord import Interaction
from discord.app_commands import Group, Range

from bot.formats import dice
from bot.rules.health import effects, harm
from bot.runtime.cog import GameCog, slash
from bot.runtime.options import EffectName, Modifier, Own, Track


class Harm(GameCog):
    """`/damage`, `/heal` and `/effect`. A player may use them on their own character."""

    effect = Group(name="effect", description="Conditions that last for some rounds")

    @slash("damage", target="Who is hurt")
    async def damage(self, interaction: Interaction, target: Own, amount: str, track: Track = "body") -> None:
        """Deal damage."""
        await self.play(
            interaction,
            lambda play: harm.damage(play, target, track.capitalize(), *dice.amount(amount, play)),
        )

    @slash("heal", target="Who is healed")
    async def heal(self, interaction: Interaction, target: Own, amount: str, track: Track = "body") -> None:
        """Heal, up to the track's maximum."""
        await self.play(
            interaction, lambda play: harm.heal(play, target, track.capitalize(), *dice.amount(amount, play))
        )

    @slash(
        "add",
        effect,
        target="Who has it",
        name="Such as: Dazed",
        rounds="How long it lasts; by default until removed",
        pd="Added to Physical Defense",
        md="Added to Mental Defense",
        sd="Added to Mystical Defense",
        checks="Added to every check",
    )
    async def add(
        self,
        interaction: Interaction,
        target: Own,
        name: str,
        rounds: Range[int, 1, 999] | None = None,
        pd: Modifier = 0,
        md: Modifier = 0,
        sd: Modifier = 0,
        checks: Modifier = 0,
    ) -> None:
        """Put an effect on a character."""
        await self.play(
            interaction, effects.add, target, name, rounds, {"PD": pd, "MD": md, "SD": sd, "checks": checks}
        )

    @slash("remove", effect, target="Who has it", name="The effect")
    async def remove(self, interaction: Interaction, target: Own, name: EffectName) -> None:
        """Take an effect off a character."""
        await self.play(interaction, effects.remove, target, name)
