"""Answers one interaction within Discord's three seconds, and never makes a private thing public."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import cached_property, partial
from typing import Literal, TypeVar

import discord

from bot.cards.common.actions import is_turn_card
from bot.cards.common.card import Card, Form, repeated
from bot.cards.common.forms import Answers, FieldForm
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, RuleError, replace
from bot.runtime import faces, permissions, wire
from bot.runtime.client import GameClient
from bot.runtime.failures import (
    SEND_ERRORS,
    Failure,
    describe,
    kind_of,
    picture_refused,
    send_with_fallbacks,
    show_or_explain_block,
)
from bot.runtime.requests import Command, Press, Request
from bot.runtime.transport import single_try

log = logging.getLogger(__name__)

T = TypeVar("T")

DEFER_AFTER_SECONDS = 1.5
MIN_DEFER_AFTER_SECONDS = 0.5
MAYBE_EXPIRED_SECONDS = 1.5
ALREADY_ANSWERED = 40060


class AgeEstimator:
    """Estimates how long ago an interaction was sent, on a host whose clock may be wrong.

    The smallest lag seen is taken for the difference between the host's clock and Discord's. An estimate
    never causes a refusal: an interaction that looks old is deferred, and Discord's answer decides.
    """

    def __init__(self) -> None:
        self._skew: float | None = None

    @staticmethod
    def lag(interaction: discord.Interaction) -> float:
        """Give the seconds from an interaction's timestamp to the time on the host's clock."""
        return (discord.utils.utcnow() - interaction.created_at).total_seconds()

    def age(self, lag: float) -> float:
        """Turn a lag into an age, by taking off the difference between the clocks."""
        if self._skew is None:
            return abs(lag)
        self._skew = min(self._skew, lag)
        return lag - self._skew

    def record_accepted(self, lag: float) -> None:
        """Correct the difference between the clocks, given that an interaction with this lag was in time."""
        if self._skew is None or lag - self._skew > MAYBE_EXPIRED_SECONDS:
            self._skew = lag


class ExpiredError(Exception):
    """The interaction expired. Discord has told the user that it failed, so it must change nothing."""


class Responder:
    """Sends the answers to one interaction, and defers it if the first answer is slow to come.

    The deferral is private, since the answer may turn out to be a refusal. `_state` records the first answer:
    none yet (open), deferred, a private or public message, a form, or one that Discord did not take (lost).
    """

    def __init__(
        self,
        interaction: discord.Interaction,
        ages: AgeEstimator,
        request: Request,
        *,
        discreet: bool,
        menu: bool,
    ) -> None:
        self.interaction = interaction
        self.request = request
        self.discreet = discreet  # The reply must be private, as Discord shows the options with a public one.
        self.menu = menu  # It is a press on a private menu, which the answer replaces.
        self.needs_sheet = False  # The caller would get a fuller answer if they had a character here.
        self.table_after_move: Table | None = None  # None unless a move was committed.
        self.made_private = False  # Discord showed a public answer to the caller alone.
        self.refill: Answers | None = None  # What a form that is opened again was filled with.
        self.first_message = 0  # The message id of the first answer, if that was public.
        self._first_was_turn_card = False
        self._state: Literal["open", "deferred", "private", "public", "form", "lost"] = "open"
        self._lock = asyncio.Lock()
        self._deferring: asyncio.Task[None] | None = None
        self._ages = ages
        self._lag = ages.lag(interaction)
        self._age = ages.age(self._lag)
        self.sent_at = discord.utils.utcnow().timestamp() - self._age  # By this host's clock.
        defer_in = max(MIN_DEFER_AFTER_SECONDS, DEFER_AFTER_SECONDS - self._age)
        self._timer = asyncio.get_running_loop().call_later(defer_in, self._start_deferring)
        interaction.extras["reply"] = self

    @staticmethod
    def of(interaction: discord.Interaction) -> "Responder":
        """Give the responder that the router opened for an interaction."""
        reply: Responder = interaction.extras["reply"]
        return reply

    @property
    def by_command(self) -> bool:
        return isinstance(self.request.asked, Command)

    @property
    def card(self) -> int | None:
        """Give the pressed button's first argument, if it is a number. That is usually its card's id."""
        asked = self.request.asked
        first = asked.address.partition(":")[2].partition(":")[0] if isinstance(asked, Press) else ""
        return int(first) if first.isdecimal() else None

    @property
    def answered(self) -> bool:
        """Tell whether the caller has been shown anything yet."""
        return self._state not in ("open", "deferred")

    @property
    def can_follow(self) -> bool:
        """Tell whether a private follow-up can be sent."""
        return self._state in ("private", "public")

    @property
    def bot_is_outside(self) -> bool:
        """Tell whether the bot has no access to this server, channel or private thread."""
        interaction = self.interaction
        channel = interaction.channel
        guild = interaction.client.get_guild(interaction.guild_id or 0)
        if guild is None or not self._bot_can_see:
            return True
        private = isinstance(channel, discord.Thread) and channel.is_private()
        return private and guild.get_thread(interaction.channel_id or 0) is None

    @cached_property
    def _bot_can_see(self) -> bool:
        return not permissions.missing_to_see(self.interaction.app_permissions, self.interaction.channel)

    @property
    def bot_cannot_post(self) -> bool:
        """Tell whether answers to interactions are the bot's only way to show something here."""
        interaction = self.interaction
        return self.bot_is_outside or bool(
            permissions.missing_to_post(interaction.app_permissions, interaction.channel)
        )

    def close(self) -> None:
        """Cancel the timer that defers, and break the reference cycle with the interaction."""
        self._timer.cancel()
        del self.interaction.extras["reply"]

    async def ensure_in_time(self) -> None:
        """Call this before changing anything. It raises ExpiredError if the interaction came too late.

        Only Discord knows that, so an interaction that looks old is deferred to find out.
        """
        if self._age > MAYBE_EXPIRED_SECONDS or self._deferring:
            await self._defer()
        self.require_alive()

    def require_alive(self) -> None:
        """Raise ExpiredError if Discord did not take the first answer."""
        if self._state == "lost":
            raise ExpiredError

    async def private(self, card: Card, *, fresh: bool = False) -> None:
        """Show a card to the caller alone. It replaces the private menu that they pressed, unless `fresh`."""
        interaction = self.interaction
        if card.ping or card.mentions:
            card = replace(card, ping=(), mentions=())
        if card.picture and not interaction.app_permissions.attach_files:
            card = card.in_words
        if card.face and isinstance(interaction.client, GameClient):
            may_attach = interaction.app_permissions.attach_files
            card = await faces.with_avatar(interaction.client.store, card, may_attach=may_attach)
        async with self._lock:
            state = self._state
            if not self.answered:
                self._state = "private"
            try:
                if state == "open" and self.menu and not fresh:
                    await self._send_first_answer(self._edit(interaction.response.edit_message, card))
                elif state == "open":
                    await self._send_first_answer(
                        send_with_fallbacks(interaction.response.send_message, card, ephemeral=True)
                    )
                elif state == "deferred":
                    await self._edit(interaction.edit_original_response, card)
                elif state != "lost":
                    await self._follow_up(card, ephemeral=True)
            except SEND_ERRORS as error:
                self._record_failure(error, first=state == "open")

    async def withdraw(self) -> None:
        """Delete the private menu that was pressed, once a public card has given the result."""
        if self._state == "private":
            try:
                await self.interaction.delete_original_response()
            except SEND_ERRORS as error:
                self._record_failure(error, first=False)

    async def public(self, card: Card, channel: ChannelId, *, last_resort: bool = False) -> int | None:
        """Post a card as a public reply. Give its message id, 0 if that is unknown, or None if not posted.

        `last_resort` means that an ordinary message cannot be sent, so the card goes as a follow-up, which
        needs no permission, even where that is untidy. A passing failure is raised, as the card may have
        arrived all the same.
        """
        if await self.needs_own_message(card, channel, last_resort=last_resort):
            return None
        async with self._lock:
            if self._state == "open" and not self.menu:
                return await self._answer_in_public(card)
        if last_resort and self._state == "deferred":
            # A follow-up would take the deferred answer's place, privately.
            await self.private(Card("The result follows, for the whole table."))
        if self._state == "public" or (last_resort and self._state == "private"):
            return await self._follow_up_in_public(card)
        return None

    async def needs_own_message(self, card: Card, channel: ChannelId, *, last_resort: bool) -> bool:
        """Tell whether a public card cannot be a reply. If so, a press that led to it may be acknowledged."""
        if channel != self.interaction.channel_id or self.discreet or self.made_private:
            return True
        if last_resort or not self._should_not_be_a_reply(card) or self.bot_cannot_post:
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
                    await self._send_first_answer(self.interaction.response.defer())
                except SEND_ERRORS as error:
                    self._record_failure(error, first=True)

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
                await self._send_first_answer(show_or_explain_block(redraw, card))
            except SEND_ERRORS as error:
                self._record_failure(error, first=True)
                return False
            return True

    async def form(self, form: Form | FieldForm) -> None:
        """Open a form, which Discord allows only as the first answer."""
        if self.refill and isinstance(form, FieldForm):
            form = form.filled_with(self.refill)
        async with self._lock:
            if self._state != "open":
                raise RuleError("That took too long for the form to open. Please try again.")
            self._state = "form"
            try:
                await self._send_first_answer(self.interaction.response.send_modal(wire.modal(form)))
            except SEND_ERRORS as error:
                self._record_failure(error, first=True)

    def _should_not_be_a_reply(self, card: Card) -> bool:
        """Tell whether a reply would quote a message that others cannot load, or could double a live card.

        Discord shows the answer to a press as a reply to the pressed message, and a follow-up as a reply to
        the first answer. Others cannot load a private message, nor a turn card, which is deleted when its
        turn ends. A follow-up has no nonce by which Discord could drop a repeat.
        """
        pressed = self.interaction.message
        if pressed and (pressed.flags.ephemeral or is_turn_card(wire.custom_ids(pressed))):
            return True
        return self._state != "open" and (self._first_was_turn_card or card.is_live)

    async def _answer_in_public(self, card: Card) -> int | None:
        self._state = "public"
        self._first_was_turn_card = is_turn_card(card.button_ids)
        try:
            answer = await self._send_first_answer(
                send_with_fallbacks(self.interaction.response.send_message, card)
            )
        except SEND_ERRORS as error:
            if self._record_failure(error, first=True):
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
            self._record_failure(error, first=False)
            if kind_of(error) is Failure.PASSING:
                raise
            return None
        self.made_private = sent.flags.ephemeral
        return None if self.made_private else sent.id

    async def _follow_up(self, card: Card, *, ephemeral: bool) -> discord.WebhookMessage:
        """Send a follow-up. After a passing failure, send it once more, marked as a possible repeat."""
        send = partial(self.interaction.followup.send, ephemeral=ephemeral, wait=True)
        try:
            with single_try():
                return await send_with_fallbacks(send, card)
        except SEND_ERRORS as error:
            if kind_of(error) is not Failure.PASSING:
                raise
            log.info("A follow-up is sent again: %s", describe(error))
        return await send_with_fallbacks(send, repeated(card))

    async def _edit(self, edit: Callable[..., Awaitable[object]], card: Card) -> None:
        """Turn a private answer into a card, or into its text if Discord rejects that."""
        try:
            await show_or_explain_block(lambda shown: edit(**wire.edit(shown)), card)
        except discord.HTTPException as error:
            if picture_refused(card, error):
                await self._edit(edit, card.in_words)
                return
            if kind_of(error) is not Failure.REJECTED:
                raise
            log.warning("Discord rejected a card, so it goes as plain text: %s", describe(error))
            await edit(**wire.edit(Card(card.body)))

    async def _send_first_answer(self, answer: Awaitable[T]) -> T:
        result = await answer
        self._ages.record_accepted(self._lag)
        return result

    def _record_failure(self, error: Exception, *, first: bool) -> bool:
        """Log a failed answer and update the state. Give True if an earlier try of it had arrived."""
        if first and isinstance(error, discord.HTTPException) and error.code == ALREADY_ANSWERED:
            return True
        log.warning("A reply could not be sent: %s", describe(error))
        if first:
            self._state = "open" if kind_of(error) is Failure.REJECTED else "lost"
        return False

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        async with self._lock:
            if self._state == "open":
                self._state = "deferred"
                try:
                    await self._send_first_answer(
                        self.interaction.response.defer(ephemeral=True, thinking=True)
                    )
                except SEND_ERRORS as error:
                    self._record_failure(error, first=True)
