"""Starting a contest from a social encounter's card: who, against whom, and with which skill."""

from discord import Interaction

from bot.cards.checks.views.skills import rollable
from bot.cards.combat.menus import contest_rivals, contest_skills
from bot.cards.combat.views import options
from bot.cards.common.actions import Action
from bot.cards.common.choosing import choice
from bot.rules.checks import contests
from bot.rules.combat import encounters
from bot.rules.model.names import command
from bot.rules.model.values import RuleError
from bot.runtime.cog import GameCog, pressed


class ContestButtons(GameCog):
    """The buttons that stand for `/contest start`. A question with one answer is not asked."""

    @pressed(Action.CONTEND)
    async def contend_pressed(self, interaction: Interaction, encounter: int) -> None:
        """Start with the caller's character. A GM who is playing nobody is asked who starts."""
        play = await self.look(interaction)
        encounters.current(play, encounter)
        if not play.is_gm or play.own_or_none(None):
            await self.contend_as_pressed(interaction, play.own(None).id)
        else:
            starters = options.contenders(play, None)
            if not starters:
                raise RuleError(f"Nobody here can take part. Add someone with {command('npc add')}.")
            await self.show(interaction, choice("Who starts the contest?", Action.CONTEND_AS(), starters))

    @pressed(Action.CONTEND_AS)
    async def contend_as_pressed(self, interaction: Interaction, who: int) -> None:
        play = await self.look(interaction)
        rivals = options.contenders(play, play.own(who))
        if not rivals:
            raise RuleError(
                f"A contest needs two. The {play.ruleset.gm} adds an NPC with {command('npc add')}."
            )
        if len(rivals) == 1:
            await self.contend_with_pressed(interaction, who, rivals[0].id)
        else:
            await self.show(interaction, contest_rivals(who, rivals))

    @pressed(Action.CONTEND_WITH)
    async def contend_with_pressed(self, interaction: Interaction, who: int, rival: int) -> None:
        play = await self.look(interaction)
        own = play.own(who)
        await self.show(interaction, contest_skills(own, play.find(rival), rollable(play, own)))

    @pressed(Action.CONTEND_IN)
    async def contend_in_pressed(
        self, interaction: Interaction, who: int, rival: int, _row: int, skill: str
    ) -> None:
        await self.play(interaction, contests.start, skill, rival, None, who)
