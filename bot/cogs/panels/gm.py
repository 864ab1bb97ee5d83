"""`/gm`: its home card, and the form that asks for a roll."""

import asyncio

from discord import Interaction

from bot.cards.common.actions import Action
from bot.cards.common.forms import Answers
from bot.cards.panels import gm_ask, who
from bot.cards.panels.gm_home import home, story
from bot.cogs.common.options import MAX_DIFFICULTY
from bot.cogs.panels.base import GmCog
from bot.rules import checks
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model.values import CharacterId
from bot.rules.story import clues
from bot.runtime.cog import pressed, slash, submitted


class GmPanel(GmCog):
    """The GM's home card, and the form that asks for a roll."""

    @slash("gm", discreet=True)
    async def gm(self, interaction: Interaction) -> None:
        """GM: open your private panel, which runs the whole game."""
        await self.open(interaction, home)

    @pressed(Action.GM)
    async def home_pressed(self, interaction: Interaction) -> None:
        await self.open(interaction, home)

    @pressed(Action.GM_STORY)
    async def story_pressed(self, interaction: Interaction) -> None:
        await self.open(interaction, story)

    @pressed(Action.GM_OPEN, keeps=True)
    async def open_pressed(self, interaction: Interaction) -> None:
        """Open the panel below a private answer, which stays."""
        await self.open(interaction, home)

    @pressed(Action.GM_ASK)
    async def ask_pressed(self, interaction: Interaction, skill: str) -> None:
        play = await self.look_with_story(interaction)
        self.require_access(play)
        await self.show(interaction, await asyncio.to_thread(gm_ask.form, play, skill))

    @submitted(Action.GM_ASK)
    async def ask_submitted(self, interaction: Interaction, _skill: str, answers: Answers) -> None:
        outsiders = await self.service.outsiders(interaction)

        def ask(play: Play) -> None:
            difficulty = answers.required_number(gm_ask.DIFFICULTY, 0, MAX_DIFFICULTY)
            ways = answers.chosen(gm_ask.HOW)
            checks.ask(
                play,
                answers.name(gm_ask.SKILL),
                difficulty,
                _asked(play, answers),
                stress=_stress(answers),
                secret=gm_ask.SECRET.words in ways,
                reaction=gm_ask.REACTION.words in ways,
                reason=answers.text(gm_ask.REASON),
                outsiders=outsiders,
                clues=clues.for_ask(play, gm_ask.chosen_clues(play, answers)),
            )

        await self.act(interaction, ask, home)


def _asked(play: Play, answers: Answers) -> list[CharacterId] | None:
    """Give whom the form names. None is the party, of which an ask leaves out whoever is not there."""
    chosen = who.chosen(play, answers, gm_ask.WHO, fits=gm_ask.can_be_asked)
    party = {member.id for member in lookup.party(play.table, play.channel)}
    if who.EVERYONE in answers.chosen(gm_ask.WHO) and party.issuperset(chosen):
        return None
    return chosen


def _stress(answers: Answers) -> bool | None:
    ways = answers.chosen(gm_ask.HOW)
    if gm_ask.STRESSED.words in ways:
        return True
    return False if gm_ask.CALM.words in ways else None
