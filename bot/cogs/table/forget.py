"""Erasing all that the bot has stored about a user."""

from contextlib import suppress
from functools import partial

from discord import Interaction

from bot.cards import expiry, redraws
from bot.cards.common import outbox
from bot.cards.common.actions import Action
from bot.cards.common.card import danger, notice, question
from bot.cards.table.help import about_backups
from bot.rules.campaign import erasure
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


class Forget(GameCog):
    """`/forget`."""

    @anywhere
    @slash("forget", discreet=True)
    async def forget(self, interaction: Interaction) -> None:
        """Erase all that the bot has stored about you."""
        found = await self.service.store.seats_of(interaction.user.id)
        if not found:
            await self.service.store.note_forgotten(interaction.user.id)  # A backup may still hold them.
            raise RuleError("I have nothing stored about you, so there is nothing to erase.")
        asked = (
            "Erase your characters, phrases, pages, rolls and what the log says of you, "
            f"at {counted(len(found), 'table')}? This cannot be undone. "
            f"{command('character export')} keeps a sheet."
        )
        await self.show(interaction, question(asked, danger("Erase my data", Action.FORGET())))

    @pressed(Action.FORGET)
    async def forget_pressed(self, interaction: Interaction) -> None:
        """Erase the caller everywhere, and move on any encounter that waited for them."""
        user = interaction.user.id
        service = self.service
        await Responder.of(interaction).ensure_in_time()
        seats = await service.store.seats_of(user)
        try:
            await service.store.forget(
                user,
                lambda table: erasure.forget(service.new_play(table, user, table.id)),
                lambda before, after: outbox.encode(
                    [*redraws.between(before, after), *expiry.after_erasure(before, after)]
                ),
                partial(outbox.without_user, user),
            )
            erased = ERASED if await service.store.vacuum.done() else TRACES
            await self.show(interaction, notice([erased, about_backups(service.bot.settings.daily_backups)]))
        finally:
            for table in seats:
                await service.delivery.send_outbox(table, late=False)
                await self._start_turns(table)

    async def _start_turns(self, table_id: int) -> None:
        """Play out the start of any turn that an erasure began, as a move of the bot's own."""
        with suppress(StoreError):
            table = await self.service.store.get(table_id)
            if table and any(e.turn and e.turn.fresh for e in table.encounters.values()):
                place = Place(table.id, table.home, table.guild)
                await self.service.move(place, self.service.bot.application_id or 0, upkeep.start_turns)
