"""The GM's Give and Loot pages."""

from discord import Interaction

from bot.cards.common.actions import Action
from bot.cards.common.forms import Answers
from bot.cards.panels import gm_give, things, who
from bot.cards.panels import loot as loot_page
from bot.cards.panels.views import gear
from bot.cogs.panels.base import GmCog
from bot.formats import sheets
from bot.formats.dice.amounts import plain_amount
from bot.rules.combat import loot
from bot.rules.engine.play import Play
from bot.rules.gear import giving, rewards, stash
from bot.rules.model.abilities import Use
from bot.rules.model.stats import Track
from bot.rules.model.traits import MAX_COUNT, TraitKind
from bot.runtime.cog import pressed, submitted


class GmGive(GmCog):
    """Rewards, and moving loot to the stash."""

    @pressed(Action.GM_GIVE)
    async def give_pressed(self, interaction: Interaction) -> None:
        await self.open(interaction, gm_give.page)

    @pressed(Action.GM_GIVE_FORM)
    async def form_pressed(self, interaction: Interaction, what: str) -> None:
        await self.open(interaction, lambda play: gm_give.form(play, what))

    @submitted(Action.GM_GIVE_FORM)
    async def form_submitted(self, interaction: Interaction, what: str, answers: Answers) -> None:
        await self.act(interaction, lambda play: _give(play, what, answers), gm_give.page)

    @pressed(Action.LOOT, keeps=True)
    async def loot_pressed(self, interaction: Interaction, encounter: int) -> None:
        """Open the list from the card that ends a fight, which stays."""
        await self.loot_page_pressed(interaction, encounter, 0)

    @pressed(Action.LOOT_PAGE)
    async def loot_page_pressed(self, interaction: Interaction, encounter: int, number: int) -> None:
        await self.open(interaction, lambda play: loot_page.page(play, encounter, number))

    @pressed(Action.LOOT_TAKE)
    async def take_pressed(self, interaction: Interaction, encounter: int, ticked: str) -> None:
        def take(play: Play) -> None:
            left = gear.lootable(play, encounter)
            if ticked != loot_page.ALL:
                left = [things.pile_with(left, each) for each in ticked.split(",")]
            loot.take(play, encounter, {thing.entry for thing in left})

        await self.act(interaction, take, lambda play: loot_page.page(play, encounter))


def _give(play: Play, what: str, answers: Answers) -> None:
    amount = answers.number(gm_give.AMOUNT, 1, MAX_COUNT)
    sharing = answers.text(gm_give.SHARING)
    split = sharing == gm_give.SPLIT
    if what == gm_give.STASHED:
        label = answers.one_of(gm_give.WHAT, [thing.name for thing in gear.stashed(play)])
        takers = who.affected(play, answers, gm_give.TO)
        rewards.give_stashed(play, label, amount, takers, split, sheets.validate)
        return
    name = rewards.XP if what == gm_give.XP else answers.text(gm_give.WHAT)
    kind = TraitKind.ITEM if what == gm_give.ITEM else TraitKind.COUNTER
    name, amount = giving.name_and_count(name, None if amount == 1 else amount)
    healing = answers.text(gm_give.HEALS)
    use = Use(heals=Track.BODY, amount=plain_amount(healing)) if healing else None
    if sharing == gm_give.TO_STASH:
        stash.make(play, name, kind, amount or 1, use)
    else:
        takers = who.affected(play, answers, gm_give.TO)
        rewards.give_new(play, name, kind, amount or 1, takers, split, sheets.validate, use)
