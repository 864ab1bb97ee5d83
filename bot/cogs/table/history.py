"""What has happened: reading the log, and undoing the latest move."""

from contextlib import aclosing
from functools import partial

from discord import Interaction
from discord.app_commands import Range

from bot.cards import wording
from bot.cards.common.actions import Action
from bot.cards.common.card import Card, danger, question
from bot.cards.story import log as cards
from bot.cards.table import rescue
from bot.cogs.common.options import Anyone
from bot.rules.campaign import tables
from bot.rules.engine import undo
from bot.rules.engine.play import Play
from bot.rules.model.log import Entry
from bot.rules.model.table import Table
from bot.rules.model.values import UserId
from bot.rules.model.viewer import Viewer
from bot.runtime.cog import GameCog, pressed, slash
from bot.runtime.responder import Responder
from bot.store import Store, history


class History(GameCog):
    """`/undo` and `/log`."""

    @slash("undo", anywhere="Do not ask first just because the move was made in another channel or thread")
    async def undo(self, interaction: Interaction, anywhere: bool = False) -> None:
        """Take back the latest move."""
        place = await self.service.place_of(interaction)
        if remains := await self.service.store.remains(place.table):
            play = await self.service.survey(interaction, remains.table)
            manager = await self.service.manages(interaction, play.table)
            past = tables.require_rescuable(play, remains.past, manager)
            await self.show(interaction, rescue.rescue(past.entry.in_brief(play.viewer), remains.later))
            return
        try:
            await self.service.undo(place, Responder.of(interaction), None, anywhere)
        except undo.ElsewhereError as asked:
            await self.show(interaction, question(str(asked), danger("Undo it", Action.UNDO(asked.token))))

    @slash(
        "log",
        character="Only this character's entries",
        page="1 is the newest",
        download="Get all of it as a Markdown file",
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
        await (
            self.download_pressed(interaction, key)
            if download
            else self.log_pressed(interaction, key, page - 1)
        )

    @pressed(Action.UNDO)
    async def undo_pressed(self, interaction: Interaction, token: int) -> None:
        """Undo the move that the question was about."""
        await self.service.undo(
            await self.service.place_of(interaction), Responder.of(interaction), token, False
        )

    @pressed(Action.RESCUE)
    async def rescue_pressed(self, interaction: Interaction) -> None:
        """Take a table that cannot be read back to its last good state."""
        manager = await self.service.manages(interaction, (await self.look_at_remains(interaction)).table)
        await self.service.rescue(
            await self.service.place_of(interaction), Responder.of(interaction), manager
        )

    @pressed(Action.LOG)
    async def log_pressed(self, interaction: Interaction, character: int, page: int) -> None:
        """Show a page of the log."""
        play = await self.service.survey(interaction)
        found = await self.service.store.log(
            play.table.id, play.viewer, character=character or None, page=page, size=cards.PAGE
        )
        lines = [_line(logged, play.viewer) for logged in found.entries]
        await self.show(interaction, cards.card(lines, found.total, page, character))

    @pressed(Action.DOWNLOAD, keeps=True)
    async def download_pressed(self, interaction: Interaction, character: int) -> None:
        """Send the log as a file."""
        await self.show(
            interaction, await log_file(self.service.store, await self.service.survey(interaction), character)
        )


async def log_file(store: Store, play: Play, character: int) -> Card:
    """Write as much of the log as a file takes, with people named as they were at each entry."""
    file = cards.Download()
    entries = history.newest_first(store.database, play.table.id, play.viewer, character or None)
    async with aclosing(entries) as log:
        async for logged in log:
            if not file.add(_line(logged, play.viewer), partial(_name, logged.entry, play.table)):
                break
    return file.card()


def _name(entry: Entry, table: Table, user: UserId) -> str:
    """Name a user in an entry. One from an earlier release has no names, and takes today's."""
    return entry.names.get(user) or wording.person(user, table)


def _line(logged: history.Logged, viewer: Viewer) -> cards.Logged:
    return cards.Logged(logged.number, logged.entry.at, logged.entry.read_by(viewer), logged.undone)
