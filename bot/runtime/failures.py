"""Why a request to Discord failed, and what that means for trying again."""

import re
from enum import Enum, auto

import aiohttp
import discord

SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
"""All that a request can raise. A timeout is an OSError."""

_TOO_FAST = 40003
_UNKNOWN_CHANNEL = 10003
_INVALID_BODY = 50035


class Failure(Enum):
    """A kind of failure."""

    PASSING = auto()  # Discord or the network. The request may even have arrived.
    LASTING = auto()  # A refusal that stands until someone changes something.
    GONE = auto()  # The channel no longer exists.
    REJECTED = auto()  # Discord will not take this card as it is.


def kind_of(error: Exception) -> Failure:
    """Sort a failed request."""
    if not isinstance(error, discord.HTTPException):
        return Failure.PASSING
    if error.status >= 500 or error.status == 429 or error.code == _TOO_FAST:
        return Failure.PASSING
    return {_UNKNOWN_CHANNEL: Failure.GONE, _INVALID_BODY: Failure.REJECTED}.get(error.code, Failure.LASTING)


def describe(error: Exception) -> str:
    """Describe a failed request by its codes and faulty fields. Its address and values may be secret."""
    if not isinstance(error, discord.HTTPException):
        return type(error).__name__
    fields = dict.fromkeys(re.findall(r"^In ([\w.]+):", error.text, re.MULTILINE))
    return f"HTTP {error.status}, code {error.code}" + (f", in {', '.join(fields)}" if fields else "")
