"""Intercepts two answers from Discord that discord.py handles badly, through its `http_trace` option.

- A global rate limit. discord.py blocks every request until the one that met the limit has slept through
  it. If a timeout cancels that request, all others stay blocked for good. Here the limit is kept as a
  deadline, so any request can be cancelled.
- A server error in answer to a follow-up. discord.py sends the follow-up again, unchanged, though the first
  may have arrived. Within `single_try` the error reaches the sender, who can mark the second as a repeat.
"""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from http import HTTPStatus

import aiohttp

log = logging.getLogger(__name__)

_CONNECTION_RESET = 54
"""The errno at which discord.py sends a request again after a second. If a release stops doing that, the
error reaches the caller as a passing failure, and delivery tries the card again."""

_single_try = ContextVar("single_try", default=False)
_tries: ContextVar[list[None] | None] = ContextVar("tries", default=None)


@contextmanager
def single_try() -> Iterator[None]:
    """Have a server error raised at once, in place of discord.py's further tries."""
    token = _single_try.set(True)
    try:
        yield
    finally:
        _single_try.reset(token)


@contextmanager
def counting_tries() -> Iterator[list[None]]:
    """Give a list that grows each time a request is sent, as discord.py and aiohttp may repeat one unseen."""
    tries: list[None] = []
    token = _tries.set(tries)
    try:
        yield tries
    finally:
        _tries.reset(token)


class Transport(aiohttp.TraceConfig):
    """A client's `http_trace`. It sees each answer before discord.py does."""

    def __init__(self) -> None:
        super().__init__()
        self._limited_until = 0.0
        self.on_request_start.append(self._wait_for_global_limit)
        self.on_request_end.append(self._check_answer)
        self.on_request_headers_sent.append(self._count_try)

    async def _count_try(self, _session: object, _context: object, _request: object) -> None:
        if (tries := _tries.get()) is not None:
            tries.append(None)

    async def _wait_for_global_limit(
        self, _session: object, _context: object, request: aiohttp.TraceRequestStartParams
    ) -> None:
        if "Authorization" not in request.headers:  # Answers to interactions are exempt from the limit.
            return
        while (seconds := self._limited_until - time.monotonic()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(seconds)

    async def _check_answer(
        self, _session: object, _context: object, request: aiohttp.TraceRequestEndParams
    ) -> None:
        response = request.response
        if response.status >= HTTPStatus.INTERNAL_SERVER_ERROR and _single_try.get():
            response.raise_for_status()
        elif response.status == HTTPStatus.TOO_MANY_REQUESTS and "Authorization" in request.headers:
            body = await response.json() if response.content_type == "application/json" else {}
            if body.get("global"):
                log.warning("Discord's global rate limit holds for %.1f seconds", body["retry_after"])
                self._limited_until = max(self._limited_until, time.monotonic() + body["retry_after"])
                raise OSError(_CONNECTION_RESET, "Discord's global rate limit holds")
