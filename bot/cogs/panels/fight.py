"""The Fight page of `/gm`."""

import asyncio
import logging
from collections.abc import Iterable
from dataclasses import dataclass, field

from cachetools import TTLCache
from discord import Interaction

from bot.cards.common.actions import Action
from bot.cards.common.card import Card
from bot.cards.common.forms import Answers
from bot.cards.panels import fight as cards
from bot.cards.panels import foe_fields, who
from bot.cards.panels.fight import Step
from bot.cogs.combat.encounters import in_encounter
from bot.cogs.panels.base import SHOWN_PAGE, GmCog
from bot.formats.sheets.limits import MAX_VALUE
from bot.rules.campaign import npcs
from bot.rules.checks import contests
from bot.rules.combat import encounters, movement, surprise, turn_taking
from bot.rules.engine.play import Play
from bot.rules.model.values import ChannelId
from bot.runtime import wire
from bot.runtime.cog import pressed, submitted
from bot.runtime.failures import SEND_ERRORS, describe
from bot.runtime.moves import Move
from bot.runtime.responder import Responder
from bot.runtime.service import Service

log = logging.getLogger(__name__)

_EDITABLE_SECONDS = 14 * 60  # Discord lets a private answer be edited for 15 minutes.

_MOVES: dict[str, Move] = {
    Step.BEGIN: turn_taking.begin,
    Step.END: encounters.end,
    Step.NPCS_SURPRISE: lambda play: surprise.declare(play, "npcs"),
    Step.PARTY_SURPRISES: lambda play: surprise.declare(play, "players"),
    Step.NPCS_SNEAK: lambda play: surprise.roll(play, "npcs"),
    Step.PARTY_SNEAKS: lambda play: surprise.roll(play, "players"),
}


@dataclass
class _OpenPage:
    """A Fight page that a GM has open while the players join, and the interaction that it answered."""

    interaction: Interaction
    card: Card
    redrawing: asyncio.Lock = field(default_factory=asyncio.Lock)

    def may_be_replaced_by(self, reply: Responder) -> bool:
        """Tell whether an answer has taken the place of a Fight page that the same GM pressed."""
        pressed_card = reply.interaction.message
        if pressed_card is None or not reply.menu or reply.interaction.user.id != self.interaction.user.id:
            return False
        return _offers_to_begin(wire.custom_ids(pressed_card))


class FightPage(GmCog):
    """Starts an encounter on the spur of the moment, and runs the one that is open."""

    def __init__(self, service: Service) -> None:
        super().__init__(service)
        self._open_pages: TTLCache[ChannelId, _OpenPage] = TTLCache(1000, _EDITABLE_SECONDS)
        service.router.after_answer.append(self._after_answer)

    @pressed(Action.GM_FIGHT)
    async def page_pressed(self, interaction: Interaction) -> None:
        await self.open(interaction, cards.page)

    @pressed(Action.FIGHT_START, keeps=True)
    async def start_pressed(self, interaction: Interaction) -> None:
        await self.open(interaction, cards.start_form)

    @submitted(Action.FIGHT_START)
    async def start_submitted(self, interaction: Interaction, answers: Answers) -> None:
        await self.act(interaction, lambda play: _start(play, answers, social=False), cards.page, quiet=True)

    @pressed(Action.FIGHT_SOCIAL, keeps=True)
    async def social_pressed(self, interaction: Interaction) -> None:
        await self.open(interaction, cards.social_form)

    @submitted(Action.FIGHT_SOCIAL)
    async def social_submitted(self, interaction: Interaction, answers: Answers) -> None:
        await self.act(interaction, lambda play: _start(play, answers, social=True), cards.page, quiet=True)

    @pressed(Action.FIGHT_STEP)
    async def step_pressed(self, interaction: Interaction, encounter: int, step: str) -> None:
        def verdict(play: Play) -> Card:
            encounters.current(play, encounter)
            return cards.verdict(play)

        if step == Step.WEIGH:
            await self.open(interaction, verdict)
        else:
            await self._act_in(interaction, encounter, _MOVES[step])

    @pressed(Action.FIGHT_PLACE, keeps=True)
    async def place_pressed(self, interaction: Interaction, encounter: int) -> None:
        await self.open(interaction, lambda play: cards.place_form(play, encounter))

    @submitted(Action.FIGHT_PLACE)
    async def place_submitted(self, interaction: Interaction, encounter: int, answers: Answers) -> None:
        def place(play: Play) -> None:
            placed = who.chosen(play, answers, cards.WHOM, fits=cards.taking_part(play))
            movement.place(play, placed, answers.number(cards.POSITION.label, -MAX_VALUE, MAX_VALUE) or 0)

        await self._act_in(interaction, encounter, place)

    @pressed(Action.FIGHT_CONTEST, keeps=True)
    async def contest_pressed(self, interaction: Interaction, encounter: int) -> None:
        await self.open(interaction, lambda play: cards.contest_form(play, encounter))

    @submitted(Action.FIGHT_CONTEST)
    async def contest_submitted(self, interaction: Interaction, encounter: int, answers: Answers) -> None:
        def contend(play: Play) -> None:
            skill = answers.name(cards.SKILL)
            theirs = answers.name(cards.RIVAL_SKILL)
            rival = who.one(play, answers, cards.RIVAL)
            contests.start(play, skill, rival, theirs or None, who.one(play, answers, cards.WHOM))

        await self._act_in(interaction, encounter, contend)

    @pressed(Action.FIGHT_WINNER, keeps=True)
    async def winner_pressed(self, interaction: Interaction, encounter: int) -> None:
        await self.open(interaction, lambda play: cards.winner_form(play, encounter))

    @submitted(Action.FIGHT_WINNER)
    async def winner_submitted(self, interaction: Interaction, encounter: int, answers: Answers) -> None:
        def end(play: Play) -> None:
            winners = None
            if answers.text(cards.WINNERS):
                winners = who.chosen(play, answers, cards.WINNERS, fits=cards.taking_part(play))
            encounters.end(play, winners)

        await self._act_in(interaction, encounter, end)

    async def _act_in(self, interaction: Interaction, encounter: int, move: Move) -> None:
        await self.act(interaction, in_encounter(encounter, move), cards.page)

    async def _after_answer(self, reply: Responder, refused: bool) -> None:
        """Keep the latest Fight page of a channel up to date with the moves made there, until round 1."""
        if refused:
            return
        interaction = reply.interaction
        channel = interaction.channel_id or 0
        shown = interaction.extras.get(SHOWN_PAGE)
        page = self._open_pages.get(channel)
        if isinstance(shown, Card) and _offers_to_begin(shown.button_ids):
            self._open_pages[channel] = _OpenPage(interaction, shown)
        elif page and page.may_be_replaced_by(reply):
            self._open_pages.pop(channel, None)
        elif page and reply.table_after_move:
            await self._redraw(channel, page)

    async def _redraw(self, channel: ChannelId, page: _OpenPage) -> None:
        async with page.redrawing:
            play = await self.service.look(
                await self.service.place_of(page.interaction), page.interaction.user.id
            )
            self.require_access(play)
            card = await asyncio.to_thread(cards.page, play)
            if self._open_pages.get(channel) is not page or card == page.card:
                return
            page.card = card
            if not _offers_to_begin(card.button_ids):
                self._open_pages.pop(channel, None)
            try:
                await page.interaction.edit_original_response(**wire.edit(card))
            except SEND_ERRORS as error:
                log.info("A Fight page could not be drawn again: %s", describe(error))


def _offers_to_begin(button_ids: Iterable[str]) -> bool:
    """Tell whether these are the buttons of the Fight page of an encounter that has not begun."""
    steps = (button for button in button_ids if button.startswith(f"{Action.FIGHT_STEP}:"))
    return any(step.endswith(f":{Step.BEGIN}") for step in steps)


def _start(play: Play, answers: Answers, *, social: bool) -> None:
    encounters.start(play, social, answers.text(cards.TITLE.label), answers.text(cards.STORY.label))
    if answers.text(foe_fields.WHO):
        npcs.add_from(play, foe_fields.placement(play, answers), answers.text(foe_fields.CALLED.label))
    if cards.AMBUSH.words in answers.chosen(foe_fields.HOW):
        surprise.declare(play, "npcs")
