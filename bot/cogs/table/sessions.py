"""`/session` and `/stress`, and the buttons that a GM is offered as a session starts or a fight ends."""

from discord import Interaction
from discord.app_commands import Group

from bot.cards.checks.views import skills
from bot.cards.common.actions import Action
from bot.cards.table import next_steps as cards
from bot.rules import checks
from bot.rules.campaign import sessions
from bot.runtime.cog import GameCog, pressed, slash


class Sessions(GameCog):
    """`/session` and `/stress`."""

    session = Group(name="session", description="An evening of play")

    @slash("start", session)
    async def start(self, interaction: Interaction) -> None:
        """GM: start a session, and refill everyone's Focus."""
        await self.play(interaction, sessions.start)

    @slash("end", session)
    async def end(self, interaction: Interaction) -> None:
        """GM: end the session, and post its recap."""
        await self._end(interaction)

    @slash("stress", on="True puts the scene under stress; False lifts it")
    async def stress(self, interaction: Interaction, on: bool) -> None:
        """GM: make low dice fail here, or lift that. In the table's own channel it covers every scene."""
        await self.play(interaction, sessions.set_stress, on)

    @pressed(Action.SESSION)
    async def session_pressed(self, interaction: Interaction) -> None:
        """Start a session from the welcome card."""
        await self.play(interaction, sessions.start, unless_open=True)

    @pressed(Action.ASK)
    async def ask_pressed(self, interaction: Interaction, difficulty: int, skill: str) -> None:
        """Ask the GM which skill, then how hard, and then ask the party to roll it."""
        if difficulty >= 0:
            outsiders = await self.service.outsiders(interaction)
            await self.play(interaction, checks.ask, skill, difficulty, outsiders=outsiders)
            return
        play = await self.look(interaction)
        play.require_gm("ask for a roll")
        await self.show(
            interaction,
            cards.difficulties(play.ruleset, skill) if skill else cards.skills(skills.askable(play)),
        )

    @pressed(Action.END_SESSION)
    async def end_session_pressed(self, interaction: Interaction, number: int, sure: int) -> None:
        """Ask whether to end the session, or end it if the GM is `sure`."""
        if sure:
            await self._end(interaction, number)
        else:
            (await self.look(interaction)).require_gm("end a session")
            await self.show(interaction, cards.end_session(number))

    async def _end(self, interaction: Interaction, number: int | None = None) -> None:
        # A recap depends on who can read each channel. This fetches the archived ones into the cache.
        await self.service.look_with_sight(interaction)
        await self.play(interaction, sessions.end, number)
