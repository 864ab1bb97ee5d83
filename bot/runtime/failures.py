"""Why a request to Discord failed, whether to try it again, and what to send in place of a refused card."""

import logging
import re
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import Any, TypeVar

import aiohttp
import discord

from bot.cards.common import placeholders
from bot.cards.common.card import Card
from bot.rules.model.values import replace
from bot.runtime import wire

log = logging.getLogger(__name__)

T = TypeVar("T")

SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
"""All that a request can raise. A timeout is an OSError."""

_TOO_FAST = 40003
_UNKNOWN_CHANNEL = 10003
_INVALID_BODY = 50035
_BLOCKED = {
    200000: "this server's AutoMod blocked some of its words, such as a name or a label. "
    "Change those words, or ask a moderator to allow them.",
    240000: "Discord took a link in it for a harmful one. Take the link out of its name, label or note.",
}


class Failure(Enum):
    """A kind of failure."""

    PASSING = auto()  # Discord or the network. The request may even have arrived.
    LASTING = auto()  # A refusal that stands until someone changes something.
    GONE = auto()  # The channel no longer exists.
    REJECTED = auto()  # Discord will not take this card as it is.


def kind_of(error: Exception) -> Failure:
    if not isinstance(error, discord.HTTPException):
        return Failure.PASSING
    if error.status >= 500 or error.status == 429 or error.code == _TOO_FAST:
        return Failure.PASSING
    if error.code == _INVALID_BODY or error.code in _BLOCKED:
        return Failure.REJECTED
    return Failure.GONE if error.code == _UNKNOWN_CHANNEL else Failure.LASTING


def why_blocked(error: Exception) -> str | None:
    """Explain to the user why a message was blocked for its words. Give None for any other error."""
    return _BLOCKED.get(error.code) if isinstance(error, discord.HTTPException) else None


def describe(error: Exception) -> str:
    """Describe a failure for the log, leaving out the request's URL and values, which may be secret."""
    if isinstance(error, aiohttp.ClientResponseError):
        return f"HTTP {error.status}"
    if not isinstance(error, discord.HTTPException):
        return type(error).__name__
    fields = dict.fromkeys(re.findall(r"^In ([\w.]+):", error.text, re.MULTILINE))
    return f"HTTP {error.status}, code {error.code}" + (f", in {', '.join(fields)}" if fields else "")


async def send_with_fallbacks(send: Callable[..., Awaitable[T]], card: Card, **more: Any) -> T:  # noqa: ANN401
    """Send a card, falling back to a simpler message if Discord will not take it.

    A refused picture is replaced by its description, blocked words by the reason, and a rejected layout by
    plain text. `more` is passed on to `send`.
    """
    try:
        return await show_or_explain_block(lambda shown: send(**wire.message(shown), **more), card)
    except discord.HTTPException as error:
        if picture_refused(card, error):
            return await send_with_fallbacks(send, card.in_words, **more)
        if card.face and kind_of(error) is not Failure.PASSING:
            return await send_with_fallbacks(send, replace(card, face=None), **more)
        if kind_of(error) is not Failure.REJECTED or why_blocked(error):
            raise
        log.warning("Discord rejected a card, so it goes as plain text: %s", describe(error))
    return await send(**wire.plain_text(card), **more)


async def show_or_explain_block(show: Callable[[Card], Awaitable[T]], card: Card) -> T:
    """Show a card. If Discord blocks its words, as AutoMod may, show the reason in its place.

    A live card keeps its buttons, so that play can go on, unless their labels are blocked too.
    """
    try:
        return await show(card)
    except discord.HTTPException as error:
        cause = why_blocked(error)
        if cause is None:
            raise
        log.warning("Discord blocked a card for its words: %s", describe(error))
    if card.is_live:
        try:
            return await show(placeholders.blocked(card, cause, with_buttons=True))
        except discord.HTTPException as error:
            if why_blocked(error) is None:
                raise
    return await show(placeholders.blocked(card, cause, with_buttons=False))


def picture_refused(card: Card, error: discord.HTTPException) -> bool:
    """Tell whether a card is worth sending again without its picture, and log it if so."""
    refused = card.picture is not None and kind_of(error) is not Failure.PASSING
    if refused:
        log.warning("Discord refused a picture, so it goes in words: %s", describe(error))
    return refused
