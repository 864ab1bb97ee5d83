"""What a caller is also told after the answer to any command or press."""

from bot.cards.checks.rolls import revealable
from bot.cards.common.card import notice
from bot.cards.table.tables import elsewhere
from bot.rules.campaign import characters, repairs
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.health import lapses
from bot.rules.model.log import Aside
from bot.rules.model.table import Table
from bot.runtime.cog import GameCog
from bot.runtime.moves import run
from bot.runtime.responder import Responder
from bot.runtime.service import Place, at_table


class News(GameCog):
    """Tells a GM what happened out of their sight, and a player in the wrong channel where they play."""

    async def cog_load(self) -> None:
        """Have the router call this after each answer."""
        self.service.router.after_answer.append(self._after_answer)

    async def _after_answer(self, reply: Responder, refused: bool) -> None:
        known = reply.table_after_move
        if known and known.gms and not _has_news(known) and not reply.bot_is_outside:
            return  # The usual case, which needs no read.
        if not (at_table(reply.interaction) and reply.can_follow):
            return
        service = self.service
        user = reply.interaction.user.id
        place = await service.place_of(reply.interaction)
        table = await service.store.get(place.table)
        if refused and table and table.encounters:  # The cause may be a fight in a channel that is gone.
            service.bot.dispatch("refusal_during_encounter", table)
        await service.delivery.complaints.tell_if_outside(reply, table)
        if table and _has_news(table) and user in table.gms:
            await self._tell_gm(reply, place)
        elif (refused or reply.needs_sheet) and not (table and (table.gms or user in table.active)):
            await self._point_to_own_tables(reply, place)

    async def _tell_gm(self, reply: Responder, place: Place) -> None:
        service = self.service
        gm = reply.interaction.user.id
        outcome = await service.store.apply(
            place.table, lambda table: run(service.new_play(table, gm, place.channel), _take_news)
        )
        asides = [event for event in outcome.events if isinstance(event, Aside)]
        if told := [aside.text for aside in asides if aside.reveals is None]:
            await reply.private(notice(told))
        for aside in asides:
            if aside.reveals is not None:
                await reply.private(revealable(aside.text, aside.reveals))

    async def _point_to_own_tables(self, reply: Responder, place: Place) -> None:
        user = reply.interaction.user.id
        played = {
            table.home: character.name
            for table in await self.service.store.tables_of(user)
            if table.channels and table.guild == place.guild and (character := lookup.active(table, user))
        }
        if played:
            await reply.private(elsewhere(played))


def _has_news(table: Table) -> bool:
    """Tell whether anything waits to be told to a GM."""
    return bool(table.lapses or table.renamed or table.repairs)


def _take_news(play: Play) -> None:
    """Report to a GM all that was waiting for them, and clear it."""
    lapses.hear(play)
    characters.tell_of_renamed(play)
    repairs.tell_gm(play)
