"""Items and counters."""

from discord import Interaction
from discord.app_commands import Group, Range

from bot.cards.panels import stash as stash_page
from bot.cogs.common.options import CountHolders, CountName, GivenName, Giver, ItemName, Own, Taker, Targets
from bot.formats import sheets
from bot.rules.combat import abilities
from bot.rules.gear import readying, stash
from bot.rules.model.traits import MAX_COUNT
from bot.runtime.cog import GameCog, slash


class Items(GameCog):
    """`/item` and `/counter`."""

    item = Group(name="item", description="What characters carry")

    @slash(
        "counter",
        name="A counter or an item, such as Credits; a new name makes a counter",
        amount="Such as 5 to add five, or -5 to take five away",
        who="Names split by commas, party or stash; by default your character",
    )
    async def counter(
        self,
        interaction: Interaction,
        name: CountName,
        amount: Range[int, -MAX_COUNT, MAX_COUNT],
        who: CountHolders | None = None,
    ) -> None:
        """Spend or award money, XP, charges or anything else that is counted."""
        await self.play(interaction, stash.change, name, amount, who, sheets.validate)

    @slash(
        "give",
        item,
        item="An item, a counter or a weapon",
        to="A character, an object, or stash for the party's stash",
        count="How many; by default one",
        character="Who gives it, or stash; by default your character. A GM with none gives something new",
    )
    async def give(
        self,
        interaction: Interaction,
        item: GivenName,
        to: Taker,
        count: Range[int, 1, MAX_COUNT] | None = None,
        character: Giver | None = None,
    ) -> None:
        """Hand something to someone else."""
        await self.play(interaction, stash.give, item, to, count, character, sheets.validate)

    @slash("equip", item, item="An item or a weapon", on="False puts it away")
    async def equip(
        self, interaction: Interaction, item: ItemName, on: bool = True, character: Own | None = None
    ) -> None:
        """Put an item to use, or stow it. In an encounter, equipping is a quick action."""
        await self.play(interaction, readying.equip, item, on, character)

    @slash(
        "use", item, item="An item that has a use or a count", target="Whom it is for; by default its user"
    )
    async def use(
        self,
        interaction: Interaction,
        item: ItemName,
        target: Targets | None = None,
        character: Own | None = None,
    ) -> None:
        """Spend one of an item, and apply what it does. In an encounter, this takes your action."""
        await self.play(interaction, abilities.use_item, item, character, target)

    @slash("stash", item)
    async def show_stash(self, interaction: Interaction) -> None:
        """See the party's stash, take from it and add to it."""
        await self.show(interaction, stash_page.page(await self.look(interaction), 0))
