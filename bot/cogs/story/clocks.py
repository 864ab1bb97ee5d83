"""`/clock`, the buttons on a clock's card, and the Clocks page of `/gm`."""

from typing import TypeAlias

from discord import Interaction
from discord.app_commands import Namespace, Range, Transform

from bot.cards.common.actions import Action
from bot.cards.common.forms import Answers
from bot.cards.common.option import Option
from bot.cards.story import clocks as cards
from bot.cogs.common.options import Suggested
from bot.cogs.panels.base import PanelCog
from bot.rules.engine.play import Play
from bot.rules.model.clocks import FEWEST_STEPS, MOST_STEPS, USUAL_STEPS
from bot.rules.story import clocks
from bot.runtime.cog import pressed, slash, submitted
from bot.runtime.moves import Move
from bot.runtime.responder import Responder


def _clock_names(play: Play, _typed: Namespace) -> list[Option]:
    return [Option(clock.name) for clock in clocks.known(play)]


ClockName: TypeAlias = Transform[str, Suggested(_clock_names)]


class Clocks(PanelCog):
    """Progress clocks, which only a GM changes."""

    def require_access(self, play: Play) -> None:
        play.require_gm("make or move a clock")

    @slash(
        "clock",
        discreet=True,
        name="A new clock, or one to move",
        size=f"Its steps; by default {USUAL_STEPS}",
        by="Steps to move it, such as 1 or -2",
        hidden="True hides it from the players; False reveals it",
    )
    async def clock(
        self,
        interaction: Interaction,
        name: ClockName,
        size: Range[int, FEWEST_STEPS, MOST_STEPS] | None = None,
        by: Range[int, -MOST_STEPS, MOST_STEPS] = 0,
        hidden: bool | None = None,
    ) -> None:
        """GM: make a progress clock, or move one."""
        await self.act(
            interaction,
            lambda play: clocks.set_clock(play, name, size, by, hidden),
            lambda play: cards.answer(play, clocks.named(play.table, name) or 0),
            quiet=True,
        )

    @pressed(Action.CLOCKS)
    async def list_pressed(self, interaction: Interaction) -> None:
        await self.open(interaction, cards.listing)

    @pressed(Action.CLOCK_OPEN)
    async def open_pressed(self, interaction: Interaction, key: int) -> None:
        await self.open(interaction, lambda play: cards.page(play, key))

    @pressed(Action.CLOCK_NEW)
    async def new_pressed(self, interaction: Interaction) -> None:
        await self.open(interaction, lambda _play: cards.form())

    @submitted(Action.CLOCK_NEW)
    async def new_submitted(self, interaction: Interaction, answers: Answers) -> None:
        size = answers.number(cards.STEPS, FEWEST_STEPS, MOST_STEPS) or USUAL_STEPS
        hidden = bool(answers.chosen(cards.SECRECY))
        await self.act(
            interaction,
            lambda play: clocks.make(play, answers.text(cards.NAME), size, hidden=hidden),
            cards.listing,
            quiet=True,
        )

    @pressed(Action.CLOCK_STEP)
    async def step_pressed(self, interaction: Interaction, key: int, by: int) -> None:
        on_card = not Responder.of(interaction).menu
        await self._change(interaction, key, lambda play: clocks.step(play, key, by, on_card=on_card))

    @pressed(Action.CLOCK_REVEAL)
    async def reveal_pressed(self, interaction: Interaction, key: int) -> None:
        await self._change(interaction, key, lambda play: clocks.reveal(play, key))

    @pressed(Action.CLOCK_REMOVE)
    async def remove_pressed(self, interaction: Interaction, key: int) -> None:
        await self._change(interaction, key, lambda play: clocks.remove(play, key))

    async def _change(self, interaction: Interaction, key: int, move: Move) -> None:
        """Make a move from a clock's live card, or from the GM's own copy, which is then drawn again."""
        if Responder.of(interaction).menu:
            await self.act(interaction, move, lambda play: cards.page(play, key), quiet=True)
        else:
            await self.play(interaction, move)
