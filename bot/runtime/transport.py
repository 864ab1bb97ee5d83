"""The two answers from Discord that discord.py must not handle by itself.

- At a global rate limit it shuts every request out until the one that met the limit has waited for it. If a
  timeout cancels that request, none is ever let through again. Here the wait is only a deadline, so any
  request can be cancelled.
- After a server error it sends a follow-up again, unchanged. The first may have arrived, and a follow-up has
  no nonce by which Discord could drop the second. Within `single_try` the error reaches the sender, who
  can mark the repeat.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from http import HTTPStatus

import aiohttp

log = logging.getLogger(__name__)


_single_try = ContextVar("single_try", default=False)


@contextmanager
def single_try() -> Iterator[None]:
    """Have a server error raised at once, in place of discord.py's further tries."""
    token = _single_try.set(True)
    try:
        yield
    finally:
        _single_try.reset(token)


class _GlobalLimitError(Exception):
    """A request met the global rate limit, and is to be sent again when that ends."""


class Transport:
    """Give `trace` to a client as its `http_trace`, and have its requests go through `wait_and_send`."""

    def __init__(self) -> None:
        self._limited_until = 0.0
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_end.append(self._inspect)

    async def wait_and_send(self, send: Callable[[], Awaitable[object]]) -> object:
        """Make a request once no global limit holds, and again if it meets one. Interactions are exempt."""
        while True:
            while (seconds := self._limited_until - time.monotonic()) > 0:  # noqa: ASYNC110
                await asyncio.sleep(seconds)
            with suppress(_GlobalLimitError):
                return await send()

    async def _inspect(
        self, _session: object, _context: object, ended: aiohttp.TraceRequestEndParams
    ) -> None:
        """See each answer before discord.py does. What is raised here comes out of the request."""
        response = ended.response
        if response.status >= HTTPStatus.INTERNAL_SERVER_ERROR and _single_try.get():
            response.raise_for_status()
        elif response.status == HTTPStatus.TOO_MANY_REQUESTS and "Authorization" in ended.headers:
            body = await response.json() if response.content_type == "application/json" else {}
            if body.get("global"):
                log.warning("Discord's global rate limit holds for %.1f seconds", body["retry_after"])
                self._limited_until = max(self._limited_until, time.monotonic() + body["retry_after"])
                raise _GlobalLimitError
