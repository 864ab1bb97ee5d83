"""The gateway: sessions that identify, hear events in order, drop and resume."""

import asyncio
import json
from collections import deque
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.loopback import payloads

DISPATCH = 0
HEARTBEAT = 1
IDENTIFY = 2
RESUME = 6
INVALID_SESSION = 9
HELLO = 10
ACK = 11
MESSAGE_CONTENT_INTENT = 1 << 15


@dataclass
class Session:
    socket: web.WebSocketResponse
    intents: int
    sequence: int = 0
    backlog: deque = field(default_factory=lambda: deque(maxlen=1000))

    async def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.backlog.append((self.sequence, frame))
        with suppress(ConnectionError):
            await self.socket.send_str(frame)


class Gateway:
    """`guilds` holds the servers that have the bot, and `unavailable` holds those in an outage."""

    def __init__(self, changed, places):
        self._places = places
        self.url = ""
        self.flags = payloads.MESSAGE_CONTENT
        self.revoked = False
        self.guilds = set()
        self.unavailable = set()
        self.sessions = {}
        self.shard_count = 1
        self.hellos = self.identifies = self.resumes = 0
        self._changed = changed
        self._open = asyncio.Event()
        self._open.set()

    def shard_of(self, guild):
        return ((guild or 0) >> 22) % self.shard_count

    async def dispatch(self, guild, event, data):
        """Tell the bot of something. With no session, it never hears of it."""
        if session := self.sessions.get(self.shard_of(guild)):
            await session.dispatch(event, data)

    async def drop(self, shard=0):
        await self.sessions[shard].socket.close(code=4000)

    @asynccontextmanager
    async def gap(self, shard=0, *, resumes=True):
        """Drop a session until the block ends. It then hears what it missed only if it `resumes`."""
        self._open.clear()
        try:
            await self.drop(shard)
            if not resumes:
                del self.sessions[shard]
            yield
        finally:
            self._open.set()

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            self.hellos += 1
            self._changed()
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(socket, frame.json())
                    self._changed()
        self._changed()
        return socket

    async def _receive(self, socket, frame):
        if frame["op"] == HEARTBEAT:
            await socket.send_json({"op": ACK})
        elif self.revoked:
            await socket.close(code=4004)
        elif frame["op"] == IDENTIFY:
            await self._identify(socket, frame["d"])
        elif frame["op"] == RESUME:
            await self._open.wait()
            if (session := self.sessions.get(int(frame["d"]["session_id"]))) is None:
                await socket.send_json({"op": INVALID_SESSION, "d": False})
                return
            session.socket = socket
            for sequence, missed in list(session.backlog):
                if sequence > frame["d"]["seq"]:
                    await socket.send_str(missed)
            await session.dispatch("RESUMED", {})
            self.resumes += 1

    async def _identify(self, socket, data):
        if data["intents"] & MESSAGE_CONTENT_INTENT and not self.flags:
            await socket.close(code=4014)
            return
        shard, self.shard_count = data.get("shard", (0, 1))
        session = self.sessions[shard] = Session(socket, data["intents"])
        guilds = [guild for guild in self.guilds if self.shard_of(guild) == shard]
        ready = {
            "user": payloads.user(payloads.APPLICATION),
            "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
            "session_id": str(shard),
            "resume_gateway_url": self.url,
            "shard": [shard, self.shard_count],
            "application": {"id": str(payloads.APPLICATION), "flags": self.flags},
        }
        await session.dispatch("READY", ready)
        for guild in set(guilds) - self.unavailable:
            await session.dispatch("GUILD_CREATE", self._places.guild(guild))
        self.identifies += 1
