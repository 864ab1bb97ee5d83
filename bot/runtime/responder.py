"""Answering one interaction: in time, and never making a private thing public."""

import asyncio
import logging
from typing import Literal

import aiohttp
import discord

from bot.rules.model.values import ChannelId, RuleError
from bot.ui import wire
from bot.ui.card import Card, Form

log = logging.getLogger(__name__)

PATIENCE = 1.5
ALREADY_ANSWERED = 40060
SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)


def failure(error: Exception) -> str:
    """Describe a failed request without its address, which can hold a token, or its body."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


class Responder:
    """The answer to one interaction.

    A late answer is deferred privately, since it may turn out to be a refusal. A `discreet` command's
    options are secret, and Discord shows them with a public reply, so it gets none. A press on a private
    `menu` replaces that menu. `card` is the id of the card that was pressed. A cog sets `needs_sheet` if its
    answer would be another with a character.
    """

    def __init__(
        self, interaction: discord.Interaction, *, discreet: bool, menu: bool, card: int | None
    ) -> None:
        self.interaction = interaction
        self.discreet = discreet
        self.menu = menu
        self.card = card
        self.needs_sheet = False
        self._state: Literal["open", "deferred", "private", "public", "form", "lost"] = "open"
        self._lock = asyncio.Lock()
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(PATIENCE, self._be_late)
        interaction.extras["reply"] = self

    @staticmethod
    def of(interaction: discord.Interaction) -> "Responder":
        """Give the reply that the router opened for an interaction."""
        reply: Responder = interaction.extras["reply"]
        return reply

    @property
    def answered(self) -> bool:
        """Tell whether the caller has been shown anything yet."""
        return self._state not in ("open", "deferred")

    @property
    def can_follow(self) -> bool:
        """Tell whether a private message can still be added to the answer."""
        return self._state in ("private", "public")

    def close(self) -> None:
        """Stop watching the clock, and leave no cycle for the garbage collector."""
        self._timer.cancel()
        del self.interaction.extras["reply"]

    async def private(self, card: Card, *, fresh: bool = False) -> None:
        """Show the caller a card, in place of the menu that they pressed unless `fresh`."""
        interaction = self.interaction
        async with self._lock:
            state = self._state
            self._state = "private" if state in ("open", "deferred") else state
            try:
                if state == "open" and self.menu and not fresh:
                    await interaction.response.edit_message(**wire.edit(card))
                elif state == "open":
                    await interaction.response.send_message(ephemeral=True, **wire.message(card))
                elif state == "deferred":
                    await interaction.edit_original_response(**wire.edit(card))
                elif state != "lost":
                    await interaction.followup.send(ephemeral=True, **wire.message(card))
            except SEND_ERRORS as error:
                self._failed(error, first=state == "open")

    async def public(self, card: Card, channel: ChannelId, *, insist: bool = False) -> int | None:
        """Post a card as a reply, if one may be public here, and give its message id (0 if unknown).

        A follow-up needs no permission, so it may be `insist`ed on when an ordinary message has failed.
        """
        interaction = self.interaction
        async with self._lock:
            if channel != interaction.channel_id or self.discreet:
                return None
            first = self._state == "open"
            try:
                if first and not self.menu:
                    self._state = "public"
                    return (await interaction.response.send_message(**wire.message(card))).message_id or 0
                if self._state == "public" or (insist and self._state == "private"):
                    sent: discord.WebhookMessage = await interaction.followup.send(
                        wait=True, **wire.message(card)
                    )
                    return sent.id
            except SEND_ERRORS as error:
                return 0 if self._failed(error, first=first) else None
            return None

    async def update(self, key: int, card: Card) -> bool:
        """Redraw the public card that was pressed, if it is this one. Tell whether that was done."""
        message = self.interaction.message
        async with self._lock:
            if key != self.card or message is None or message.flags.ephemeral or self._state != "open":
                return False
            self._state = "public"
            try:
                await self.interaction.response.edit_message(**wire.edit(card))
            except SEND_ERRORS as error:
                return self._failed(error, first=True)
            return True

    async def form(self, form: Form) -> None:
        """Open a form, which Discord allows only as the first answer."""
        async with self._lock:
            if self._state != "open":
                raise RuleError("That took too long for the form to open. Please try again.")
            self._state = "form"
            try:
                await self.interaction.response.send_modal(wire.modal(form))
            except SEND_ERRORS as error:
                self._failed(error, first=True)

    def _failed(self, error: Exception, *, first: bool) -> bool:
        """Note a failure. Tell whether it only means that an earlier try of this same answer arrived."""
        if first and isinstance(error, discord.HTTPException) and error.code == ALREADY_ANSWERED:
            return True
        log.warning("A reply could not be sent: %s", failure(error))
        if first:
            self._state = "lost"
        return False

    def _be_late(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        async with self._lock:
            if self._state == "open":
                self._state = "deferred"
                try:
                    await self.interaction.response.defer(ephemeral=True, thinking=True)
                except SEND_ERRORS as error:
                    self._failed(error, first=True)
