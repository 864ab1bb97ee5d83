"""A user's other tables, and the option that names something at one of them."""

import asyncio
from typing import Any

import discord
from discord import app_commands

from bot.rules.campaign.copying import Elsewhere, Source
from bot.rules.model.names import fold, shorten
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError, UserId
from bot.runtime.service import Service
from bot.store import StoreError
from bot.ui.card import SELECT_OPTIONS
from bot.ui.text import bare


async def tables(service: Service, interaction: discord.Interaction) -> Elsewhere:
    """Give the caller's other tables, each named by its channel where this shard knows that."""
    here = (await service.place_of(interaction)).table
    named: dict[str, Table] = {}
    for table in sorted(await service.store.tables_of(interaction.user.id), key=lambda table: table.id):
        if table.id != here:
            channel = getattr(service.bot.get_channel(table.id), "name", None)
            name = f"#{shorten(channel, 30)}" if channel else "table"
            named[name if channel and name not in named else f"{name} {len(named) + 1}"] = table
    return named


class FromElsewhere(app_commands.Transformer[Any]):
    """A text option that offers what the caller may copy. Whatever is submitted is still checked."""

    def __init__(self, source: Source) -> None:
        self._source = source

    async def transform(self, interaction: discord.Interaction[Any], value: str, /) -> str:
        """Pass the text on."""
        return value

    async def autocomplete(  # type: ignore[override]
        self, interaction: discord.Interaction[Any], value: str, /
    ) -> list[app_commands.Choice[str]]:
        """Offer the names that begin with the text, then those that hold it."""
        cog: Any = getattr(interaction.command, "binding", None)
        try:
            others = await tables(cog.service, interaction)
        except (RuleError, StoreError):
            return []
        names = await asyncio.to_thread(self._names, others, interaction.user.id, fold(value[:200]))
        return [app_commands.Choice(name=bare(name, 100), value=name) for name in names]

    def _names(self, others: Elsewhere, user: UserId, key: str) -> list[str]:
        fitting = (name for name in self._source(others, user) if key in fold(name))
        return sorted(fitting, key=lambda name: not fold(name).startswith(key))[:SELECT_OPTIONS]
