"""Replacing and erasing what is stored, each after one question."""

from contextlib import suppress
from functools import partial

from discord import Interaction

from bot.cards import expiry, redraws
from bot.cards.common import outbox
from bot.cards.common.actions import Action
from bot.cards.common.card import danger, notice, question
from bot.cards.table.help import about_backups
from bot.rules.campaign import erasure, tables
from bot.rules.combat import upkeep
from bot.rules.model.names import command, counted
from bot.rules.model.values import RuleError
from bot.runtime.cog import GameCog, anywhere, pressed, slash
from bot.runtime.responder import Responder
from bot.runtime.service import Place
from bot.store import StoreError

ERASED = "Your data is erased from every game. Messages already in Discord stay there."
TRACES = (
    "Your data is erased from every game, and the bot can no longer read it. Traces stay on its host's disk "
    "until the database is next rewritten. Messages already in Discord stay there."
)


class Data(GameCog):
    """`/forget`, and the buttons that confirm an import or a deletion."""

    @anywhere
    @slash("forget", discreet=True)
    async def forget(self, interaction: Interaction) -> None:
        """Erase all that the bot has stored about you."""
        found = await self.service.store.seats_of(interaction.user.id)
        if not found:
            await self.service.store.note_forgotten(interaction.user.id)  # A backup may still hold them.
            raise RuleError("I have nothing stored about you, so there is nothing to erase.")
        asked = (
            "Erase your characters, phrases, rolls and what the log says of you, "
            f"at {counted(len(found), 'table')}? This cannot be undone. "
            f"{command('character export')} keeps a sheet."
        )
        await self.show(interaction, question(asked, danger("Erase my data", Action.FORGET())))

    @pressed(Action.FORGET)
    async def forget_pressed(self, interaction: Interaction) -> None:
        """Erase the caller everywhere, and move on any encounter that waited for them."""
        user, service = interaction.user.id, self.service
        await Responder.of(interaction).make_sure()
        seats = await service.store.seats_of(user)
        try:
            await service.store.forget(
                user,
                lambda table: erasure.forget(service.begin(table, user, table.id)),
                lambda before, after: outbox.encode(
                    [*redraws.between(before, after), *expiry.after_erasure(before, after)]
                ),
                partial(outbox.without_user, user),
            )
            erased = ERASED if await service.store.vacuum.done() else TRACES
            await self.show(interaction, notice([erased, about_backups(service.bot.settings.daily_backups)]))
        finally:
            for table in seats:
                await service.delivery.recover(table, late=False)
                await self._start_turns(table)

    @pressed(Action.DELETE)
    async def delete_pressed(self, interaction: Interaction, serial: int) -> None:
        """Erase the table, if it is still as it was when the question was asked."""
        play = await self.look_at_remains(interaction)
        tables.require_deletable(play, await self.service.manages(interaction, play.table))
        if play.table.serial != serial:
            raise RuleError(
                "The game has moved on since you asked, so nothing was erased. "
                f"Use {command('table delete')} again."
            )
        await Responder.of(interaction).make_sure()
        posts = await self.service.store.messages.posts(play.table.id)
        await self.service.store.delete(play.table.id)
        backups = about_backups(self.service.bot.settings.daily_backups)
        await self.show(interaction, notice(["The table is erased.", backups]))
        await self.service.sender.try_to_send(play.channel, notice([f"{play.caller} erased this table."]))
        await self.service.delivery.close_all(play.table, posts)

    @pressed(Action.IMPORT)
    async def import_pressed(self, interaction: Interaction, token: int) -> None:
        """Let the waiting import replace the characters."""
        await self.play(interaction, tables.accept_import, token)

    @pressed(Action.DECLINE)
    async def decline_pressed(self, interaction: Interaction, token: int) -> None:
        """Drop the waiting import."""
        await self.play(interaction, tables.decline_import, token)

    @pressed(Action.DISMISS)
    async def dismiss_pressed(self, interaction: Interaction) -> None:
        """Answer no to a question."""
        await self.show(interaction, notice(["Nothing was changed."]))

    async def _start_turns(self, table_id: int) -> None:
        """Play out the start of any turn that an erasure began, as a move of the bot's own."""
        with suppress(StoreError):
            table = await self.service.store.get(table_id)
            if table and any(e.turn and e.turn.fresh for e in table.encounters.values()):
                place = Place(table.id, table.home, table.guild)
                await self.service.move(place, self.service.bot.application_id or 0, upkeep.start_turns)
