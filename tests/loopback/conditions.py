"""What stands between the bot and Discord: a clock, latency, limits and faults. All are off at first."""

import asyncio
import itertools
import json
import math
import random
import re
import time
from email.utils import formatdate
from fnmatch import fnmatch
from typing import NamedTuple

from aiohttp import web
from discord.utils import DISCORD_EPOCH

LIMIT = 5
WINDOW = 5.0
PATIENCE = 3.0

_IN_PLAY = re.compile("/channels|/interactions|/webhooks")


def respond(data, status=200):
    # discord.py wants exactly this content type, and takes a 429 with no Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


class RefusedError(Exception):
    """Discord's answer to a request that it will not carry out. `field` is a dotted path."""

    def __init__(self, status, code, message, field=None):
        self.status = status
        self.body = {"code": code, "message": message}
        if field:
            errors = {"_errors": [{"code": "INVALID", "message": message}]}
            for key in reversed(field.split(".")):
                errors = {key: errors}
            self.body |= {"message": "Invalid Form Body", "errors": errors}


class Clock:
    """Discord's clock, which is `skew` seconds ahead of this machine's."""

    def __init__(self):
        self.skew = 0.0
        self._count = itertools.count(1)

    def now(self):
        return time.time() + self.skew

    def new_id(self):
        return (int(self.now() * 1000) - DISCORD_EPOCH) << 22 | next(self._count) % (1 << 22)

    def age(self, snowflake):
        return self.now() - ((int(snowflake) >> 22) + DISCORD_EPOCH) / 1000


class Fault(NamedTuple):
    """A failure that waits for its request. If it is `late`, the request takes effect all the same."""

    pattern: str
    status: int
    code: int = 0
    field: str | None = None
    late: bool = False

    def response(self):
        body = RefusedError(self.status, self.code, "Injected", self.field).body
        return respond(body | {"retry_after": 0.05}, self.status)


class Hang:
    """Holds one request until `release` is set."""

    def __init__(self):
        self.came = asyncio.Event()
        self.release = asyncio.Event()
        self._request = None

    @property
    def awaited(self):
        """Tell whether the bot still waits for the answer."""
        return self._request.transport is not None

    async def hold(self, request):
        self._request = request
        self.came.set()
        await self.release.wait()


class Conditions:
    """Set a field at any time.

    `latency` bounds a round trip, in seconds: a request takes effect halfway. `limited` holds each channel
    to five messages, five edits and five deletes in five seconds. With `expiring`, an interaction must be
    answered within three. `outage` is the share of the requests about messages and DMs that get a 503, a
    third of them too late to stop their effect.
    """

    def __init__(self, clock, seed):
        self.latency = None
        self.limited = self.expiring = False
        self.outage = 0.0
        self.faults = []
        self.hangs = {}
        self.in_flight = self.injected = self.throttled = 0
        self._clock = clock
        self._chance = random.Random(seed)
        self._windows = {}
        self._global_until = 0.0

    def limit_globally(self, seconds):
        """Refuse every request for a while, but for those of an interaction, which are exempt."""
        self._global_until = time.monotonic() + seconds

    def realistic(self):
        self.latency = (0.1, 0.3)
        self.limited = True
        self.expiring = True

    async def carry(self, request, handler):
        """Take a request to its handler, and the answer back."""
        self.in_flight += 1
        try:
            line = f"{request.method} {request.path}"
            half = self._chance.uniform(*self.latency) / 2 if self.latency else 0
            if half or self.hangs:
                await request.read()  # What was sent arrives, even if its sender is killed meanwhile.
                await asyncio.sleep(half)
            if hung := next((pattern for pattern in self.hangs if fnmatch(line, pattern)), None):
                await self.hangs.pop(hung).hold(request)
            response = await self._answer(request, handler, self._fault(line))
            response.headers["Date"] = formatdate(self._clock.now(), usegmt=True)
            if half:
                await asyncio.sleep(half)
            return response
        finally:
            self.in_flight -= 1

    def _fault(self, line):
        for fault in self.faults:
            if fnmatch(line, fault.pattern):
                self.faults.remove(fault)
                return fault
        if self.outage and _IN_PLAY.search(line) and self._chance.random() < self.outage:
            self.injected += 1
            return Fault(line, 503, late=self._chance.random() < 1 / 3)
        return None

    async def _answer(self, request, handler, fault):
        if fault and not fault.late:
            return fault.response()
        left = self._global_until - time.monotonic()
        if left > 0 and not re.search("/interactions|/webhooks", request.path):
            self.throttled += 1
            response = respond(
                {"message": "You are being rate limited.", "retry_after": left, "global": True}, 429
            )
            scope = {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}
            response.headers.update(scope | {"Retry-After": str(math.ceil(left))})
            return response
        headers, wait = self._spend(request)
        if wait:
            self.throttled += 1
            response = respond(
                {"message": "You are being rate limited.", "retry_after": wait, "global": False}, 429
            )
            headers |= {"Retry-After": str(math.ceil(wait)), "X-RateLimit-Scope": "user"}
        else:
            response = await handler(request)
        response.headers.update(headers)
        return fault.response() if fault else response

    def _spend(self, request):
        """Count a request against its channel, and give its headers and how long it must wait."""
        channel = request.match_info.get("channel")
        if not self.limited or channel is None:
            return {}, 0
        key = (request.method, channel)
        now = time.monotonic()
        ends, used = self._windows.get(key, (0, 0))
        if now >= ends:
            ends = now + WINDOW
            used = 0
        self._windows[key] = ends, used + 1
        left = math.ceil((ends - now) * 1000) / 1000
        headers = {
            "X-RateLimit-Limit": str(LIMIT),
            "X-RateLimit-Remaining": str(max(0, LIMIT - used - 1)),
            "X-RateLimit-Reset": f"{self._clock.now() + left:.3f}",
            "X-RateLimit-Reset-After": f"{left:.3f}",
            "X-RateLimit-Bucket": f"messages-{request.method.lower()}",
        }
        return headers, left if used >= LIMIT else 0
