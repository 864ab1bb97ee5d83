"""Opposing checks and contests."""

from discord import Interaction
from discord.app_commands import Group

from bot.cards.common.actions import Action
from bot.cogs.common.options import Other, Own, Skill, TheirSkill, Using
from bot.rules.checks import contests
from bot.runtime.cog import GameCog, pressed, slash


class Contests(GameCog):
    """`/oppose` and `/contest`."""

    contest = Group(name="contest", description="A contest of several rolls between two characters")

    @slash("oppose")
    async def oppose(
        self,
        interaction: Interaction,
        what: Skill,
        against: Other,
        their: TheirSkill | None = None,
        character: Own | None = None,
        using: Using | None = None,
        reason: str | None = None,
    ) -> None:
        """Roll against someone; the higher wins."""
        await self.play(interaction, contests.oppose, what, against, their, character, using, reason)

    @slash("start", contest)
    async def start(
        self,
        interaction: Interaction,
        what: Skill,
        against: Other,
        their: TheirSkill | None = None,
        character: Own | None = None,
        using: Using | None = None,
    ) -> None:
        """Start a contest for something that you both want."""
        await self.play(interaction, contests.start, what, against, their, character, using)

    @slash("roll", contest)
    async def roll(self, interaction: Interaction, character: Own | None = None) -> None:
        """Roll your side of the contest."""
        await self.play(interaction, contests.roll, character)

    @slash("withdraw", contest)
    async def withdraw(self, interaction: Interaction, character: Own | None = None) -> None:
        """Back out of the contest, without losing it."""
        await self.play(interaction, contests.withdraw, character)

    @pressed(Action.CONTEST)
    async def roll_pressed(self, interaction: Interaction, check: int, exchange: int) -> None:
        """Roll in the exchange that the card shows."""
        await self.play(interaction, contests.roll, None, check, exchange)

    @pressed(Action.WITHDRAW)
    async def withdraw_pressed(self, interaction: Interaction, check: int) -> None:
        await self.play(interaction, contests.withdraw, None, check)
