"""A user's other tables, and the option that names something at one of them."""

import asyncio

import discord
from discord import app_commands

from bot.cards.common.text import bare
from bot.cogs.common.options import Autocompleted, Choices, best_matches
from bot.rules.campaign.copying import Elsewhere, Source
from bot.rules.model.names import shorten
from bot.rules.model.table import Table
from bot.runtime.cog import GameCog
from bot.runtime.membership import has_left
from bot.runtime.service import Service


async def tables(service: Service, interaction: discord.Interaction, *, as_gm: bool = True) -> Elsewhere:
    """Give the caller's other tables, each named by its channel where this shard knows that.

    With `as_gm`, leave out those that they run in a server that they have left.
    """
    here = (await service.place_of(interaction)).table
    others = [table for table in await service.store.tables_of(interaction.user.id) if table.id != here]
    left = await _servers_left(interaction, others) if as_gm else set()
    named: dict[str, Table] = {}
    for table in sorted(others, key=lambda table: table.id):
        if table.guild not in left:
            channel = service.bot.known_channels.name(table.home)
            name = f"#{shorten(channel, 30)}" if channel else "table"
            named[name if channel and name not in named else f"{name} {len(named) + 1}"] = table
    return named


async def _servers_left(interaction: discord.Interaction, others: list[Table]) -> set[int]:
    """Find the servers where the caller is a GM but no member. One that does not answer counts as left."""
    user = interaction.user.id
    servers = list(
        {table.guild for table in others if user in table.gms and table.guild != interaction.guild_id}
    )
    answers = await asyncio.gather(
        *(has_left(interaction.client, server, user, if_unanswered=True) for server in servers)
    )
    return {server for server, left in zip(servers, answers, strict=True) if left}


class FromElsewhere(Autocompleted):
    """A text option that offers what the caller may copy."""

    def __init__(self, source: Source, *, as_gm: bool = True) -> None:
        self._source = source
        self._as_gm = as_gm

    async def suggest(self, cog: GameCog, interaction: discord.Interaction, typed: str) -> Choices:
        others = await tables(cog.service, interaction, as_gm=self._as_gm)
        names = await asyncio.to_thread(
            lambda: best_matches(self._source(others, interaction.user.id), typed)
        )
        return [app_commands.Choice(name=bare(name, 100), value=name) for name in names]
