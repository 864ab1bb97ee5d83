"""Reading the log, on a card or as a file."""

from contextlib import aclosing
from functools import partial

from discord import Interaction
from discord.app_commands import Range

from bot.cards.common.actions import Action
from bot.cards.common.card import Card
from bot.cards.story import log as cards
from bot.cards.wording import person
from bot.cogs.common.options import Anyone
from bot.rules.engine.play import Play
from bot.rules.model.log import Entry
from bot.rules.model.table import Table
from bot.rules.model.values import UserId
from bot.runtime.cog import GameCog, pressed, slash
from bot.store import Store, history


class Log(GameCog):
    """`/log`."""

    @slash(
        "log",
        character="Only this character's entries",
        page="1 is the newest",
        download="Get all of it as a file, with every die and sum",
    )
    async def log(
        self,
        interaction: Interaction,
        character: Anyone | None = None,
        page: Range[int, 1, 1_000_000] = 1,
        download: bool = False,
    ) -> None:
        """Read what has happened at this table, privately."""
        key = 0 if character is None else (await self.look(interaction)).find(character).id
        if download:
            await self.download_pressed(interaction, key)
        else:
            await self.log_pressed(interaction, key, page - 1)

    @pressed(Action.LOG)
    async def log_pressed(self, interaction: Interaction, character: int, page: int) -> None:
        """Show a page of the log. A `character` of 0 means everyone."""
        play = await self.service.look_with_sight(interaction)
        found = await self.service.store.log(
            play.table.id, play.viewer, character=character or None, page=page, size=cards.PAGE
        )
        lines = [_line(logged, logged.entry.in_brief(play.viewer, cards.LINE)) for logged in found.entries]
        await self.show(interaction, cards.card(lines, found.total, page, character))

    @pressed(Action.DOWNLOAD, keeps=True)
    async def download_pressed(self, interaction: Interaction, character: int) -> None:
        await self.show(
            interaction,
            await log_file(self.service.store, await self.service.look_with_sight(interaction), character),
        )


async def log_file(store: Store, play: Play, character: int) -> Card:
    """Write as much of the log as a file takes, with people named as they were at each entry."""
    file = cards.Download()
    entries = history.newest_first(store.database, play.table.id, play.viewer, character or None)
    async with aclosing(entries) as log:
        async for logged in log:
            line = _line(logged, logged.entry.read_by(play.viewer))
            if not file.add(line, partial(_name, logged.entry, play.table)):
                break
    return file.card()


def _name(entry: Entry, table: Table, user: UserId) -> str:
    """Name a user as the entry recorded them. An old entry has no names, so ask the table instead."""
    return entry.names.get(user) or person(user, table)


def _line(logged: history.Logged, text: str) -> cards.Logged:
    return cards.Logged(logged.number, logged.entry.at, text, logged.undone)
