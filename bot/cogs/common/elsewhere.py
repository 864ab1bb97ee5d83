"""A user's other tables, and the option that names something at one of them."""

import asyncio
from typing import Any

import discord
from discord import app_commands

from bot.cards.common.card import SELECT_OPTIONS
from bot.cards.common.text import bare
from bot.rules.campaign.copying import Elsewhere, Source
from bot.rules.model.names import fold, shorten
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError, UserId
from bot.runtime.membership import has_left
from bot.runtime.service import Service
from bot.store import StoreError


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


class FromElsewhere(app_commands.Transformer[Any]):
    """A text option that offers what the caller may copy. Whatever is submitted is still checked."""

    def __init__(self, source: Source, *, as_gm: bool = True) -> None:
        self._source = source
        self._as_gm = as_gm

    async def transform(self, interaction: discord.Interaction[Any], value: str, /) -> str:
        return value

    async def autocomplete(  # type: ignore[override]
        self, interaction: discord.Interaction[Any], value: str, /
    ) -> list[app_commands.Choice[str]]:
        """Offer the names that begin with the text, then those that hold it."""
        cog: Any = getattr(interaction.command, "binding", None)
        try:
            others = await tables(cog.service, interaction, as_gm=self._as_gm)
        except (RuleError, StoreError):
            return []
        names = await asyncio.to_thread(self._names, others, interaction.user.id, fold(value[:200]))
        return [app_commands.Choice(name=bare(name, 100), value=name) for name in names]

    def _names(self, others: Elsewhere, user: UserId, key: str) -> list[str]:
        fitting = (name for name in self._source(others, user) if key in fold(name))
        return sorted(fitting, key=lambda name: not fold(name).startswith(key))[:SELECT_OPTIONS]
