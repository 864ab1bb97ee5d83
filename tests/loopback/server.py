"""The REST API, and the users who type and press."""

import asyncio
import itertools
import json
from fnmatch import fnmatch

from aiohttp import web
from discord.utils import time_snowflake, utcnow

from tests.loopback import payloads
from tests.loopback.gateway import Gateway
from tests.loopback.payloads import Seat
from tests.loopback.records import Exchange, Sent

TOKEN = "loopback.bot.token"
API = "/api/v10"

_CALLBACKS = {4: "reply", 5: "defer", 6: "defer", 7: "update", 9: "form"}


def _json(data, status=200):
    # discord.py wants exactly this content type, and takes a 429 with no Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


class Discord:
    """Serves on a free loopback port. With `record` off, as under load, `sent` stays empty."""

    def __init__(self, *, record=True):
        self.record = record
        self.gateway = Gateway(self._changed)
        self.commands = []
        self.syncs = 0
        self.sent = []
        self.latest = {}
        self._exchanges = {}
        self._faults = []
        self._news = asyncio.Event()
        self._ids = itertools.count(time_snowflake(utcnow()))

    async def __aenter__(self):
        app = web.Application(middlewares=[self._guard])
        webhook = f"{API}/webhooks/{{application}}/interaction-token-{{interaction}}"
        app.add_routes(
            [
                web.post(f"{API}/interactions/{{interaction}}/{{token}}/callback", self._callback),
                web.get("/gateway", self.gateway.serve),
                web.get(f"{API}/{{what:users/@me|oauth2/applications/@me|gateway/bot}}", self._about),
                web.route("*", f"{API}/applications/{{application}}/commands", self._commands),
                web.post(f"{API}/users/@me/channels", self._open_dm),
                web.post(f"{API}/channels/{{channel}}/messages", self._message),
                web.patch(f"{API}/channels/{{channel}}/messages/{{message}}", self._message),
                web.post(webhook, self._webhook),
                web.patch(f"{webhook}/messages/{{message}}", self._webhook),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.api_url, self.gateway.url = f"http://{address}{API}", f"ws://{address}/gateway"
        return self

    async def __aexit__(self, *_error):
        await self._runner.cleanup()

    def seats(self, count, *, shard=0):
        """Make a server on that shard of two, with one channel, and seat new users in it."""
        guild, channel = (next(self._ids) % (1 << 22)) | (1 << 60) | (shard << 22), next(self._ids)
        self.gateway.guilds[guild] = [channel]
        return [Seat(next(self._ids), channel, guild) for _ in range(count)]

    def fail(self, pattern, status, *, code=0, times=1):
        """Fail the next requests that match, such as "POST */callback"."""
        self._faults += [(pattern, status, code)] * times

    async def until(self, probe):
        """Wait until a probe gives something true, and give that."""
        async with asyncio.timeout(60):
            while not (found := probe()):
                self._news.clear()
                await self._news.wait()
        return found

    async def seen(self, channel, text):
        """Wait for a public message that holds this text."""
        return (await self.until(lambda: [s for s in self.public(channel) if text in s.text]))[0]

    def public(self, channel):
        return [sent for sent in self.sent if sent.channel == channel and not sent.private]

    async def start(self, seat, command, /, **options):
        """Send a slash command, and do not wait for its answer."""
        return await self.deliver(
            payloads.interaction(next(self._ids), seat, 2, payloads.command(command, options))
        )

    async def slash(self, seat, command, /, **options):
        """Send a slash command, and give its first answer."""
        return await (await self.start(seat, command, **options)).answer()

    async def press(self, seat, card, label):
        """Press a button, and do not wait for its answer."""
        data = {"component_type": 2, "custom_id": card.buttons[label]}
        pressed = {"message": payloads.message(card.id, card.channel, card.body)}
        return await self.deliver(payloads.interaction(next(self._ids), seat, 3, data) | pressed)

    async def deliver(self, payload):
        """Send an interaction, for the first time or again."""
        exchange = self._exchanges.setdefault(payload["id"], Exchange(payload))
        await self.gateway.dispatch(int(payload.get("guild_id", 0)), "INTERACTION_CREATE", payload)
        return exchange

    async def say(self, seat, text):
        message = payloads.message(next(self._ids), seat.channel, {"content": text}, seat.user)
        where = {"guild_id": str(seat.guild)} if seat.guild else {}
        await self.gateway.dispatch(seat.guild, "MESSAGE_CREATE", message | where)

    def _changed(self):
        self._news.set()

    def _keep(self, kind, channel, body, message=None, exchange=None):
        sent = Sent(kind, int(message or next(self._ids)), int(channel), body)
        if not sent.private:
            self.latest[sent.channel] = sent
        if self.record:
            self.sent.append(sent)
        if exchange:
            exchange.sent.append(sent)
        self._changed()
        return sent

    @web.middleware
    async def _guard(self, request, handler):
        if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        for fault in self._faults:
            if fnmatch(f"{request.method} {request.path}", fault[0]):
                self._faults.remove(fault)
                return _json({"code": fault[2], "message": "Injected", "retry_after": 0.05}, fault[1])
        try:
            return await handler(request)
        except ConnectionError:  # The bot was killed in the middle of a request.
            return web.Response(status=400)

    async def _about(self, request):
        answers = {
            "users/@me": payloads.user(payloads.APPLICATION),
            "oauth2/applications/@me": payloads.application(self.gateway.flags),
            "gateway/bot": {"url": self.gateway.url, "shards": 1, "session_start_limit": {}},
        }
        return _json(answers[request.match_info["what"]])

    async def _commands(self, request):
        if request.method == "PUT":
            self.commands = [payloads.registered(command) for command in await request.json()]
            self.syncs += 1
        return _json(self.commands)

    async def _open_dm(self, request):
        user = int((await request.json())["recipient_id"])
        return _json(payloads.channel(Seat(user, user, None)))

    async def _message(self, request):
        edited = request.match_info.get("message")
        kind = "edit" if edited else "message"
        sent = self._keep(kind, request.match_info["channel"], await request.json(), edited)
        return _json(payloads.message(sent.id, sent.channel, sent.body))

    async def _callback(self, request):
        body, key = await request.json(), request.match_info["interaction"]
        exchange = self._exchanges.get(key) if self.record else self._exchanges.pop(key, None)
        if exchange is None or exchange.first.done():
            return _json({"code": 40060, "message": "Interaction has already been acknowledged."}, 400)
        kind = _CALLBACKS[body["type"]]
        pressed = exchange.payload["message"]["id"] if kind == "update" else None
        sent = self._keep(kind, exchange.channel, body.get("data") or {}, pressed, exchange)
        exchange.first.set_result(sent)
        resource = {"type": body["type"], "message": payloads.message(sent.id, sent.channel, sent.body)}
        return _json({"interaction": {"id": key, "response_message_id": str(sent.id)}, "resource": resource})

    async def _webhook(self, request):
        body, exchange = await request.json(), self._exchanges.get(request.match_info["interaction"])
        if exchange is None:
            return _json(payloads.message(next(self._ids), 0, body))
        if not exchange.sent:
            return _json({"code": 10015, "message": "Unknown Webhook"}, 404)
        first = exchange.sent[0]
        # An edit of the first answer, or the first follow-up to a defer, is as private as that was.
        if request.method == "PATCH" or exchange.sent[-1].kind == "defer":
            flags = body.get("flags", 0) & ~payloads.EPHEMERAL | first.private * payloads.EPHEMERAL
            sent = self._keep("edit", exchange.channel, body | {"flags": flags}, first.id, exchange)
        else:
            sent = self._keep("followup", exchange.channel, body, None, exchange)
        return _json(payloads.message(sent.id, sent.channel, sent.body))
