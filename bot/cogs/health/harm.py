"""Damage, healing and effects."""

from functools import partial
from typing import Literal

from discord import Interaction
from discord.app_commands import Group, Range

from bot.cogs.common.options import EffectName, Modifier, OwnTargets, Track
from bot.formats import dice, sheets
from bot.formats.dice.amounts import plain_amount
from bot.rules.health import conditions, effects, harm
from bot.rules.model.harm import MAX_RANK, Condition, Until
from bot.rules.model.names import fold
from bot.runtime.cog import GameCog, offering, slash


class Harm(GameCog):
    """`/damage`, `/heal` and `/effect`. A player may use them on their own character."""

    effect = Group(name="effect", description="Effects and conditions that last")

    @slash("damage", target="Who is hurt: names split by commas, party or npcs")
    async def damage(
        self, interaction: Interaction, target: OwnTargets, amount: str, track: Track = "body"
    ) -> None:
        """Deal damage."""
        await self.play(
            interaction,
            lambda play: harm.damage(play, target, track.capitalize(), *dice.amount(amount, play)),
        )

    @slash(
        "heal",
        target="Who is healed: names split by commas, party or npcs",
        amount="A number, dice, or full to heal everything",
    )
    async def heal(
        self, interaction: Interaction, target: OwnTargets, amount: str, track: Track = "body"
    ) -> None:
        """Heal Body, Mind or Soul, up to its maximum."""
        if fold(amount) == "full":
            await self.play(interaction, harm.heal_fully, target)
        else:
            await self.play(
                interaction,
                lambda play: harm.heal(play, target, track.capitalize(), *dice.amount(amount, play)),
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
        change="Modifiers as on a sheet, such as: -1 STR and +5 Athletics",
        damage="Body that it takes at the start of each of their turns, such as 2 or 1d6",
        until="It ends with the encounter, at the next long rest, or with its bearer's next turn",
    )
    async def add(
        self,
        interaction: Interaction,
        target: OwnTargets,
        name: str,
        rounds: Range[int, 1, 999] | None = None,
        pd: Modifier | None = None,
        md: Modifier | None = None,
        sd: Modifier | None = None,
        checks: Modifier | None = None,
        change: str | None = None,
        damage: str | None = None,
        until: Literal["encounter", "rest", "turn"] | None = None,
    ) -> None:
        """Put an effect on a character, or change one that they have."""
        shifts = {"PD": pd, "MD": md, "SD": sd, "checks": checks}
        await self.play(
            interaction,
            effects.add,
            target,
            name,
            rounds,
            {what: amount for what, amount in shifts.items() if amount is not None},
            partial(sheets.read_modifiers, change) if change else None,
            plain_amount(damage) if damage else None,
            Until(until) if until else None,
        )

    @offering(kind=Condition)
    @slash(
        "condition",
        effect,
        target="Who has it",
        kind="The bot applies it each turn, until it ends",
        rank="How strong the Burning or Panic is, or how many Bleeding wounds",
    )
    async def condition(
        self,
        interaction: Interaction,
        target: OwnTargets,
        kind: str,
        rank: Range[int, 1, MAX_RANK] | None = None,
    ) -> None:
        """Give someone Bleeding, Burning, Stun or Panic."""
        await self.play(interaction, conditions.add, target, kind, rank)

    @slash("remove", effect, target="Who has it", name="The effect")
    async def remove(self, interaction: Interaction, target: OwnTargets, name: EffectName) -> None:
        """Take an effect or a condition off a character."""
        await self.play(interaction, effects.remove, target, name)
