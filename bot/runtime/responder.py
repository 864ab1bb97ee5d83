"""Answering one interaction: in time, and never making a private thing public."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Literal, TypeVar

import discord

from bot.cards.common.actions import Action
from bot.cards.common.card import Card, Form, repeated
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, RuleError, replace
from bot.runtime import permissions, wire
from bot.runtime.failures import (
    SEND_ERRORS,
    Failure,
    describe,
    kind_of,
    or_cause,
    or_plain,
    picture_refused,
)
from bot.runtime.requests import Command, Press, Request
from bot.runtime.transport import single_try

log = logging.getLogger(__name__)

T = TypeVar("T")

PATIENCE = 1.5
LEAST_PATIENCE = 0.5
ALREADY_ANSWERED = 40060


DOUBTFUL = 1.5


class Lateness:
    """Learns how far Discord's clock is from the host's. It only ever doubts: Discord's answer decides."""

    def __init__(self) -> None:
        self._skew: float | None = None

    @staticmethod
    def lag(interaction: discord.Interaction) -> float:
        """Give an interaction's age by the host's clock, whose error is in it."""
        return (
            discord.utils.utcnow().timestamp() - ((interaction.id >> 22) + discord.utils.DISCORD_EPOCH) / 1000
        )

    def age(self, lag: float) -> float:
        """Estimate an interaction's age, against the promptest one seen."""
        if self._skew is None:
            return abs(lag)
        self._skew = min(self._skew, lag)
        return lag - self._skew

    def answered(self, lag: float) -> None:
        """Take in that Discord accepted an answer to an interaction, which therefore was not late."""
        if self._skew is None or lag - self._skew > DOUBTFUL:
            self._skew = lag


class ExpiredError(Exception):
    """Discord has told the user that their command failed, so they will try it again."""


def _is_turn_card(button_ids: list[str]) -> bool:
    return any(button.partition(":")[0] in (Action.END_TURN, Action.JOIN) for button in button_ids)


class Responder:
    """The answer to one interaction. A late one is deferred privately: it may turn out a refusal."""

    def __init__(
        self,
        interaction: discord.Interaction,
        lateness: Lateness,
        request: Request,
        *,
        discreet: bool,
        menu: bool,
    ) -> None:
        self.interaction = interaction
        self.request = request
        self.discreet = discreet  # Its options are secret, and Discord shows them with a public reply.
        self.menu = menu  # It is a press on a private menu, which the answer replaces.
        self.needs_sheet = False  # Its answer would be another if the caller had a character here.
        self.table_after_move: Table | None = None  # As its move left it, if it made one.
        self.made_private = False  # Discord showed a public answer to the caller alone.
        self.first_message = 0  # The id of its public first answer.
        self._first_was_turn_card = False
        self._state: Literal["open", "deferred", "private", "public", "form", "lost"] = "open"
        self._lock = asyncio.Lock()
        self._deferring: asyncio.Task[None] | None = None
        self._lateness, self._lag = lateness, lateness.lag(interaction)
        self._age = lateness.age(self._lag)
        self.sent_at = discord.utils.utcnow().timestamp() - self._age  # By this host's clock.
        self._timer = asyncio.get_running_loop().call_later(
            max(LEAST_PATIENCE, PATIENCE - self._age), self._be_late
        )
        interaction.extras["reply"] = self

    @staticmethod
    def of(interaction: discord.Interaction) -> "Responder":
        """Give the responder that the router opened for an interaction."""
        reply: Responder = interaction.extras["reply"]
        return reply

    @property
    def by_command(self) -> bool:
        """Tell whether the request was typed as a slash command."""
        return isinstance(self.request.asked, Command)

    @property
    def card(self) -> int | None:
        """Give the first argument of the button that was pressed, if that is a number."""
        asked = self.request.asked
        first = asked.address.partition(":")[2].partition(":")[0] if isinstance(asked, Press) else ""
        return int(first) if first.isdecimal() else None

    @property
    def answered(self) -> bool:
        """Tell whether the caller has been shown anything yet."""
        return self._state not in ("open", "deferred")

    @property
    def can_follow(self) -> bool:
        """Tell whether a private message can still be added to the answer."""
        return self._state in ("private", "public")

    @property
    def outside(self) -> bool:
        """Tell whether the bot cannot see this server, channel or private thread, and can only answer."""
        interaction, channel = self.interaction, self.interaction.channel
        guild = interaction.client.get_guild(interaction.guild_id or 0)
        if guild is None or permissions.missing_to_see(interaction.app_permissions, channel):
            return True
        private = isinstance(channel, discord.Thread) and channel.is_private()
        return private and guild.get_thread(interaction.channel_id or 0) is None

    @property
    def can_only_answer(self) -> bool:
        """Tell whether the bot may post no message of its own here."""
        interaction = self.interaction
        return self.outside or bool(
            permissions.missing_to_post(interaction.app_permissions, interaction.channel)
        )

    def close(self) -> None:
        """Stop watching the clock, and leave no cycle for the garbage collector."""
        self._timer.cancel()
        del self.interaction.extras["reply"]

    async def make_sure(self) -> None:
        """Before a change: if the interaction may have come too late, find out by deferring it."""
        if self._age > DOUBTFUL or self._deferring:
            await self._defer()
        self.require_alive()

    def require_alive(self) -> None:
        """Stop work whose first answer Discord did not take."""
        if self._state == "lost":
            raise ExpiredError

    async def private(self, card: Card, *, fresh: bool = False) -> None:
        """Show the caller a card, in place of the menu that they pressed unless `fresh`."""
        interaction = self.interaction
        if card.ping or card.mentions:
            card = replace(card, ping=(), mentions=())
        if card.picture and not interaction.app_permissions.attach_files:
            card = card.in_words
        async with self._lock:
            state = self._state
            self._state = "private" if state in ("open", "deferred") else state
            try:
                if state == "open" and self.menu and not fresh:
                    await self._first(self._edit(interaction.response.edit_message, card))
                elif state == "open":
                    await self._first(or_plain(interaction.response.send_message, card, ephemeral=True))
                elif state == "deferred":
                    await self._edit(interaction.edit_original_response, card)
                elif state != "lost":
                    await self._follow_up(card, ephemeral=True)
            except SEND_ERRORS as error:
                self._failed(error, first=state == "open")

    async def public(self, card: Card, channel: ChannelId, *, insist: bool = False) -> int | None:
        """Post a card as a reply, if one may be public here, and give its message id (0 if unknown).

        A follow-up needs no permission, so it may be `insist`ed on when an ordinary message has failed.
        A passing failure is raised, as the card may have arrived all the same.
        """
        if await self.declines(card, channel, insist=insist):
            return None
        async with self._lock:
            if self._state == "open" and not self.menu:
                return await self._answer_in_public(card)
        if insist and self._state == "deferred":
            # A follow-up would take the deferred answer's place, privately.
            await self.private(Card("✓ Done."))
        if self._state == "public" or (insist and self._state == "private"):
            return await self._follow_up_in_public(card)
        return None

    async def declines(self, card: Card, channel: ChannelId, *, insist: bool) -> bool:
        """Tell whether a public card must be a message of its own. A press that led to it is acknowledged."""
        if channel != self.interaction.channel_id or self.discreet or self.made_private:
            return True
        if insist or not self._is_better_as_a_message(card) or self.can_only_answer:
            return False
        if not self.menu:
            await self.acknowledge()
        return True

    async def acknowledge(self) -> None:
        """Answer a press with no message, as its result is posted apart from it."""
        if self._state != "open" or self.interaction.message is None:
            return
        async with self._lock:
            if self._state == "open":
                self._state = "public"
                try:
                    await self._first(self.interaction.response.defer())
                except SEND_ERRORS as error:
                    self._failed(error, first=True)

    async def update(self, card: Card) -> bool:
        """Redraw the public card that was pressed, as the answer. Tell whether that was done."""
        message = self.interaction.message
        if message is None or message.flags.ephemeral:
            return False

        def redraw(shown: Card) -> Awaitable[object]:
            arguments = wire.edit(shown, classic=wire.is_classic(message))
            return self.interaction.response.edit_message(**arguments)

        async with self._lock:
            if self._state != "open":
                return False
            self._state = "public"
            try:
                await self._first(or_cause(redraw, card))
            except SEND_ERRORS as error:
                self._failed(error, first=True)
                return False
            return True

    async def form(self, form: Form) -> None:
        """Open a form, which Discord allows only as the first answer."""
        async with self._lock:
            if self._state != "open":
                raise RuleError("That took too long for the form to open. Please try again.")
            self._state = "form"
            try:
                await self._first(self.interaction.response.send_modal(wire.modal(form)))
            except SEND_ERRORS as error:
                self._failed(error, first=True)

    def _is_better_as_a_message(self, card: Card) -> bool:
        """Tell whether a card would be headed by a message that others cannot load, or could be doubled.

        Discord shows the answer to a press as a reply to the pressed message, and a follow-up as a reply to
        the first answer. A turn card is deleted when its turn ends. A follow-up also has no nonce.
        """
        pressed = self.interaction.message
        if pressed and (pressed.flags.ephemeral or _is_turn_card(wire.custom_ids(pressed))):
            return True
        return self._state != "open" and (self._first_was_turn_card or card.is_live)

    async def _answer_in_public(self, card: Card) -> int | None:
        self._state = "public"
        self._first_was_turn_card = _is_turn_card(card.button_ids)
        try:
            answer = await self._first(or_plain(self.interaction.response.send_message, card))
        except SEND_ERRORS as error:
            if self._failed(error, first=True):
                return 0
            if kind_of(error) is Failure.PASSING:
                raise
            return None
        if answer.is_ephemeral():
            self._state = "private"
            self.made_private = True
            return None
        self.first_message = answer.message_id or 0
        return self.first_message

    async def _follow_up_in_public(self, card: Card) -> int | None:
        try:
            sent = await self._follow_up(card, ephemeral=False)
        except SEND_ERRORS as error:
            self._failed(error, first=False)
            if kind_of(error) is Failure.PASSING:
                raise
            return None
        self.made_private = sent.flags.ephemeral
        return None if self.made_private else sent.id

    async def _follow_up(self, card: Card, *, ephemeral: bool) -> discord.WebhookMessage:
        """Add a message to the answer. One that failed may have arrived, so a further try says so."""
        send = partial(self.interaction.followup.send, ephemeral=ephemeral, wait=True)
        try:
            with single_try():
                return await or_plain(send, card)
        except SEND_ERRORS as error:
            if kind_of(error) is not Failure.PASSING:
                raise
            log.info("A follow-up is sent again: %s", describe(error))
        return await or_plain(send, repeated(card))

    async def _edit(self, edit: Callable[..., Awaitable[object]], card: Card) -> None:
        """Turn a private answer into a card, or into its text if Discord rejects that."""
        try:
            await or_cause(lambda shown: edit(**wire.edit(shown)), card)
        except discord.HTTPException as error:
            if picture_refused(card, error):
                await self._edit(edit, card.in_words)
                return
            if kind_of(error) is not Failure.REJECTED:
                raise
            log.warning("Discord rejected a card, so it goes as plain text: %s", describe(error))
            await edit(**wire.edit(Card(card.body)))

    async def _first(self, answer: Awaitable[T]) -> T:
        result = await answer
        self._lateness.answered(self._lag)
        return result

    def _failed(self, error: Exception, *, first: bool) -> bool:
        """Note a failure. Tell whether it only means that an earlier try of this same answer arrived."""
        if first and isinstance(error, discord.HTTPException) and error.code == ALREADY_ANSWERED:
            return True
        log.warning("A reply could not be sent: %s", describe(error))
        if first:
            self._state = "open" if kind_of(error) is Failure.REJECTED else "lost"
        return False

    def _be_late(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        async with self._lock:
            if self._state == "open":
                self._state = "deferred"
                try:
                    await self._first(self.interaction.response.defer(ephemeral=True, thinking=True))
                except SEND_ERRORS as error:
                    self._failed(error, first=True)
