"""Joining, running and closing an encounter."""

import asyncio
from collections.abc import Callable
from typing import Concatenate

from discord import Interaction

from bot.cards.combat import joining as joining_cards
from bot.cards.combat import turn_card
from bot.cards.combat.views import turn_card as turn_view
from bot.cards.common.actions import Action
from bot.cards.common.option import Option
from bot.cards.common.outbox import Draw
from bot.cogs.combat.encounters.group import ENCOUNTER, EncounterCog
from bot.cogs.common.options import Combatants, Initiative, Modifier, Own, Targets
from bot.rules.campaign import npcs
from bot.rules.combat import encounters, grouping, joining, movement, surprise, turn_taking
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model.character import Side
from bot.rules.turns.initiative import highest_initiative
from bot.runtime.cog import P, pressed, slash
from bot.runtime.responder import Responder


class Running(EncounterCog):
    """`/encounter`, and the board's own buttons."""

    @slash("join", ENCOUNTER)
    async def join(
        self, interaction: Interaction, initiative: Initiative | None = None, character: Own | None = None
    ) -> None:
        """Join the encounter, at the initiative that you choose."""
        await self.play(interaction, joining.join, initiative, character)

    @slash("surprise", ENCOUNTER, by="The side that sneaks up")
    async def surprise(self, interaction: Interaction, by: Side) -> None:
        """GM: roll for surprise, before round 1."""
        await self.play(interaction, surprise.roll, by)

    @slash("begin", ENCOUNTER)
    async def begin(self, interaction: Interaction) -> None:
        """GM: start round 1."""
        await self.play(interaction, turn_taking.begin)

    @slash("next", ENCOUNTER)
    async def next_turn(self, interaction: Interaction) -> None:
        """End the turn."""
        await self.play(interaction, turn_taking.end_turn)

    @slash("show", ENCOUNTER, private="List everyone for you alone, and leave the turn card where it is")
    async def show_board(self, interaction: Interaction, private: bool = False) -> None:
        """Bring the turn card to the bottom. A GM also gets the real numbers, privately."""
        play = await self.look(interaction)
        if not private:
            job = Draw(play.encounter.card, play.channel)
            await self.service.delivery.bring_down(play.table.id, job, Responder.of(interaction))
        if private or play.is_gm or not Responder.of(interaction).answered:
            await self.overview_pressed(interaction, play.encounter.id, 0)

    @slash(
        "place",
        ENCOUNTER,
        character="Who is placed: names split by commas, party or npcs",
        position="Where on the line, in Moves; everyone starts at 0",
    )
    async def place(self, interaction: Interaction, character: Combatants, position: Modifier) -> None:
        """GM: set where a combatant stands."""
        await self.play(interaction, movement.place, character, position)

    @slash("remove", ENCOUNTER, character="Who leaves; they stay at the table")
    async def remove(self, interaction: Interaction, character: Combatants) -> None:
        """GM: take someone out of the encounter."""
        await self.play(interaction, encounters.remove, character)

    @slash("group", ENCOUNTER, npcs="The name that they share, or some of them", on="False parts them again")
    async def group(self, interaction: Interaction, npcs: Targets, on: bool = True) -> None:
        """GM: have numbered NPCs share one turn."""
        await self.play(interaction, grouping.group, npcs, on)

    @pressed(Action.GROUP)
    async def group_pressed(self, interaction: Interaction, first: int, last: int) -> None:
        """Put together the NPCs who were just added, as far as they are still here."""
        await self.play(
            interaction,
            lambda play: grouping.group(play, [key for key in play.table.characters if first <= key <= last]),
        )

    @slash(
        "end",
        ENCOUNTER,
        winner="Who won a social encounter that had no contest",
        elsewhere="Pick one in another of the table's channels or threads",
    )
    async def end(
        self, interaction: Interaction, winner: Targets | None = None, elsewhere: bool = False
    ) -> None:
        """GM: end the encounter here, or any other at the table."""
        await self.play(interaction, encounters.end_any, winner, elsewhere)

    @pressed(Action.JOIN)
    async def join_pressed(self, interaction: Interaction, encounter: int) -> None:
        """Join at the highest initiative, with a lower one on offer. A GM picks NPCs instead."""
        play = await self.look(interaction)
        encounters.current(play, encounter)
        own = lookup.active(play.table, play.actor)
        if play.is_gm and (own is None or own.dead or play.combatant_or_none(own.id)):
            await self.bench_pressed(interaction, encounter, 0)
        else:
            await self.join_as_pressed(interaction, encounter, joining.joiner(play).id)

    @pressed(Action.JOIN_AS)
    async def join_as_pressed(self, interaction: Interaction, encounter: int, character: int) -> None:
        """Bring one of the caller's characters in, and offer a lower initiative and their others."""
        play = await self.look(interaction)
        encounters.current(play, encounter)
        if not play.combatant_or_none(play.own(character).id):
            await self.play(interaction, _at(encounter, joining.join), None, character)
            play = await self.look(interaction)
        who = play.own(character)
        free = who.takes_turns and joining.may_choose(play.encounter, play.combatant(who))
        highest = highest_initiative(who, play.table.house) if free else None
        own = (c for c in play.table.characters.values() if c.player == play.actor and not c.dead)
        others = [Option(c.name, id=c.id) for c in own if not play.combatant_or_none(c.id)]
        await self.show(
            interaction, joining_cards.joined(encounter, Option(who.name, id=who.id), highest, others)
        )

    @pressed(Action.BENCH)
    async def bench_pressed(self, interaction: Interaction, encounter: int, page: int) -> None:
        """Offer a GM a page of the NPCs who could join."""
        play = await self.look(interaction)
        play.require_gm("bring NPCs in")
        encounters.current(play, encounter)
        idle = [Option(c.name, "(hidden)" * c.hidden, c.id) for c in npcs.idle(play)]
        await self.show(interaction, joining_cards.bench(encounter, idle, page, list(play.table.saved)))

    @pressed(Action.LET_GO)
    async def let_go_pressed(self, interaction: Interaction, encounter: int, character: int) -> None:
        """Take someone who got away out of the encounter."""
        await self.play(interaction, _at(encounter, movement.let_go), character)

    @pressed(Action.REMOVE_FLED)
    async def remove_fled_pressed(
        self, interaction: Interaction, encounter: int, character: int, named: int
    ) -> None:
        """Take all who got away with someone out of the encounter."""
        await self.play(interaction, _at(encounter, movement.let_go), character, named)

    @pressed(Action.INITIATIVE)
    async def initiative_pressed(
        self, interaction: Interaction, encounter: int, character: int, initiative: int
    ) -> None:
        """Choose another initiative, before the first turn."""
        await self.play(interaction, _at(encounter, joining.join), initiative, character)

    @pressed(Action.BRING)
    async def bring_pressed(self, interaction: Interaction, encounter: int, chosen: str) -> None:
        """Bring the picked NPCs in."""
        await self.play(interaction, _at(encounter, npcs.bring_in), [int(key) for key in chosen.split(",")])

    @pressed(Action.BEGIN)
    async def begin_pressed(self, interaction: Interaction, encounter: int) -> None:
        """Start round 1."""
        await self.play(interaction, _at(encounter, turn_taking.begin))

    @pressed(Action.END_TURN)
    async def end_turn_pressed(self, interaction: Interaction, _encounter: int, turn: int) -> None:
        """End the turn that the card was drawn for."""
        await self.play(interaction, turn_taking.end_turn, turn)

    @pressed(Action.END)
    async def end_pressed(self, interaction: Interaction, encounter: int) -> None:
        """End the encounter, as the board suggests or from the GM's view."""
        await self.play(interaction, _at(encounter, encounters.end))

    @pressed(Action.OVERVIEW)
    async def overview_pressed(self, interaction: Interaction, encounter: int, page: int) -> None:
        """List everyone, as the caller may see them. Page -1 is the GM's button."""
        play = await self.look(interaction)
        if page < 0:
            play.require_gm("see the real numbers")
        shown = encounters.current(play, encounter)
        view = await asyncio.to_thread(turn_view.view, play.table, shown, play.viewer)
        hidden = any(play.table.characters[key].hidden for key in play.encounter.combatants)
        await self.show(interaction, turn_card.overview(view, page, gm=play.is_gm, hidden=hidden))


def _at(encounter: int, move: Callable[Concatenate[Play, P], None]) -> Callable[Concatenate[Play, P], None]:
    """Make a move only if the encounter is still the one that the button was drawn for."""

    def guarded(play: Play, /, *args: P.args, **kwargs: P.kwargs) -> None:
        encounters.current(play, encounter)
        move(play, *args, **kwargs)

    return guarded
