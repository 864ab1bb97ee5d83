"""Taking back the latest move, and rescuing a table that cannot be read."""

from discord import Interaction

from bot.cards import presenter, redraws
from bot.cards.common import outbox
from bot.cards.common.actions import Action
from bot.cards.common.card import Card, danger, question
from bot.cards.common.presentation import Presentation
from bot.cards.table import tables as table_cards
from bot.rules.campaign import tables
from bot.rules.engine import undo
from bot.rules.model.events import Outcome
from bot.rules.model.values import replace
from bot.runtime import moves
from bot.runtime.cog import GameCog, pressed, slash
from bot.runtime.responder import Responder
from bot.runtime.service import caller_of
from bot.store.posts import channels_of
from bot.store.rescue import Remains


def undo_question(asked: undo.ConfirmUndoError) -> Card:
    return question(str(asked), danger("Undo it", Action.UNDO(asked.token)))


class Undo(GameCog):
    """`/undo`."""

    @slash("undo", anywhere="Undo without asking, even if the move was made in another channel or thread")
    async def undo(self, interaction: Interaction, anywhere: bool = False) -> None:
        """Take back the latest move."""
        place = await self.service.place_of(interaction)
        if remains := await self.service.store.remains(place.table):
            play = await self.service.look_with_sight(interaction, remains.table)
            manager = await self.service.manages(interaction, play.table)
            past = tables.require_rescuable(play, remains.past, manager)
            await self.show(interaction, table_cards.rescue(past.entry.in_brief(play.viewer), remains.later))
            return
        try:
            await self.service.undo(place, Responder.of(interaction), None, anywhere)
        except undo.ConfirmUndoError as asked:
            await self.show(interaction, undo_question(asked))

    @pressed(Action.UNDO)
    async def undo_pressed(self, interaction: Interaction, token: int) -> None:
        """Undo the move that the question was about."""
        await self.service.undo(
            await self.service.place_of(interaction), Responder.of(interaction), token, False
        )

    @pressed(Action.RESCUE)
    async def rescue_pressed(self, interaction: Interaction) -> None:
        """Replace a table that cannot be read by its last good snapshot, and draw its live cards anew."""
        service = self.service
        reply = Responder.of(interaction)
        place = await service.place_of(interaction)
        manager = await service.manages(interaction, (await self.look_at_remains(interaction)).table)
        shown: list[Presentation] = []

        def step(remains: Remains) -> Outcome:
            play = service.open_play(remains.table, interaction.user.id, place, reply)
            play.table = moves.still_linked(
                service.new_play(play.table, play.actor, play.channel), play.table
            )
            outcome = moves.run(play, lambda play: tables.rescue(play, remains.past, manager))
            cards = presenter.present(play, remains.table, outcome, caller_of(reply))
            cards.outbox += redraws.afresh(outcome.table, channels_of(posts))
            if lacking := [user for user in play.table.players() if user not in play.table.phrases]:
                cards.afterword.append(table_cards.phrases_missing(lacking))
            shown[:] = [cards]
            return replace(outcome, table=cards.table, snapshot=None, outbox=outbox.encode(cards.outbox))

        await reply.ensure_in_time()
        posts = await service.store.messages.posts(place.table)
        await service.send_cards(await service.store.restore(place.table, step), shown[0], reply)
