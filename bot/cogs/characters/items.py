"""Items and counters."""

from discord import Interaction
from discord.app_commands import Group, Range

from bot.cogs.common.options import CountName, ItemName, Other, Own, OwnTargets
from bot.formats import sheets
from bot.rules.gear import counts, giving, readying
from bot.rules.model.traits import MAX_COUNT
from bot.runtime.cog import GameCog, slash


class Items(GameCog):
    """`/item` and `/counter`."""

    item = Group(name="item", description="What characters carry")

    @slash(
        "counter",
        name="A counter or an item, such as Credits; a new name makes a counter",
        amount="Such as 5 to add five, or -5 to take five away",
        who="Names split by commas, or party; by default your character",
    )
    async def counter(
        self,
        interaction: Interaction,
        name: CountName,
        amount: Range[int, -MAX_COUNT, MAX_COUNT],
        who: OwnTargets | None = None,
    ) -> None:
        """Spend or award money, XP, charges or anything else that is counted."""
        await self.play(interaction, counts.change, name, amount, who, sheets.validate)

    @slash(
        "give",
        item,
        item="An item, a counter or a weapon",
        to="A character, or an object such as a stash",
        count="How many; by default one",
        character="Who gives it; by default your active character. A GM with none gives something new",
    )
    async def give(
        self,
        interaction: Interaction,
        item: ItemName,
        to: Other,
        count: Range[int, 1, MAX_COUNT] | None = None,
        character: Own | None = None,
    ) -> None:
        """Hand something to someone else."""
        await self.play(interaction, giving.give, item, to, count, character, sheets.validate)

    @slash("equip", item, item="An item or a weapon", on="False puts it away")
    async def equip(
        self, interaction: Interaction, item: ItemName, on: bool = True, character: Own | None = None
    ) -> None:
        """Put an item to use, or stow it. In an encounter, equipping is a quick action."""
        await self.play(interaction, readying.equip, item, on, character)
