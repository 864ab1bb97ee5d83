"""Telling a table that the store has repaired its saved game, and drawing its live cards again."""

from collections.abc import Mapping

from discord.ext.commands import Cog

from bot.cards import redraws
from bot.cards.common import outbox
from bot.cards.common.card import Tone, notice
from bot.rules.model.names import listed, mention
from bot.rules.model.table import Table
from bot.rules.model.values import replace
from bot.rules.rulesets import ruleset_of
from bot.runtime.cog import GameCog
from bot.store import Post
from bot.store.posts import channels_of


class Repairs(GameCog):
    """The store calls `cards` while it repairs a table, and `repaired` once that is committed."""

    async def cog_load(self) -> None:
        self.service.store.repair_watcher = self

    def cards(self, table: Table, posts: Mapping[int, Post]) -> tuple[bytes, ...]:
        """Give the outbox for a repair. Its notice names no damaged part, as that may be a GM's secret."""
        gms = listed(map(mention, table.gms)) or f"The {ruleset_of(table).gm}"
        told = (
            "Part of this table's saved game was damaged, and the bot has repaired what it could. "
            f"Play can go on. {gms} will get the details in private, with their next command here."
        )
        card = replace(notice([told], Tone.WARNING), ping=sorted(table.reachable().intersection(table.gms)))
        return outbox.encode([outbox.Show(table.home, card), *redraws.afresh(table, channels_of(posts))])

    def repaired(self, table_id: int) -> None:
        """Have the cards sent in a task of their own, since the store still holds the table's lock."""
        self.service.bot.dispatch("table_repaired", table_id)

    @Cog.listener()
    async def on_table_repaired(self, table_id: int) -> None:
        """Send the cards that the repair put in the outbox."""
        await self.service.delivery.send_outbox(table_id, late=False)
