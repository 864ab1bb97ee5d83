"""Preparing, opening, joining, running and closing an encounter, and its map."""

import asyncio
import re
from collections.abc import Callable
from typing import Concatenate, Literal, TypeAlias

from discord import Interaction
from discord.app_commands import Group, Namespace, Transform

from bot.cards.combat import joining as joining_cards
from bot.cards.combat import lineups as cards
from bot.cards.combat import map as map_card
from bot.cards.combat import turn_card, turn_controls
from bot.cards.combat.lineups import Step
from bot.cards.combat.views import danger
from bot.cards.combat.views import map as map_view
from bot.cards.combat.views import turn_card as turn_view
from bot.cards.common.actions import Action, picked_ids
from bot.cards.common.option import Option
from bot.cards.common.outbox import Draw
from bot.cards.panels import gm_home
from bot.cogs.common.options import Combatants, Initiative, Modifier, Own, Suggested, Targets
from bot.formats import lineups as notation
from bot.rules.campaign import lineups, npcs, stock
from bot.rules.combat import encounters, grouping, joining, movement, surprise, turn_taking
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model.character import Side
from bot.rules.model.encounter import Encounter
from bot.rules.model.names import checked, clean, shorten
from bot.rules.model.values import ConfirmationNeededError, RuleError
from bot.rules.turns.initiative import highest_initiative
from bot.runtime import faces
from bot.runtime.cog import GameCog, P, pressed, slash
from bot.runtime.responder import Responder

_COUNT = re.compile(r"\s*(\d{1,3}x? )")


def _prepared(play: Play, typed: Namespace) -> list[Option]:
    return [Option(name) for name in lineups.on_offer(play)]


def _sheets(play: Play, typed: Namespace) -> list[Option]:
    """Offer the saved and stock sheets for the last entry, after any count that it begins with."""
    count = _COUNT.match((typed.npcs or "").rpartition(",")[2])
    return [Option(f"{count[1] if count else ''}{name}") for name in stock.sheets(play) if play.is_gm]


Prepared: TypeAlias = Transform[str, Suggested(_prepared)]
Entries: TypeAlias = Transform[str, Suggested(_sheets, several=True)]


class Encounters(GameCog):
    """`/encounter`, and the buttons of the turn card that are not a character's actions."""

    encounter = Group(name="encounter", description="Initiative and turns in this channel")

    @slash("map", encounter)
    async def show_map(self, interaction: Interaction) -> None:
        """See a picture of where everyone stands."""
        play = await self.look(interaction)
        await self._show_map(interaction, play, play.encounter)

    @pressed(Action.MAP)
    async def map_pressed(self, interaction: Interaction, encounter: int) -> None:
        play = await self.look(interaction)
        await self._show_map(interaction, play, encounters.current(play, encounter))

    async def _show_map(self, interaction: Interaction, play: Play, encounter: Encounter) -> None:
        view = await asyncio.to_thread(map_view.view, play.table, encounter, play.viewer)
        avatars = await faces.avatars(self.service.store, play.table, (t.character for t in view.tokens))
        card = await asyncio.to_thread(map_card.card, view, avatars)
        await self.show(interaction, card)

    @slash(
        "start",
        encounter,
        kind="A social encounter has stakes of Mind and Soul",
        title="A name for it, which everyone sees",
        story="A sentence or two that set the scene",
        prepared="Open it with fresh NPCs from a prepared encounter",
    )
    async def start(
        self,
        interaction: Interaction,
        kind: Literal["combat", "social"] = "combat",
        prepared: Prepared | None = None,
        title: str | None = None,
        story: str | None = None,
    ) -> None:
        """GM: open an encounter for joining."""
        if prepared is None:
            await self.play(interaction, encounters.start, kind == "social", title, story)
            return
        name = lineups.named(await self.look(interaction), prepared)
        await self.play(interaction, lineups.start, name, kind == "social", title, story)

    @slash(
        "prepare",
        encounter,
        discreet=True,
        name="A name to save it under, or one to look at; leave it out for the list",
        npcs=f"Saved sheets, such as: {notation.EXAMPLE}",
    )
    async def prepare(
        self, interaction: Interaction, name: Prepared | None = None, npcs: Entries | None = None
    ) -> None:
        """GM: save a line-up of NPCs in private, or see how dangerous one is."""
        play = await self.look(interaction)
        play.require_gm("prepare an encounter")
        if npcs is not None:
            await self._save(interaction, play, name, npcs)
        elif name is not None:
            await self._show_danger(interaction, lineups.named(play, name))
        else:
            await self.show(interaction, cards.which(play))

    @pressed(Action.PREPARED)
    async def prepared_pressed(self, interaction: Interaction, step: str, page: int, name: str) -> None:
        """Start, show or remove a prepared encounter, open an empty one, or ask which."""
        match step:
            case Step.START:
                await self.play(interaction, lineups.start, name)
            case Step.EMPTY:
                await self.play(interaction, encounters.start)
            case Step.REMOVE:
                await self.play(interaction, lineups.remove, name)
            case Step.SHOW:
                await self._show_danger(interaction, name, page)
            case _:
                await self.show(interaction, cards.which(await self.look(interaction)))

    async def _save(self, interaction: Interaction, play: Play, name: str | None, typed: str) -> None:
        """Save a line-up, and answer with its card. A refusal gives back what was typed."""
        try:
            if name is None:
                raise RuleError("Give it a name too, in the name option.")
            name = checked(name)
            line_up = await asyncio.to_thread(notation.read, typed, stock.sheets(play))
            await self.play(interaction, lineups.prepare, name, line_up)
        except ConfirmationNeededError:
            raise
        except RuleError as error:
            raise RuleError(f"{error}\nYou typed: {shorten(clean(typed), notation.MAX_LENGTH)}") from None
        await self._show_danger(interaction, name)

    async def _show_danger(self, interaction: Interaction, name: str, page: int = 0) -> None:
        view = await asyncio.to_thread(danger.view, await self.look(interaction), name)
        await self.show(interaction, cards.card(view, page))

    @slash("join", encounter)
    async def join(
        self, interaction: Interaction, initiative: Initiative | None = None, character: Own | None = None
    ) -> None:
        """Join the encounter, at the initiative that you choose."""
        await self.play(interaction, joining.join, initiative, character)

    @slash("surprise", encounter, by="The side that sneaks up")
    async def surprise(self, interaction: Interaction, by: Side) -> None:
        """GM: roll for surprise, before round 1."""
        await self.play(interaction, surprise.roll, by)

    @slash("begin", encounter)
    async def begin(self, interaction: Interaction) -> None:
        """GM: start round 1."""
        await self.play(interaction, turn_taking.begin)

    @slash("next", encounter)
    async def next_turn(self, interaction: Interaction) -> None:
        """End the turn."""
        await self.play(interaction, turn_taking.end_turn)

    @slash("show", encounter, private="List everyone for you alone, and leave the turn card where it is")
    async def show_turn_card(self, interaction: Interaction, private: bool = False) -> None:
        """Bring the turn card to the bottom. A GM also gets the real numbers, privately."""
        play = await self.look(interaction)
        if not private:
            job = Draw(play.encounter.card, play.channel)
            await self.service.delivery.repost(play.table.id, job, Responder.of(interaction))
        if private or play.is_gm or not Responder.of(interaction).answered:
            await self.overview_pressed(interaction, play.encounter.id, 0)

    @slash(
        "place",
        encounter,
        character="Who is placed: names split by commas, party or npcs",
        position="How many steps from the start; everyone starts at 0",
    )
    async def place(self, interaction: Interaction, character: Combatants, position: Modifier) -> None:
        """GM: set where a combatant stands."""
        await self.play(interaction, movement.place, character, position)

    @slash("remove", encounter, character="Who leaves; they stay at the table")
    async def remove(self, interaction: Interaction, character: Combatants) -> None:
        """GM: take someone out of the encounter."""
        await self.play(interaction, encounters.remove, character)

    @slash(
        "group",
        encounter,
        npcs="The name that they share, or some of them",
        on="False gives each their own turn again",
    )
    async def group(self, interaction: Interaction, npcs: Targets, on: bool = True) -> None:
        """GM: have numbered NPCs share one turn."""
        await self.play(interaction, grouping.group, npcs, on)

    @pressed(Action.GROUP)
    async def group_pressed(self, interaction: Interaction, first: int, last: int) -> None:
        """Group the NPCs whose ids run from `first` to `last`, of those who are still at the table."""
        await self.play(
            interaction,
            lambda play: grouping.group(play, [key for key in play.table.characters if first <= key <= last]),
        )

    @slash(
        "end",
        encounter,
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
        """Join with one of the caller's characters, and offer a lower initiative and their others."""
        play = await self.look(interaction)
        encounters.current(play, encounter)
        if not play.combatant_or_none(play.own(character).id):
            await self.play(interaction, in_encounter(encounter, joining.join), None, character)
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
        idle = [Option(c.name, "(hidden)" if c.hidden else "", c.id) for c in npcs.idle(play)]
        saved = list(play.table.saved)
        in_stock = [name for name in stock.sheets(play) if name not in saved]
        await self.show(interaction, joining_cards.bench(encounter, idle, page, saved, in_stock))

    @pressed(Action.LET_GO)
    async def let_go_pressed(self, interaction: Interaction, encounter: int, character: int) -> None:
        """Take someone who got away out of the encounter."""
        await self.play(interaction, in_encounter(encounter, movement.let_go), character)

    @pressed(Action.REMOVE_FLED)
    async def remove_fled_pressed(
        self, interaction: Interaction, encounter: int, character: int, named: int
    ) -> None:
        """Take all who got away with someone out of the encounter."""
        await self.play(interaction, in_encounter(encounter, movement.let_go), character, named)

    @pressed(Action.INITIATIVE)
    async def initiative_pressed(
        self, interaction: Interaction, encounter: int, character: int, initiative: int
    ) -> None:
        """Choose another initiative, before the first turn."""
        await self.play(interaction, in_encounter(encounter, joining.join), initiative, character)

    @pressed(Action.BRING)
    async def bring_pressed(self, interaction: Interaction, encounter: int, chosen: str) -> None:
        """Bring the picked NPCs in."""
        await self.play(interaction, in_encounter(encounter, npcs.bring_in), picked_ids(chosen))

    @pressed(Action.BEGIN)
    async def begin_pressed(self, interaction: Interaction, encounter: int) -> None:
        await self.play(interaction, in_encounter(encounter, turn_taking.begin))

    @pressed(Action.END_TURN, races_with="encounter next")
    async def end_turn_pressed(self, interaction: Interaction, _encounter: int, turn: int) -> None:
        await self.play(interaction, turn_taking.end_turn, turn)

    @pressed(Action.END)
    async def end_pressed(self, interaction: Interaction, encounter: int) -> None:
        await self.play(interaction, in_encounter(encounter, encounters.end))

    @pressed(Action.OVERVIEW)
    async def overview_pressed(self, interaction: Interaction, encounter: int, page: int) -> None:
        """List everyone in private, as the caller may see them. A GM gets their panel with it."""
        play = await self.look(interaction)
        if page <= turn_controls.GM_PAGE:
            play.require_gm("see the real numbers")
        shown = encounters.current(play, encounter)
        if play.is_gm:
            await self.show(interaction, await asyncio.to_thread(gm_home.in_fight, play, shown, page))
            return
        view = await asyncio.to_thread(turn_view.view, play.table, shown, play.viewer, by_group=True)
        await self.show(interaction, turn_card.overview(view, page, gm=False))


def in_encounter(
    encounter: int, move: Callable[Concatenate[Play, P], object]
) -> Callable[Concatenate[Play, P], None]:
    """Wrap a move, so that it is refused if the encounter that its button was drawn for has ended."""

    def guarded(play: Play, /, *args: P.args, **kwargs: P.kwargs) -> None:
        encounters.current(play, encounter)
        move(play, *args, **kwargs)

    return guarded
