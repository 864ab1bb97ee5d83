"""Prepared encounters on `/gm`."""

import asyncio

from discord import Interaction

from bot.cards.common.actions import Action
from bot.cards.common.forms import Answers
from bot.cards.panels import fight, foe_fields
from bot.cards.panels import line_up as cards
from bot.cards.panels.line_up import Step
from bot.cogs.panels.base import GmCog
from bot.rules.campaign import lineups
from bot.rules.engine.play import Play
from bot.rules.model.names import checked
from bot.runtime.cog import pressed, submitted
from bot.runtime.moves import Move


class LineUpPage(GmCog):
    """Builds, weighs and starts a line-up."""

    @pressed(Action.LINE_UP)
    async def page_pressed(self, interaction: Interaction, grid_page: int, name: str) -> None:
        await self.open(interaction, lambda play: cards.page(play, name, grid_page))

    @pressed(Action.LINE_UP_STEP)
    async def step_pressed(self, interaction: Interaction, step: str, name: str) -> None:
        if step == Step.REMOVE:
            await self.act(interaction, lambda play: lineups.remove(play, name), fight.page)
        else:
            social = step == Step.SOCIAL
            await self.act(
                interaction, lambda play: lineups.start(play, name, social), fight.page, quiet=True
            )

    @pressed(Action.LINE_UP_ADD, keeps=True)
    async def add_pressed(self, interaction: Interaction, name: str) -> None:
        await self.open(interaction, lambda play: cards.add_form(play, name))

    @submitted(Action.LINE_UP_ADD)
    async def add_submitted(self, interaction: Interaction, name: str, answers: Answers) -> None:
        """Add an entry to a line-up, or with no `name` save a new one."""
        saved_as = name or checked(answers.text(cards.NAME.label))

        def add(play: Play) -> None:
            placement = foe_fields.placement(play, answers)
            if name:
                lineups.extend(play, name, placement)
            else:
                lineups.prepare(play, saved_as, (placement,))

        await self._change(interaction, saved_as, add)

    @pressed(Action.LINE_UP_TRIM)
    async def trim_pressed(self, interaction: Interaction, line_up: str, entry: str) -> None:
        name, placement = cards.picked_placement(await self.look(interaction), line_up, entry)
        await self._change(interaction, name, lambda play: lineups.trim(play, name, placement))

    async def _change(self, interaction: Interaction, name: str, move: Move) -> None:
        """Change a line-up. A verdict can take long, so its page is first drawn from a trial, in a thread."""
        trial = await self.look(interaction)
        self.require_access(trial)
        move(trial)
        page = await asyncio.to_thread(cards.page, trial, name)
        await self.act(interaction, move, lambda _: page, quiet=True)
