"""The REST API, and the users who type and press."""

import asyncio
import json
from contextlib import contextmanager

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.channels import Channels, Message
from tests.loopback.conditions import PATIENCE, Clock, Conditions, Fault, Hang, RefusedError, respond
from tests.loopback.gateway import Gateway
from tests.loopback.payloads import EPHEMERAL, LOADING, Seat
from tests.loopback.records import Exchange, Sent

TOKEN = "loopback.bot.token"
API = "/api/v10"

_CALLBACKS = {4: "reply", 5: "defer", 6: "defer", 7: "update", 9: "form"}


async def _body(request):
    """Read JSON, which comes as the first part of a form when there are files."""
    data = await request.read()
    if request.content_type == "multipart/form-data":
        data = data.partition(b"\r\n\r\n")[2].partition(b"\r\n--")[0]
    return json.loads(data)


class Discord:
    """Serves on a free loopback port. With `record` off, as under load, `sent` and `channels` stay empty.

    `installs` lists where the application may be installed: 0 is a server, and 1 a user. `rejected` lists
    the requests that were refused for their bodies.
    """

    def __init__(self, *, record=True, seed=0):
        self.record = record
        self.clock = Clock()
        self.conditions = Conditions(self.clock, seed)
        self.channels = Channels(self.clock, record)
        self.gateway = Gateway(self._changed)
        self.installs = [0]
        self.rejected = []
        self.commands = []
        self.syncs = 0
        self.sent = []
        self.latest = {}
        self._exchanges = {}
        self._news = asyncio.Event()

    async def __aenter__(self):
        app = web.Application(middlewares=[self._guard])
        webhook = f"{API}/webhooks/{{application}}/interaction-token-{{interaction}}"
        messages = f"{API}/channels/{{channel}}/messages"
        app.add_routes(
            [
                web.post(f"{API}/interactions/{{interaction}}/{{token}}/callback", self._callback),
                web.get("/gateway", self.gateway.serve),
                web.get(f"{API}/{{what:users/@me|oauth2/applications/@me|gateway/bot}}", self._about),
                web.route("*", f"{API}/applications/{{application}}/commands", self._commands),
                web.post(f"{API}/users/@me/channels", self._open_dm),
                web.get(messages, self._history),
                web.post(messages, self._post),
                web.route("*", f"{messages}/{{message}}", self._message),
                web.post(webhook, self._follow_up),
                web.route("*", f"{webhook}/messages/{{message}}", self._webhook_message),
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
        guild, channel = (self.clock.new_id() % (1 << 22)) | (1 << 60) | (shard << 22), self.clock.new_id()
        self.gateway.guilds[guild] = [channel]
        return [Seat(self.clock.new_id(), channel, guild) for _ in range(count)]

    def fail(self, pattern, status, *, code=0, field=None, late=False, times=1):
        """Fail the next requests that match, such as "POST */callback". A `late` one still takes effect."""
        self.conditions.faults += [Fault(pattern, status, code, field, late)] * times

    @contextmanager
    def hanging(self, pattern):
        """Hold the next request that matches until the block ends."""
        hang = self.conditions.hangs[pattern] = Hang()
        try:
            yield hang
        finally:
            self.conditions.hangs.pop(pattern, None)
            hang.release.set()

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
            payloads.interaction(self.clock.new_id(), seat, 2, payloads.command(command, options))
        )

    async def slash(self, seat, command, /, **options):
        """Send a slash command, and give its first answer."""
        return await (await self.start(seat, command, **options)).answer()

    async def press(self, seat, card, label):
        """Press a button, and do not wait for its answer."""
        data = {"component_type": 2, "custom_id": card.buttons[label]}
        pressed = {"message": payloads.message(card.id, card.channel, card.body)}
        return await self.deliver(payloads.interaction(self.clock.new_id(), seat, 3, data) | pressed)

    async def deliver(self, payload):
        """Send an interaction, for the first time or again."""
        exchange = self._exchanges.setdefault(payload["id"], Exchange(payload))
        await self.gateway.dispatch(int(payload.get("guild_id", 0)), "INTERACTION_CREATE", payload)
        return exchange

    async def say(self, seat, text):
        message = self.channels.post(seat.channel, {"content": text}, seat.user).payload
        where = {"guild_id": str(seat.guild)} if seat.guild else {}
        await self.gateway.dispatch(seat.guild, "MESSAGE_CREATE", message | where)

    def _changed(self):
        self._news.set()

    def _keep(self, kind, message, body, exchange=None):
        """Record a request, as private as the message that it made or changed."""
        if message.private:
            body = body | {"flags": body.get("flags", 0) | EPHEMERAL}
        sent = Sent(kind, message.id, message.channel, body)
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
        async def handle(request):
            try:
                return await handler(request)
            except RefusedError as refused:
                if refused.body["code"] == 50035:
                    self.rejected.append((request.method, request.path, refused.body))
                return respond(refused.body, refused.status)

        if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
            return respond({"code": 0, "message": "401: Unauthorized"}, 401)
        if request.path == "/gateway":
            return await handler(request)
        try:
            return await self.conditions.carry(request, handle)
        except ConnectionError:  # The bot was killed in the middle of a request.
            return web.Response(status=400)
        finally:
            self._changed()

    async def _about(self, request):
        answers = {
            "users/@me": payloads.user(payloads.APPLICATION),
            "oauth2/applications/@me": payloads.application(self.gateway.flags, self.installs),
            "gateway/bot": {"url": self.gateway.url, "shards": 1, "session_start_limit": {}},
        }
        return respond(answers[request.match_info["what"]])

    async def _commands(self, request):
        if request.method == "PUT":
            commands = await request.json()
            for index, command in enumerate(commands):
                if set(command.get("integration_types") or ()) - set(self.installs):
                    raise RefusedError(400, 50035, "Not supported", f"{index}.integration_types")
            self.commands = [payloads.registered(command) for command in commands]
            self.syncs += 1
        return respond(self.commands)

    async def _open_dm(self, request):
        user = int((await request.json())["recipient_id"])
        return respond(payloads.channel(Seat(user, user, None)))

    async def _history(self, request):
        query, found = request.query, self.channels.history(request.match_info["channel"])
        found = [m for m in found if int(query.get("after", 0)) < m.id < int(query.get("before", 1 << 64))]
        limit = int(query.get("limit", 50))
        page = found[:limit] if "after" in query else found[-limit:]
        return respond([message.payload for message in reversed(page)])

    async def _post(self, request):
        body = await _body(request)
        if (message := self.channels.repeated(body)) is None:
            message = self.channels.post(request.match_info["channel"], body)
            self._keep("message", message, body)
        return respond(message.payload)

    async def _message(self, request):
        return await self._at(request, request.match_info["channel"], request.match_info["message"])

    async def _at(self, request, channel, message, exchange=None):
        """Read, edit or delete one message. Only its interaction's token reaches a private one."""
        found = self.channels.find(channel, message)
        if found.private and exchange is None:
            raise RefusedError(404, 10008, "Unknown Message")
        if request.method == "DELETE":
            self.channels.delete(channel, message)
            self._changed()
            await self._echo_delete(found)
            return web.Response(status=204)
        if request.method == "PATCH":
            body = await _body(request)
            found = self.channels.edit(channel, message, body)
            self._keep("edit", found, body, exchange)
        return respond(found.payload)

    async def _echo_delete(self, message):
        """Tell the bot of its own delete, as Discord does, and before it has the answer."""
        for guild, channels in self.gateway.guilds.items():
            if message.channel in channels and self.gateway.shard_of(guild) in self.gateway.sessions:
                where = {"id": str(message.id), "channel_id": str(message.channel), "guild_id": str(guild)}
                await self.gateway.dispatch(guild, "MESSAGE_DELETE", where)

    async def _callback(self, request):
        body, key = await _body(request), request.match_info["interaction"]
        exchange = self._exchanges.get(key) if self.record else self._exchanges.pop(key, None)
        if exchange is None or exchange.first.done():
            raise RefusedError(400, 40060, "Interaction has already been acknowledged.")
        if self.conditions.expiring and self.clock.age(key) > PATIENCE:
            exchange.expired = True
            raise RefusedError(404, 10062, "Unknown interaction")
        kind, data, channel = _CALLBACKS[body["type"]], body.get("data") or {}, exchange.channel
        if body["type"] == 4:
            message = self.channels.post(channel, data)
        elif body["type"] == 5:
            message = self.channels.post(channel, {"flags": data.get("flags", 0) | LOADING})
        elif body["type"] == 6:
            message = self.channels.find(channel, exchange.payload["message"]["id"])
        elif body["type"] == 7:
            message = self.channels.edit(channel, exchange.payload["message"]["id"], data)
        else:
            message = Message(self.clock.new_id(), channel, data)
        exchange.original = message.id
        exchange.first.set_result(self._keep(kind, message, data, exchange))
        about = {"id": key, "response_message_id": str(message.id)}
        return respond({"interaction": about, "resource": {"type": body["type"], "message": message.payload}})

    def _answered(self, request):
        exchange = self._exchanges.get(request.match_info["interaction"])
        if exchange is None or exchange.original is None:
            raise RefusedError(404, 10015, "Unknown Webhook")
        return exchange

    async def _follow_up(self, request):
        if not self.record:
            return respond(payloads.message(self.clock.new_id(), 0, await _body(request)))
        body, exchange = await _body(request), self._answered(request)
        if self.channels.loading(exchange.channel, exchange.original):
            # The first follow-up to a defer takes its place, and is as private as that was.
            kind, message = "edit", self.channels.edit(exchange.channel, exchange.original, body)
        else:
            kind, message = "followup", self.channels.post(exchange.channel, body)
        self._keep(kind, message, body, exchange)
        return respond(message.payload)

    async def _webhook_message(self, request):
        if not self.record:
            return respond(payloads.message(self.clock.new_id(), 0, {}))
        exchange, message = self._answered(request), request.match_info["message"]
        message = exchange.original if message == "@original" else message
        return await self._at(request, exchange.channel, message, exchange)
